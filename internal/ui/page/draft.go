package page

import (
	"cmp"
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
	// InForce is the last config that was valid. It counts only while Saved is not.
	InForce json.RawMessage `json:"inForce"`
	Patched
	// Changes holds the text of each control that was touched, by key.
	Changes map[string]string `json:"changes"`
	// Revision is the settings that the user saw when they began, as JSON text. It is empty for a page that has seen none.
	Revision string `json:"revision"`
	// HostLocale is the language that was chosen in the host, if one was, and PageLocale the one that its page is in.
	HostLocale string `json:"hostLocale"`
	PageLocale string `json:"pageLocale"`
}

// Fault is a reason not to save.
type Fault struct {
	// Key is the control at fault, if one is.
	Key  string `json:"key"`
	Text string `json:"text"`
}

// reading is a draft that has been through the schema.
type reading struct {
	// saved are the settings that the changes apply to, and next is what they make of them.
	saved, next map[string]any
	// unapplied says why the row's config is not in force, if it isn't.
	unapplied string
	faults    []Fault
	// settings have the defaults in place of faulty keys, and the language that the model would get.
	settings *visibility.Settings
	// language is that of the page.
	language text.Locale
}

// Language is that of the page. A change to it shows once it is saved.
func (d Draft) Language() text.Locale {
	current, _ := d.current()
	parsed, _ := config.Parse(current)
	return visibility.NewSettings(parsed, cmp.Or(d.PageLocale, d.HostLocale)).Language
}

// current returns the settings that are in force, and the faults that keep the saved ones from being so.
func (d Draft) current() (json.RawMessage, config.Faults) {
	if _, faults := config.Parse(d.Saved); len(faults) > 0 {
		return d.InForce, faults
	}
	return d.Saved, nil
}

// read applies the changes to the settings that the user saw. If those have been changed elsewhere since, the draft
// is stale, unless nothing would be lost by moving on to the new ones.
func (d Draft) read() *reading {
	current, unapplied := d.current()
	r := d.appliedTo(json.RawMessage(cmp.Or(d.Revision, string(current))))
	if now := decode(current); !reflect.DeepEqual(r.saved, now) {
		if !r.unsaved() || (len(r.faults) == 0 && reflect.DeepEqual(r.next, now)) {
			d.Changes = nil
			r = d.appliedTo(current)
		} else {
			r.faults = append(r.faults, Fault{Text: text.PageStale.In(r.language)})
		}
	}
	if len(unapplied) > 0 {
		r.unapplied = text.PageUnapplied.In(r.language, unapplied.In(r.language))
	}
	return r
}

func (d Draft) appliedTo(saved json.RawMessage) *reading {
	r := &reading{saved: decode(saved), next: decode(saved), faults: []Fault{}, language: d.Language()}
	for _, field := range form() {
		typed, touched := d.Changes[field.Key]
		if !touched {
			continue
		}
		switch value, err := field.read(typed); {
		case field.ReadOnly:
			r.faults = append(r.faults, Fault{field.Key, text.PageReadOnly.In(r.language, field.Key)})
		case err != nil:
			r.faults = append(r.faults, Fault{field.Key, field.unreadable(typed, err, r.language)})
		case !reflect.DeepEqual(value, field.in(r.saved)):
			field.put(r.next, value)
		}
	}
	parsed, faults := config.Parse([]byte(text.JSON(r.next)))
	if len(faults) > 0 {
		sound := maps.Clone(r.next)
		for _, fault := range faults {
			r.faults = append(r.faults, r.explain(fault))
			if len(fault.Path) > 0 {
				delete(sound, fault.Path[0])
			}
		}
		parsed, _ = config.Parse([]byte(text.JSON(sound)))
	}
	r.settings = visibility.NewSettings(parsed, d.HostLocale)
	return r
}

// explain finds the control that holds a faulty setting. The schema's advice is for a file, which spells numbers otherwise than a box does.
func (r *reading) explain(fault config.Fault) Fault {
	path := strings.Join(fault.Path, ".") + "."
	at := slices.IndexFunc(form(), func(f Field) bool { return strings.HasPrefix(path, f.Key+".") })
	if at < 0 {
		return Fault{Text: fault.In(r.language)}
	}
	field := form()[at]
	if field.Control == Number {
		return Fault{field.Key, text.PageBadNumber.In(r.language, field.Key, text.Clip(text.JSON(field.in(r.next)), quoteBytes), field.least, field.most)}
	}
	return Fault{field.Key, fault.In(r.language)}
}

func (r *reading) unsaved() bool { return len(r.faults) > 0 || !reflect.DeepEqual(r.saved, r.next) }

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
