package mention

import (
	"fmt"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/names"
)

func TestOnlyCertainSignsCount(t *testing.T) {
	var tools []*catalog.Tool
	add := func(name string) {
		tools = append(tools, catalog.NewTool(catalog.Definition{Name: name, Description: strings.Repeat("x", 300)}))
	}
	for name := range strings.FieldsSeq(`time__now_in slack__post_message docs7__lookUp docs7__search forge__add_issue tracker__add_issue`) {
		add(names.MCPPrefix + name)
	}
	var log []string
	for i := range 50 {
		add(fmt.Sprint("mcp__forge__job_", i))
		log = append(log, fmt.Sprint("12:00 called job_", i))
	}
	all := catalog.New(tools, config.Config{})
	for message, want := range map[string]string{
		"Call mcp__slack__post_message.":                            "slack__post_message",
		"请用`post_message`发一下":                                       "slack__post_message",
		"try lookUp, then tracker.add_issue":                        "docs7__lookUp tracker__add_issue",
		"add_issue on the forge, please":                            "forge__add_issue",
		"Check docs7":                                               "docs7__lookUp docs7__search",
		"Send it to Slack":                                          "slack__post_message",
		"use the time MCP server":                                   "time__now_in",
		"add_issue is slow":                                         "",
		"search the code; it takes a lot of time":                   "",
		"Time to cut some slack":                                    "",
		"open src/post_message.py":                                  "",
		"Use Forge":                                                 "",
		strings.Join(log, ", "):                                     "",
		"Why? See lookUp:\n" + strings.Join(log, "\n") + "\nThanks": "docs7__lookUp",
	} {
		got := strings.Join(catalog.NamesOf(Find(all, message, func(*catalog.Tool) bool { return true })), " ")
		if got = strings.ReplaceAll(got, names.MCPPrefix, ""); got != want {
			t.Errorf("%.60q: got %q, want %q", message, got, want)
		}
	}
}
