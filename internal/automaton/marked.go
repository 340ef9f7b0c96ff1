package automaton

import (
	"errors"
	"image/color"
	"strings"
)

// A Marking is a set of extra states that Golly lays over a two-state rule. It is the ending of the rule's name.
type Marking string

// The markings.
const (
	History      Marking = "History"      // trails and marks
	Super        Marking = "Super"        // more trails, and labels
	Investigator Marking = "Investigator" // fixed cells that feed or kill their neighbours
)

// Marked is a two-state rule with a [Marking].
type Marked struct {
	Kind      Marking
	plain     Automaton
	onlyWalls bool // see [Marked.OnlyWalls]
}

// Marked returns the rule as a marked one, if it is.
func (a Automaton) Marked() (Marked, bool) {
	m, ok := a.family.(Marked)
	return m, ok
}

func cutMarking(name string) (plain string, kind Marking, ok bool) {
	for _, kind := range []Marking{History, Super, Investigator} {
		if at := len(name) - len(kind); at > 0 && strings.EqualFold(name[at:], string(kind)) {
			return name[:at], kind, true
		}
	}
	return "", "", false
}

func parseMarked(name string, kind Marking) (Automaton, error) {
	if _, _, again := cutMarking(name); again {
		return Automaton{}, errors.New("it has two kinds of marking")
	}
	if around, ok := strings.CutPrefix(strings.ToLower(name), "life"); ok && (around == "h" || around == "v") {
		name = "B3/S23" + around
	}
	plain, err := Parse(otherHexagonalOrder(name))
	if err != nil {
		return Automaton{}, err
	}
	if _, ok := plain.Table(); !ok {
		return Automaton{}, errors.New(string(kind) + " marks only rules with two states and a range of one")
	}
	if plain.Alternates() {
		return Automaton{}, errors.New(string(kind) + " cannot mark a rule whose empty space flashes (B0 without S8)")
	}
	name = otherHexagonalOrder(plain.name)
	if name == "B3/S23" {
		name = "Life"
	}
	return Automaton{name: name + string(kind), family: Marked{Kind: kind, plain: plain}}, nil
}

// Plain returns the rule without its marking.
func (m Marked) Plain() Automaton { return m.plain }

// OnlyWalls returns a History or Super rule without the states that are only for show. Its cells are dead, alive in
// state 1, or a [Wall], and they live and die as under the whole rule.
func (m Marked) OnlyWalls() Automaton {
	return Automaton{name: m.plain.name + " with walls", family: Marked{Kind: History, plain: m.plain, onlyWalls: true}}
}

// Annotated returns the rule as a marked one, if it is History or Super. Under those the odd states are the live cells,
// and only a [Wall] changes how they run.
func (a Automaton) Annotated() (Marked, bool) {
	m, ok := a.Marked()
	return m, ok && m.Kind != Investigator
}

// States implements [Family].
func (m Marked) States() int {
	switch m.Kind {
	case History:
		return 7
	case Super:
		return 26
	}
	return 21
}

// Reach implements [Family].
func (Marked) Reach() int { return 1 }

// Isotropic implements [Family].
func (m Marked) Isotropic() bool { return m.plain.Isotropic() }

// Colours implements [Family]. They are Golly's.
func (m Marked) Colours() []color.RGBA {
	switch m.Kind {
	case History:
		return onAnyGround(0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060)
	case Super:
		return onAnyGround(
			0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0, 0x008040,
			0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f)
	}
	return onAnyGround(
		0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xe929fe, 0x400080, 0xfee600, 0x968000, 0x82c800,
		0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c, 0xae00a8, 0x00987f, 0x00493b)
}

// Next implements [Family].
func (m Marked) Next(square []uint8) uint8 { return m.fold().Next(square) }

// Diagram implements [Diagrammed].
func (m Marked) Diagram() *Diagram { return m.fold().Diagram() }

// A survey is what a marked cell knows of its neighbourhood so far.
type survey struct {
	centre uint8
	// outcomes has '1' or '0' for each way that the remaining neighbours can be alive: whether the plain rule then lives.
	outcomes string
	met      uint32 // a bit for each state among the neighbours, or for one that has the same effect
}

func (s survey) lives() bool { return s.outcomes == "1" }

func (s survey) meets(states ...uint8) bool { return s.met&maskOf(states...) != 0 }

func maskOf(states ...uint8) (mask uint32) {
	for _, state := range states {
		mask |= 1 << state
	}
	return mask
}

// A marker is the meaning of a marking's states.
type marker interface {
	// counts reports whether the plain rule takes a state for alive, at or around a centre.
	counts(centre, state uint8) bool
	// meet returns what is to be remembered of the neighbours, after one more.
	meet(s survey, neighbour uint8) uint32
	next(survey) uint8
}

func (m Marked) fold() Fold[survey] {
	var marks marker
	switch {
	case m.onlyWalls:
		marks = walls{}
	case m.Kind == History:
		marks = history{}
	case m.Kind == Super:
		marks = super{}
	default:
		marks = investigator{}
	}
	around := neighboursIn(m.plain.name)
	table, _ := m.plain.Table()
	table = table.Relative(false) // as in Golly, the marks are those of the cells that differ from a live background
	return Fold[survey]{
		States: m.States(),
		Cells:  []int{middle, 0, 1, 2, 3, 5, 6, 7, 8},
		See: func(s survey, cell int, state uint8) survey {
			if cell == middle {
				return survey{centre: state, outcomes: table.outcomes(marks.counts(state, state))}
			}
			if around&Cell(cell%3-1, cell/3-1) != 0 {
				s.met = marks.meet(s, state)
			}
			if half := len(s.outcomes) / 2; marks.counts(s.centre, state) {
				s.outcomes = s.outcomes[half:]
			} else {
				s.outcomes = s.outcomes[:half]
			}
			return s
		},
		Result: marks.next,
	}
}

// neighboursIn returns the neighbours that a canonical name gives its rule. Marks act on those and no others.
func neighboursIn(name string) Neighbourhood {
	data, isMap := strings.CutPrefix(name, "MAP")
	switch {
	case isMap:
		return mapNeighbours(data)
	case name[0] != 'B':
	case strings.HasSuffix(name, "H"):
		return hexagonal
	case strings.HasSuffix(name, "V"):
		return vonNeumann
	}
	return Moore
}

// outcomes lists whether a cell lives, for each set of neighbours.
func (t Table) outcomes(alive bool) string {
	var list [256]byte
	for i := range Neighbourhood(len(list)) {
		n := i>>4<<5 | i&0b1111
		if alive {
			n |= Centre
		}
		list[i] = '0'
		if t.Lives(n) {
			list[i] = '1'
		}
	}
	return string(list[:])
}
