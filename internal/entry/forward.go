package entry

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const faultBytes = 160

// forward answers tool_call with the call for the bridge to run. The tool is the judge of its arguments, as it is when it is called by name.
func forward(view *visibility.View, args *arguments) Answer {
	tool, arguments, refused := readEnvelope(view, args)
	if tool == nil {
		return Answer{Refusal: refused}
	}
	meta := &Meta{CallMeta: &events.CallMeta{Name: tool.Name}}
	if early := uncallable(view, tool); early != nil {
		return Answer{Refusal: early, Meta: meta, Urges: true}
	}
	if view.Route.Reviewed() {
		refused = view.Refuse(events.InvalidArgs, text.CallUnderReview, text.Name(tool.Name))
	} else if missing := missingKeys(tool, arguments); refused == nil && len(missing) > 0 {
		refused = wrongCall(view, tool, view.Say(text.MissingKeys, text.Names(missing, listBytes)))
	}
	if refused != nil {
		return Answer{Refusal: refused}
	}
	// Encoding the decoded value sorts its keys.
	meta.Digest = text.Digest(tool.Name + text.JSON(gjson.Parse(arguments).Value()))
	return Answer{Run: &Run{tool.Name, json.RawMessage(arguments), repeatRemark(view, meta.Digest)}, Meta: meta}
}

// missingKeys returns the required arguments that a call lacks and that have no default.
func missingKeys(tool *catalog.Tool, arguments string) []string {
	given, properties := gjson.Parse(arguments).Map(), propertiesOf(tool)
	var missing []string
	for _, key := range gjson.GetBytes(tool.Parameters, "required").Array() {
		if _, has := given[key.Str]; key.Type == gjson.String && !has && !properties[key.Str].Get("default").Exists() {
			missing = append(missing, key.Str)
		}
	}
	return missing
}

func propertiesOf(tool *catalog.Tool) map[string]gjson.Result {
	return gjson.GetBytes(tool.Parameters, "properties").Map()
}

// repeatRemark stands in for the host's reminder, which sees an outer and an inner call take turns and so never a loop.
// It comes when the host's would by default, and then at every call.
func repeatRemark(view *visibility.View, digest string) string {
	activity := view.Log.Activity
	if count := activity.Repeats + 1; activity.Repeated == digest && (slices.Contains([]int{3, 5}, count) || count >= 8) {
		return view.Say(text.RepeatedCall, count)
	}
	return ""
}

func wrongCall(view *visibility.View, tool *catalog.Tool, reason string) *visibility.Refusal {
	refused := view.Refuse(events.InvalidArgs, text.DidNotRun, text.Name(tool.Name), withDefinition(view, tool, reason))
	refused.Text = text.Clip(refused.Text, MaxResultBytes)
	return refused
}

func withDefinition(view *visibility.View, tool *catalog.Tool, reason string) string {
	return reason + "\n" + view.Say(text.ItsDefinition, text.Name(tool.Name)+" "+visibility.InlineDefinition(tool))
}

// ExplainFailure returns how the arguments of a call that failed break the tool's schema, or "" if they don't.
func ExplainFailure(view *visibility.View, name, arguments string) string {
	tool := view.Catalog.Get(name)
	if tool == nil || names.IsEntry(name) {
		return ""
	}
	faults := tool.Check(json.RawMessage(arguments))
	if len(faults) == 0 {
		return ""
	}
	lines := []string{view.Say(text.SchemaFaults)}
	for _, fault := range faults[:min(len(faults), reportedFaults)] {
		lines = append(lines, text.OneLine(text.Clip("- "+cmp.Or(fault.Path, "arguments")+": "+fault.Message, faultBytes)))
	}
	return text.Clip(withDefinition(view, tool, strings.Join(lines, "\n")), MaxResultBytes)
}
