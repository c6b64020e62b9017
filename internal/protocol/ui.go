package protocol

import (
	"dsh-tool-search/internal/step"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/ui/page"
	"dsh-tool-search/internal/ui/report"
)

type reportParams struct {
	agentParams
	// Input is what the user typed after /tools.
	Input string `json:"input"`
}

func (s *sidecar) report(params reportParams) (report.Outcome, error) {
	view, err := take(s, params.agentParams, step.View)
	if err != nil {
		return report.Outcome{}, err
	}
	return report.Run(view, params.Input), nil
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

func (s *sidecar) describeCommand(empty) (commandResult, error) {
	return commandResult{languageResult{s.settings.Language}, text.ReportCommand.In(s.settings.Language), text.ReportHint.In(s.settings.Language)}, nil
}

func pageLanguage(draft page.Draft) (languageResult, error) {
	return languageResult{draft.Language()}, nil
}

func pageSave(draft page.Draft) (page.Patch, error) { return draft.Patch(), nil }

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

func (s *sidecar) openPage(catalogID string) error {
	tools, err := s.catalog(catalogID)
	if err == nil {
		s.page = s.page.For(tools)
	}
	return err
}
