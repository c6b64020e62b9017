// Package bm25 ranks tools for a query: exact names first, then BM25F joined with word vectors.
//
// Analyse turns one tool into an Entry, NewIndex joins entries, and Index.Search ranks them.
// docs/search.md gives the formula and the measured quality.
//
// Equal input gives equal output on every platform. So the package uses no math function but Sqrt,
// which is exact, and converts each product before adding it, which forbids a fused multiply-add.
package bm25
