package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/userfile/toolfile"
	"dsh-tool-search/test/harness"
)

// reading is what a step of work brings into the conversation: 4 KB, with the read tool's line numbers.
var reading = strings.Repeat(strings.Repeat("some words of a file ", 10)[:199]+"\n", 19)

func fileName(step int) string { return fmt.Sprintf("notes-%02d.txt", step) }

// A stage is a host on which one variant plays on one route.
type stage struct {
	t          harness.T
	variant    *variant
	route      string
	recordings *sync.Map
	host       *harness.Host

	user  *user
	tools *catalog.Catalog
}

func newStage(t harness.T, v *variant, route string, recordings *sync.Map) *stage {
	home := harness.EmptyHome(t, harness.Headless)
	if v.tarball != nil {
		home.Plugin("add", v.tarball(t))
	}
	for step := range longSteps {
		workload.Check(t, os.WriteFile(filepath.Join(home.Workspace, fileName(step)), []byte(reading), 0o600))
	}
	return &stage{t: t, variant: v, route: route, recordings: recordings, host: harness.Start(t, harness.Options{Home: home, Model: route})}
}

func (st *stage) playUsers(users []*user) {
	for _, u := range users {
		st.user, st.tools = u, workload.Catalog(u.tools)
		unmount := st.mountCatalog()
		for _, s := range append([]*session{u.greeting, u.long}, u.firstTime...) {
			if s != nil {
				st.play(s, true)
			}
		}
		for _, sessions := range u.workspaces {
			// A variant that doesn't learn would send what it sent the first time.
			if !st.variant.learns {
				break
			}
			for i, s := range sessions {
				if i > 0 && u.size == allTools && (s.round-1)/restartEvery > (sessions[i-1].round-1)/restartEvery {
					st.host.Restart()
					unmount = st.mountCatalog()
				}
				st.play(s, i == len(sessions)-1)
			}
		}
		unmount()
	}
}

func (st *stage) mountCatalog() (unmount func()) {
	switch st.variant {
	case floor:
		return func() {}
	case older:
		st.host.Register(olderSearch)
		return func() {}
	}
	return st.mount(st.user.tools)
}

// mount registers tools, with their servers' instructions.
func (st *stage) mount(tools []catalog.Definition) (unmount func()) {
	st.host.Register(fixtures(tools)...)
	var mounted []string
	servers := map[string]bool{}
	for _, tool := range tools {
		mounted, servers[names.Server(tool.Name)] = append(mounted, tool.Name), true
	}
	var removals []func()
	for _, server := range slices.Sorted(maps.Keys(servers)) {
		if instructions := st.user.set.Instructions[server]; instructions != "" {
			removals = append(removals, st.host.AddSection("mcp:"+server, instructions))
		}
	}
	return func() {
		st.host.Drop(mounted...)
		for _, remove := range removals {
			remove()
		}
	}
}

// play records a session. With thenForget, the next one starts without habits.
func (st *stage) play(s *session, thenForget bool) {
	if st.variant == floor {
		defer st.mount(slices.DeleteFunc(slices.Clone(st.user.tools), func(tool catalog.Definition) bool {
			return !slices.ContainsFunc(s.needs(), func(anyOf []string) bool { return anyOf[0] == tool.Name })
		}))()
	}
	agent := st.host.NewAgent()
	m := &model{t: st.t, tools: st.tools, recording: &recording{}, beforeSearch: func(*harness.Request, []toolfile.Call) {}}
	if st.variant == older {
		m.beforeSearch = func(request *harness.Request, searches []toolfile.Call) {
			agent.Register(olderMatches(st.tools, request, searches)...)
		}
	}
	for _, task := range s.tasks {
		m.playTask(agent, task, s.stepsPerTask)
	}
	st.recordings.Store(take{s, st.variant, st.route}, m.recording)
	if st.variant.learns {
		// Either command waits until the turn's habits are saved, as a user's pause between sessions would.
		command := "/tools"
		if thenForget {
			command = "/tools forget all"
		}
		if result := agent.Command(command); result.Kind != "success" {
			st.t.Fatalf("%s failed: %s", command, result.Text)
		}
	}
	agent.Dispose()
}
