// Package census runs apgsearch's random soups and counts the objects that they leave.
//
// A soup lives for some hundreds of generations in a small space, so all that surrounds the stepping matters as much as
// the stepping. Package identify could tell what any soup becomes. The arena is a fast path in front of it, for every
// rule that reaches only to the next cell:
//
//	sow ──▶ settle ──────────────────────▶ classify ──▶ tally
//	          │ ▲ ships are lifted out,                  ▲
//	          ▼ │ and put back in time                   │
//	        fliers      what outgrows the arena ──▶ the slow path
//
// The arena (arena.go) keeps its cells at fixed places. A set of them is then a few words, and nothing is looked up,
// linked, allocated or freed. Ash of period 1, 2 or 4 sleeps, and when all of it does, that proves that the soup has
// settled, with no waiting. Other periods are proved cell for cell (cycle.go).
//
// A ship with room around it is lifted out (ships.go), since its course is known. It is put back before anything could
// reach it at the speed of light, so no collision is ever missed.
//
// The ash is cut into parts that do not matter to each other (classify.go), and package objects splits and names each
// shape once. A soup that grows, or that the arena cannot settle, starts again on an engine (slow.go).
//
// Every limit on the way is a count of cells or generations, and tallies are added in the order of their soups
// (scheduler.go). So a census depends on its soups alone: not on threads, ranks, kernels, memory or the clock.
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
	"github.com/life/life/internal/sys/seal"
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
	switch a := automaton.Of(s.plainRule()); {
	case field.Bounded(s.Rule.Grid()):
		return fmt.Errorf("%.120v has edges, and a census runs on the plane", s.Rule)
	case a.States() > 2 && a.B0():
		return fmt.Errorf("%.120v brings empty space to life (B0), which with more than two states needs edges; a census runs on the plane", s.Rule)
	case !utf8.ValidString(s.Seed):
		return errors.New("the seed is not text in UTF-8")
	case s.From < 0 || s.From > MaxSoups:
		return fmt.Errorf("the first soup's number must be from 0 to %g", float64(MaxSoups))
	}
	return nil
}

// plainRule returns the rule without the markings of History or Super, since a trail would pass for growth.
func (s Search) plainRule() rule.Rule {
	if marked, ok := automaton.Of(s.Rule).Annotated(); ok {
		seal.Set(&s.Rule, marked.Plain())
	}
	return s.Rule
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
	Counts  map[string]Count // by code, with the records: see [isRecord]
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
func (t *Tally) Objects() int64 { return t.sum(func(code string) bool { return !isRecord(code) }) }

// sum adds up the counts of the codes that pass a test.
func (t *Tally) sum(passes func(code string) bool) (n int64) {
	for code, count := range t.Counts {
		if passes(code) {
			n += count.Objects
		}
	}
	return n
}

// An Entry is a line of a census.
type Entry struct {
	Count
	Code, Name string
	Share      float64 // of all objects
}

// Entries returns a line for each kind of object, commonest first.
func (c *Census) Entries() []Entry {
	return slices.DeleteFunc(c.entriesAndRecords(), func(e Entry) bool { return isRecord(e.Code) })
}

func (c *Census) entriesAndRecords() (entries []Entry) {
	all := float64(max(c.Objects(), 1))
	for code, count := range c.Counts {
		entries = append(entries, Entry{count, code, objects.Name(automaton.Of(c.Rule), code), float64(count.Objects) / all})
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(b.Objects, a.Objects), cmp.Compare(a.Code, b.Code)) })
	return entries
}

// isRecord reports whether a code stands for no object, but for a soup that is a methuselah, messless or megasized.
func isRecord(code string) bool { return strings.HasPrefix(code, "me") }

// isUnruly reports whether a code stands for a whole soup that was given up.
func isUnruly(code string) bool {
	return strings.HasPrefix(code, "zz_") || code == objects.Pathological
}
