package catalog

import (
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/names"
)

// Catalog is an immutable set of tools, sorted by name. Its categories and its
// index are built on first use.
type Catalog struct {
	Tools []*Tool
	// Names holds the name of each of Tools.
	Names []string

	settings    config.Config
	grouping    func() grouping
	index       func() *bm25.Index
	byShortName func() map[string][]*Tool
	servers     func() map[string]string

	rivals        memo[[2]string, bool]
	prerequisites memo[int, Prerequisites]
	nameWords     memo[*Category, nameWords]
	// instructions holds the latest *Instructions of each server.
	instructions sync.Map
}

// New makes a catalog. Of two tools with one name, the later is kept.
func New(tools []*Tool, settings config.Config) *Catalog {
	byName := make(map[string]*Tool, len(tools))
	for _, tool := range tools {
		byName[tool.Name] = tool
	}
	c := &Catalog{Names: slices.Sorted(maps.Keys(byName)), settings: settings}
	c.Tools = make([]*Tool, len(c.Names))
	for i, name := range c.Names {
		c.Tools[i] = byName[name]
	}
	c.grouping = sync.OnceValue(c.group)
	c.byShortName = sync.OnceValue(c.indexShortNames)
	c.servers = sync.OnceValue(c.indexServers)
	c.index = sync.OnceValue(c.buildIndex)
	return c
}

// Changed returns a catalog without the removed tools and with the put ones.
func (c *Catalog) Changed(put []*Tool, removed []string) *Catalog {
	gone := make(map[string]bool, len(removed))
	for _, name := range removed {
		gone[name] = true
	}
	kept := slices.DeleteFunc(slices.Clone(c.Tools), func(tool *Tool) bool { return gone[tool.Name] })
	return New(append(kept, put...), c.settings)
}

// Configured returns the catalog under other settings, which is c itself if its categories and keywords are the same.
func (c *Catalog) Configured(settings config.Config) *Catalog {
	if reflect.DeepEqual(c.settings.CategoryConfig, settings.CategoryConfig) && reflect.DeepEqual(c.settings.ToolKeywords, settings.ToolKeywords) {
		return c
	}
	return New(c.Tools, settings)
}

// Get returns the tool of that name, or nil.
func (c *Catalog) Get(name string) *Tool {
	if i, found := slices.BinarySearch(c.Names, name); found {
		return c.Tools[i]
	}
	return nil
}

// WithPrefix returns the names that start with prefix.
func (c *Catalog) WithPrefix(prefix string) []string {
	from, _ := slices.BinarySearch(c.Names, prefix)
	to := from
	for to < len(c.Names) && strings.HasPrefix(c.Names[to], prefix) {
		to++
	}
	return c.Names[from:to]
}

// Search ranks the tools. A hit's index is its place in Tools.
func (c *Catalog) Search(query string, options bm25.Options) bm25.Result {
	return c.index().Search(query, options)
}

// Index returns the ranker. An entry's position is its tool's place in Tools.
func (c *Catalog) Index() *bm25.Index { return c.index() }

// Prepare builds the index ahead of the first search.
func (c *Catalog) Prepare() { c.index() }

func (c *Catalog) buildIndex() *bm25.Index {
	entries := make([]*bm25.Entry, len(c.Tools))
	inParallel(len(entries), func(i int) { entries[i] = c.Tools[i].analysed(c.Keywords(i)) })
	return bm25.NewIndex(entries)
}

// inParallel spreads count jobs over the cores. A job's panic is raised again in the caller, who can
// recover from it, whereas on the worker's own goroutine it would end the process.
func inParallel(count int, job func(i int)) {
	workers := runtime.GOMAXPROCS(0)
	panics := make([]any, workers)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			defer func() { panics[worker] = recover() }()
			for i := worker; i < count; i += workers {
				job(i)
			}
		})
	}
	group.Wait()
	for _, cause := range panics {
		if cause != nil {
			panic(cause)
		}
	}
}

// Keywords returns the user's extra words for Tools[i]: its own and its category's.
func (c *Catalog) Keywords(i int) []string {
	words := c.OwnKeywords(c.Tools[i])
	if len(c.settings.CategoryConfig) == 0 {
		return words
	}
	return append(words, c.settings.CategoryConfig[c.CategoryOf(i).ID].Keywords...)
}

// OwnKeywords returns the words that toolKeywords gives a tool, sorted.
func (c *Catalog) OwnKeywords(tool *Tool) []string {
	var words []string
	for pattern, more := range c.settings.ToolKeywords {
		if (names.Patterns{pattern}).Match(tool.Name) {
			words = append(words, more...)
		}
	}
	slices.Sort(words)
	return words
}

// The type and version of a file that /tools export writes.
const (
	ExportType    = "tool-search/catalog"
	ExportVersion = 1
)
