package workload

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"dsh-tool-search/bench/labelled"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/userfile/toolfile"
)

// Real MCP servers have about eight tools each, of about 700 bytes.
const generatedPerServer = 8

const generatedTasks = 30

var (
	services = strings.Fields(`mail calendar billing weather maps music video wiki tracker chat storage database
		browser shop travel recipes fitness banking stocks news translate slides sheets forms crm helpdesk payroll
		shipping inventory analytics monitor deploy registry dns vault notes photos podcast library clinic`)
	things = strings.Fields(`message event invoice forecast route playlist clip page ticket channel bucket table
		bookmark order booking ingredient workout account quote article glossary template chart survey contact
		customer salary parcel product report alert release package record secret notebook album episode loan
		appointment comment label folder member schedule webhook payment review draft snapshot budget contract`)
	// The first word names a tool, and the second is what a model might type for it.
	actions = [][2]string{
		{"create", "make a new"}, {"get", "fetch one"}, {"list", "show every"}, {"update", "change a"},
		{"delete", "remove a"}, {"search", "find a"}, {"export", "download a"}, {"share", "send someone a"},
		{"archive", "put away a"}, {"copy", "duplicate a"}, {"validate", "check a"}, {"summarize", "sum up a"},
	}
	fields  = strings.Fields(`id title owner status limit cursor since until format language region tags priority path`)
	remarks = []string{
		"Results are paged, with the newest first.",
		"The caller needs access to the workspace that holds it.",
		"Returns the identifier, the owner and the time of the last change.",
		"Dates are in ISO 8601, and default to the user's time zone.",
		"Fails if the service is unreachable or the quota is used up.",
		"Large responses are truncated; narrow the request to see the rest.",
	}
)

// generate makes the same tools each time, with a query for every third, and some tasks.
func generate(count int) *Set {
	set := &Set{Set: &labelled.Set{Name: "generated"}, Origin: fmt.Sprintf("%d **generated** tools (name real ones with `SETS=`)", count)}
	random, seen := seeded(), map[string]bool{}
	for len(set.Tools) < count {
		server := len(set.Tools) / generatedPerServer
		service, action, thing := services[server%len(services)], pick(random, actions), pick(random, things)
		name := names.ServerPrefix(fmt.Sprint(service, "-", server/len(services))) + action[0] + "_" + thing
		if seen[name] {
			continue
		}
		seen[name] = true
		description := []string{fmt.Sprintf("Use this to %s a %s in the %s service.", action[0], thing, service)}
		for range random.IntN(len(remarks)) {
			description = append(description, pick(random, remarks))
		}
		if len(set.Tools)%3 == 0 {
			set.Queries = append(set.Queries, labelled.Query{Text: fmt.Sprintf("%s: %s %s", service, action[1], thing), Relevant: []string{name}})
		}
		set.Tools = append(set.Tools, catalog.Definition{
			Name: name, Description: strings.Join(description, " "), Parameters: generateSchema(random, thing),
		})
	}
	for range generatedTasks {
		set.Tasks = append(set.Tasks, generateTask(random, set.Queries))
	}
	return set
}

// generateTask needs the tools of up to three queries.
func generateTask(random *rand.Rand, queries []labelled.Query) toolfile.Task {
	task := toolfile.Task{Message: "Work through the notes."}
	for _, query := range Shuffled(random, queries)[:random.IntN(4)] {
		task.Message += " Then, in " + query.Text + "."
		task.Needs = append(task.Needs, query.Relevant)
		task.Calls = append(task.Calls, toolfile.Call{Name: names.ToolSearch, Arguments: fmt.Appendf(nil, `{"query":%q}`, query.Text)})
	}
	return task
}

func generateSchema(random *rand.Rand, thing string) json.RawMessage {
	var properties []string
	chosen := random.Perm(len(fields))[:1+random.IntN(7)]
	for _, i := range chosen {
		properties = append(properties, fmt.Sprintf(`%q:{"type":%q,"description":"The %s of the %s, as shown on its %s."}`,
			fields[i], pick(random, []string{"string", "string", "integer", "boolean"}), fields[i], thing, pick(random, things)))
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%q]}`, strings.Join(properties, ","), fields[chosen[0]])
}

func pick[E any](random *rand.Rand, list []E) E { return list[random.IntN(len(list))] }
