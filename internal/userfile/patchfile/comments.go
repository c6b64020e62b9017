package patchfile

import (
	"cmp"
	"slices"

	"gopkg.in/yaml.v3"
)

// ConfigComment returns the first comment in the config of the plugin's last row, or "".
// With wholeRow, a comment anywhere on that row counts.
func ConfigComment(source string, wholeRow bool) string {
	var file yaml.Node
	if yaml.Unmarshal([]byte(source), &file) != nil || len(file.Content) == 0 {
		return ""
	}
	for _, node := range slices.Backward(file.Content[0].Content) {
		if node.Kind != yaml.MappingNode || newRow(node, false).id != rowID {
			continue
		}
		if wholeRow {
			return firstComment(node)
		}
		for key, value := range members(node) {
			if key.Value == "config" {
				return cmp.Or(key.LineComment, firstComment(value))
			}
		}
		break
	}
	return ""
}

func firstComment(node *yaml.Node) string {
	comment := cmp.Or(node.HeadComment, node.LineComment)
	for _, child := range node.Content {
		comment = cmp.Or(comment, firstComment(child))
	}
	return cmp.Or(comment, node.FootComment)
}
