// Command demo plays one scripted task on the real host, without the plugin and with it, and shows
// what the model is sent each time. It needs no key.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"dsh-tool-search/test/harness"
)

const task = "Remember that Oslo is the capital of Norway."

var (
	servers  = []string{harness.Filesystem, harness.Memory, harness.Everything}
	search   = harness.Call("tool_search", `{"query": "add entities to the knowledge graph"}`)
	remember = harness.Call("mcp__memory__create_entities",
		`{"entities": [{"name": "Oslo", "entityType": "city", "observations": ["capital of Norway"]}]}`)
	finish = harness.Say("I will remember that.")
)

func main() { harness.Main(demo) }

func demo(t harness.T) {
	fmt.Printf("The real DSH, the real filesystem, memory and everything MCP servers, and a scripted model.\nTask: %s\n", task)

	fmt.Println("\nWithout the plugin")
	without := play(t, harness.EmptyHome(t, harness.Headless), remember, finish)

	home := harness.EmptyHome(t, harness.Headless)
	fmt.Printf("\nWith it, after: dsh plugin --profile %s add %s\n", home.Profile, filepath.Base(harness.Tarball(t)))
	home.Install()
	with := play(t, home, search, remember, finish)

	fmt.Println()
	compare(without, with)
}

func play(t harness.T, home *harness.Home, steps ...harness.Step) harness.Turn {
	host := harness.Start(t, harness.Options{Home: home, Servers: servers})
	turn := host.NewAgent().Run(task, steps...)
	host.Stop()
	show(turn)

	graph, err := os.ReadFile(home.MemoryFile())
	if err != nil {
		t.Fatalf("the memory server saved nothing: %v", err)
	}
	field("saved", string(graph))
	return turn
}
