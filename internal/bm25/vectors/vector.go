package vectors

import (
	"math"
	"math/bits"
)

// Dimensions is the length of every vector.
const Dimensions = 128

// Sum adds up the rows of a text. Its zero value is the empty text.
type Sum [Dimensions]float32

// Add counts a token with the given weight.
func (s *Sum) Add(token Token, weight float32) {
	values, scale := token.row()
	values = values[:Dimensions]
	scale *= weight
	for i := 0; i < Dimensions; i += 4 {
		s[i] += scale * asFloat[values[i]]
		s[i+1] += scale * asFloat[values[i+1]]
		s[i+2] += scale * asFloat[values[i+2]]
		s[i+3] += scale * asFloat[values[i+3]]
	}
}

// asFloat reads a byte of the table, twice as fast as a conversion.
var asFloat = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(int8(i))
	}
	return table
}()

// Length is about 1 for a telling word, and less for one that says little.
func (s *Sum) Length() float32 {
	var squares float32
	for _, v := range s {
		squares += v * v
	}
	return float32(math.Sqrt(float64(squares)))
}

// AddDirection adds other, scaled to the given length.
func (s *Sum) AddDirection(other *Sum, length float32) {
	size := other.Length()
	if size == 0 {
		return
	}
	scale := length / size
	for i, v := range other {
		s[i] += scale * v
	}
}

// Vector is the direction of a Sum, at a byte for each dimension. The zero value has none.
type Vector struct {
	values [Dimensions]int8
	// scale brings values to length one.
	scale float32
}

// Vector returns the sum's direction.
func (s *Sum) Vector() Vector {
	var largest uint32
	for _, v := range s {
		largest = max(largest, math.Float32bits(v)&^(1<<31)) // Magnitudes order as their bits do.
	}
	var vector Vector
	if largest == 0 {
		return vector
	}
	squares, step := 0, math.MaxInt8/math.Float32frombits(largest)
	for i, v := range s {
		rounded := int(v*step+128.5) - 128
		vector.values[i] = int8(rounded)
		squares += rounded * rounded
	}
	vector.scale = float32(1 / math.Sqrt(float64(squares)))
	return vector
}

// IsZero reports whether the text had no token.
func (v *Vector) IsZero() bool { return v.scale == 0 }

// Cosine is 1 for equal directions, about 0 for unrelated ones, and 0 if either vector is zero.
func (v *Vector) Cosine(other *Vector) float32 {
	var dot int32
	for i := 0; i < Dimensions; i += 4 {
		dot += int32(v.values[i])*int32(other.values[i]) + int32(v.values[i+1])*int32(other.values[i+1]) +
			int32(v.values[i+2])*int32(other.values[i+2]) + int32(v.values[i+3])*int32(other.values[i+3])
	}
	return float32(dot) * v.scale * other.scale
}

// Sketch holds the sign of each dimension, which is enough to shortlist neighbours.
type Sketch struct{ low, high uint64 }

// Sketch returns the sum's signs.
func (s *Sum) Sketch() Sketch {
	var low, high uint64
	for i := range 64 {
		low = low<<1 | uint64(math.Float32bits(s[i])>>31)
		high = high<<1 | uint64(math.Float32bits(s[64+i])>>31)
	}
	return Sketch{low, high}
}

// Agreement counts the equal signs: about half of Dimensions for unrelated texts.
func (s Sketch) Agreement(other Sketch) int {
	return Dimensions - bits.OnesCount64(s.low^other.low) - bits.OnesCount64(s.high^other.high)
}

// Estimate turns an Agreement into the cosine that it suggests, or 0 for a negative one.
func Estimate(agreement int) float32 { return estimates[uint8(agreement)] }

// estimates holds cos(π × share of unequal signs).
var estimates = func() (table [256]float32) {
	for unequal := range Dimensions / 2 {
		table[Dimensions-unequal] = float32(math.Cos(math.Pi * float64(unequal) / Dimensions))
	}
	return table
}()
