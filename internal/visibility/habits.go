package visibility

import (
	"cmp"
	"math"

	"dsh-tool-search/internal/habits"
)

// UsesHabits reports whether this agent's cycles start with learned tools. In Code Mode no header would record them.
func (v *View) UsesHabits() bool {
	return v.Settings.Learn && !v.Settings.ExactStart() && !v.Scope.CodeMode
}

// startingHabits returns the learned tools for a cycle's first request. From then on its header says what they were.
func (v *View) startingHabits() []string {
	if !v.UsesHabits() || (v.frozen && v.Log.Declared.Ours()) {
		return nil
	}
	budgets := v.Settings.Budgets
	room, most := min(habits.MaxBytes, cmp.Or(budgets.MaxActiveSchemaBytes, math.MaxInt)), cmp.Or(budgets.MaxActiveTools, math.MaxInt)
	var habitual []string
	for _, name := range v.Habits.Learned {
		tool := v.Catalog.Get(name)
		if tool == nil || tool.Unusable || v.baseline.tools[name] || v.IsLoaded(name) || v.Withdrawn(name) {
			continue
		}
		if tool.Size() <= room && len(habitual) < most {
			habitual, room = append(habitual, name), room-tool.Size()
		}
	}
	return habitual
}

// HabitsTurn returns what the last turn adds to the workspace's habits.
func (v *View) HabitsTurn() habits.Turn {
	turn := habits.Turn{Called: map[string]int{}}
	for name := range v.Log.Activity.LastTurn.Calls {
		if tool := v.Catalog.Get(name); tool != nil && !v.baseline.tools[name] {
			turn.Called[name] = tool.Size()
		}
	}
	rejections := v.Log.Rejections
	for _, name := range v.WithdrawnTools() {
		if rejections.Confirmed[name] != 0 {
			turn.Rejected = append(turn.Rejected, name)
		}
	}
	if rejections.Accepted.Ours() {
		for _, name := range rejections.Accepted.Names {
			if v.IsLoaded(name) && !v.Withdrawn(name) {
				turn.Accepted = append(turn.Accepted, name)
			}
		}
	}
	return turn
}
