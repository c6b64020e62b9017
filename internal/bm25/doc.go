// Package bm25 ranks tools for a query: exact names first, then BM25F joined with word vectors.
//
// Analyse turns one tool into an Entry, NewIndex joins entries, and Index.Search ranks them.
// docs/search.md describes the score and gives the measured quality.
package bm25
