package quality

import (
	"fmt"
	"strings"
	"testing"
)

func TestTally(t *testing.T) {
	var all Tally
	show := func(t *Tally) string { return fmt.Sprintf("%.1f %.1f %.1f", t.Hit1(), t.Hit5(), t.NDCG5()) }
	if got := show(&all); got != "0.0 0.0 0.0" {
		t.Errorf("no queries: %s", got)
	}
	for _, c := range []struct{ ranked, relevant, want string }{
		{"a b", "a a", "100.0 100.0 100.0"},
		{"x y a", "a", "0.0 100.0 50.0"}, // 1 / log2(4)
		{"a x b", "a b", "100.0 100.0 92.0"},
		{"a b c d e", "a b c d e f", "100.0 100.0 100.0"},
		{"v w x y z a", "a", "0.0 0.0 0.0"},
		{"", "a", "0.0 0.0 0.0"},
	} {
		var one Tally
		one.Add(strings.Fields(c.ranked), strings.Fields(c.relevant))
		all.Add(strings.Fields(c.ranked), strings.Fields(c.relevant))
		if got := show(&one); got != c.want {
			t.Errorf("%q for %q = %s, want %s", c.ranked, c.relevant, got, c.want)
		}
	}
	if got := show(&all); got != "50.0 66.7 57.0" {
		t.Errorf("mean = %s", got)
	}
}
