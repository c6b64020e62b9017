package patchfile

import (
	"fmt"
	"strings"
	"testing"
)

const (
	settings = "- id: tool-search\n  config:\n"
	dump     = "# == @deepseek-ai/dsh-base\n- id: tool-fs-search\n  name: fs\n  disabled: !!js '!ctx.x'\n"
	mounted  = "- id: tool-search\n  name: dsh-tool-search\n"
)

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"valid":             {settings + "    maxResults: 0x10\n    alwaysVisible: [a, 2024-01-01, yes]\n    loadOnSearch: False\n", nil},
		"heading comment":   {"# == my settings\n" + settings, nil},
		"empty config":      {settings, nil},
		"alias":             {"- id: x\n  config: &list [a]\n" + settings + "    alwaysVisible: *list\n", nil},
		"new patch file":    {"# comment\n[]\n", []string{"0 note no row has the id"}},
		"empty":             {"", []string{"0 fault there is nothing to check"}},
		"rows after []":     {"# comment\n[]\n" + settings, []string{"2 fault remove this []"}},
		"no list":           {"id: tool-search\n", []string{"1 fault DSH takes a list"}},
		"no mapping":        {"- tool-search\n", []string{"1 fault a row must be a mapping"}},
		"two documents":     {settings + "---\n" + settings, []string{"3 fault a second YAML document"}},
		"tab":               {settings + "\tmaxResults: 1\n", []string{"3 fault not valid YAML"}},
		"bare star":         {settings + "    # [*_file]\n    alwaysVisible: [a_*, *_file]\n", []string{`4 fault YAML reads *_file as an alias; put the pattern in quotes: "*_file"`}},
		"two bare stars":    {settings + "    alwaysVisible:\n      - *git*\n", []string{"4 fault YAML reads *git* as an alias"}},
		"negation":          {settings + "    alwaysVisible: [!bash, x]\n", []string{"3 fault YAML reads !bash"}},
		"repeated key":      {settings + "    locale: en\n    locale: zh\n", []string{`4 fault "locale" is already set on line 3`}},
		"numbers":           {settings + "    maxResults: 1.9\n    maxQueryChars: 1_000\n", []string{"3 fault maxResults: 1.9", `4 fault maxQueryChars: "1_000"`}},
		"item's line":       {settings + "    alwaysVisible:\n      - a\n      - a\n", []string{"5 fault alwaysVisible[1]"}},
		"chinese":           {settings + "    locale: zh\n    maxResult: 1\n", []string{"4 fault maxResult：未知"}},
		"expression":        {settings + "    maxResults: !!js 1 + 2\n", []string{"3 note DSH computes"}},
		"endless alias":     {settings + "    budgets: &a {a: *a, b: *a, c: *a}\n", []string{"3 fault config is too large"}},
		"not indented":      {settings + "  maxResults: 1\n", []string{"3 fault maxResults has no effect"}},
		"misspelt config":   {"- id: tool-search\n  confg: {}\n", []string{`2 fault DSH ignores the key "confg"`}},
		"older name":        {"- id: tool-search\n  name: '@deepseek-ai/dsh-tool-search'\n  config: {x: 1}\n", []string{"2 fault DSH skips this row", "3 fault x: unknown key"}},
		"older invariant":   {settings + "- id: tool-search-invariant\n  name: '@deepseek-ai/dsh-tool-search/invariant'\n", []string{"4 fault DSH skips this row"}},
		"older row":         {"- id: tool-discovery\n  name: dsh-tool-discovery\n  config: {}\n", []string{"1 fault this row does not reach"}},
		"wrong id":          {"- id: dsh-tool-search\n  config: {}\n", []string{"1 fault this row does not reach"}},
		"set twice":         {settings + settings, []string{"3 note this row's config replaces"}},
		"inserted, grouped": {"- insert:\n  - group: true\n    config:\n    - {id: x, name: dsh-tool-search, config: {delivery: x}}\n", []string{"4 fault delivery"}},
		"inserted by path":  {"- insert:\n  - {id: tool-search, name: ./bridge/index.js}\n", nil},
		"dump":              {dump + mounted, nil},
		"dump, absent":      {dump, []string{"0 fault this profile has no tool-search row"}},
		"dump, disabled":    {dump + mounted + "  disabled: true\n", []string{"7 note the plugin is disabled"}},
		"dump, twice":       {dump + mounted + mounted, []string{"7 fault the plugin is already mounted on line 5"}},
		"dump, id taken":    {dump + "- id: tool-search\n  name: other\n", []string{`6 fault the id tool-search belongs to "other"`}},
		"dump, both":        {dump + mounted + "- id: x\n  name: dsh-tool-discovery\n", []string{"7 fault dsh-tool-discovery is still mounted"}},
		"dump with stderr":  {`dsh: [p.yml] patch: name mismatch for "tool-search" (expected "a", got "b"), skipping` + "\n" + dump + mounted, []string{"0 fault a patch was skipped"}},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			report := Check([]byte(strings.ReplaceAll(c.source, "\n", newline)))
			matches := len(report.Findings) == len(c.want)
			for i, f := range report.Findings {
				kind := map[bool]string{true: "fault", false: "note"}[f.Fault]
				matches = matches && strings.HasPrefix(fmt.Sprintf("%d %s %s", f.Line, kind, f.Message), c.want[i])
			}
			if !matches {
				t.Errorf("%s with %q:\n got %v\nwant %q", name, newline, report.Findings, c.want)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(dump + mounted + "  config: {alwaysVisible: [a, !!js b], budgets: &a {maxLoadBatch: *a}}\n")
	f.Add("- &a {insert: [*a], ? [x] : y}\n" + settings + "    alwaysVisible: [*x]\n")
	f.Fuzz(func(t *testing.T, source string) {
		for _, finding := range Check([]byte(source)).Findings {
			if finding.Line < 0 || finding.Message == "" || strings.Contains(finding.Message, "%!") && !strings.Contains(source, "%") {
				t.Errorf("bad finding %v", finding)
			}
		}
	})
}
