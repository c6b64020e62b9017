package page_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/ui/page"
	. "dsh-tool-search/test/harness"
	"dsh-tool-search/test/page/browser"
)

var (
	usedWord    = regexp.MustCompile(`\bt\('([\w.]+)'|'((?:card|tools|trial|history|learned|status|save)\.\w+)'|Figure, \{ name: '(\w+)'`)
	placeholder = regexp.MustCompile(`\{\w+\}`)
	han         = regexp.MustCompile(`\p{Han}`)
)

func checkWords(t *testing.T, tab *browser.Tab) {
	words := browser.Eval[map[string]map[string]string](tab, `(source) => {
		let words
		new Function('window', source)({ __ModuleLoader__: { load: ({ factory }) => ({ words } = factory()()) } })
		return words
	}`, read(t, Path(t, "client", "client.words.js")))
	placeholders := func(s string) []string { return slices.Sorted(slices.Values(placeholder.FindAllString(s, -1))) }
	for key, word := range words {
		sameInBoth := key == "number" || key == "choice.en"
		if word["en"] == "" || han.MatchString(word["zh"]) == sameInBoth || !slices.Equal(placeholders(word["en"]), placeholders(word["zh"])) {
			t.Errorf("%s is not in both languages: %q", key, word)
		}
	}
	for _, key := range neededWords(t) {
		if words[key] == nil {
			t.Errorf("there is no word %s", key)
		}
	}
}

// neededWords are those that the code spells out, and those that it makes from the sidecar's names.
func neededWords(t *testing.T) []string {
	needed := []string{"tokensSaved", "tokensAdded", "save.saved", "save.unsaved", "save.refused", "save.unknown", "netSaving", "netLoss"}
	files, _ := filepath.Glob(Path(t, "client", "*.js"))
	for _, file := range files {
		for _, match := range usedWord.FindAllStringSubmatch(read(t, file), -1) {
			needed = append(needed, match[1]+match[2]+match[3])
		}
	}
	for _, name := range names.Entries {
		if name == names.OtherToolSearch {
			continue // It shares the words of tool_search.
		}
		needed = append(needed, "card."+name)
		if name != names.ToolCall {
			needed = append(needed, "entries."+name)
		}
	}
	for _, status := range []entry.Status{entry.Loaded, entry.AlreadyLoaded, entry.Candidate} {
		needed = append(needed, "status."+string(status))
	}
	for _, field := range new(page.Page).For(catalog.New(nil, config.Config{})).View(page.Request{}).Fields {
		needed = append(needed, field.Key)
		if !strings.HasPrefix(field.Key, "budgets.") {
			needed = append(needed, field.Key+".hint")
		}
		for _, choice := range field.Choices {
			needed = append(needed, "choice."+choice)
		}
	}
	return needed
}

func read(t *testing.T, path string) string {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}
