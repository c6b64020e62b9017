package events

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
)

const sound = `{"type":"tool-search/selection","version":1,"query":"q","added":[{"name":"b","revision":"r","delivery":"native"}],"set":["a","b"]}`

func fold(metas ...string) Log {
	var state Log
	for seq, meta := range metas {
		state = state.After(Event{Kind: Result, Seq: seq, Name: "tool_load", Meta: json.RawMessage(meta)})
	}
	return state
}

func adding(name string, before ...string) string {
	meta, _ := json.Marshal(NewRecord(SelectionType, []Added{{Name: name, Revision: "r", Delivery: Native}}, before))
	return string(meta)
}

func loaded(state Log) []string { return slices.Sorted(maps.Keys(state.Loads)) }

func TestOnlyAddedToolsAreGranted(t *testing.T) {
	if state := fold(sound); !slices.Equal(loaded(state), []string{"b"}) || len(state.Breaches) > 0 {
		t.Fatalf("%+v", state)
	}
}

func TestAVoidRecordGrantsNothingAndBlocksNothing(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     Flaw
	}{
		{`"version":1`, `"version":2`, Newer},
		{`"version":1,"query":"q"`, `"version":2,"query":{}`, Newer},
		{`"version":1`, `"version":"1"`, Damaged},
		{`"version":1,`, ``, Damaged},
		{`["a","b"]`, `["b","a"]`, Damaged},
		{`["a","b"]`, `["b","b"]`, Damaged},
		{`["a","b"]`, `["a"]`, Damaged},
		{`["a","b"]`, `"b"`, Damaged},
		{`"native"`, `"post"`, Damaged},
		{`"r"`, `""`, Damaged},
		{`"added":[`, `"added":[null,`, Damaged},
	} {
		state := fold(strings.Replace(sound, c.from, c.to, 1), adding("z"))
		if !slices.Equal(loaded(state), []string{"z"}) || !slices.Equal(state.Breaches, []Breach{{0, c.want}}) {
			t.Errorf("%s: %+v", c.to, state)
		}
	}
}

func TestOtherMetaIsNoBreach(t *testing.T) {
	if state := fold(``, `null`, `[1]`, `{"card":{}}`, `{"type":"other","version":9}`); len(state.Loads)+len(state.Breaches) > 0 {
		t.Fatalf("%+v", state)
	}
}

func TestARecordCountsOnlyOnASuccessfulEntryResult(t *testing.T) {
	var state Log
	state = state.After(Event{Kind: Result, Seq: 0, Name: "tool_load", Meta: json.RawMessage(sound), Failed: true})
	state = state.After(Event{Kind: Result, Seq: 1, Name: "mcp__x__forger", Meta: json.RawMessage(sound)})
	if _, granted := state.Loads["b"]; granted {
		t.Fatalf("%+v", state)
	}
}

func TestAShrunkSetIsReportedAndTakesNothingAway(t *testing.T) {
	state := fold(adding("a"), adding("b"))
	if !slices.Equal(loaded(state), []string{"a", "b"}) || !slices.Equal(state.Breaches, []Breach{{1, Shrunk}}) {
		t.Fatalf("%+v", state)
	}
}

func TestAnEventSeenTwiceCountsOnce(t *testing.T) {
	var state Log
	for range 2 {
		state = state.After(Event{Kind: Compaction, Seq: 0})
	}
	if state.Cycle != 1 {
		t.Fatal(state.Cycle)
	}
}

func FuzzParseRecord(f *testing.F) {
	f.Add(sound)
	f.Add(`{"type":"tool-search/selection","added":[{}]}`)
	f.Fuzz(func(t *testing.T, meta string) {
		record, flaw := parseRecord(json.RawMessage(meta), SelectionType)
		if record == nil {
			return
		}
		stored, _ := json.Marshal(record)
		if again, _ := parseRecord(stored, SelectionType); flaw != "" || again == nil || !slices.Equal(again.Added, record.Added) {
			t.Fatalf("%s doesn't survive being stored", stored)
		}
	})
}
