package main

import (
	"math"
	"testing"
)

func TestRegressionFindsTheOddsAndThePenaltyShrinksThem(t *testing.T) {
	examples := []example{{[]float64{1, 0}, true, 1}, {[]float64{1, 0}, false, 3}, {[]float64{1, 1}, true, 9}, {[]float64{1, 1}, false, 1}}
	free := regress(examples, 2, 0)
	if without, with := free.Chance([]float64{1, 0}), free.Chance([]float64{1, 1}); math.Abs(without-0.25) > 1e-6 || math.Abs(with-0.9) > 1e-6 {
		t.Errorf("the chances are %v and %v", without, with)
	}
	if held := regress(examples, 2, 1); held[1] <= 0 || held[1] >= free[1] {
		t.Errorf("the weight is %v with a penalty and %v without", held[1], free[1])
	}
}
