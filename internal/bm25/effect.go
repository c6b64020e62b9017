package bm25

import (
	"strings"
	"sync"
)

// Effect is what a tool does to the things that it works on, or what a query asks to have done.
// It is judged by verbs alone, since DSH does not pass on an MCP server's own hints.
type Effect uint8

// The effects, from the mildest.
const (
	// Unstated is the effect of a text without a known verb.
	Unstated Effect = iota
	Reads
	// Acts is for verbs such as navigate, convert and run, which may or may not change anything.
	Acts
	Changes
	Destroys
)

var verbEffects = sync.OnceValue(func() map[string]Effect {
	effects := map[string]Effect{}
	for effect, verbs := range map[Effect]string{
		Reads: `get list search find read fetch retrieve show view display describe query lookup look inspect check browse
			count see tell summarize summarise enumerate obtain`,
		Acts: `navigate open click type fill press select hover drag scroll take capture run execute exec invoke call evaluate
			convert transform translate generate draw plot render calculate compute analyze analyse compare validate verify download
			export extract load play start launch switch use manage handle wait resolve recommend suggest plan test do help`,
		Changes: `create add new make insert append write save store update edit modify change set put patch post send reply
			publish upload import push commit merge move rename copy duplicate fork replace assign approve reject close reopen
			star unstar follow unfollow subscribe unsubscribe invite enable disable toggle install deploy apply format sort
			schedule book reserve buy pay transfer submit register record remember mark archive restore cancel stop restart lock
			unlock protect unprotect grant transition attach share configure turn adjust fix notify stage link`,
		Destroys: `delete remove erase drop destroy purge clear wipe truncate prune discard trash forget revoke uninstall kill
			terminate reset rid`,
	} {
		for verb := range strings.FieldsSeq(verbs) {
			effects[verb] = effect
		}
	}
	return effects
})

// EffectOf returns the effect of a lower-case verb in its plain form, or Unstated for any other word.
func EffectOf(word string) Effect { return verbEffects()[word] }

// effectOfName goes by the first verb, since a later one is often a noun, as in get_commit.
func effectOfName(words []*word) Effect {
	effect := Unstated
	for i, w := range words {
		switch {
		case w.effect == Unstated:
		case effect == Unstated:
			effect = w.effect
		case words[i-1].text == "post" && w.effect == Reads: // An HTTP method, as in post_search.
			effect = Reads
		case words[i-1].text == "and" || words[i-1].text == "or" || effect != Reads && i == len(words)-1:
			effect = max(effect, w.effect)
		}
	}
	return effect
}

// effectOfSummary goes by the first word, as in "Deletes a file".
func effectOfSummary(summary string) Effect {
	for run := range runs(summary) {
		verb := strings.ToLower(run)
		return max(EffectOf(verb), EffectOf(strings.TrimSuffix(verb, "s")))
	}
	return Unstated
}

// heed notes what one more word of a query asks for. A reading verb counts only near the start,
// since "list" and "view" are nouns elsewhere. A changing verb is a noun in "get the commit".
func (q *query) heed(w, previous *word) {
	const openingWords = 3
	switch {
	case w.effect == Reads && len(q.words) >= openingWords:
	case w.effect == Changes && q.effect == Reads && previous != nil && (previous.effect == Reads || previous.text == "the" || previous.text == "a"):
	default:
		q.effect = max(q.effect, w.effect)
	}
}

// A tool that does more than the query asks for loses this share of its score.
const (
	unaskedDestruction = 0.15
	changeForNoun      = 0.14
	changeForRead      = 0.08
	unaskedChange      = 0.03
)

func (q *query) overreach(tool Effect) float32 {
	asked := q.effect
	switch {
	case tool == Destroys && asked != Destroys:
		return unaskedDestruction
	case tool == Changes && asked == Unstated && len(q.words) == 1:
		return changeForNoun
	case tool == Changes && asked == Reads:
		return changeForRead
	case tool == Changes && asked == Unstated:
		return unaskedChange
	}
	return 0
}
