package config

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/schema"
	"dsh-tool-search/internal/text"
)

// longestShown is how many characters of a key or a value a fault repeats.
const longestShown = 80

// Fault is one bad setting.
type Fault struct {
	// Key is the setting as a person writes it, such as budgets.maxLoadBatch or
	// alwaysVisible[2]. It is empty when the settings as a whole are at fault.
	Key string
	// Path is the same place as keys and indexes.
	Path []string

	value   string
	problem text.Phrase
	fix     text.Phrase
	fixArgs []any
}

// In names the key, the value and the fix.
func (f Fault) In(locale text.Locale) string {
	key := f.Key
	if len(f.Path) == 0 {
		key = "config"
	}
	return f.problem.In(locale, key, f.value, f.fix.In(locale, f.fixArgs...))
}

// Faults is every fault of some settings, in a stable order.
type Faults []Fault

// In tells each fault on a line of its own.
func (f Faults) In(locale text.Locale) string {
	lines := make([]string, len(f))
	for i, fault := range f {
		lines[i] = fault.In(locale)
	}
	return strings.Join(lines, "\n")
}

// place is a spot in the settings, with the rules for it and for what holds it.
type place struct {
	key          string
	path         []string
	value        any
	rule, parent *rule
}

func (p place) below(step string) place {
	key := shorten(strings.Trim(strconv.Quote(step), `"`))
	switch {
	case p.rule.Items != nil:
		key = p.key + "[" + step + "]"
	case len(p.path) > 0:
		key = p.key + "." + key
	}
	return place{key, append(slices.Clone(p.path), step), child(p.value, step), p.rule.below(step), p.rule}
}

func (p place) fault(problem, fix text.Phrase, fixArgs ...any) Fault {
	return Fault{p.key, p.path, shorten(text.JSON(p.value)), problem, fix, fixArgs}
}

func child(value any, step string) any {
	if list, ok := value.([]any); ok {
		if index, err := strconv.Atoi(step); err == nil {
			return list[index]
		}
	}
	object, _ := value.(map[string]any)
	return object[step]
}

func shorten(s string) string {
	if short := fmt.Sprintf("%.*s", longestShown, s); short != s {
		return short + "…"
	}
	return s
}

// explain turns the validator's findings into advice.
func explain(broken []schema.Fault, settings any) Faults {
	root := place{value: settings, rule: rules()}
	faults := emptyKeys(root)
	if faults != nil {
		return faults
	}
	for _, found := range broken {
		at := root
		for _, step := range found.Steps() {
			at = at.below(step)
		}
		switch found.Keyword {
		case schema.Unreadable:
			faults = append(faults, Fault{value: found.Message, problem: text.ConfigUnreadable, fix: text.ConfigUseMapping})
		case schema.UnknownKey:
			faults = append(faults, unknownKey(at))
		case "uniqueItems":
			faults = append(faults, repeats(at)...)
		case "pattern":
			if at.parent.Items == nil {
				at.value = at.path[len(at.path)-1] // a category's id, not what it holds
			}
			faults = append(faults, at.fault(text.ConfigBadValue, text.ConfigUseTrimmed))
		case "maximum":
			faults = append(faults, at.fault(text.ConfigBadValue, text.ConfigUseAtMost, at.rule.Maximum))
		default:
			faults = append(faults, wrongValue(at))
		}
	}
	return faults
}

// emptyKeys comes first because the validator leaves an empty key out of its
// paths, which would send every other piece of advice to the wrong place.
func emptyKeys(at place) Faults {
	object, _ := at.value.(map[string]any)
	if at.rule == nil || !at.rule.takes("object") {
		return nil
	}
	var faults Faults
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if key == "" {
			faults = append(faults, at.fault(text.ConfigBadValue, text.ConfigNameEveryKey))
		} else {
			faults = append(faults, emptyKeys(at.below(key))...)
		}
	}
	return faults
}

func unknownKey(at place) Fault {
	wrong := at.path[len(at.path)-1]
	siblings := slices.Sorted(maps.Keys(at.parent.Properties))
	for _, sibling := range siblings {
		if at.parent.Properties[sibling].Properties[wrong] != nil {
			return at.fault(text.ConfigUnknownKey, text.ConfigMoveUnder, sibling)
		}
	}
	if nearest := names.Nearest(wrong, siblings, 1); len(nearest) > 0 {
		return at.fault(text.ConfigUnknownKey, text.ConfigDidYouMean, nearest[0])
	}
	return at.fault(text.ConfigUnknownKey, text.ConfigUseKnownKey, strings.Join(siblings, ", "))
}

func repeats(at place) Faults {
	var faults Faults
	seen := map[string]bool{}
	list, _ := at.value.([]any)
	for i, item := range list {
		encoded := text.JSON(item)
		if seen[encoded] {
			faults = append(faults, at.below(strconv.Itoa(i)).fault(text.ConfigBadValue, text.ConfigRemoveRepeat))
		}
		seen[encoded] = true
	}
	return faults
}

func wrongValue(at place) Fault {
	use := func(fix text.Phrase, args ...any) Fault { return at.fault(text.ConfigBadValue, fix, args...) }
	switch rule := at.rule; {
	case rule.Enum != nil:
		return use(text.ConfigUseOneOf, strings.Join(rule.Enum, ", "))
	case rule.takes("boolean"):
		return use(text.ConfigUseBoolean)
	case rule.takes("integer") && rule.takes("null"):
		return use(text.ConfigUseLimit, rule.Minimum)
	case rule.takes("integer"):
		return use(text.ConfigUseInteger, rule.Minimum)
	case rule.takes("array"):
		return use(text.ConfigUseList)
	case rule.takes("string"):
		return use(text.ConfigUseText)
	}
	return use(text.ConfigUseMapping)
}
