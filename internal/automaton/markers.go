package automaton

import "math/bits"

// These are the states of Golly's markings, as its help numbers them. Where that is silent or wrong, they do what
// Golly 5 was seen to do.

// Wall is the state of History and Super that kills its neighbours.
const Wall = 6

// thrives reports whether a cell lives, given that a wall kills the living but prevents no birth.
func (s survey) thrives() bool { return s.lives() && (s.centre%2 == 0 || !s.meets(Wall)) }

// In history the odd states are alive. State 1 leaves a trail of 2. States 3 and 5 die as 4, which is born as 3.
type history struct{}

func (history) counts(_, state uint8) bool { return state%2 == 1 }

func (history) meet(s survey, neighbour uint8) uint32 { return s.met | 1<<neighbour&(1<<Wall) }

func (history) next(s survey) uint8 {
	if s.thrives() {
		return [...]uint8{1, 1, 1, 3, 3, 5, Wall}[s.centre]
	}
	return [...]uint8{0, 2, 2, 4, 4, 4, Wall}[s.centre]
}

// walls is history with no trails and no marks.
type walls struct{ history }

func (walls) next(s survey) uint8 {
	switch {
	case s.centre == Wall:
		return Wall
	case s.thrives():
		return 1
	}
	return 0
}

// super adds to history: 7 and 8 are marks, 9 and 11 leave trails of 10 and 12, the odd states from 13 leave none, and
// the even ones from 14 are labels.
type super struct{ history }

const (
	oddStates = 0x2aaaaaa
	trailless = oddStates &^ (1<<13 - 1)
)

func (super) meet(s survey, neighbour uint8) uint32 {
	matters := maskOf(Wall)
	switch s.centre {
	case 16:
		matters |= maskOf(14)
	case 18:
		matters |= maskOf(22)
	case 20:
		matters |= maskOf(18)
	case 22:
		matters |= maskOf(20)
	case 24:
		matters |= maskOf(14, 18)
	}
	if s.centre%2 == 0 && s.centre != 4 && s.centre != Wall && s.centre != 8 {
		matters |= oddStates
	}
	met := s.met | 1<<neighbour&matters
	// Sets of parents that no further one can tell apart are remembered as the same.
	switch {
	case heir(met) == 1 && met&oddStates != maskOf(3):
		return met&^oddStates | maskOf(1)
	case bits.OnesCount32(met&trailless) > 1:
		return met&^oddStates | maskOf(13, 15)
	}
	return met
}

// heir returns the state of a cell that is born among some states.
func heir(met uint32) uint8 {
	parents := met & oddStates
	highest := uint8(bits.Len32(parents) - 1)
	switch others := parents &^ (1 << highest); {
	case parents == 0:
		return 13
	case highest >= 9 && others == 0, highest >= 13 && others == maskOf(3), (highest == 9 || highest == 11) && others == maskOf(7):
		return highest
	case parents&maskOf(1, 3, 5, 9, 11) == 0:
		return 13
	}
	return 1
}

func (super) next(s survey) uint8 {
	centre, walled, lives := s.centre, s.meets(Wall), s.thrives()
	switch {
	case walled && (centre == 7 || centre == 8 || centre >= 13):
		return 0
	case centre == Wall, lives && centre%2 == 1:
		return centre
	case lives && (centre == 4 || centre == 8):
		return centre - 1
	case lives:
		return heir(s.met)
	case centre >= 13 && centre%2 == 1, centre == 14:
		return 0
	case centre == 5:
		return 4
	case centre%2 == 1:
		return centre + 1
	case centre == 16 && s.met != 0:
		return 14
	case centre == 18 && s.meets(22):
		return 22
	case centre == 20 && s.meets(18), centre == 24 && s.met != 0:
		return 18
	case centre == 22 && s.meets(20):
		return 20
	}
	return centre
}

// Under investigator only states 0 and 1 follow the plain rule. The others stay, or take turns in pairs.
type investigator struct{}

const (
	killers   = 1<<2 | 1<<3 | 1<<6 | 1<<7 | 1<<14 | 1<<16
	eggs      = 1<<8 | 1<<9 | 1<<12 | 1<<13 | 1<<14
	catalysts = 1<<15 | 1<<16
	alwaysOn  = 1<<1 | 1<<2 | 1<<4 | 1<<6 | 1<<8 | 1<<10 | 1<<12 | catalysts
)

func (investigator) counts(centre, state uint8) bool {
	on := alwaysOn | maskOf(18, 20)
	if centre == 0 {
		on = alwaysOn | maskOf(17, 19)
	}
	return on>>state&1 != 0
}

func (investigator) meet(s survey, neighbour uint8) uint32 {
	switch is := maskOf(neighbour); {
	case s.centre == 1 && is&killers != 0:
		return killers
	case s.centre != 0:
	case is&eggs != 0:
		return s.met | eggs
	case is&catalysts != 0:
		return s.met | catalysts
	case neighbour == 1:
		return s.met | is
	}
	return s.met
}

func (investigator) next(s survey) uint8 {
	switch s.centre {
	case 0:
		if s.met&eggs != 0 || s.lives() && (s.meets(1) || s.met&catalysts == 0) {
			return 1
		}
	case 1:
		if !s.lives() || s.met&killers != 0 {
			return 0
		}
	case 6, 10, 12, 19:
		return s.centre + 1
	case 7, 11, 13, 20:
		return s.centre - 1
	}
	return s.centre
}
