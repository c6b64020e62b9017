package patchfile

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// expressionTag marks JavaScript that DSH evaluates when it mounts the row.
const expressionTag = "!!js"

// Aliases can make a few lines stand for a huge or endless value.
const (
	maxDepth = 16
	// maxExpansion is the bytes that all of a file's settings may come to, at valueOverhead more for each value.
	maxExpansion  = 16 << 20
	valueOverhead = 64
)

var (
	decimal  = pattern(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	prefixed = pattern(`^[-+]?0(x[0-9a-fA-F]+|o[0-7]+|b[01]+)$`)
)

// decoder turns YAML into the JSON value that the plugin would be given, and
// remembers where each part stood.
type decoder struct {
	places      map[string]place
	expressions []int
	expansion   int
	overflowed  bool
}

type place struct {
	line     int
	computed bool
}

func (d *decoder) placeOf(path []string) place { return d.places[placeKey(path)] }

func placeKey(path []string) string { return strconv.Itoa(len(path)) + strings.Join(path, "\x00") }

func (d *decoder) value(node *yaml.Node, line int, path []string) any {
	if d.overflowed = d.overflowed || d.expansion > maxExpansion || len(path) > maxDepth; d.overflowed {
		return nil
	}
	node, path = resolve(node), slices.Clip(path)
	key := placeKey(path)
	d.expansion += valueOverhead + len(key) + len(node.Value)
	d.places[key] = place{line, node.Tag == expressionTag}
	switch {
	case node.Tag == expressionTag:
		d.expressions = append(d.expressions, line)
		return nil
	case node.Kind == yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = d.value(item, item.Line, append(path, strconv.Itoa(i)))
		}
		return list
	case node.Kind == yaml.MappingNode:
		object := map[string]any{}
		for key, value := range members(node) {
			object[key.Value] = d.value(value, key.Line, append(path, key.Value))
		}
		return object
	}
	return scalar(node)
}

// scalar follows DSH, where the library would not: 010 is ten, and 1_000 and dates are text.
func scalar(node *yaml.Node) any {
	switch node.Tag {
	case "!!null":
		return nil
	case "!!bool":
		return strings.EqualFold(node.Value, "true")
	case "!!int", "!!float":
		if number, err := strconv.ParseFloat(node.Value, 64); err == nil && decimal().MatchString(node.Value) {
			return number
		}
		if number, err := strconv.ParseInt(node.Value, 0, 64); err == nil && prefixed().MatchString(node.Value) {
			return number
		}
	}
	return node.Value
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// members yields the keys and values of a mapping, and nothing for any other node.
func members(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
			if !yield(resolve(node.Content[i]), resolve(node.Content[i+1])) {
				return
			}
		}
	}
}
