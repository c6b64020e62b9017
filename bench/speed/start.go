package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/habits"
	"dsh-tool-search/test/harness"
)

const (
	workspaces = 1000
	withHabits = "This version, with the habits of 1,000 workspaces"
	boot       = "A start"
	firstTurn  = "Then another workspace's first session, to its request"
	firstWait  = "Of that, waiting for plugins"
)

// starts times a boot, the first session after it, and a resume.
func (b *bench) starts(s *samples) {
	tools := b.pool.Take(usualSize)
	hosts := b.startAll(tools)
	hosts[withHabits] = b.start(current, tools)
	learned := b.storeHabits(hosts[withHabits], tools)
	for contender, host := range hosts {
		if contender != withHabits {
			b.saveLongSession(host, tools)
		}
		host.Stop()
	}
	inTurns(b.rounds, append(b.contenders(), withHabits), func(contender string, _ int) {
		host := hosts[contender]
		s.time(boot, contender, host.Boot)
		defer host.Stop()
		elsewhere := b.otherWorkspace(host)
		s.time("Opening DSH's first session", contender, func() { host.Eval(openSession, elsewhere, nil) })
		host.Eval(timeListeners, nil, nil)
		began := time.Now()
		request := newAgent(host, harness.Flash).Run("Hello.").Requests[0]
		s.add(firstTurn, contender, milliseconds(request.At.Sub(began)))
		s.add(firstWait, contender, lastWait(host))
		if request.Declares(learned) != (contender == withHabits) {
			b.t.Fatalf("%s: the first request has the wrong tools: %v", contender, request.ToolNames())
		}
		if contender != withHabits {
			b.timeResume(s, contender, host, tools)
		}
	})
	for _, row := range []string{boot, firstWait} {
		s.addDifference(row, "Added by the habits", [2]string{row, withHabits}, [2]string{row, current})
	}
}

// DSH unpacks a native module for its first session, which takes long and varies. So the habits are timed in the next one.
const openSession = `await ctx.agents.create({ sessionId: 'session-' + crypto.randomUUID(), meta: { cwd: args } })`

// keyOf is a workspace's key in the store. Its first digit picks the shard.
func keyOf(path string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(path)))[:16] }

func (b *bench) ownKey(host *harness.Host) string {
	path, err := filepath.EvalSymlinks(host.Home.Workspace)
	b.check(err)
	return keyOf(path)
}

// otherWorkspace makes a folder whose habits are in another shard than those of the host's own.
func (b *bench) otherWorkspace(host *harness.Host) string {
	path := host.Home.Workspace + "-other"
	for keyOf(path)[0] == b.ownKey(host)[0] {
		path += "x"
	}
	b.check(os.MkdirAll(path, 0o700))
	return path
}

const putShards = `
	for (const [digit, shard] of Object.entries(args)) {
		const tables = { records: { valueSchema: { parse: (value) => value } } }
		const domain = await ctx.get('storageDomain').open({ name: 'tool_search_habits_' + digit, version: 1, layout: 'per-record', tables })
		await domain.table('records').put('all', shard)
		await domain.close()
	}`

// storeHabits fills the store as bridge/store.js would. Each workspace, the host's own among them, has had 40 sessions that
// called four of a dozen tools. It returns a tool that they have learned.
func (b *bench) storeHabits(host *harness.Host, tools []catalog.Definition) string {
	workspace := habits.Workspace{Label: "project", Date: time.Now().Format(time.DateOnly)}
	for session := range 40 {
		called := map[string]int{}
		for _, tool := range tools[session%3*4:][:4] {
			called[tool.Name] = catalog.NewTool(tool).Size()
		}
		workspace = workspace.After(fmt.Sprintf("%016x", session), habits.Turn{Called: called})
	}
	shards, key := map[string]habits.Shard{}, b.ownKey(host)
	for i := range workspaces {
		shards[key[:1]] = shards[key[:1]].With(key, workspace)
		key = keyOf(fmt.Sprint("project-", i))
	}
	host.Eval(putShards, shards, nil)
	return workspace.Learned[0]
}
