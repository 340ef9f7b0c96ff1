// Package census runs apgsearch's random soups and counts the objects that they leave.
//
// A soup lives for some hundreds of generations on a handful of tiles, so all that surrounds the stepping matters as
// much as the stepping. Each soup takes these stages:
//
//	sow ──▶ settle ──────────────────────▶ sift ──▶ tally
//	          │ ▲ ships are lifted out,               ▲
//	          ▼ │ and put back in time                │
//	        fliers      what outgrows the arena ──▶ the slow path
//
// The arena (arena.go) steps the tiles of the tiles engine, but keeps them at fixed places. A set of tiles is then a few
// words, and nothing is looked up, linked, allocated or freed. Ash of period 1, 2 or 4 sleeps, and when all tiles do,
// that proves that the soup has settled, with no waiting. Other periods are proved cell for cell (cycle.go).
//
// A ship with room around it is lifted out (ships.go), since its course is known. It is put back before anything could
// reach it at the speed of light, so no collision is ever missed.
//
// The ash is cut into parts that do not matter to each other (sift.go), and package objects splits and names each
// shape once. A soup that grows, or that the arena cannot settle, starts again on an engine (odd.go).
//
// Every limit on the way is a count of cells or generations, and tallies are added in the order of their soups
// (desk.go). So a census depends on its soups alone: not on threads, ranks, kernels, memory or the clock.
package census

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/rule"
)

// A Search is a series of soups under a rule.
type Search struct {
	Rule     rule.Rule
	Symmetry input.Symmetry
	Seed     string
	From     int64 // the number of the first soup
}

// MaxSoups bounds the number of a soup, and how many a search has.
const MaxSoups = 1e16

// Check refuses a search that cannot be done.
func (s Search) Check() error {
	a := automaton.Of(s.Rule)
	_, small := a.Table()
	const needs = "a census needs an isotropic rule with two states and the 8 nearest neighbours, on the plane"
	switch {
	case a.States() != 2:
		return fmt.Errorf("%v has %d states; %s", s.Rule, a.States(), needs)
	case !small:
		return fmt.Errorf("%v is of another family; %s", s.Rule, needs)
	case !a.Isotropic():
		return fmt.Errorf("%v is not the same in all directions; %s", s.Rule, needs)
	case field.Bounded(s.Rule.Grid()):
		return fmt.Errorf("%v has edges; %s", s.Rule, needs)
	case !utf8.ValidString(s.Seed):
		return errors.New("the seed is not text in UTF-8")
	case s.From < 0 || s.From > MaxSoups:
		return fmt.Errorf("the first soup's number must be from 0 to %g", float64(MaxSoups))
	}
	return nil
}

// SoupName returns the name by which a soup opens as a pattern.
func (s Search) SoupName(soup int64) string { return s.Symmetry.SoupName(s.id(soup)) }

// SoupNames returns the [Search.SoupName] of each of some soups.
func (s Search) SoupNames(soups []int64) (names []string) {
	for _, soup := range soups {
		names = append(names, s.SoupName(soup))
	}
	return names
}

// NewSeed returns a seed that nobody has searched.
func NewSeed() string { return "g_" + strings.ToLower(rand.Text()[:12]) + "_" }

func (s Search) id(soup int64) string { return s.Seed + strconv.FormatInt(soup, 10) }

// A Census is the result of the first soups of a search.
type Census struct {
	Search
	Tally
}

// A Tally is what some soups in a row have left. The zero Tally is that of none.
type Tally struct {
	Soups   int64
	Counts  map[string]Count // by code
	Longest []Lifespan       // longest first
}

// A Count is how often one kind of object was found.
type Count struct {
	Objects int64
	Samples []int64 // the first soups that gave it
}

// A Lifespan is a soup that settles, and a generation by which it has. That is mostly a few hundred late.
type Lifespan struct{ Soup, SettledBy int64 }

const maxSamples, maxLongest = 10, 16

// add takes in the tally of the next soups.
func (t *Tally) add(next Tally) {
	if t.Counts == nil {
		t.Counts = map[string]Count{}
	}
	t.Soups += next.Soups
	for code, more := range next.Counts {
		count := t.Counts[code]
		samples := more.Samples[:min(len(more.Samples), maxSamples-len(count.Samples))]
		t.Counts[code] = Count{count.Objects + more.Objects, append(count.Samples, samples...)}
	}
	for _, l := range next.Longest {
		t.noteLifespan(l)
	}
}

// noteLifespan takes in a soup that comes after all those which lived as long.
func (t *Tally) noteLifespan(l Lifespan) {
	at := len(t.Longest)
	for at > 0 && t.Longest[at-1].SettledBy < l.SettledBy {
		at--
	}
	if at < maxLongest {
		t.Longest = slices.Insert(t.Longest[:min(len(t.Longest), maxLongest-1)], at, l)
	}
}

// Objects returns the number of all objects.
func (t *Tally) Objects() (n int64) {
	for _, count := range t.Counts {
		n += count.Objects
	}
	return n
}

// An Entry is a line of a census.
type Entry struct {
	Count
	Code, Name string
	Share      float64 // of all objects
}

// Entries returns the lines of the census, commonest first.
func (c *Census) Entries() (entries []Entry) {
	all := float64(c.Objects())
	for code, count := range c.Counts {
		entries = append(entries, Entry{count, code, c.Name(code), float64(count.Objects) / all})
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(b.Objects, a.Objects), cmp.Compare(a.Code, b.Code)) })
	return entries
}

// isUnruly reports whether a code stands for a whole soup that was given up.
func isUnruly(code string) bool {
	return strings.HasPrefix(code, "zz_") || code == objects.Pathological
}

// unruly returns the number of soups that were given up.
func (t *Tally) unruly() (soups int64) {
	for code, count := range t.Counts {
		if isUnruly(code) {
			soups += count.Objects
		}
	}
	return soups
}
