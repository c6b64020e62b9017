package report

import (
	"cmp"
	"slices"
	"strings"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// defaultExportFile is in the session's working folder.
const defaultExportFile = "tools.json"

// Outcome is what the user reads, once the bridge has done what the command asks for.
type Outcome struct {
	Text   string `json:"text"`
	Failed bool   `json:"failed,omitempty"`
	// Forget is set to forget a learned tool in this workspace, or with an empty name all of them.
	Forget *string `json:"forget,omitempty"`
	// Export is the file to write the catalog to.
	Export string `json:"export,omitempty"`
}

// Run answers /tools with the text that follows it.
func Run(view *visibility.View, input string) Outcome {
	verb, rest, _ := strings.Cut(strings.TrimSpace(input), " ")
	switch rest = strings.TrimSpace(rest); {
	case verb == "":
		return Outcome{Text: Of(view)}
	case verb == "export":
		file := cmp.Or(strings.Trim(rest, `"'`), defaultExportFile)
		return Outcome{Text: view.Say(text.ReportExported, len(view.Catalog.Tools), file), Export: file}
	case verb == "forget" && rest == "all":
		return Outcome{Text: view.Say(text.ReportForgotAll), Forget: new("")}
	case verb == "forget" && rest != "":
		return forget(view, rest)
	}
	return Outcome{Text: view.Say(text.ReportUsage), Failed: true}
}

func forget(view *visibility.View, name string) Outcome {
	learned := view.Habits.Learned
	meant := slices.DeleteFunc(slices.Clone(learned), func(tool string) bool { return tool != name && names.Short(tool) != name })
	if len(meant) != 1 {
		return Outcome{Text: view.Say(text.ReportNotLearned, text.JSON(name), text.Names(learned, listBytes)), Failed: true}
	}
	return Outcome{Text: view.Say(text.ReportForgot, text.Name(meant[0])), Forget: &meant[0]}
}
