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
)

// Catalog is an immutable set of tools, sorted by name. Its categories and its
// index are built on first use.
type Catalog struct {
	Tools []*Tool
	// Names holds the name of each of Tools.
	Names []string

	settings config.Config
	grouping func() grouping
	telling  func() map[*Category][]string
	index    func() *bm25.Index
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
	c.telling = sync.OnceValue(c.rankWords)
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

// Configured returns the catalog under other settings, which is c itself if its categories are the same.
func (c *Catalog) Configured(settings config.Config) *Catalog {
	if reflect.DeepEqual(c.settings.CategoryConfig, settings.CategoryConfig) {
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

// Prepare builds the index ahead of the first search.
func (c *Catalog) Prepare() { c.index() }

func (c *Catalog) buildIndex() *bm25.Index {
	entries := make([]*bm25.Entry, len(c.Tools))
	inParallel(len(entries), func(i int) { entries[i] = c.Tools[i].analysed(c.keywords(i)) })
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

func (c *Catalog) keywords(i int) []string {
	if len(c.settings.CategoryConfig) == 0 {
		return nil
	}
	return c.settings.CategoryConfig[c.CategoryOf(i).ID].Keywords
}
