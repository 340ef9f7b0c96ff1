// Package fate holds the answer of Identify: what a pattern is, or what becomes of it.
//
// Package life has the same types under the same names, so a program seldom needs to import this one.
package fate

import (
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/rule"
)

// A Kind says what a pattern is, or what becomes of it.
type Kind string

// The kinds. Later releases may recognise more, where this one says [Unknown].
const (
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Gun        Kind = "gun"
	Puffer     Kind = "puffer" // or a rake
	Dies       Kind = "dies"
	Settles    Kind = "settles" // later on it repeats, or is objects that never meet
	Unknown    Kind = "unknown"
)

// An Identity is what has been found out about a pattern. A field that does not apply to its kind is zero.
type Identity struct {
	Kind   Kind
	Reason string // why it is unknown
	// Warning is set if the pattern is named by an apgcode, and does not do what that says.
	Warning string

	InitialPopulation *big.Int
	InitialBounds     cells.Box

	// Generation is the first from which the pattern repeats, or is dead, or has settled. Of a gun or a puffer it is the
	// one at which that was seen. Population is that of this generation.
	Generation, Population *big.Int
	Period                 *big.Int
	DX, DY                 *big.Int // the move in one period, of a pattern that repeats as a whole or of a puffer
	Speed                  string   // such as "c/4 diagonal"
	Inferred               bool     // it is not proved for all time, as no gun or puffer is: see [Identity.Evidence]

	Apgcode string   // Catagolue's name for the whole pattern, if it has one
	Name    string   // if it is well known
	Objects []Object // what is left, commonest first; of a gun or a puffer, what each period adds
	Profile *Profile // of an oscillator or a spaceship, unless it is too large
}

// An Object is a still life, an oscillator or a spaceship, and how often it occurs.
type Object struct {
	Apgcode string
	Name    string // if it is well known
	Count   int64
	// Directions counts spaceships by the point of the compass that they head for, with north at the top: "N", "NE" or,
	// for any oblique course between those, "NNE".
	Directions map[string]int64
}

// A Profile is the figures of one period.
type Profile struct {
	Mod                          int64   // the first generation at which it recurs in any orientation; 0 on a board
	Heat                         float64 // the cells that change in a generation, on average
	Volatility                   float64 // the share of an oscillator's cells that change
	MinPopulation, MaxPopulation int64
	MinRule, MaxRule             rule.Rule // the least and the greatest isotropic rule under which it does the same, if any

	_ [0]func() // not comparable, so that it may gain fields of any type
}
