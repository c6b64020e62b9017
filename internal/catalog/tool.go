// Package catalog holds the tools that an agent could have, with their
// categories and their search index.
package catalog

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/schema"
)

// The stated limits of a catalog.
const (
	MaxTools           = 50_000
	MaxDefinitionBytes = 1 << 20
	// maxDepth is far beyond real schemas, and far short of what overflows the host's stack.
	maxDepth = 256
)

// Definition is a tool as a model is told of it.
type Definition struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Size is about the number of bytes that the definition takes in a request.
func (d Definition) Size() int {
	return len(d.Name) + len(d.Description) + len(d.Parameters)
}

// Revision is a short digest that changes whenever the definition does.
func (d Definition) Revision() string {
	digest := sha256.Sum256(bytes.Join([][]byte{[]byte(d.Name), []byte(d.Description), d.Parameters}, []byte{0}))
	return hex.EncodeToString(digest[:4])
}

// Tool is an immutable definition with everything derived from it. Catalogs
// share tools, so each is analysed once however often the catalog changes.
type Tool struct {
	Definition
	// Unusable marks a definition past the limits. Such a tool can be found by
	// name, but never loaded: it would break every later request.
	Unusable bool

	mu       sync.Mutex
	entry    *bm25.Entry
	keywords []string
	nouns    []string
	category string
	checker  *schema.Schema
	compiled bool
}

// NewTool wraps a definition, keeping only the name and summary of one that is past the limits.
func NewTool(definition Definition) *Tool {
	if definition.Size() > MaxDefinitionBytes || nestedTooDeep(definition.Parameters) {
		return NewUnusableTool(definition.Name, definition.Description)
	}
	return &Tool{Definition: definition}
}

func nestedTooDeep(document []byte) bool {
	if bytes.Count(document, []byte("{"))+bytes.Count(document, []byte("[")) <= maxDepth {
		return false
	}
	depth, inString := 0, false
	for i := 0; i < len(document) && depth <= maxDepth; i++ {
		switch c := document[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case !inString && (c == '{' || c == '['):
			depth++
		case !inString && (c == '}' || c == ']'):
			depth--
		}
	}
	return depth > maxDepth
}

// NewUnusableTool stands in for a tool whose definition cannot be carried.
func NewUnusableTool(name, description string) *Tool {
	return &Tool{Definition: Definition{Name: name, Description: strings.Clone(summarise(description))}, Unusable: true}
}

// Summary is the start of the description, on one short line.
func (t *Tool) Summary() string { return summarise(t.Description) }

// A check is only advice, and every agent waits for it.
const (
	checkBytes = 128 << 10
	checkTime  = 50 * time.Millisecond
)

// Check returns the faults of a call's arguments. It finds none where the schema doesn't compile or the check would be slow.
func (t *Tool) Check(arguments json.RawMessage) []schema.Fault {
	if max(len(t.Parameters), len(arguments)) > checkBytes {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.compiled {
		t.checker, _ = schema.Compile(t.Parameters)
		t.compiled = true
	}
	if t.checker == nil {
		return nil
	}
	return t.checker.Check(arguments, checkTime)
}

func (t *Tool) analysed(keywords []string) *bm25.Entry {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.entry == nil || !slices.Equal(keywords, t.keywords) {
		t.keywords = keywords
		t.entry = bm25.Analyse(bm25.Doc{
			Name: t.Name, Description: t.Description, Parameters: t.Parameters, Keywords: keywords,
		})
	}
	return t.entry
}

func (t *Tool) defaultCategory() string {
	if server := names.Server(t.Name); server != "" {
		return server
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.category == "" {
		t.category = builtinCategoryOf(t.Name, t.Description)
	}
	return t.category
}

// subject is the last noun of the tool's name, or "".
func (t *Tool) subject() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.nouns == nil {
		t.nouns = append([]string{""}, nouns(names.Short(t.Name))...)
	}
	return t.nouns[len(t.nouns)-1]
}
