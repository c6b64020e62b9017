package page

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// Draft is the saved settings with what the user has changed on the page.
type Draft struct {
	// Saved is the row's config as the host has it now.
	Saved json.RawMessage `json:"saved"`
	// Changes holds the text of each control that was touched, by key.
	Changes map[string]string `json:"changes"`
	// Revision is that of the saved settings which the changes began from.
	Revision string `json:"revision"`
	// PageLocale is the language of the host's own page, which `locale: auto` follows.
	PageLocale string `json:"pageLocale"`
}

// Fault is a reason not to save.
type Fault struct {
	// Key is the control at fault, if one is.
	Key  string `json:"key"`
	Text string `json:"text"`
}

// Patch is what a save does to the row's config. With faults, it is nothing.
type Patch struct {
	Set    map[string]any `json:"set"`
	Remove []string       `json:"remove"`
	Faults []Fault        `json:"faults"`
}

// reading is a draft that has been through the schema.
type reading struct {
	saved, next map[string]any
	faults      []Fault
	// settings have the defaults in place of faulty keys, and the saved language.
	settings *visibility.Settings
}

// Patch validates the draft and says how to save it.
func (d Draft) Patch() Patch {
	r := d.read()
	if d.Revision != r.revision() {
		r.faults = []Fault{{Text: text.PageStale.In(r.settings.Language)}}
	}
	patch := Patch{Set: map[string]any{}, Remove: []string{}, Faults: r.faults}
	if len(r.faults) > 0 {
		return patch
	}
	for key, value := range r.next {
		if !reflect.DeepEqual(value, r.saved[key]) {
			patch.Set[key] = value
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.saved)) {
		if _, kept := r.next[key]; !kept {
			patch.Remove = append(patch.Remove, key)
		}
	}
	return patch
}

// Language is that of the page. A change to it shows once it is saved.
func (d Draft) Language() text.Locale {
	saved, _ := config.Parse(d.Saved)
	return visibility.NewSettings(saved, d.PageLocale).Language
}

func (d Draft) read() *reading {
	locale := d.Language()
	r := &reading{saved: decode(d.Saved), next: decode(d.Saved), faults: []Fault{}}
	for _, field := range form() {
		typed, touched := d.Changes[field.Key]
		if !touched {
			continue
		}
		switch value, err := field.read(typed); {
		case field.ReadOnly:
			r.faults = append(r.faults, Fault{field.Key, text.PageReadOnly.In(locale, field.Key)})
		case err != nil:
			r.faults = append(r.faults, Fault{field.Key, field.unreadable(typed, err, locale)})
		case !reflect.DeepEqual(value, field.in(r.saved)):
			field.put(r.next, value)
		}
	}
	parsed, faults := config.Parse([]byte(text.JSON(r.next)))
	if len(faults) > 0 {
		sound := maps.Clone(r.next)
		for _, fault := range faults {
			r.faults = append(r.faults, Fault{fieldOf(fault), fault.In(locale)})
			if len(fault.Path) > 0 {
				delete(sound, fault.Path[0])
			}
		}
		parsed, _ = config.Parse([]byte(text.JSON(sound)))
	}
	r.settings = &visibility.Settings{Config: parsed, Language: locale}
	return r
}

func (r *reading) revision() string {
	digest := sha256.Sum256([]byte(text.JSON(r.saved)))
	return hex.EncodeToString(digest[:8])
}

func (r *reading) changed() bool { return !reflect.DeepEqual(r.saved, r.next) }

func (r *reading) faulty(key string) bool {
	return slices.ContainsFunc(r.faults, func(fault Fault) bool { return fault.Key == key })
}

func (r *reading) fields() []Field {
	fields := slices.Clone(form())
	for i, field := range fields {
		fields[i].Text = field.write(field.in(r.saved))
	}
	return fields
}

// holder returns the object that holds the field's setting, which may be nil, and the setting's name there.
func (f Field) holder(settings map[string]any) (map[string]any, string) {
	outer, inner, nested := strings.Cut(f.Key, ".")
	if !nested {
		return settings, f.Key
	}
	object, _ := settings[outer].(map[string]any)
	return object, inner
}

func (f Field) in(settings map[string]any) any {
	holder, name := f.holder(settings)
	if value, set := holder[name]; set {
		return value
	}
	return f.fallback
}

// put leaves a default out, so that it can follow later releases.
func (f Field) put(settings map[string]any, value any) {
	holder, name := f.holder(settings)
	if holder == nil {
		holder = map[string]any{}
	}
	holder[name] = value
	if reflect.DeepEqual(value, f.fallback) {
		delete(holder, name)
	}
	if outer, _, nested := strings.Cut(f.Key, "."); nested {
		settings[outer] = holder
		if len(holder) == 0 {
			delete(settings, outer)
		}
	}
}
