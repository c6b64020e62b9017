package config

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/schema"
	"dsh-tool-search/internal/text"
)

func parse(t *testing.T, raw string) Config {
	t.Helper()
	config, faults := Parse(json.RawMessage(raw))
	if faults != nil {
		t.Fatal(faults.In(text.English))
	}
	return config
}

func TestDefaults(t *testing.T) {
	want := Config{
		AlwaysVisible: CoreTools, InitialToolsEnabled: true, AlwaysAllowPresetTools: true, FrameworkRetained: []string{},
		HideAbove: 16000, Learn: true, MaxQueryChars: 4096, LoadOnSearch: true, TolerantLoadProtected: true,
		Delivery: "auto", CategoryConfig: map[string]Category{}, ToolKeywords: map[string][]string{}, Locale: "auto",
	}
	for _, raw := range []string{"", " null\n", "{}", string(Defaults())} {
		if got := parse(t, raw); !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v", raw, got)
		}
	}
}

func TestSchemaAndStructsHaveTheSameKeys(t *testing.T) {
	for kind, rule := range map[reflect.Type]*rule{
		reflect.TypeFor[Config]():   rules(),
		reflect.TypeFor[Budgets]():  rules().below("budgets"),
		reflect.TypeFor[Category](): rules().below("categoryConfig").below("any"),
	} {
		if kind.NumField() != len(rule.Properties) {
			t.Errorf("%v has %d fields for %d keys", kind, kind.NumField(), len(rule.Properties))
		}
		for field := range kind.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if rule.Properties[key] == nil || !strings.EqualFold(key, field.Name) {
				t.Errorf("%v.%s is not the schema's %q", kind, field.Name, key)
			}
		}
	}
}

func TestSettingsReplaceDefaults(t *testing.T) {
	got := parse(t, `{"alwaysVisible": ["x*"], "maxResults": 3.0, "loadOnSearch": false,
		"budgets": {"maxActiveTools": 1e2, "maxLoadBatch": null}, "categoryConfig": {"crm": {"tools": ["crm_*"]}}}`)
	want := parse(t, "")
	want.AlwaysVisible, want.MaxResults, want.LoadOnSearch = []string{"x*"}, 3, false
	want.Budgets.MaxActiveTools = 100
	want.CategoryConfig["crm"] = Category{Tools: []string{"crm_*"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestVisible(t *testing.T) {
	for raw, want := range map[string]string{
		`{}`:                             "bash schedule_list",
		`{"alwaysVisible": ["my_*"]}`:    "bash schedule_list my_tool",
		`{"respectAlwaysVisible": true}`: "bash schedule_list",
		`{"alwaysVisible": ["my_*"], "respectAlwaysVisible": true}`:                                "my_tool",
		`{"alwaysVisible": ["my_*"], "initialToolsEnabled": false, "frameworkRetained": ["kept"]}`: "kept",
	} {
		config := parse(t, raw)
		visible := slices.DeleteFunc([]string{"bash", "schedule_list", "my_tool", "kept"}, func(name string) bool { return !config.Visible(name) })
		if got := strings.Join(visible, " "); got != want {
			t.Errorf("%s shows %q, want %q", raw, got, want)
		}
	}
}

func TestFaultsNameKeyValueAndFix(t *testing.T) {
	for _, c := range [][2]string{
		{`{"maxResult": 3}`, `maxResult: unknown key (set to 3); did you mean maxResults?`},
		{`{"always_visible": []}`, `always_visible: unknown key (set to []); did you mean alwaysVisible?`},
		{`{"maxLoadBatch": 3}`, `maxLoadBatch: unknown key (set to 3); move it under budgets`},
		{`{"categoryConfig": {"a/b %": {"zzz": 1}}}`, `categoryConfig.a/b %.zzz: unknown key (set to 1); remove it, or use one of capabilitySummary, keywords, title, tools`},
		{`{"maxQueryChars": "3"}`, `maxQueryChars: "3" is not valid; use a whole number of 1 or more, without quotes`},
		{`{"maxResults": 1.9}`, `maxResults: 1.9 is not valid; use a whole number`},
		{`{"maxResults": 1e30}`, `maxResults: 1e+30 is not valid; use a whole number of at most 50000`},
		{`{"budgets": {"maxLoadBatch": 0}}`, `budgets.maxLoadBatch: 0 is not valid; use a whole number of 1 or more, or null for no limit`},
		{`{"loadOnSearch": "no"}`, `loadOnSearch: "no" is not valid; use true or false`},
		{`{"delivery": "fast"}`, `delivery: "fast" is not valid; use one of auto, native, inline`},
		{`{"alwaysVisible": "bash"}`, `alwaysVisible: "bash" is not valid; use a list`},
		{`{"alwaysVisible": [1]}`, `alwaysVisible[0]: 1 is not valid; use text`},
		{`{"alwaysVisible": ["a", ""]}`, `alwaysVisible[1]: "" is not valid; use one line`},
		{`{"alwaysVisible": ["a\u3000"]}`, "alwaysVisible[0]: \"a\u3000\" is not valid; use one line"},
		{`{"alwaysVisible": ["a", "b", "a"]}`, `alwaysVisible[2]: "a" is not valid; it is in the list already`},
		{`{"categoryConfig": {" x": {}}}`, `categoryConfig. x: " x" is not valid; use one line`},
		{`{"locale": "` + strings.Repeat("x", 1000) + `"}`, `locale: "` + strings.Repeat("x", 79) + `… is not valid`},
		{`{"budgets": {"": 1}}`, `budgets: {"":1} is not valid; name or remove the empty key`},
		{`[]`, `config: [] is not valid; use a mapping`},
		{`{`, `config: cannot be read`},
	} {
		_, faults := Parse(json.RawMessage(c[0]))
		if got := faults.In(text.English); len(faults) != 1 || !strings.HasPrefix(got, c[1]) {
			t.Errorf("%.60s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestAllFaultsComeInOrderAndInTheUsersLanguage(t *testing.T) {
	config, faults := Parse(json.RawMessage(`{"locale": "zh", "maxResults": 0, "loadOnSerch": true, "delivry": "auto"}`))
	want := `delivry：未知的配置项（值为 "auto"）；是否想写 delivery？
loadOnSerch：未知的配置项（值为 true）；是否想写 loadOnSearch？
maxResults：0 无效；请使用不小于 1 的整数，或用 null 表示不限制`
	if got := faults.In(text.Locale(config.Locale)); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(Defaults()))
	f.Add([]byte(`{"":1,"categoryConfig":{"":{"":[],"tools":[1,1]}},"budgets":{"":1,"maxLoadBatch":[]}}`))
	f.Add([]byte(`{"categoryConfig":{"":{"tools":[1]}}}`))
	f.Add([]byte(`{"categoryConfig":{"":3}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		config, faults := Parse(raw)
		if said := faults.In(text.Chinese); len(faults) > 0 && strings.Count(said, "\n") != len(faults)-1 {
			t.Errorf("not one line for each fault: %s", said)
		}
		if _, faults := Parse([]byte(text.JSON(config))); faults != nil {
			t.Errorf("the result is not valid: %s", faults.In(text.English))
		}
	})
}

// BenchmarkBoot is the work of a process's first Parse.
func BenchmarkBoot(b *testing.B) {
	for b.Loop() {
		mustDecode(Schema(), &rule{})
		if _, err := schema.Compile(Schema()); err != nil {
			b.Fatal(err)
		}
		Parse(Defaults())
	}
}
