package main

import (
	"math/rand/v2"
	"slices"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/userfile/toolfile"
)

// The users and their sessions are made up. Only the tasks and the tools are the set's.
const (
	allTools = 0
	// usersPerSize have a catalog each. One user has all tools, and returns in as many workspaces as this.
	usersPerSize = 3
	// A returning user works in rounds. Each has the same recurring tasks, one new task, and messages that need no tool.
	recurringTasks = 4
	rounds         = 6
	settledRound   = 5
	restartEvery   = 2
	// A long session is several tasks in a row.
	longTasks, longSteps = 5, 60
)

// A session has one turn for each task.
type session struct {
	tasks []toolfile.Task
	// stepsPerTask pads a task with reads of files.
	stepsPerTask int
	// repeats is the first-time session that a returning user plays again, in a round that counts from 1.
	repeats *session
	round   int
	recurs  bool
}

func (s *session) needs() (needs [][]string) {
	for _, task := range s.tasks {
		needs = append(needs, task.Needs...)
	}
	return needs
}

// A user has one catalog.
type user struct {
	set   *workload.Set
	size  int
	tools []catalog.Definition
	// greeting is a session without work, which leaves the start of the prompt in the provider's cache.
	greeting *session
	// firstTime has a session for each task. Each workspace has a returning user's sessions, in order.
	firstTime  []*session
	workspaces [][]*session
	// long is nil unless the user has all tools.
	long *session
}

func usersOf(set *workload.Set, sizes []int) []*user {
	var users []*user
	for _, size := range sizes {
		for draw := range usersPerSize {
			random := rand.New(rand.NewPCG(uint64(draw), 1))
			if size != allTools {
				users = append(users, userWithFew(set, size, random))
			} else if draw == 0 {
				users = append(users, newUser(set, size, set.Tools, set.Tasks))
			}
			last := users[len(users)-1]
			last.workspaces = append(last.workspaces, returning(last.firstTime, random))
		}
	}
	return users
}

func newUser(set *workload.Set, size int, tools []catalog.Definition, tasks []toolfile.Task) *user {
	u := &user{set: set, size: size, tools: tools, greeting: &session{tasks: []toolfile.Task{{Message: "Hello."}}}}
	for _, task := range tasks {
		u.firstTime = append(u.firstTime, &session{tasks: []toolfile.Task{task}, stepsPerTask: len(task.Needs) + readsPerTask})
	}
	if withTools, _ := split(u.firstTime); size == allTools {
		u.long = &session{stepsPerTask: longSteps / longTasks}
		for i := range longTasks {
			u.long.tasks = append(u.long.tasks, withTools[i*len(withTools)/longTasks].tasks[0])
		}
	}
	return u
}

// userWithFew takes tasks while their tools fill at most half of the catalog, and then fills it, from the same servers first.
func userWithFew(set *workload.Set, size int, random *rand.Rand) *user {
	var tasks, plain []toolfile.Task
	var needed, servers []string
	for _, task := range workload.Shuffled(random, set.Tasks) {
		with := slices.Compact(slices.Sorted(slices.Values(append(slices.Concat(task.Needs...), needed...))))
		if len(task.Needs) == 0 {
			plain = append(plain, task)
		} else if len(with) <= size/2 && len(tasks) < recurringTasks+rounds {
			tasks, needed = append(tasks, task), with
		}
	}
	for _, name := range needed {
		servers = append(servers, names.Server(name))
	}
	distance := func(tool catalog.Definition) int {
		switch {
		case slices.Contains(needed, tool.Name):
			return 0
		case slices.Contains(servers, names.Server(tool.Name)):
			return 1
		}
		return 2
	}
	tools := workload.Shuffled(random, set.Tools)
	slices.SortStableFunc(tools, func(a, b catalog.Definition) int { return distance(a) - distance(b) })
	tasks = append(tasks, plain[:len(tasks)*len(plain)/(len(set.Tasks)-len(plain))]...)
	return newUser(set, size, tools[:min(size, len(tools))], tasks)
}

// returning lays out a workspace's rounds. The messages that need no tool keep their share of the mix.
func returning(firstTime []*session, random *rand.Rand) []*session {
	withTools, plain := split(workload.Shuffled(random, firstTime))
	recurring := withTools[:min(recurringTasks, len(withTools))]
	unplayed := withTools[len(recurring):]
	var sessions []*session
	for round := 1; round <= rounds; round++ {
		mix := slices.Clone(recurring)
		// With few tasks it is the first rounds, which are not counted, that go without a new one.
		if left := rounds - round; left < len(unplayed) {
			mix = append(mix, unplayed[left])
		}
		mix = append(mix, workload.Shuffled(random, plain)[:len(mix)*len(plain)/len(withTools)]...)
		for _, s := range workload.Shuffled(random, mix) {
			again := &session{tasks: s.tasks, repeats: s, round: round, recurs: slices.Contains(recurring, s)}
			// The rounds that are not counted save time by reading no files, which no habit depends on.
			if round >= settledRound {
				again.stepsPerTask = s.stepsPerTask
			}
			sessions = append(sessions, again)
		}
	}
	return sessions
}

func split(sessions []*session) (withTools, plain []*session) {
	for _, s := range sessions {
		if len(s.needs()) > 0 {
			withTools = append(withTools, s)
		} else {
			plain = append(plain, s)
		}
	}
	return withTools, plain
}
