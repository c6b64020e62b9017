package main

import "dsh-tool-search/internal/choice"

// example is one row of a regression.
type example struct {
	evidence []float64
	yes      bool
	weight   float64
}

// regress fits a logistic regression by Newton's method. The penalty draws every weight but the
// first, which is the bias, towards zero.
func regress(examples []example, features int, penalty float64) choice.Weights {
	const rounds = 12
	weights := make(choice.Weights, features)
	for range rounds {
		// Each row holds the Hessian's, and then the gradient.
		system := make([][]float64, features)
		for i := range system {
			system[i] = make([]float64, features+1)
			if i > 0 {
				system[i][i], system[i][features] = penalty, penalty*weights[i]
			}
		}
		for _, e := range examples {
			chance := weights.Chance(e.evidence)
			miss := chance
			if e.yes {
				miss--
			}
			for i, a := range e.evidence {
				system[i][features] += e.weight * miss * a
				for j, b := range e.evidence {
					system[i][j] += e.weight * chance * (1 - chance) * a * b
				}
			}
		}
		for i, step := range solve(system) {
			weights[i] -= step
		}
	}
	return weights
}

// solve is Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
func solve(system [][]float64) []float64 {
	for i, pivot := range system {
		for j, row := range system {
			if j == i {
				continue
			}
			factor := row[i] / pivot[i]
			for k := range row {
				row[k] -= factor * pivot[k]
			}
		}
	}
	solution := make([]float64, len(system))
	for i, row := range system {
		solution[i] = row[len(system)] / row[i]
	}
	return solution
}
