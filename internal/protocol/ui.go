package protocol

import (
	"encoding/json"

	"dsh-tool-search/internal/habits"
	"dsh-tool-search/internal/step"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/ui/page"
	"dsh-tool-search/internal/ui/report"
	"dsh-tool-search/internal/usage"
	"dsh-tool-search/internal/visibility"
)

// readerParams say who reads /tools.
type readerParams struct {
	// BrowserLocale is set while no language is chosen in the host. Its page then follows the browser, and the model doesn't.
	BrowserLocale string `json:"browserLocale"`
}

func (s *sidecar) languageOf(reader readerParams) text.Locale {
	if reader.BrowserLocale == "" {
		return s.settings.Language
	}
	return visibility.NewSettings(s.settings.Config, reader.BrowserLocale).Language
}

type reportParams struct {
	agentParams
	readerParams
	// Input is what the user typed after /tools.
	Input string `json:"input"`
}

func (s *sidecar) report(params reportParams) (report.Outcome, error) {
	view, err := take(s, params.agentParams, step.View)
	if err != nil {
		return report.Outcome{}, err
	}
	return report.Run(view.SpokenIn(s.languageOf(params.readerParams)), params.Input), nil
}

func (s *sidecar) export(params agentParams) (report.Export, error) {
	view, err := take(s, params, step.View)
	if err != nil {
		return report.Export{}, err
	}
	return report.ExportOf(view), nil
}

type languageResult struct {
	Language text.Locale `json:"language"`
}

type commandResult struct {
	languageResult
	Description string `json:"description"`
	Hint        string `json:"hint"`
}

func (s *sidecar) describeCommand(reader readerParams) (commandResult, error) {
	language := s.languageOf(reader)
	return commandResult{languageResult{language}, text.ReportCommand.In(language), text.ReportHint.In(language)}, nil
}

func pageLanguage(draft page.Draft) (languageResult, error) {
	return languageResult{draft.Language()}, nil
}

type saveParams struct {
	page.Draft
	// Warned are the warnings that the user has seen.
	Warned []string `json:"warned"`
}

func pageSave(params saveParams) (page.Patch, error) { return params.Patch(params.Warned), nil }

type pageParams struct {
	page.Request
	Catalog string `json:"catalog"`
	Query   string `json:"query"`
}

func (s *sidecar) pageView(params pageParams) (page.View, error) {
	if err := s.openPage(params.Catalog); err != nil {
		return page.View{}, err
	}
	return s.page.View(params.Request), nil
}

func (s *sidecar) pageTry(params pageParams) (page.Trial, error) {
	if err := s.openPage(params.Catalog); err != nil {
		return page.Trial{}, err
	}
	return s.page.Try(params.Request, params.Query), nil
}

type historyParams struct {
	page.Draft
	Catalog string `json:"catalog"`
	// Usage and Shards are the stored records.
	Usage          json.RawMessage     `json:"usage"`
	Shards         []json.RawMessage   `json:"shards"`
	Today          string              `json:"today"`
	Servers        []visibility.Server `json:"servers"`
	WorkspaceSteps int                 `json:"workspaceSteps"`
}

func (s *sidecar) pageHistory(params historyParams) (page.History, error) {
	if err := s.openPage(params.Catalog); err != nil {
		return page.History{}, err
	}
	records := page.Records{Today: params.Today, Servers: params.Servers}
	records.Usage, _ = readStored[usage.History](params.Usage, usage.Version)
	for _, stored := range params.Shards {
		shard, _ := readStored[habits.Shard](stored, habits.Version)
		records.Shards = append(records.Shards, shard)
	}
	return s.page.History(params.Draft, records, params.WorkspaceSteps), nil
}

func (s *sidecar) openPage(catalogID string) error {
	tools, err := s.catalog(catalogID)
	if err == nil {
		s.page = s.page.For(tools)
	}
	return err
}
