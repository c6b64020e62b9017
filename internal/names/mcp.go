package names

import "strings"

// MCPPrefix starts the name of every tool of an MCP server: mcp__<server>__<tool>.
const MCPPrefix = "mcp__"

// Split takes an MCP tool's name apart. Any other tool has no server, and its short name is all of it.
func Split(name string) (server, short string) {
	rest, isMCP := strings.CutPrefix(name, MCPPrefix)
	server, short, hasShort := strings.Cut(rest, "__")
	if !isMCP || !hasShort || server == "" {
		return "", name
	}
	return server, short
}

// Server returns the MCP server in a tool's name, or "" for any other tool.
func Server(name string) string {
	server, _ := Split(name)
	return server
}

// Short returns a tool's name without its server.
func Short(name string) string {
	_, short := Split(name)
	return short
}

// ServerPrefix is what the names of all of a server's tools start with.
func ServerPrefix(server string) string { return MCPPrefix + server + "__" }

// InName reports whether a character can be part of a name that providers take.
func InName(r rune) bool {
	return r == '_' || r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}
