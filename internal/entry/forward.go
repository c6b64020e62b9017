package entry

import (
	"cmp"
	"encoding/json"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const faultBytes = 160

// forward checks a tool_call. The bridge runs it through the host, where it meets the gate like any call.
func (c *call) forward() Answer {
	name := c.word("name")
	switch {
	case c.wrong != nil:
		return c.invalid(c.wrong(c.locale))
	case name == "":
		return c.invalid(text.MissingArgument.In(c.locale, "name"))
	case names.IsEntry(name):
		return refuse(refusal.InvalidArgs, text.CallsNoEntry.In(c.locale, name))
	}
	tool, refused := c.findTool(name)
	if refused == nil {
		refused = c.uncallable(tool)
	}
	if refused != nil {
		return Answer{Refusal: refused}
	}
	arguments := asObject(c.fields["arguments"])
	if faults := c.faults(tool, arguments); len(faults) > 0 {
		reason := text.WrongCall.In(c.locale, tool.Name, strings.Join(faults, "\n"), tool.Name+" "+visibility.InlineDefinition(tool))
		return refuse(refusal.InvalidArgs, text.Clip(reason, MaxResultBytes))
	}
	return Answer{Run: &Run{tool.Name, arguments}}
}

func (c *call) uncallable(tool *catalog.Tool) *refusal.Refusal {
	// A tool that a compaction has just hidden is still callable in the response to the request that carried it.
	_, wasLoaded := c.Log.Members[tool.Name]
	switch member, loaded := c.Loaded[tool.Name]; {
	case c.Hidden(tool.Name) && !wasLoaded:
		return c.NotLoaded(tool.Name)
	case loaded && member.Fresh:
		return c.NotAdvertised(tool.Name, member.Delivery)
	case c.Route.Reviewed():
		return refusal.New(refusal.InvalidArgs, text.CallUnderReview.In(c.locale, tool.Name))
	}
	return nil
}

func (c *call) faults(tool *catalog.Tool, arguments json.RawMessage) []string {
	var fields map[string]json.RawMessage
	if json.Unmarshal(arguments, &fields) != nil {
		return []string{"- " + text.NotAnObject.In(c.locale)}
	}
	var lines []string
	if _, given := c.fields["arguments"]; !given && len(c.fields) > 1 {
		// Running with none would silently ignore what the model meant to pass.
		lines = append(lines, "- "+text.ArgumentsOutside.In(c.locale))
	}
	for _, fault := range tool.Check(arguments) {
		if len(lines) == reportedFaults {
			return append(lines, "…")
		}
		lines = append(lines, text.Clip(text.OneLine("- "+cmp.Or(fault.Path, "arguments")+": "+fault.Message), faultBytes))
	}
	return lines
}
