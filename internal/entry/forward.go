package entry

import (
	"cmp"
	"encoding/json"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const faultBytes = 160

// forward checks a tool_call. The bridge runs it through the host, where it meets the gate like any call.
func forward(view *visibility.View, args *arguments) Answer {
	name := args.word("name")
	switch {
	case args.wrong != nil:
		return *args.wrong
	case name == "":
		return args.invalid(text.MissingArgument, "name")
	case names.IsEntry(name):
		return Answer{Refusal: view.Refuse(events.InvalidArgs, text.CallsNoEntry, name)}
	}
	tool, refused := findTool(view, name)
	if refused == nil {
		refused = uncallable(view, tool)
	}
	if refused == nil && view.Route.Reviewed() {
		refused = view.Refuse(events.InvalidArgs, text.CallUnderReview, tool.Name)
	}
	if refused != nil {
		return Answer{Refusal: refused}
	}
	arguments := asObject(args.fields["arguments"])
	if faults := faults(view, args, tool, arguments); len(faults) > 0 {
		refused := view.Refuse(events.InvalidArgs, text.WrongCall, tool.Name, strings.Join(faults, "\n"), tool.Name+" "+visibility.InlineDefinition(tool))
		refused.Text = text.Clip(refused.Text, MaxResultBytes)
		return Answer{Refusal: refused}
	}
	return Answer{Run: &Run{tool.Name, arguments}}
}

func faults(view *visibility.View, args *arguments, tool *catalog.Tool, arguments json.RawMessage) []string {
	var fields map[string]json.RawMessage
	if json.Unmarshal(arguments, &fields) != nil {
		return []string{"- " + view.Say(text.NotAnObject)}
	}
	var lines []string
	if _, given := args.fields["arguments"]; !given && len(args.fields) > 1 {
		// Running with none would silently ignore what the model meant to pass.
		lines = append(lines, "- "+view.Say(text.ArgumentsOutside))
	}
	for _, fault := range tool.Check(arguments) {
		if len(lines) == reportedFaults {
			return append(lines, "…")
		}
		lines = append(lines, text.Clip(text.OneLine("- "+cmp.Or(fault.Path, "arguments")+": "+fault.Message), faultBytes))
	}
	return lines
}
