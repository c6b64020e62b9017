package events

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/names"
)

// Blame is why a tool is suspected of having made the provider reject a request.
type Blame int

// The zero Blame is none.
const (
	// Unproven is a tool that the provider had not accepted yet, when its error named none.
	Unproven Blame = iota + 1
	// Named is a tool that the error named.
	Named
)

// Rejections is what the provider's rejections say about the declared tools.
type Rejections struct {
	// Suspects stay suspects for the rest of the session. The map is replaced, never changed.
	Suspects map[string]Blame
	// InARow counts the rejections that had suspects, since the last reply.
	InARow int
	// Unanswered is set from such a rejection until the tool list changes.
	Unanswered bool
	// Confirmed are the suspects without which a request went through.
	Confirmed map[string]Blame
	// Accepted is the last header that the model replied to.
	Accepted *Declared
}

func (r *Rejections) accept(header *Declared) {
	r.Accepted, r.Confirmed, r.InARow, r.Unanswered = header, r.Suspects, 0, false
}

// judge finds the suspects in a failed request. One whose tools the provider has accepted before has none, unless the error names one.
func (r *Rejections) judge(failure Event, header *Declared) {
	if !failure.Code.rejectsRequest() || !header.Ours() {
		return
	}
	accepted := func(name string) bool { return r.Accepted.Has(name) && r.Accepted.Model == header.Model }
	unproven := slices.DeleteFunc(slices.Clone(header.Names), accepted)
	suspects, blame := namedIn(failure.Text, header.Names), Named
	switch stillFailing := r.InARow > 0 && len(unproven) > 0; {
	case slices.ContainsFunc(suspects, func(name string) bool { return r.Suspects[name] != Named }):
	case stillFailing:
		// Taking the new tools out was not enough, as under a cap that tool_call itself passes.
		suspects, blame = header.Names, Unproven
	case len(suspects) == 0:
		suspects, blame = unproven, Unproven
	}
	if len(suspects) == 0 {
		return
	}
	r.Suspects = copyOf(r.Suspects)
	for _, name := range suspects {
		r.Suspects[name] = max(r.Suspects[name], blame)
	}
	r.InARow++
	r.Unanswered = true
}

// rejectsRequest reports whether the host's code for a failed turn means that the provider found fault with the request.
func (c Code) rejectsRequest() bool { return c == "INVALID_REQUEST" || c == "HTTP_422" }

// namedIn returns the tools that a message names. A plain word such as "read" may be just a word.
func namedIn(message string, tools []string) []string {
	words := strings.FieldsFunc(message, func(r rune) bool { return !names.InName(r) })
	return slices.DeleteFunc(slices.Clone(tools), func(name string) bool {
		return !strings.Contains(name, "_") || !slices.Contains(words, name)
	})
}
