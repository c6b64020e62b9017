package entry

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const (
	// maxNames and maxGuesses bound the time of one call, which every agent waits for.
	// A guess is anything but a tool's name, and takes a pass over the catalog.
	maxNames   = 1000
	maxGuesses = 32
	// reportedFaults is how many wrong names or arguments one answer explains.
	reportedFaults = 8
	// groupBytes is the most that servers, categories and patterns load at once. Past it, a step to choose among the names costs less.
	groupBytes = 20_000
)

func load(view *visibility.View, args *arguments) Answer {
	var wanted []string
	for _, item := range args.texts("names", "name", "tool_names", "tools", "tool", "server", "category", "pattern") {
		if view.Catalog.Get(item) != nil {
			wanted = append(wanted, item)
			continue
		}
		for part := range strings.SplitSeq(strings.TrimPrefix(item, "select:"), ",") {
			if part = strings.TrimSpace(part); part != "" {
				wanted = append(wanted, part)
			}
		}
	}
	switch {
	case args.wrong != nil:
		return *args.wrong
	case len(wanted) == 0:
		return args.invalid(text.MissingArgument, "names")
	case len(wanted) > maxNames:
		return args.invalid(text.TooManyItems, len(wanted), maxNames)
	}
	// A server beside names says whose they are, and doesn't ask for all its tools.
	if server := args.word("server", "category"); len(wanted) > 1 && args.wrong == nil && wanted[len(wanted)-1] == server {
		wanted = wanted[:len(wanted)-1]
		for i, name := range wanted {
			if full := names.ServerPrefix(server) + name; view.Catalog.Get(full) != nil {
				wanted[i] = full
			}
		}
	}
	return loadNames(view, wanted)
}

// loader is a load in the making. It takes the good names of a list, and keeps the refusals of the others.
type loader struct {
	*selection
	refusals []*visibility.Refusal
	// unexplained are the wrong names past reportedFaults.
	unexplained []string
}

func loadNames(view *visibility.View, wanted []string) Answer {
	l := &loader{selection: &selection{view: view}}
	servers, guesses := serversMeant(view, wanted), 0
	for _, item := range wanted {
		if l.takeName(item, servers) {
			continue
		}
		if guesses++; guesses > maxGuesses || !l.takeGroup(item) {
			l.refuse(item, func() *visibility.Refusal { return unknownTool(view, item) })
		}
	}
	l.takePrerequisites()
	for _, refused := range l.refusals {
		l.obstruct(refused.Text)
	}
	if len(l.unexplained) > 0 {
		l.obstruct(view.Say(text.AlsoNotLoaded, text.Names(l.unexplained, listBytes)))
	}
	if len(l.cards) == 0 {
		l.obstruct(view.Say(text.NothingLoaded))
		return Answer{Refusal: &visibility.Refusal{Code: l.refusals[0].Code, Text: strings.Join(l.obstacles, "\n")}}
	}
	return l.answer(MaxResultBytes, Findings{})
}

// takePrerequisites adds the tools that the model is about to be told to call first, which would cost it another step.
func (l *loader) takePrerequisites() {
	if !l.view.Settings.LoadOnSearch || len(l.loading) == 0 || len(l.loading) > maxGuesses {
		return
	}
	request := ChoiceRequest(l.view, []string{"select:" + strings.Join(l.loading, ",")})
	request.Limit = 0
	for _, pick := range choice.Choose(l.view.Catalog, request).Picks {
		if pick.Wanted && !pick.Exact && l.view.Hidden(pick.Tool.Name) {
			_ = l.take(pick.Tool) // Nobody asked for it, so a refusal needs no word.
		}
	}
}

// refuse words a refusal only if it will be shown, since that can take a pass over the catalog.
func (l *loader) refuse(item string, refusal func() *visibility.Refusal) {
	if len(l.refusals) < reportedFaults {
		l.refusals = append(l.refusals, refusal())
	} else {
		l.unexplained = append(l.unexplained, text.Clip(item, echoBytes))
	}
}

// takeName handles a tool's name or ref, and reports whether the item is one.
func (l *loader) takeName(item string, servers []string) bool {
	view := l.view
	name, revision := item, ""
	if at := strings.LastIndex(item, "@"); at > 0 && view.Catalog.Get(item) == nil {
		name, revision = item[:at], item[at+1:]
	}
	tools := view.Catalog.Spelt(name)
	if likely := onServers(tools, servers); len(likely) == 1 {
		tools = likely
	}
	var refused *visibility.Refusal
	switch isEntry := names.IsEntry(name); {
	case slices.Contains(view.Dropped(), name):
		refused = gone(view, name)
	case len(tools) == 0 && !isEntry, len(tools) > 0 && tools[0].Name != name && isCategoryID(view, name):
		return false
	case len(tools) > 1:
		refused = ambiguous(view, name, tools)
	case !view.Settings.TolerantLoadProtected && (isEntry || view.InBaseline(tools[0].Name)):
		refused = view.Refuse(events.InvalidArgs, text.Protected, text.Name(name))
	case isEntry:
		l.cards = append(l.cards, Card{Name: name, Status: AlreadyLoaded, Baseline: true})
	case revision != "" && revision != tools[0].Revision():
		refused = view.Refuse(events.StaleCandidate, text.StaleRef, text.Name(tools[0].Name), visibility.LoadCall(ref(tools[0])))
	case view.Outdated(tools[0]) && !needsLoad(view, tools[0]):
		refused = view.Refuse(events.CompactionRequired, text.ChangedSinceDeclared, text.Name(tools[0].Name))
	default:
		refused = l.take(tools[0])
	}
	if refused != nil {
		l.refuse(item, func() *visibility.Refusal { return refused })
	}
	return true
}

// takeGroup handles a server, a category or a pattern, and reports whether the item is one.
func (l *loader) takeGroup(item string) bool {
	tools := groupNamed(l.view, item)
	size := 0
	for _, tool := range tools {
		if l.view.Hidden(tool.Name) {
			size += tool.Size()
		}
	}
	for _, name := range l.loading {
		size += l.view.Catalog.Get(name).Size()
	}
	if size > groupBytes && len(tools) > 1 {
		l.obstruct(l.view.Say(text.GroupTooLarge, echo(item), len(tools)))
		for _, tool := range tools[:min(len(tools), maxPage)] {
			l.mention(tool)
		}
		return true
	}
	for _, tool := range tools[:min(len(tools), maxNames)] {
		if refused := l.take(tool); refused != nil {
			l.refuse(tool.Name, func() *visibility.Refusal { return refused })
		}
	}
	return len(tools) > 0
}

func groupNamed(view *visibility.View, item string) []*catalog.Tool {
	if strings.Contains(item, "*") {
		// A regular expression's .* means the same, and server.* is then a server's tools.
		pattern := names.Patterns{strings.ReplaceAll(item, ".*", "*")}
		return slices.DeleteFunc(slices.Clone(view.Catalog.Tools), func(tool *catalog.Tool) bool {
			return !pattern.Match(tool.Name) && !pattern.Match(strings.TrimPrefix(tool.Name, names.MCPPrefix)) && !pattern.Match(names.Short(tool.Name))
		})
	}
	// A wrong name of a tool is not a request for its whole server.
	if category := view.Catalog.FindCategory(item); category != nil && names.Short(strings.TrimSuffix(item, "__")) == strings.TrimSuffix(item, "__") {
		return category.Tools
	}
	return nil
}

func isCategoryID(view *visibility.View, name string) bool {
	return slices.ContainsFunc(view.Catalog.Categories(), func(category *catalog.Category) bool { return category.ID == name })
}

// serversMeant returns the servers that settle a name which several have: those of the list's other names, or else those in use.
func serversMeant(view *visibility.View, wanted []string) []string {
	var servers []string
	for _, item := range wanted {
		if tools := view.Catalog.Spelt(item); len(tools) == 1 {
			servers = append(servers, names.Server(tools[0].Name))
		}
	}
	if len(servers) == 0 {
		for _, name := range view.LoadedNames() {
			servers = append(servers, names.Server(name))
		}
	}
	slices.Sort(servers)
	return slices.Compact(servers)
}

func onServers(tools []*catalog.Tool, servers []string) []*catalog.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(tool *catalog.Tool) bool { return !slices.Contains(servers, names.Server(tool.Name)) })
}
