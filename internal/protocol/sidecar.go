package protocol

import (
	"encoding/json"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/ui/page"
	"dsh-tool-search/internal/visibility"
)

// sidecar is the process's whole state. The bridge can rebuild all of it.
type sidecar struct {
	settings *visibility.Settings
	catalogs map[string]*catalog.Catalog
	agents   map[string]agent
	// page is a cache, for the catalog that the settings page last asked about.
	page *page.Page
}

func newSidecar() *sidecar {
	return &sidecar{catalogs: map[string]*catalog.Catalog{}, agents: map[string]agent{}}
}

func (s *sidecar) methods() map[string]method {
	return map[string]method{
		"initialize":    typed(s.initialize),
		"configure":     s.afterInitialize(typed(s.configure)),
		"catalog/put":   s.afterInitialize(typed(s.putCatalog)),
		"catalog/drop":  s.afterInitialize(typed(s.dropCatalog)),
		"agent/plan":    s.afterInitialize(typed(s.plan)),
		"agent/call":    s.afterInitialize(typed(s.call)),
		"agent/explain": s.afterInitialize(typed(s.explain)),
		"agent/recover": s.afterInitialize(typed(s.recover)),
		"agent/turn":    s.afterInitialize(typed(s.turn)),
		"agent/close":   s.afterInitialize(typed(s.closeAgent)),

		"usage/add":     typed(addUsage),
		"habits/learn":  typed(learn),
		"habits/forget": typed(forget),

		"agent/export":     s.afterInitialize(typed(s.export)),
		"agent/report":     s.afterInitialize(typed(s.report)),
		"command/describe": s.afterInitialize(typed(s.describeCommand)),
		"page/language":    s.afterInitialize(typed(pageLanguage)),
		"page/view":        s.afterInitialize(typed(s.pageView)),
		"page/try":         s.afterInitialize(typed(s.pageTry)),
		"page/history":     s.afterInitialize(typed(s.pageHistory)),
		"page/save":        s.afterInitialize(typed(pageSave)),
	}
}

func (s *sidecar) afterInitialize(handle method) method {
	return func(params json.RawMessage) (any, error) {
		if s.settings == nil {
			return nil, fault(CodeOutOfOrder, "call initialize first")
		}
		return handle(params)
	}
}

type empty struct{}

type configureParams struct {
	Config     json.RawMessage `json:"config"`
	HostLocale string          `json:"hostLocale"`
}

type initializeParams struct {
	Version string `json:"version"`
	configureParams
}

// constants are what the bridge must know and may not decide.
type constants struct {
	Version            string          `json:"version"`
	EntryNames         []string        `json:"entryNames"`
	ValueSchema        json.RawMessage `json:"valueSchema"`
	MaxTools           int             `json:"maxTools"`
	MaxDefinitionBytes int             `json:"maxDefinitionBytes"`
	MaxMessageBytes    int             `json:"maxMessageBytes"`
	LongHistoryBytes   int             `json:"longHistoryBytes"`
}

func (s *sidecar) initialize(params initializeParams) (*constants, error) {
	if params.Version != Version {
		return nil, fault(CodeWrongVersion, "the sidecar is version %s but the bridge is version %q; install the plugin again", Version, params.Version)
	}
	if _, err := s.configure(params.configureParams); err != nil {
		return nil, err
	}
	return &constants{
		Version, names.Entries, json.RawMessage(entry.ValueSchema),
		catalog.MaxTools, catalog.MaxDefinitionBytes, MaxMessageBytes, visibility.LongHistoryBytes,
	}, nil
}

func (s *sidecar) configure(params configureParams) (empty, error) {
	configured, faults := config.Parse(params.Config)
	settings := visibility.NewSettings(configured, params.HostLocale)
	if len(faults) > 0 {
		return empty{}, fault(CodeBadConfig, "%s", faults.In(settings.Language))
	}
	s.settings = settings
	for id, tools := range s.catalogs {
		s.catalogs[id] = tools.Configured(configured)
	}
	return empty{}, nil
}
