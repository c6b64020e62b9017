package toolfile

import (
	"encoding/json"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/text"
)

// Session is what an export says of the session that it came from. Of several, the last one's settings count.
type Session struct {
	// Settings are nil where no file is an export.
	Settings *config.Config
	// Own and Preset name the tools of the agent itself and of its preset.
	Own, Preset []string
	// Instructions are the MCP servers' instructions, by server.
	Instructions map[string]string
}

func (r catalogReader) readExport(top fields) {
	for key, value := range r.members(top.object, "an export") {
		switch key {
		case "version":
			if value.Int() != catalog.ExportVersion {
				r.failf(value, "this export has version %s; update dsh-tool-search, or export again", excerpt(value))
			}
		case "settings":
			settings, faults := config.Parse(json.RawMessage(value.Raw))
			if len(faults) > 0 {
				r.failf(value, "settings: %s", faults[0].In(text.English))
			}
			r.session.Settings = &settings
		case "own":
			r.session.Own = append(r.session.Own, r.toolNames(value, `"own"`)...)
		case "preset":
			r.session.Preset = append(r.session.Preset, r.toolNames(value, `"preset"`)...)
		case "instructions":
			if r.session.Instructions == nil {
				r.session.Instructions = map[string]string{}
			}
			for server, instructions := range r.members(value, `"instructions"`) {
				r.session.Instructions[server] = r.text(instructions, "a server's instructions")
			}
		}
	}
	r.readList(top.tools, `"tools"`)
}
