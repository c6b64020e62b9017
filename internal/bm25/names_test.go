package bm25

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"testing"
)

// hostName is the name that DSH gives an MCP tool whose own name is too long or has odd characters.
func hostName(server, own string) string {
	plain := regexp.MustCompile(`[^A-Za-z0-9_-]`).ReplaceAllString("mcp__"+server+"__"+own, "_")
	hash := sha256.Sum256([]byte(server + "\x00" + own))
	return fmt.Sprintf("%.51s_%x", plain, hash[:6])
}

func TestASpelledOutNameMeansOnlyThatTool(t *testing.T) {
	const long = "list_all_the_deployments_of_an_environment_ordered_by_"
	byDate, byOwner, dotted := hostName("ship", long+"date"), hostName("ship", long+"owner"), hostName("ship", "logs.tail")
	catalog := catalogOf(
		"mcp__home_lab__read_log: Returns lines.",
		"mcp__home_lab__read_log_archive: Read log after log from the home lab's log archive.",
		"mcp__cellar__read_log: Returns the wine diary.",
		"mcp__cellar__pour: Serves a glass.",
		"shop_placeOrder: Buys it.",
		"shop_cancelOrder: Undoes placeOrder. Only for an order made by placeOrder.",
		"get-user: One.", "get_user: Two.", "GetUser: Three.",
		"grep: Finds text.", "glob: Finds files.", "天气: 查询。",
		byDate+": Lists them.", byOwner+": Lists them.", dotted+": Follows them.",
	)
	for query, want := range map[string][]string{
		"mcp__home_lab__read_log":            {"mcp__home_lab__read_log"},
		"mcp__home-lab__read-log":            {"mcp__home_lab__read_log"},
		"MCP__HOME_LAB__READ_LOG":            {"mcp__home_lab__read_log"},
		"cellar.read_log":                    {"mcp__cellar__read_log"},
		"cellar/read_log":                    {"mcp__cellar__read_log"},
		"read_log":                           {"mcp__cellar__read_log", "mcp__home_lab__read_log"},
		"read_log for my wine cellar":        {"mcp__cellar__read_log"},
		"pour":                               {"mcp__cellar__pour"},
		"placeOrder":                         {"shop_placeOrder"},
		"get-user":                           {"get-user"},
		"get_user":                           {"get_user"},
		"GetUser":                            {"GetUser"},
		"天气":                                 {"天气"},
		"I need `read_log_archive`.":         {"mcp__home_lab__read_log_archive"},
		"用read_log_archive看看":                {"mcp__home_lab__read_log_archive"},
		"select:get_user,shop_placeOrder":    {"get_user", "shop_placeOrder"},
		"functions.get_user":                 {"get_user"},
		"get_user@1a2b3c4d":                  {"get_user"},
		"shop_cancelOrder and then get_user": {"get_user", "shop_cancelOrder"},
		"grep, glob":                         {"glob", "grep"},
		byDate:                               {byDate},
		long + "owner":                       {byOwner},
		"mcp__ship__" + long + "date":        {byDate},
		"logs.tail":                          {dotted},
		"mcp__ship__logs.tail":               {dotted},
	} {
		result := catalog.Search(query, Options{})
		listed, named := catalog.find(query)
		if !slices.Equal(slices.Sorted(slices.Values(named)), want) || !slices.Equal(listed[:len(want)], named) || result.Hits[0].Spelling == "" {
			t.Errorf("%q lists %q and names %q, want %q", query, listed, named, want)
		}
	}
}

func TestAWordInASentenceIsNotAName(t *testing.T) {
	catalog := catalogOf("search: Looks in notes.", "flights: Lists past trips.", "YouTube: Plays a clip.",
		"search_flights: Search for flights between two airports.", "captions: Get the transcript of a YouTube video.")
	for query, want := range map[string]string{
		"search for flights to Oslo":       "search_flights",
		"search flights":                   "search_flights",
		"transcript of this YouTube video": "captions",
	} {
		if hit := catalog.Search(query, Options{}).Hits[0]; hit.Named || catalog.docs[hit.Index].Name != want {
			t.Errorf("%q gives %+v, want %s by its words", query, hit, want)
		}
	}
}

func TestALimitCutsOffNoNamedTool(t *testing.T) {
	lines := []string{"lone_wolf: Howls."}
	for i := range 8 {
		lines = append(lines, fmt.Sprintf("mcp__s%d__list_items: List the items.", i))
	}
	if _, named := catalogOf(lines...).find("list_items lone_wolf"); !slices.Contains(named, "lone_wolf") {
		t.Errorf("named %q", named)
	}
}
