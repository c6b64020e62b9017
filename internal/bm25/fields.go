package bm25

// field is the part of a definition that a word stands in.
type field uint8

const (
	serverName field = iota
	toolName
	keywords
	// summary is the description's first sentence, and details are the rest.
	summary
	details
	parameterNames
	parameterChoices
	parameterText
	fieldCount
)

// The two constants of BM25: how soon repeats stop counting, and how much length dilutes a word.
const (
	k1 = 1.0
	b  = 0.6
)

var fields = [fieldCount]struct {
	label string
	// weight is a word's worth in BM25F, and meaning its worth in the tool's vector.
	weight, meaning float32
	// usualWords stands in for the textbook's mean length over the catalog. With a constant, a term's
	// strength is known from its tool alone, and entries can be shared between catalogs.
	usualWords float32
	// maxBytes is how much text is read, and maxEmbedded how many of its words go into the vector.
	maxBytes, maxEmbedded int
}{
	serverName:       {"server", 4, 1, 2, 256, 32},
	toolName:         {"name", 1.3, 1, 3, 256, 32},
	keywords:         {"keywords", 2, 1, 5, 2 << 10, 32},
	summary:          {"summary", 1, 1, 10, 512, 48},
	details:          {"description", 0.35, 0.5, 25, 8 << 10, 40},
	parameterNames:   {"parameters", 0.8, 1, 8, 2 << 10, 24},
	parameterChoices: {"parameters", 1.5, 1, 10, 2 << 10, 16},
	parameterText:    {"parameters", 0.4, 0.5, 40, 4 << 10, 24},
}

// fieldWeight is the worth of one word in a field that holds the given number of them.
func fieldWeight(f field, words float32) float32 {
	return fields[f].weight / (1 - b + b*words/fields[f].usualWords)
}

// saturate turns a weighted count into a strength from 1 to fullStrength.
func saturate(count float32) uint8 {
	return uint8(max(1, fullStrength*count/(count+k1)))
}
