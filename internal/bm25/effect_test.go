package bm25

import "testing"

func TestAToolsEffectIsReadFromItsVerbs(t *testing.T) {
	for line, want := range map[string]Effect{
		"get_commit: x": Reads, "API-post-search: x": Reads, "search_and_replace: x": Changes, "write_query: x": Changes,
		"storage_blob_delete: x": Destroys, "purgeCache: x": Destroys, "browser_click: x": Acts,
		"tidy: Removes old files.": Destroys, "status: The state of the tree.": Unstated,
	} {
		if got := Analyse(tool(line)).effect; got != want {
			t.Errorf("%s has effect %d, want %d", line, got, want)
		}
	}
}

func TestTheMilderToolComesFirstUnlessTheQueryAsksForMore(t *testing.T) {
	catalog := catalogOf("add_zones: Add DNS zones.", "drop_zones: Drop DNS zones.", "list_zones: List DNS zones.")
	for query, want := range map[string]string{"zones": "list_zones", "find zones": "list_zones", "new zone": "add_zones", "erase zone": "drop_zones"} {
		if got := catalog.first(query); got != want {
			t.Errorf("%q finds %s, want %s", query, got, want)
		}
	}
}

func TestAValueCountsForLessThanTheWordsAroundIt(t *testing.T) {
	catalog := catalogOf(office...)
	for _, query := range []string{`translate "weather forecast for the city"`, "translate /home/weather/forecast/city.txt", `"translate"`} {
		if got := catalog.first(query); got != "translate" {
			t.Errorf("%q finds %s", query, got)
		}
	}
}
