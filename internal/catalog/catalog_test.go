package catalog

import (
	"strings"
	"testing"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/config"
)

func TestAPanicWhileIndexingReachesTheCaller(t *testing.T) {
	sound := NewTool(Definition{Name: "tide", Description: "Tide times."})
	broken := New([]*Tool{sound, NewTool(Definition{Name: "wind"})}, config.Config{})
	broken.Tools[1] = nil
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the search did not fail")
			}
		}()
		broken.Search("tide", bm25.Options{})
	}()
	if hits := New([]*Tool{sound}, config.Config{}).Search("tide", bm25.Options{}).Hits; len(hits) != 1 {
		t.Errorf("the next catalog finds %+v", hits)
	}
}

func named(names string) *Catalog {
	var tools []*Tool
	for name := range strings.FieldsSeq(names) {
		server, short, _ := strings.Cut(name, "/")
		tools = append(tools, NewTool(Definition{Name: "mcp__" + server + "__" + short, Description: "Does one thing, and does it well. And more."}))
	}
	return New(tools, config.Config{})
}

func TestACategoryThatNearlyMatchesIsFoundIfOnlyOneDoes(t *testing.T) {
	tools := named("github/a git/a chrome-devtools/a weather-mcp/a word-eu/a word-us/a suite/jira_search suite/get_page")
	for name, want := range map[string]string{
		"git": "git", "GitHub": "github", "github-mcp": "github", "mcp__github__*": "github", "gihtub": "github", "weather": "weather-mcp",
		"chrome": "chrome-devtools", "devtools": "chrome-devtools", "chrome_devtools": "chrome-devtools", "jira": "suite",
		"word": "", "gitlab": "", "": "", "mcp": "", "get": "",
	} {
		got := ""
		if category := tools.FindCategory(name); category != nil {
			got = category.ID
		}
		if got != want {
			t.Errorf("%q finds %q, want %q", name, got, want)
		}
	}
}

func TestPurposeNamesWhatTheToolsWorkOn(t *testing.T) {
	tools := named(`wiki/API-get-page wiki/API-get-pages wiki/API-update-page wiki/API-get-data-source wiki/API-query-data-source
		wiki/API-update-comment solo/think`)
	for id, want := range map[string]string{"wiki": "get, update, query: page, data source, comment", "solo": "Does one thing, and does it well."} {
		if got := tools.Purpose(tools.FindCategory(id)); got != want {
			t.Errorf("%s: %q, want %q", id, got, want)
		}
	}
	var many strings.Builder
	for letter := 'a'; letter <= 'z'; letter++ {
		many.WriteString(" big/get_widget" + string(letter))
	}
	if tools = named(many.String()); len(tools.Purpose(tools.FindCategory("big"))) > purposeBytes {
		t.Errorf("too long: %q", tools.Purpose(tools.FindCategory("big")))
	}
}
