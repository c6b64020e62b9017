package usage

import "testing"

func saving(spared int, requests ...Request) int {
	var tally Tally
	var previous *Request
	for _, request := range requests {
		request.Model, request.Hiding = "deepseek-flash", true
		tally.Count(request, previous)
		previous = &request
	}
	return tally.Saving(spared * BytesPerToken)
}

func TestTheSavingIsNet(t *testing.T) {
	cold, warm := Request{Tokens: Tokens{Uncached: 10_000}}, Request{Tokens: Tokens{Cached: 10_000}}
	search := Request{Tokens: Tokens{Uncached: 10_000, Output: 50}, Detour: true}
	for name, c := range map[string]struct{ got, want int }{
		"a cached token counts a fiftieth": {saving(50_000, cold, warm, warm), 52_000},
		"a round trip is taken off":        {saving(50_000, search, warm), 50_000 - 200 - 50*OutputPrice},
		"a load that missed the cache too": {saving(0, cold, Request{Tokens: Tokens{Cached: 5000, Uncached: 5500}, Tools: 1}), -4900},
		"a loss is a loss":                 {saving(-500, cold), -500},
		"without a cache":                  {saving(50_000, search, cold, cold), 100_000 - 10_000 - 50*OutputPrice},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", name, c.got, c.want)
		}
	}
}

func TestHistoryKeepsThirtyDays(t *testing.T) {
	turn := Totals{Requests: 2, Saving: -5, Calls: map[string]int{"a": 1}}
	history := History{}.With("2027-01-01", turn).With("2027-01-02", turn).With("2027-01-31", turn).With("2027-01-31", turn)
	if today := history.Days["2027-01-31"]; len(history.Days) != 2 || today.Requests != 4 || today.Saving != -10 || today.Calls["a"] != 2 {
		t.Fatalf("%+v", history)
	}
}
