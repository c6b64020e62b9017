package entry

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// The keys under which models put tool_call's two arguments. The first of each is the declared one.
var (
	nameKeys     = []string{"name", "tool_name", "tool"}
	argumentKeys = []string{"arguments", "args", "input", "parameters", "params"}
)

// deepestEnvelope bounds the unwrapping of an envelope that is nested in itself.
const deepestEnvelope = 4

// readEnvelope returns the tool that a tool_call is for, and its arguments as a JSON object.
// It takes the plain meaning, never drops an argument, and refuses where there are two meanings.
func readEnvelope(view *visibility.View, args *arguments) (*catalog.Tool, string, *visibility.Refusal) {
	name := args.word(nameKeys...)
	for range deepestEnvelope {
		if name == names.ToolCall && len(args.fields.Map()) == 2 {
			_, inner := args.first(argumentKeys)
			args.fields = asObject(inner)
			name = args.word(nameKeys...)
		}
	}
	tools := view.Catalog.Spelt(name)
	if callable := slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return view.Hidden(tool.Name) }); len(callable) == 1 {
		tools = callable
	}
	switch {
	case args.wrong != nil:
		return nil, "", args.wrong.Refusal
	case name == "":
		return nil, "", args.invalid(text.MissingArgument, "name").Refusal
	case names.IsEntry(name):
		return nil, "", view.Refuse(events.InvalidArgs, text.CallsNoEntry, name)
	case slices.Contains(view.Dropped(), name):
		return nil, "", gone(view, name)
	case len(tools) == 0:
		return nil, "", unknownTool(view, name)
	case len(tools) > 1:
		return nil, "", ambiguous(view, name, tools)
	}
	e := &envelope{view: view, tool: tools[0], properties: propertiesOf(tools[0]), values: map[string]gjson.Result{}}
	nameKey, _ := args.first(nameKeys)
	e.open(args.fields, nameKey, deepestEnvelope)
	if e.fault != "" {
		return e.tool, "", wrongCall(view, e.tool, e.fault)
	}
	return e.tool, "{" + strings.Join(e.members, ",") + "}", nil
}

// envelope gathers a tool's arguments from wherever the model put them.
type envelope struct {
	view       *visibility.View
	tool       *catalog.Tool
	properties map[string]gjson.Result
	// members are the arguments so far as JSON text, in the model's order.
	members []string
	values  map[string]gjson.Result
	fault   string
}

// open reads an object that names the tool under nameKey, and has its arguments wrapped, flat or both.
func (e *envelope) open(fields gjson.Result, nameKey string, depth int) {
	for key, value := range fields.ForEach {
		_, isProperty := e.properties[key.Str]
		inner := asObject(value)
		switch {
		case key.Str == nameKey:
		case !slices.Contains(argumentKeys, key.Str):
			e.add(key, value)
		case key.Str == argumentKeys[0] && !inner.IsObject() && !isProperty:
			e.fault = e.view.Say(text.NotAnObject)
		case !inner.IsObject():
			e.add(key, value)
		case key.Str == argumentKeys[0] || !isProperty:
			e.unwrap(inner, depth)
		case !fields.Get(argumentKeys[0]).Exists() && e.allProperties(inner):
			e.fault = e.view.Say(text.TwoMeanings, key.Str)
		default:
			e.add(key, value)
		}
	}
}

// unwrap reads what should be the arguments, and may be the envelope once more.
func (e *envelope) unwrap(inner gjson.Result, depth int) {
	nameKey, hasWrapper := "", false
	for key, value := range inner.ForEach {
		_, isProperty := e.properties[key.Str]
		if slices.Contains(nameKeys, key.Str) && slices.Contains(e.view.Catalog.Spelt(value.Str), e.tool) {
			nameKey = key.Str
		}
		hasWrapper = hasWrapper || (slices.Contains(argumentKeys, key.Str) && !isProperty && asObject(value).IsObject())
	}
	// A tool that declares no properties may take any key, so there only its own name shows an envelope.
	onlyWrapper := len(inner.Map()) == 1 && (len(e.properties) > 0 || inner.Get(argumentKeys[0]).Exists())
	if depth > 0 && hasWrapper && (nameKey != "" || onlyWrapper) {
		e.open(inner, nameKey, depth-1)
		return
	}
	for key, value := range inner.ForEach {
		e.add(key, value)
	}
}

func (e *envelope) add(key, value gjson.Result) {
	earlier, repeated := e.values[key.Str]
	if !repeated {
		e.values[key.Str], e.members = value, append(e.members, key.Raw+":"+value.Raw)
	} else if !reflect.DeepEqual(earlier.Value(), value.Value()) {
		e.fault = e.view.Say(text.TwoValues, echo(key.Str))
	}
}

// allProperties reports whether an object has keys, and each is one of the tool's arguments.
func (e *envelope) allProperties(object gjson.Result) bool {
	keys := object.Map()
	for key := range keys {
		if _, isProperty := e.properties[key]; !isProperty {
			return false
		}
	}
	return len(keys) > 0
}
