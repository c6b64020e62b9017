package bm25

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// A change to the formula or the table changes these numbers; a change of platform must not.
func TestScoresAreTheSameToTheLastBitEverywhere(t *testing.T) {
	catalog := catalogOf(office...)
	for query, want := range map[string]float64{
		"will it rain in the city tomorrow": 2.642648220062256,
		"remove a meeting from my calendar": 3.220015525817871,
		"create_issue in the sprint":        21.724403381347656,
	} {
		if got := catalog.Search(query, Options{}).Hits[0].Score; got != want {
			t.Errorf("%q scores %v, want %v", query, got, want)
		}
	}
}

func TestNoMultiplyAddIsFusedOnArm(t *testing.T) {
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", ".", "../vectors")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\tFMULS\t`).Match(assembly) {
		t.Fatalf("no assembly: %v\n%.2000s", err, assembly)
	}
	for _, line := range regexp.MustCompile(`.*\tFN?M(ADD|SUB)[SD]\t.*`).FindAll(assembly, -1) {
		t.Errorf("convert the product before adding it: %s", line)
	}
}
