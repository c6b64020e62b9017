package choice

import (
	_ "embed" // The weights are part of the binary.
	"encoding/json"
	"math"
	"sync"

	"dsh-tool-search/internal/catalog"
)

// Weights are those of a logistic regression, one for each feature.
type Weights []float64

// Chance weighs the evidence.
func (w Weights) Chance(evidence []float64) float64 {
	sum := 0.0
	for i, value := range evidence {
		sum += w[i] * value
	}
	return 1 / (1 + math.Exp(-sum))
}

// Model holds the weights of AnsweredFeatures and of NeededFeatures.
type Model struct{ Answered, Needed Weights }

// weightsFile is written by train/weights.
//
//go:embed weights.json
var weightsFile []byte

var fitted = sync.OnceValue(func() Model {
	var byName struct{ Answered, Needed map[string]float64 }
	if err := json.Unmarshal(weightsFile, &byName); err != nil {
		panic(err) // The file is generated and compiled in.
	}
	inOrder := func(features []string, weights map[string]float64) (ordered Weights) {
		for _, feature := range features {
			ordered = append(ordered, weights[feature])
		}
		return ordered
	}
	return Model{inOrder(AnsweredFeatures, byName.Answered), inOrder(NeededFeatures, byName.Needed)}
})

// Evidence is what a Model weighs for one request, for the program that fits the weights.
type Evidence struct {
	// Probes are the queries and parts that the first model judges, by their text.
	Probes map[string]ProbeEvidence
	// Needed follows NeededFeatures, for each tool whose chance is weighed.
	Needed map[string][]float64
}

// ProbeEvidence follows AnsweredFeatures, and names the tools that it speaks of.
type ProbeEvidence struct {
	Answered []float64
	Tools    []string
}

// Examine returns the evidence without choosing.
func (m Model) Examine(tools *catalog.Catalog, request Request) Evidence {
	s := m.gather(tools, request)
	evidence := Evidence{Probes: map[string]ProbeEvidence{}, Needed: map[string][]float64{}}
	for _, p := range s.probes {
		if len(p.eligible) > 0 && !p.spells && !p.lists && !p.isProse() {
			seen := ProbeEvidence{Answered: p.answeredEvidence()}
			for _, hit := range p.firstFew() {
				seen.Tools = append(seen.Tools, tools.Names[hit.Index])
			}
			evidence.Probes[p.text] = seen
		}
	}
	for _, c := range s.candidates {
		if c.admitted && !c.certain {
			evidence.Needed[tools.Names[c.tool]] = c.evidence[:]
		}
	}
	return evidence
}
