package page

import (
	"cmp"
	"slices"

	"dsh-tool-search/internal/habits"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/usage"
	"dsh-tool-search/internal/visibility"
)

const (
	mostUsedTools   = 6
	firstWorkspaces = 4
	mostServers     = 30
)

// Records are what the host has kept across sessions, and how its servers are now.
type Records struct {
	Usage  usage.History
	Shards []habits.Shard
	// Today is the user's local date.
	Today   string
	Servers []visibility.Server
}

// History is what the plugin has done in the last days, and what it has learned.
type History struct {
	// Saving is in uncached input tokens, and negative for a loss.
	Saving   int `json:"saving"`
	Requests int `json:"requests"`
	Detours  int `json:"detours"`
	// Days are all those that are kept, oldest first.
	Days     []Day  `json:"days"`
	Estimate string `json:"estimate"`

	// Learning is off while no names of tools are kept. MostUsed and Unused are then empty.
	Learning bool  `json:"learning"`
	MostUsed []Use `json:"mostUsed"`
	// Unused are the first of the servers that no session called.
	Unused     []string `json:"unused"`
	MoreUnused int      `json:"moreUnused"`
	Down       []string `json:"down"`
	Connecting []string `json:"connecting"`

	// Workspaces are the latest of those with learned tools, and Remembered counts all that have a record.
	Workspaces     []Workspace `json:"workspaces"`
	MoreWorkspaces int         `json:"moreWorkspaces"`
	Remembered     int         `json:"remembered"`
}

// Day is one column of the chart.
type Day struct {
	Date   string `json:"date"`
	Saving int    `json:"saving"`
}

// Use counts a tool's calls or, in a workspace, the sessions that called it.
type Use struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Workspace is what was learned in one folder.
type Workspace struct {
	Key      string `json:"key"`
	Label    string `json:"label"`
	Date     string `json:"date"`
	Sessions int    `json:"sessions"`
	Learned  []Use  `json:"learned"`
}

// History sums up the records under the settings that are in force. steps is how often more workspaces were asked for.
func (p *Page) History(draft Draft, records Records, steps int) History {
	draft.Changes, draft.Revision = nil, ""
	r := draft.read()
	h := History{
		Days: []Day{}, MostUsed: []Use{}, Unused: []string{}, Down: []string{}, Connecting: []string{}, Workspaces: []Workspace{},
		Learning: r.settings.Learn,
		Estimate: text.PageEstimate.In(r.language, usage.BytesPerToken,
			1/usage.CachedPrice("deepseek-flash"), 1/usage.CachedPrice("deepseek-pro"), 1/usage.CachedPrice(""), usage.OutputPrice),
	}
	var sum usage.Totals
	for _, date := range usage.Dates(records.Today) {
		day := records.Usage.Days[date]
		sum, h.Days = sum.Plus(day), append(h.Days, Day{date, day.Saving})
	}
	h.Saving, h.Requests, h.Detours = sum.Saving, sum.Requests, sum.Detours
	if h.Learning && sum.Requests > 0 {
		for _, name := range sum.MostCalled()[:min(len(sum.Calls), mostUsedTools)] {
			h.MostUsed = append(h.MostUsed, Use{name, sum.Calls[name]})
		}
		unused := p.tools.ServersWithout(sum.Calls)
		h.Unused = append(h.Unused, unused[:min(len(unused), mostServers)]...)
		h.MoreUnused = len(unused) - len(h.Unused)
	}
	for _, server := range records.Servers {
		if server.Connecting {
			h.Connecting = append(h.Connecting, server.Name)
		} else {
			h.Down = append(h.Down, server.Name)
		}
	}
	h.addWorkspaces(records.Shards, firstWorkspaces+items(steps))
	return h
}

func (h *History) addWorkspaces(shards []habits.Shard, most int) {
	for _, shard := range shards {
		h.Remembered += len(shard.Workspaces)
		for key, stored := range shard.Workspaces {
			workspace := Workspace{Key: key, Label: stored.Label, Date: stored.Date, Sessions: len(stored.Sessions)}
			for _, name := range stored.Learned {
				workspace.Learned = append(workspace.Learned, Use{name, stored.Uses(name)})
			}
			if len(workspace.Learned) > 0 {
				h.Workspaces = append(h.Workspaces, workspace)
			}
		}
	}
	slices.SortFunc(h.Workspaces, func(a, b Workspace) int {
		return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Key, b.Key))
	})
	shown := min(len(h.Workspaces), most)
	h.Workspaces, h.MoreWorkspaces = h.Workspaces[:shown], len(h.Workspaces)-shown
}
