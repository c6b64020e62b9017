// Package schema is the one place that compiles a JSON Schema and checks a
// value against it. Schemas come from strangers' servers, so none can make it
// read a file or a URL, overflow the stack or run without end.
package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// The library's work grows with the square of each of these.
const (
	maxDepth      = 48
	maxSubschemas = 3000
	maxReferences = 512
)

// location is the schema's own address, which relative references resolve against.
const location = "memory:///schema.json"

// Schema is a compiled JSON Schema. It is safe for concurrent use.
type Schema struct {
	compiled *jsonschema.Schema
	mu       sync.Mutex
	watchdog watchdog
}

// Compile compiles a schema of any draft, 2020-12 where it names none. A
// recursive schema, such as a tree, is fine; one that is only a loop of
// references, refers outside itself or is absurdly large is an error.
func Compile(raw json.RawMessage) (schema *Schema, err error) {
	defer func() {
		// The library asserts the types of keywords that an odd $vocabulary leaves unchecked.
		if cause := recover(); cause != nil {
			schema, err = nil, fmt.Errorf("malformed schema: %v", cause)
		}
	}()
	prepared, err := prepare(raw)
	if err != nil {
		return nil, err
	}
	schema = &Schema{}
	compiler := newCompiler()
	compiler.RegisterExtension("watchdog", nil, &schema.watchdog)
	if err := compiler.AddResource(location, bytes.NewReader(prepared)); err != nil {
		return nil, err
	}
	if schema.compiled, err = compiler.Compile(location); err != nil {
		return nil, err
	}
	return schema, nil
}

func newCompiler() *jsonschema.Compiler {
	compiler := jsonschema.NewCompiler()
	compiler.LoadURL = func(url string) (io.ReadCloser, error) {
		return nil, fmt.Errorf("refers to %q, outside the schema", url)
	}
	// Servers take more than their "format" says, so it is a hint in every draft.
	for format := range jsonschema.Formats {
		compiler.Formats[format] = func(any) bool { return true }
	}
	return compiler
}

// prepare refuses a schema past the limits, and returns it ready to compile.
func prepare(raw json.RawMessage) ([]byte, error) {
	var document any
	if err := json.Unmarshal(raw, &document); err != nil {
		return nil, fmt.Errorf("malformed schema: %w", err)
	}
	subschemas, references := 0, 0
	shallow := walk(document, maxDepth, func(value any) {
		switch value := value.(type) {
		case bool:
			subschemas++
		case map[string]any:
			subschemas++
			for _, keyword := range []string{"$ref", "$dynamicRef", "$recursiveRef"} {
				if _, ok := value[keyword].(string); ok {
					references++
				}
			}
			// This means the same, but gives each unknown key a fault of its own, where
			// false gives one message with the keys in random order.
			if value["additionalProperties"] == false {
				value["additionalProperties"] = map[string]any{"not": map[string]any{}}
			}
		}
	})
	switch {
	case !shallow:
		return nil, fmt.Errorf("schema is nested more than %d deep", maxDepth)
	case subschemas > maxSubschemas:
		return nil, fmt.Errorf("schema has more than %d parts", maxSubschemas)
	case references > maxReferences:
		return nil, fmt.Errorf("schema has more than %d references", maxReferences)
	}
	return json.Marshal(document)
}

// walk visits a decoded value, children first, and reports whether it is at most depth deep.
func walk(value any, depth int, visit func(any)) bool {
	if depth < 0 {
		return false
	}
	switch value := value.(type) {
	case map[string]any:
		for _, child := range value {
			if !walk(child, depth-1, visit) {
				return false
			}
		}
	case []any:
		for _, child := range value {
			if !walk(child, depth-1, visit) {
				return false
			}
		}
	}
	visit(value)
	return true
}

// Check returns every fault of a value, in a stable order. It returns none if it
// reaches no verdict within the time: the value is then for its receiver to judge.
func (s *Schema) Check(value json.RawMessage, within time.Duration) []Fault {
	var decoded any
	if err := json.Unmarshal(value, &decoded); err != nil {
		return []Fault{{Keyword: Unreadable, Message: err.Error()}}
	}
	if !walk(decoded, maxDepth, func(any) {}) {
		return []Fault{{Keyword: Unreadable, Message: fmt.Sprintf("nested more than %d deep", maxDepth)}}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watchdog.deadline = time.Now().Add(within)
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(decoded)); ok {
		return flatten(invalid)
	}
	return nil
}

// watchdog is an extension, because that is the library's only hook into a running check.
type watchdog struct{ deadline time.Time }

// Compile attaches the watchdog to every subschema.
func (w *watchdog) Compile(jsonschema.CompilerContext, map[string]any) (jsonschema.ExtSchema, error) {
	return w, nil
}

// Validate aborts a late check, with the panic that the library turns into an error.
func (w *watchdog) Validate(jsonschema.ValidationContext, any) error {
	if time.Now().After(w.deadline) {
		panic(jsonschema.InfiniteLoopError("out of time"))
	}
	return nil
}
