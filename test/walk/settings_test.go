package walk_test

import "cmp"

// settings are those that a walk varies. The zero value stands for the defaults.
type settings struct {
	delivery       string
	locale         string
	pins           []string
	maxActiveTools int
}

// config is the only place where the walk writes the plugin's settings.
func (s settings) config() map[string]any {
	config := map[string]any{
		"alwaysVisible": append([]string{stuckTool}, s.pins...),
		"learn":         false,
		"delivery":      cmp.Or(s.delivery, "auto"),
		"locale":        cmp.Or(s.locale, "auto"),
	}
	if s.maxActiveTools > 0 {
		config["budgets"] = map[string]int{"maxActiveTools": s.maxActiveTools}
	}
	return config
}

// varied returns the settings with one of them drawn anew.
func (s settings) varied(w *walk) settings {
	switch w.random.IntN(5) {
	case 0, 1:
		s.delivery = pick(w, []string{"auto", "native", "inline"})
	case 2:
		s.locale = pick(w, []string{"en", "zh"})
	case 3:
		s.pins = w.someTools(w.random.IntN(3))
	case 4:
		s.maxActiveTools = pick(w, []int{0, 0, 4, 12})
	}
	return s
}
