package visibility

import (
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// Server is an MCP server whose tools can't be used now.
type Server struct {
	Name string `json:"name"`
	// Connecting is set while it may come soon. Otherwise it is down.
	Connecting bool `json:"connecting"`
}

// ServersInTrouble returns the servers that are down or connecting, but none whose tools another filter keeps from this agent.
func (v *View) ServersInTrouble() []Server {
	return slices.DeleteFunc(slices.Clone(v.Servers), func(server Server) bool {
		prefix := names.ServerPrefix(server.Name)
		withheld := slices.ContainsFunc(v.Scope.Withheld, func(name string) bool { return strings.HasPrefix(name, prefix) })
		return withheld && len(v.Catalog.WithPrefix(prefix)) == 0
	})
}

// ServerTrouble says what is wrong with a server.
func (v *View) ServerTrouble(server Server) string {
	if server.Connecting {
		return v.Say(text.ServerConnecting, text.Name(server.Name))
	}
	return v.Say(text.ServerDown, text.Name(server.Name))
}

// Instructions returns what the hidden servers say of themselves, by server.
func (v *View) Instructions() map[string]string {
	instructions := map[string]string{}
	for section, body := range v.Guidance {
		if server, isServer := strings.CutPrefix(section, serverSection); isServer {
			instructions[server] = body
		}
	}
	return instructions
}

// WithInstructions returns the facts of a prompt that has only these servers' instructions.
func (f Facts) WithInstructions(instructions map[string]string) Facts {
	f.Sections, f.Guidance = nil, map[string]string{}
	for _, server := range slices.Sorted(maps.Keys(instructions)) {
		f.Sections, f.Guidance[serverSection+server] = append(f.Sections, serverSection+server), instructions[server]
	}
	return f
}
