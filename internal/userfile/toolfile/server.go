package toolfile

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/names"
)

const serverShape = `a server is {"name", "tools": [...]}`

// envelopes are keys under which programs wrap a request or a reply. They are not servers' names.
var envelopes = []string{"body", "config", "data", "params", "payload", "request", "response", "toolConfig"}

func (f fields) isServer() bool { return f.tools.Exists() && !f.schema.Exists() }

func (f fields) serverName() string {
	if f.server.IsObject() {
		return cmp.Or(f.name.Str, f.server.Get("name").Str)
	}
	return cmp.Or(f.server.Str, f.name.Str)
}

// isMapOfServers recognises {"github": {"tools": [...]}}. A bare list under a key could be anything.
func isMapOfServers(object gjson.Result) bool {
	servers := 0
	for key, value := range object.ForEach {
		if slices.Contains(envelopes, key.Str) || !value.Get("tools").Exists() && !value.Get("result.tools").Exists() {
			return false
		}
		servers++
	}
	return servers > 0
}

// readServers reads a list of servers, or a map of them by name.
func (r catalogReader) readServers(servers gjson.Result) {
	if !r.expect(servers.Type == gjson.JSON, servers, "the servers", "a list or an object") {
		return
	}
	for key, value := range servers.ForEach {
		if value.IsArray() {
			r.readServer(key.Str, fields{object: value, tools: value})
		} else if r.expect(value.IsObject(), value, "a server", "an object") {
			server := r.fieldsOf(value)
			r.readServer(cmp.Or(key.Str, server.serverName()), server)
		}
	}
}

func (r catalogReader) readServer(name string, server fields) {
	if server.result.IsObject() {
		server.tools = r.fieldsOf(server.result).tools
	}
	switch {
	case strings.TrimSpace(name) == "":
		r.failf(server.object, `this server has no "name": found %s; %s`, found(server.object), serverShape)
	case !server.tools.Exists():
		r.failf(server.object, `the server %.100q lists no "tools": found %s; %s`, name, found(server.object), serverShape)
	case server.tools.Type != gjson.Null:
		for item := range r.items(server.tools, `"tools"`) {
			f := r.fieldsOf(item)
			if f.isServer() {
				r.failf(item, `found a list of "tools" inside the server %.100q; %s`, name, toolShape)
			}
			tool := r.readTool(f)
			tool.Name = nameOnHost(name, tool.Name)
			r.add(item, tool)
		}
	}
}

// nameOnHost is the name that DSH gives a server's tool. DSH cuts or mends one that providers would refuse,
// and then ends it with a hash, so that it stays unique.
func nameOnHost(server, tool string) string {
	const longest, hashDigits = 64, 12
	if names.Server(tool) != "" {
		return tool
	}
	// DSH refuses a server whose own name has odd characters, so its user would have had to replace them.
	server = replaceOddCharacters(strings.TrimPrefix(server, names.MCPPrefix))
	whole := names.ServerPrefix(server) + tool
	mended := replaceOddCharacters(whole)
	if mended == whole && len(whole) <= longest {
		return whole
	}
	hash := sha256.Sum256([]byte(server + "\x00" + tool))
	return mended[:min(len(mended), longest-hashDigits-1)] + "_" + hex.EncodeToString(hash[:])[:hashDigits]
}

// replaceOddCharacters counts in UTF-16, as the host's JavaScript does.
func replaceOddCharacters(name string) string {
	var plain []byte
	for _, c := range utf16.Encode([]rune(name)) {
		if c == '-' || '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z' {
			plain = append(plain, byte(c))
		} else {
			plain = append(plain, '_')
		}
	}
	return string(plain)
}
