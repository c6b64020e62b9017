package schema

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// Keywords of a Fault that are not JSON Schema's own.
const (
	// UnknownKey marks a key that the schema doesn't allow. The path ends in that key.
	UnknownKey = "unknownKey"
	// Unreadable marks a value that is not JSON, or is nested absurdly deep.
	Unreadable = "unreadable"
)

// Fault is one way in which a value breaks a schema.
type Fault struct {
	// Path is a JSON Pointer to the part at fault, such as /items/0/name. It is empty for the whole value.
	Path string
	// Keyword is the rule that failed, such as "type" or "minimum".
	Keyword string
	// Message is the validator's own short English description.
	Message string
}

// Steps returns the keys and indexes of the fault's path.
func (f Fault) Steps() []string {
	steps := strings.Split(f.Path, "/")[1:]
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps
}

// flatten keeps the leaves, since the errors above them only say that a child failed.
func flatten(root *jsonschema.ValidationError) []Fault {
	faults := appendLeaves(nil, root)
	slices.SortFunc(faults, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Keyword, b.Keyword))
	})
	return slices.Compact(faults)
}

func appendLeaves(faults []Fault, err *jsonschema.ValidationError) []Fault {
	for _, cause := range err.Causes {
		faults = appendLeaves(faults, cause)
	}
	if len(err.Causes) > 0 {
		return faults
	}
	pointer, _ := url.PathUnescape(err.InstanceLocation) // the library escaped it
	fault := Fault{Path: pointer, Keyword: path.Base(err.KeywordLocation), Message: err.Message}
	if strings.HasSuffix(err.KeywordLocation, "/additionalProperties/not") {
		fault.Keyword, fault.Message = UnknownKey, "unknown property"
	}
	return append(faults, fault)
}
