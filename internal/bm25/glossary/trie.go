package glossary

import "sync"

// trie holds every term and filler, one character an edge. A node is an index
// into nodes; 0 is the root, and so also means "no such child".
type trie struct {
	edges map[edge]int32
	nodes []node
}

type edge struct {
	from int32
	char rune
}

type node struct {
	english []string
	isWord  bool
}

var lexicon = sync.OnceValue(func() *trie {
	terms := readTerms()
	size := 2 * len(terms) // A term adds fewer than two nodes on average.
	t := &trie{edges: make(map[edge]int32, size), nodes: make([]node, 1, size)}
	for _, term := range terms {
		t.add(term.Text, term.English)
	}
	for word := range fillers() {
		t.add(word, nil)
	}
	return t
})

func (t *trie) add(word string, english []string) {
	var at int32
	for _, char := range word {
		next := t.child(at, char)
		if next == 0 {
			next = int32(len(t.nodes))
			t.nodes = append(t.nodes, node{})
			t.edges[edge{at, char}] = next
		}
		at = next
	}
	t.nodes[at] = node{english, true}
}

func (t *trie) child(from int32, char rune) int32 {
	return t.edges[edge{from, char}]
}
