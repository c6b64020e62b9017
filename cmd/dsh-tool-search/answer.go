package main

import (
	"fmt"
	"math"
	"strings"

	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/text"
)

// answer is the outcome of one query, ready to be shown in any of three forms.
type answer struct {
	choice.Result
	session *session
	query   string
	refusal error
	explain bool
}

// echo is the query, or the start of a refused one.
func (a answer) echo() string {
	if a.refusal != nil {
		return fmt.Sprintf("%.80s…", a.query)
	}
	return a.query
}

// remarks is what there is to say besides the hits.
func (a answer) remarks() []string {
	var remarks []string
	switch {
	case a.refusal != nil:
		remarks = append(remarks, "Not searched: "+a.refusal.Error()+".")
	case strings.TrimSpace(a.query) == "":
		remarks = append(remarks, "The query is blank.")
	case len(a.Picks) == 0:
		remarks = append(remarks, "No tool fits.")
	}
	if a.Foreign {
		remarks = append(remarks, "Search in English.")
	}
	if len(a.Unmatched) > 0 {
		remarks = append(remarks, "No tool mentions: "+strings.Join(a.Unmatched, ", "))
	}
	return remarks
}

func showTable(out output, a answer) {
	for _, hit := range a.Picks {
		tool := hit.Tool
		out.linef("%7.2f  %-9s  %s", hit.Score, a.session.status(hit), strings.TrimSpace(tool.Name+"  "+tool.Summary()))
		for _, part := range hit.Why {
			if part.Word == "" {
				out.linef("%+16.2f  %s", part.Score, part.Field)
			} else {
				out.linef("%+16.2f  %q in %s", part.Score, part.Word, part.Field)
			}
		}
	}
	for _, remark := range a.remarks() {
		out.linef("%s", remark)
	}
}

// showLine puts candidates in brackets.
func showLine(out output, a answer) {
	parts := make([]string, len(a.Picks))
	for i, hit := range a.Picks {
		if parts[i] = hit.Tool.Name; a.session.status(hit) == candidate {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	out.linef("%s -> %s", a.echo(), strings.Join(append(parts, a.remarks()...), "  "))
}

type jsonAnswer struct {
	Query     string     `json:"query"`
	Tools     []jsonTool `json:"tools"`
	Unmatched []string   `json:"unmatched"`
	Error     string     `json:"error,omitempty"`
}

type jsonTool struct {
	Name   string     `json:"name"`
	Score  float64    `json:"score"`
	Status string     `json:"status,omitempty"`
	Why    []jsonPart `json:"why,omitempty"`
}

type jsonPart struct {
	Word  string  `json:"word,omitempty"`
	Field string  `json:"field"`
	Score float64 `json:"score"`
}

func showJSON(out output, a answer) {
	line := jsonAnswer{Query: a.echo(), Tools: make([]jsonTool, len(a.Picks)), Unmatched: append([]string{}, a.Unmatched...)}
	if a.refusal != nil {
		line.Error = a.refusal.Error()
	}
	for i, hit := range a.Picks {
		tool := jsonTool{Name: hit.Tool.Name, Score: rounded(hit.Score)}
		if a.explain {
			tool.Status = a.session.status(hit)
		}
		for _, part := range hit.Why {
			tool.Why = append(tool.Why, jsonPart{part.Word, part.Field, rounded(part.Score)})
		}
		line.Tools[i] = tool
	}
	out.printf("%s\n", text.JSON(line))
}

func rounded(score float64) float64 { return math.Round(score*1e4) / 1e4 }
