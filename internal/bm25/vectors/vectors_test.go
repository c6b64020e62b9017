package vectors

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func sumOf(text string) *Sum {
	var sum Sum
	for word := range strings.FieldsSeq(text) {
		for _, token := range AppendTokens(nil, word) {
			sum.Add(token, 1)
		}
	}
	return &sum
}

func cosine(a, b string) float32 {
	first, second := sumOf(a).Vector(), sumOf(b).Vector()
	return first.Cosine(&second)
}

func TestVectorsAgreeWithTheTrainingScript(t *testing.T) {
	reference, err := os.ReadFile("testdata/reference.tsv")
	if err != nil || len(reference) == 0 {
		t.Fatalf("no reference vectors: %v", err)
	}
	for line := range strings.Lines(string(reference)) {
		text, numbers, _ := strings.Cut(line, "\t")
		want := strings.Fields(numbers)
		if len(want) != Dimensions {
			t.Fatalf("%q has %d dimensions in the script", text, len(want))
		}
		for i, got := range sumOf(text) {
			if value, _ := strconv.ParseFloat(want[i], 64); math.Abs(value-float64(got)) > 1e-4 {
				t.Fatalf("%q, dimension %d: Go has %v, the script %v", text, i, got, value)
			}
		}
	}
}

func TestTableIsWellFormedAndSmall(t *testing.T) {
	if len(table) > 3_000_000 {
		t.Errorf("the table takes %d bytes", len(table))
	}
	if end := spellingsAt + int(uint32At(offsetsAt+4*rowCount)); end != len(table) {
		t.Errorf("the last spelling ends at byte %d of %d", end, len(table))
	}
	for i := 1; i < rowCount; i++ {
		if Token(i-1).spelling() >= Token(i).spelling() {
			t.Fatalf("%q is out of order", Token(i).spelling())
		}
	}
	for _, c := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		if !IsWord(string(c)) || !IsWord(continuation+string(c)) {
			t.Errorf("%c cannot both start and continue a word", c)
		}
	}
}

func TestWordsAreCutIntoTheLongestTokens(t *testing.T) {
	for _, word := range []string{"weather", "kubernetes", "unzipping", "zyxqwv", "a", "0x9f", "zzzzzz"} {
		var got, want []string
		for _, token := range AppendTokens(nil, word) {
			got = append(got, token.spelling())
		}
		for rest, mark := word, ""; rest != ""; mark = continuation {
			end := len(rest)
			for !IsWord(mark + rest[:end]) {
				end--
			}
			want, rest = append(want, mark+rest[:end]), rest[end:]
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q is cut into %q, want %q", word, got, want)
		}
	}
}

func TestWhatIsNotAnEnglishWordHasNoVector(t *testing.T) {
	for _, text := range []string{"", "2024", "погода", "天气", "Upper", "##s", strings.Repeat("ab", 40)} {
		if vector := sumOf(text).Vector(); !vector.IsZero() || cosine(text, "weather") != 0 {
			t.Errorf("%q has a vector", text)
		}
	}
}

func TestRelatedTextsAreNearer(t *testing.T) {
	for _, c := range []struct{ text, near, far string }{
		{"drizzle tomorrow", "weather forecast", "delete branch"},
		{"physician", "doctor", "spreadsheet"},
		{"automobile", "car", "calendar"},
	} {
		if near, far := cosine(c.text, c.near), cosine(c.text, c.far); near < far+0.2 {
			t.Errorf("%q: %v to %q, but %v to %q", c.text, near, c.near, far, c.far)
		}
	}
}

func TestSignsEstimateTheCosine(t *testing.T) {
	texts := []string{"send email", "compose mail", "email inbox", "stock price", "share price", "play music"}
	for _, a := range texts {
		for _, b := range texts {
			estimate, exact := Estimate(sumOf(a).Sketch().Agreement(sumOf(b).Sketch())), max(cosine(a, b), 0)
			if math.Abs(float64(estimate-exact)) > 0.3 || a == b && (estimate != 1 || exact < 0.9999) {
				t.Errorf("%q and %q: estimated %v, exactly %v", a, b, estimate, exact)
			}
		}
	}
}
