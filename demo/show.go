package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"dsh-tool-search/test/harness"
)

const (
	labelWidth = 12
	textWidth  = 96
)

// show prints each request's size and new tools, then the call that answered it and that call's result.
func show(turn harness.Turn) {
	var declared []string
	for i, request := range turn.Requests {
		fmt.Printf("\n  Request %d: %s\n", i+1, size(request))
		added := slices.DeleteFunc(request.ToolNames(), func(name string) bool { return slices.Contains(declared, name) })
		if len(added) > 0 {
			field("new tools", strings.Join(added, ", "))
		}
		declared = request.ToolNames()
		if i < len(turn.Results) {
			result := turn.Results[i]
			field("call", result.Name+" "+string(result.Input))
			field("result", result.Text)
		}
	}
}

func compare(without, with harness.Turn) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "Request that\tWithout the plugin\tWith it")
	fmt.Fprintf(table, "searches\t-\t%s\n", size(with.Requests[0]))
	fmt.Fprintf(table, "calls the tool\t%s\t%s\n", size(without.Requests[0]), size(with.Requests[1]))
	fmt.Fprintf(table, "answers\t%s\t%s\n", size(without.Last()), size(with.Last()))
	fmt.Fprintf(table, "all\t%s\t%s\n", total(without), total(with))
	table.Flush()
}

func total(turn harness.Turn) string {
	bytes := 0
	for _, request := range turn.Requests {
		bytes += len(request.Body)
	}
	return fmt.Sprintf("%d requests, %d bytes", len(turn.Requests), bytes)
}

func size(request *harness.Request) string {
	return fmt.Sprintf("%d tools, %d bytes", len(request.Tools), len(request.Body))
}

// field prints text beside a label, wrapped at spaces.
func field(label, text string) {
	for line := range strings.Lines(text) {
		for line = strings.TrimRight(line, "\n"); line != ""; label = "" {
			end := len(line)
			if end > textWidth {
				if space := strings.LastIndexByte(line[:textWidth], ' '); space > 0 {
					end = space + 1
				}
			}
			fmt.Printf("    %-*s%s\n", labelWidth, label, strings.TrimRight(line[:end], " "))
			line = line[end:]
		}
	}
}
