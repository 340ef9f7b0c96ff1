package life

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/world"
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

// An Identity is what [Universe.Identify] has found. A field that does not apply to its kind is zero.
type Identity struct {
	Kind   Kind
	Reason string // why it is unknown

	// Generation is the first from which the pattern repeats, or is dead, or has settled. Of a gun or a puffer it is the
	// one at which that was seen. Population is that of this generation.
	Generation, Population *big.Int
	Period                 *big.Int
	DX, DY                 *big.Int // the move in one period, of a pattern that repeats as a whole or of a puffer
	Speed                  string   // such as "c/4 diagonal"
	Inferred               bool     // it is not proved cell for cell and for ever, as no gun or puffer is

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

// Identify finds out what the pattern is, or what becomes of it, as the command of that name does. It looks for a period,
// or a generation of settling, of up to limit generations; 0 stands for 50,000. That costs a few runs of the pattern.
//
// Other goroutines wait for the universe until Identify returns. It is then as it was.
func (u *Universe) Identify(ctx context.Context, limit uint64) (id Identity, err error) {
	err = u.use(func(w *world.World) error {
		result, err := identify.Identify(ctx, w, new(big.Int).SetUint64(cmp.Or(limit, identify.DefaultLimit)))
		if err != nil {
			return err
		}
		id = identityOf(result)
		return nil
	})
	return id, err
}

func identityOf(r identify.Result) Identity {
	id := Identity{Kind: Kind(r.Kind), Reason: r.Reason, Speed: r.Speed, Apgcode: r.Apgcode, Name: r.Name}
	if e := r.Ending; e != nil {
		id.Generation = new(big.Int).Set(e.From) // which may be the universe's own number
		id.Population, id.Period, id.DX, id.DY, id.Inferred = e.Population, e.Period, e.DX, e.DY, e.Inferred
	}
	for _, t := range r.Objects {
		o := Object{Apgcode: t.Code, Name: t.Name, Count: t.Count}
		for _, h := range t.Headings {
			if o.Directions == nil {
				o.Directions = map[string]int64{}
			}
			o.Directions[h.Direction] = h.Count
		}
		id.Objects = append(id.Objects, o)
	}
	if p := r.Profile; p != nil && id.Kind != StillLife {
		id.Profile = &Profile{Mod: p.Mod, Heat: p.Heat, Volatility: p.Volatility, MinPopulation: p.MinPopulation, MaxPopulation: p.MaxPopulation}
		if p.MinRule != "" {
			id.Profile.MinRule, id.Profile.MaxRule = rule.MustParse(p.MinRule), rule.MustParse(p.MaxRule)
		}
	}
	return id
}

// String says in a line what the pattern is.
func (id Identity) String() string {
	text := string(id.Kind)
	switch id.Kind {
	case Unknown:
		return text + ": " + id.Reason
	case Dies, Settles:
		text += fmt.Sprint(" at generation ", id.Generation)
	case Spaceship, Puffer:
		text += fmt.Sprintf(", %s, period %v", id.Speed, id.Period)
	case Oscillator, Gun:
		text += fmt.Sprint(", period ", id.Period)
	}
	if name := cmp.Or(id.Name, id.Apgcode); name != "" && id.Kind != Gun && id.Kind != Puffer {
		return text + ": " + name
	}
	var objects []string
	for _, o := range id.Objects {
		objects = append(objects, o.String())
	}
	return strings.TrimSuffix(text+": "+strings.Join(objects, ", "), ": ")
}

// String returns the object's name, or else its apgcode, after its count if there are several.
func (o Object) String() string {
	if o.Count == 1 {
		return cmp.Or(o.Name, o.Apgcode)
	}
	return fmt.Sprint(o.Count, " × ", cmp.Or(o.Name, o.Apgcode))
}
