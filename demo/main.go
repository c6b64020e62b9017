// Command demo plays the same kind of task in several sessions on the real host, and shows what the model is sent
// without the plugin, at first with it, and once it has learned the tool. It needs no key.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

const remember = "mcp__memory__create_entities"

var servers = []string{harness.Filesystem, harness.Memory, harness.Everything}

func main() { harness.Main(demo) }

func demo(t harness.T) {
	fmt.Println("The real DSH, the real filesystem, memory and everything MCP servers, and a scripted model\nthat searches only if it can't see the tool that it needs.")
	host := harness.Start(t, harness.Options{NoPlugin: true, Servers: servers})
	play(t, host, "Without the plugin", "Paris", "France")

	host.Stop()
	fmt.Printf("\n$ dsh plugin --profile %s add %s\n", host.Home.Profile, filepath.Base(harness.Tarball(t)))
	host.Home.Install()
	host.Boot()
	play(t, host, "The first session", "Oslo", "Norway")
	play(t, host, "The second, after which the tool is a habit of this workspace", "Rome", "Italy")
	host.Restart()
	if searched := play(t, host, "A later one, after a restart", "Lima", "Peru"); searched {
		t.Fatalf("the tool was not learned")
	}
}

// play has a new session save one fact, and prints each request's size with the response to it.
func play(t harness.T, host *harness.Host, title, city, country string) (searched bool) {
	save := harness.Call(remember, fmt.Sprintf(`{"entities": [{"name": %q, "entityType": "city", "observations": ["capital of %s"]}]}`, city, country))
	saved := false
	model := harness.Func(func(request *harness.Request) harness.Response {
		switch {
		case saved:
			return harness.Say("I will remember that.")
		case request.Declares(remember):
			saved = true
			return save
		}
		searched = true
		return harness.Call(names.ToolSearch, `{"queries": ["add entities to the knowledge graph"]}`)
	})
	task := fmt.Sprintf("Remember that %s is the capital of %s.", city, country)
	turn := host.NewAgent().Try(task, model, model, model)
	if graph, err := os.ReadFile(host.Home.MemoryFile()); turn.End != "completed" || !strings.Contains(string(graph), city) {
		t.Fatalf("the turn ended as %q, and the memory server did not save %s: %v %s", turn.End, city, err, turn.Error)
	}

	fmt.Printf("\n%s: %q\n", title, task)
	total := 0
	for i, request := range turn.Requests {
		response := "answers"
		if i < len(turn.Results) {
			response = "calls " + turn.Results[i].Name
		}
		fmt.Printf("  %6d bytes, %2d tools: the model %s\n", len(request.Body), len(request.Tools), response)
		total += len(request.Body)
	}
	fmt.Printf("  %6d bytes in %d requests\n", total, len(turn.Requests))
	return searched
}
