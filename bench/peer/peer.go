// Package peer runs MiniSearch, the search library that the ranker's speed is measured beside.
package peer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
)

// A Document is a tool as a peer gets it: with its name split, and its schema as plain words.
type Document struct {
	ID          int    `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Parameters  string `json:"parameters"`
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// Documents prepares tools for a peer.
func Documents(tools []catalog.Definition) []Document {
	documents := make([]Document, len(tools))
	for i, tool := range tools {
		var parameters []string
		gjson.GetBytes(tool.Parameters, "properties").ForEach(func(name, schema gjson.Result) bool {
			parameters = append(parameters, name.Str, schema.Get("description").Str)
			return true
		})
		documents[i] = Document{i, camelHump.ReplaceAllString(tool.Name, "$1 $2"), tool.Description, strings.Join(parameters, " ")}
	}
	return documents
}

// An Outcome is what minisearch.mjs prints.
type Outcome struct {
	// Rankings holds the positions of the best tools for each query.
	Rankings [][]int `json:"rankings"`
	IndexMs  float64 `json:"indexMs"`
	SearchMs float64 `json:"searchMs"`
}

// MiniSearch indexes the tools in a new Node process, and answers the queries.
func MiniSearch(tools []catalog.Definition, queries []string, limit int) (Outcome, error) {
	job, err := json.Marshal(map[string]any{"documents": Documents(tools), "queries": queries, "limit": limit})
	if err != nil {
		return Outcome{}, err
	}
	node := exec.Command("node", "bench/peer/minisearch.mjs")
	node.Stdin, node.Stderr = bytes.NewReader(job), os.Stderr
	printed, err := node.Output()
	if err != nil {
		return Outcome{}, fmt.Errorf("MiniSearch needs `make setup`, and runs from the repository's root: %w", err)
	}
	var o Outcome
	err = json.Unmarshal(printed, &o)
	return o, err
}
