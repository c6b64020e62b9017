package protocol

import (
	"encoding/json"

	"github.com/sourcegraph/jsonrpc2"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/text"
)

// wireTool carries its schema as JSON text. That keeps its bytes, and keeps one
// absurdly nested schema from spoiling the whole message.
type wireTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Parameters is empty for a definition that the bridge couldn't carry.
	Parameters string `json:"parameters"`
}

func (w wireTool) definition() catalog.Definition {
	return catalog.Definition{Name: w.Name, Description: w.Description, Parameters: json.RawMessage(w.Parameters)}
}

func (w wireTool) tool() *catalog.Tool {
	if w.Parameters == "" {
		return catalog.NewUnusableTool(w.Name, w.Description)
	}
	return catalog.NewTool(w.definition())
}

type putCatalogParams struct {
	ID string `json:"id"`
	// Base is the catalog to start from. It may be ID itself, to send a large one in parts.
	Base   string     `json:"base"`
	Put    []wireTool `json:"put"`
	Remove []string   `json:"remove"`
	// Size is how many tools the catalog has once all its parts are sent.
	Size int `json:"size"`
}

func (s *sidecar) putCatalog(params putCatalogParams) (empty, error) {
	if params.ID == "" {
		return empty{}, fault(jsonrpc2.CodeInvalidParams, "invalid params: id is missing")
	}
	if err := withinLimit(max(params.Size, len(params.Put))); err != nil {
		return empty{}, err
	}
	base := catalog.New(nil, s.settings.Config)
	if params.Base != "" {
		var err error
		if base, err = s.catalog(params.Base); err != nil {
			return empty{}, err
		}
	}
	put := make([]*catalog.Tool, len(params.Put))
	for i, tool := range params.Put {
		put[i] = tool.tool()
	}
	changed := base.Changed(put, params.Remove)
	if err := withinLimit(len(changed.Tools)); err != nil {
		return empty{}, err
	}
	s.catalogs[params.ID] = changed
	return empty{}, nil
}

func withinLimit(tools int) error {
	if tools > catalog.MaxTools {
		return fault(CodeOverLimit, "the catalog has %d tools, and the limit is %d", tools, catalog.MaxTools)
	}
	return nil
}

func (s *sidecar) catalog(id string) (*catalog.Catalog, error) {
	if tools := s.catalogs[id]; tools != nil {
		return tools, nil
	}
	return nil, fault(CodeOutOfOrder, "there is no catalog %q: call catalog/put first", text.Clip(id, 100))
}

type dropCatalogParams struct {
	ID string `json:"id"`
}

func (s *sidecar) dropCatalog(params dropCatalogParams) (empty, error) {
	delete(s.catalogs, params.ID)
	return empty{}, nil
}
