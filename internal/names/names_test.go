package names

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"bash", "bash", true},
		{"bash", "bash2", false},
		{"bash", "Bash", false},
		{"*", "", true},
		{"schedule_*", "schedule_", true},
		{"mcp__*__load_tools", "mcp__a__b__load_tools", true},
		{"a*a", "a", false},
		{"a**b", "ab", true},
		{"a?c", "abc", false},
		{"[a].+", "[a].+", true},
		{strings.Repeat("*a", 5000) + "*b", strings.Repeat("a", 100_000), false},
	} {
		if got := (Patterns{"other", c.pattern}).Match(c.name); got != c.want {
			t.Errorf("%.30q against %.30q = %v", c.pattern, c.name, got)
		}
	}
}

func FuzzMatchAgreesWithRegexp(f *testing.F) {
	f.Add("a*b*c", "aXbbc")
	f.Add("*ab*ab", "ab")
	f.Add("", "")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		if !utf8.ValidString(pattern) || !utf8.ValidString(name) {
			t.Skip()
		}
		want := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, `.*`) + `$`).MatchString(name)
		if got := (Patterns{pattern}).Match(name); got != want {
			t.Errorf("%q against %q = %v", pattern, name, got)
		}
	})
}

var realNames = []string{
	"bash", "read", "web_search", "mcp__memory__create_entities", "mcp__memory__delete_entities",
	"mcp__github__create_issue", "mcp__jira__create_issue", "mcp__playwright__browser_take_screenshot",
	"mcp__a-very-long-server-name__add", "mcp__a-very-long-server-name__sub", "查询天气",
}

func TestNearest(t *testing.T) {
	reversed := slices.Clone(realNames)
	slices.Reverse(reversed)
	for wrong, want := range map[string]string{
		"Web-Search":                        "web_search",
		"bahs":                              "bash",
		"createEntities":                    "mcp__memory__create_entities",
		"memory.create_entities":            "mcp__memory__create_entities",
		"mcp_memory_create_entities":        "mcp__memory__create_entities",
		"mcp__memory__create_entity":        "mcp__memory__create_entities",
		"create_issue":                      "mcp__github__create_issue mcp__jira__create_issue",
		"mcp__jirra__create_issue":          "mcp__jira__create_issue mcp__github__create_issue",
		"mcp__jira__issue_create":           "mcp__jira__create_issue mcp__github__create_issue",
		"screenshot":                        "mcp__playwright__browser_take_screenshot",
		"mcp__web__web_search":              "web_search",
		"天气":                                "查询天气",
		"mcp__a-very-long-server-name__mul": "",
		"launch_rocket":                     "",
		"a":                                 "",
		"":                                  "",
		"__":                                "",
		strings.Repeat("bash", 1<<18):       "",
	} {
		for _, candidates := range [][]string{realNames, reversed} {
			if got := strings.Join(Nearest(wrong, candidates, 3), " "); got != want {
				t.Errorf("Nearest(%.40q) = %q, want %q", wrong, got, want)
			}
		}
	}
	if got := Nearest("create_issue", realNames, 1); len(got) != 1 {
		t.Errorf("asked for one name, got %q", got)
	}
}

func FuzzNearestFindsARealName(f *testing.F) {
	f.Add("mcp__x__y")
	f.Add("MCP____\xff")
	f.Fuzz(func(t *testing.T, name string) {
		got := Nearest(name, append([]string{name}, realNames...), len(realNames)+1)
		if len(got) > 0 && !slices.Contains(got, name) {
			t.Errorf("Nearest(%q) = %q", name, got)
		}
	})
}

func BenchmarkNearest(b *testing.B) {
	candidates := make([]string, 50_000)
	for i := range candidates {
		candidates[i] = fmt.Sprintf("mcp__server%d__create_record_%d", i%100, i)
	}
	for b.Loop() {
		Nearest("create_recrod_4711", candidates, 3)
	}
}
