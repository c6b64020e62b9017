package main

import (
	"fmt"
	"os"
	"path/filepath"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/userfile/toolfile"
)

// set is a catalog with queries that are labelled for it.
type set struct {
	name    string
	tools   []catalog.Definition
	queries []toolfile.Query
}

func readSets(folder string) ([]*set, error) {
	children, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var sets []*set
	for _, child := range children {
		path := filepath.Join(folder, child.Name())
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			continue
		}
		s := &set{name: child.Name()}
		if s.tools, err = toolfile.ReadCatalog(filepath.Join(path, "tools.json")); err != nil {
			return nil, err
		}
		if s.queries, err = toolfile.ReadQueries(filepath.Join(path, "queries.jsonl")); err != nil {
			return nil, err
		}
		sets = append(sets, s)
	}
	if sets == nil {
		return nil, fmt.Errorf("%s holds no set: each is a folder with tools.json and queries.jsonl", folder)
	}
	return sets, nil
}

func (s *set) texts() []string {
	texts := make([]string, len(s.queries))
	for i, query := range s.queries {
		texts[i] = query.Text
	}
	return texts
}

func (s *set) index() *bm25.Index {
	entries := make([]*bm25.Entry, len(s.tools))
	for i, tool := range s.tools {
		entries[i] = bm25.Analyse(bm25.Doc{
			Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters,
		})
	}
	return bm25.NewIndex(entries)
}
