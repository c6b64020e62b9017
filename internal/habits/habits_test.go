package habits

import (
	"fmt"
	"slices"
	"testing"
)

// diary plays sessions, each of which calls some tools of 700 bytes.
type diary struct {
	Workspace
	count int
}

func (d *diary) session(tools ...string) {
	turn := Turn{Called: map[string]int{}}
	for _, name := range tools {
		turn.Called[name] = 700
	}
	d.count++
	d.Workspace = d.After(fmt.Sprint(d.count), turn)
}

func (d *diary) want(t *testing.T, learned ...string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(d.Learned)), learned) {
		t.Fatalf("after %d sessions: learned %v, want %v", d.count, d.Learned, learned)
	}
}

func TestAToolIsLearnedFromTwoSessionsAndForgottenWhenIdle(t *testing.T) {
	var d diary
	d.session("a")
	d.Workspace = d.After("1", Turn{Called: map[string]int{"a": 700}})
	d.want(t)
	for range 9 {
		d.session()
	}
	d.session("a")
	for range idleSessions - 1 {
		d.session()
		d.want(t, "a")
	}
	d.session()
	d.want(t)
}

func TestTheLearnedSetIsBoundedAndChangesSeldom(t *testing.T) {
	var d diary
	changes := 0
	for i := range 200 {
		before := slices.Sorted(slices.Values(d.Learned))
		d.session(fmt.Sprint("a", i%10), fmt.Sprint("b", i%10), fmt.Sprint("c", i%10), fmt.Sprint("once", i))
		if i >= window && !slices.Equal(before, slices.Sorted(slices.Values(d.Learned))) {
			changes++
		}
	}
	if len(d.Learned) != MaxBytes/700 || changes > 0 || len(d.Sessions) != window || len(d.Bytes) > 30+window {
		t.Fatalf("%d learned, %d changes, %d sessions, %d sizes", len(d.Learned), changes, len(d.Sessions), len(d.Bytes))
	}
}

func TestALargeToolMustBeCalledOften(t *testing.T) {
	var d diary
	for range window {
		d.session()
	}
	for uses := 1; uses <= 8; uses++ {
		d.Workspace = d.After(fmt.Sprint("large", uses), Turn{Called: map[string]int{"large": 7500}})
		if learned := len(d.Learned) > 0; learned != (uses == 8) {
			t.Fatalf("after %d uses: learned is %t", uses, learned)
		}
	}
}

func TestARejectedToolStaysOutUntilAProviderTakesIt(t *testing.T) {
	var d diary
	d.session("a", "b")
	d.session("a", "b")
	d.Workspace = d.After("x", Turn{Rejected: []string{"a"}})
	d.session("a", "b")
	d.want(t, "b")
	d.Workspace = d.After("y", Turn{Accepted: []string{"a"}})
	d.want(t, "a", "b")
	d.Workspace = d.Without("b")
	d.session("b")
	d.want(t, "a")
}

func TestAShardDropsTheWorkspaceThatWasUsedLongestAgo(t *testing.T) {
	var shard Shard
	for i := range workspacesPerShard + 1 {
		shard = shard.With(fmt.Sprint(i), Workspace{Date: fmt.Sprintf("%04d", i), Sessions: []Session{{}}})
	}
	if _, kept := shard.Workspaces["0"]; kept || len(shard.Workspaces) != workspacesPerShard {
		t.Fatalf("%d workspaces; the oldest is kept: %t", len(shard.Workspaces), kept)
	}
}
