package frames

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/rule"
)

const trials = 1

// A plantedFault is a program with a mistake, and the start of what should be said of it.
type plantedFault struct {
	program
	name, says string
	isRandom   bool // it can be told only from every generation
}

func partMistakes(random *rand.Rand) []plantedFault {
	now := func(past []board) board { return past[len(past)-1] }
	isCorner := func(p part, y, x int) bool { return (y < p.top || y == p.bottom) && (x < p.left || x == p.right) }
	atCorners := func(value func() byte) program {
		return program{halo: func(past []board, p part, y, x int) byte {
			if isCorner(p, y, x) {
				return value()
			}
			return now(past).wrapped(y, x)
		}}
	}
	return []plantedFault{
		{program{halo: deadHalo}, "halo", "the halos are dead", false},
		{program{halo: func(past []board, _ part, y, x int) byte { return past[0].wrapped(y, x) }}, "halo", "only once", false},
		{program{halo: func(past []board, _ part, y, x int) byte { return past[max(len(past)-2, 0)].wrapped(y, x) }}, "halo", "a generation old", false},
		{program{halo: func(past []board, p part, y, x int) byte {
			height, width := p.bottom-p.top, p.right-p.left
			return now(past)[p.top+(y-p.top+height)%height][p.left+(x-p.left+width)%width]
		}}, "halo", "wraps around on itself", false},
		{program{halo: func(past []board, p part, y, x int) byte {
			if y < p.top || x < p.left {
				return 0
			}
			return now(past).wrapped(y, x)
		}}, "halo", "only one way", false},
		{program{halo: func(past []board, _ part, y, x int) byte {
			return past[max(len(past)-1-random.IntN(2), 0)].wrapped(y, x)
		}}, "halo", "not in time", true},
		{atCorners(func() byte { return 0 }), "corners", "are dead", false},
		{atCorners(func() byte { return byte(random.IntN(2)) }), "corners", "do not hold", true},
		{program{skips: func(p part, y, x int) bool { return y == p.bottom-1 || x == p.right-1 }}, "border-skipped", "the last row", false},
	}
}

// unevenCuts returns the places at which some lines are cut into parts of at least five.
func unevenCuts(random *rand.Rand, length, parts int) (cuts []int) {
	for i := 1; i < parts; i++ {
		cuts = append(cuts, i*length/parts+random.IntN(length/parts-5)-(length/parts-5)/2)
	}
	return cuts
}

func withoutEdge(cuts []int) []int {
	return slices.DeleteFunc(cuts, func(cut int) bool { return cut == 0 })
}

func isAmong(some, all []int) bool {
	return !slices.ContainsFunc(some, func(n int) bool { return !slices.Contains(all, n) })
}

func TestFaultsAtBordersAreNamedAndPlaced(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range trials {
		for _, fault := range partMistakes(random) {
			for _, shape := range [][2]int{{2 + random.IntN(4), 1}, {1, 3}, {2 + random.IntN(2), 2 + random.IntN(2)}} {
				width, height := 60+random.IntN(80), 50+random.IntN(30)
				fault.rowCuts, fault.columnCuts = unevenCuts(random, height, shape[0]), unevenCuts(random, width, shape[1])
				v := verdictOn(t, &Check{}, fault.run(soup(random, width, height), 20, 1))
				rows, columns := withoutEdge(v.Rows), withoutEdge(v.Columns)
				isPlaced := slices.Equal(rows, fault.rowCuts) && slices.Equal(columns, fault.columnCuts)
				if fault.name == "corners" { // nothing may have happened at some
					isPlaced = isAmong(rows, fault.rowCuts) && isAmong(columns, fault.columnCuts)
				}
				if v.mistake() != fault.name || !strings.Contains(v.Diagnosis, fault.says) || !isPlaced {
					t.Errorf("%s (%s) at %v and %v: %s", fault.name, fault.says, fault.rowCuts, fault.columnCuts, v.Diagnosis)
				}
			}
		}
	}
}

func TestFaultsAreNamedFromFramesThatAreFarApart(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	faults := append(partMistakes(random),
		plantedFault{program{halo: boxHalo}, "not-wrapped", "do not wrap", false},
		plantedFault{program{inPlace: func(_, next byte) byte { return next }}, "overwritten", "", false})
	for _, fault := range faults {
		fault.rowCuts, fault.columnCuts = []int{17, 34}, []int{31}
		v := verdictOn(t, &Check{Every: 3}, fault.run(soup(random, 61, 50), 6, 3))
		if fault.isRandom {
			fault.name, fault.says = "", "Write every generation"
		}
		if v.Right || v.mistake() != fault.name || !strings.Contains(v.Diagnosis, fault.says) || *v.Generation%3 != 0 {
			t.Errorf("%s (%s): %s", fault.name, fault.says, v.Report())
		}
	}
}

func TestFaultsOfTheWholeBoardAreNamed(t *testing.T) {
	const width, height = 70, 45
	random := rand.New(rand.NewPCG(3, 1))
	living := func(survives ...byte) func(cell, n byte) byte {
		return func(cell, n byte) byte {
			if cell == 0 && n == 3 || cell == 1 && slices.Contains(survives, n) {
				return 1
			}
			return 0
		}
	}
	for _, fault := range []plantedFault{
		{program: program{halo: boxHalo}, name: "not-wrapped", says: "all four edges"},
		{program: program{halo: func(past []board, p part, y, x int) byte { return boxHalo(past, p, y, (x+width)%width) }},
			name: "not-wrapped", says: "lie at the top and bottom edges"},
		{program: program{halo: func(past []board, _ part, y, x int) byte {
			i := (y*width + x + 2*width*height) % (width * height)
			return past[len(past)-1][i/width][i%width]
		}}, name: "wrapped-askew", says: "the left and right edges"},
		{program: program{inPlace: func(_, next byte) byte { return next }}, name: "overwritten"},
		{program: program{inPlace: func(_, next byte) byte { return next }, rowCuts: []int{7, 20, 26}, columnCuts: []int{30}}, name: "overwritten"},
		{program: program{inPlace: func(old, next byte) byte { return old & next }}, name: "encoded-misread", says: "about to die"},
		{program: program{inPlace: func(old, next byte) byte { return old | next }}, name: "encoded-misread", says: "about to be born"},
		{program: program{missesRight: true}, name: "wrong-neighbours", says: "to the right is left out"},
		{program: program{next: living(1, 2)}, name: "self-counted"},
		{program: program{next: living(2, 3, 4)}, name: "wrong-rule", says: "B3/S234"},
		{program: program{skips: func(part, int, int) bool { return true }}, name: "not-in-place"},
		{program: program{skips: func(_ part, y, x int) bool { return y%(height-1) == 0 || x%(width-1) == 0 }}, name: "border-skipped"},
	} {
		for range trials {
			if v := verdictOn(t, &Check{}, fault.run(soup(random, width, height), 8, 1)); v.mistake() != fault.name || !strings.Contains(v.Diagnosis, fault.says) {
				t.Errorf("%s (%s): %s", fault.name, fault.says, v.Diagnosis)
			}
		}
	}
	if v := verdictOn(t, &Check{Fit: rule.Box}, program{}.run(soup(random, width, height), 8, 1)); v.mistake() != "wrapped" {
		t.Errorf("a torus for a box: %s", v.Diagnosis)
	}
}

func TestRightCellsInWrongFramesAreNamed(t *testing.T) {
	const width, height = 40, 27
	right := program{}.run(soup(rand.New(rand.NewPCG(4, 1)), width, height), 12, 1)
	each := func(width, height int, cell func(b board, y, x int) byte) (frames []board) {
		for _, b := range right {
			frames = append(frames, boardOf(width, height, func(y, x int) byte { return cell(b, y, x) }))
		}
		return frames
	}
	for says, frames := range map[string][]board{
		"--scale 3":            each(3*width, 3*height, func(b board, y, x int) byte { return b[y/3][x/3] }),
		"is header-swapped":    each(height, width, func(b board, y, x int) byte { return b[(y*height+x)/width][(y*height+x)%width] }),
		"is halo-written":      each(width+2, height+2, func(b board, y, x int) byte { return b.wrapped(y-1, x-1) }),
		"the first 27 rows":    each(width, height+3, func(b board, y, x int) byte { return boxHalo([]board{b}, part{}, y, x) }),
		"--every 4":            {right[0], right[4], right[8], right[12]},
		"frame are 0, 2, 0, 2": {right[0], right[0], right[2], right[2], right[4]},
	} {
		if v := verdictOn(t, &Check{}, frames); v.Mistake == nil || !strings.Contains(v.Diagnosis, says) {
			t.Errorf("%s: %s", says, v.Diagnosis)
		}
	}
}

func TestAGliderShowsTheBorderThatItMeets(t *testing.T) {
	v := verdictOn(t, &Check{}, program{halo: boxHalo}.run(glider(64, 36, 2, 2), 150, 1))
	if v.mistake() != "not-wrapped" || !slices.Equal(v.Rows, []int{0}) || v.Columns != nil {
		t.Error(v.Diagnosis)
	}
	// This border spoils one cell, as would a corner that lay there.
	v = verdictOn(t, &Check{}, program{halo: deadHalo, rowCuts: []int{12, 24}}.run(glider(64, 36, 2, 2), 150, 1))
	if v.Mistake != nil || !strings.Contains(v.Diagnosis, "halo") || !strings.Contains(v.Diagnosis, "between rows 11|12") {
		t.Error(v.Diagnosis)
	}
}

func TestAGliderThatMeetsMissingCornersIsNotBlamedOnHalos(t *testing.T) {
	var g program
	for _, planted := range partMistakes(nil) {
		if planted.name == "corners" && planted.says == "are dead" {
			g = planted.program
		}
	}
	g.rowCuts, g.columnCuts = []int{12}, []int{12}
	for left := 1; left <= 3; left++ {
		v := verdictOn(t, &Check{}, g.run(glider(24, 24, 2, left), 80, 1))
		if !v.Right && (v.mistake() == "halo" || !strings.Contains(v.Diagnosis, "corners")) {
			t.Error(v.Diagnosis)
		}
	}
}

func TestRowsLeftInTheOtherArrayAreNoHalo(t *testing.T) {
	frames := []board{soup(rand.New(rand.NewPCG(8, 1)), 50, 30)}
	other := glider(50, 30, 99, 99)
	for range 10 {
		next := program{}.step(frames)
		next[14], next[29] = other[14], other[29]
		other, frames = frames[len(frames)-1], append(frames, next)
	}
	for first := range 2 { // a program may write its first frame after a step
		if v := verdictOn(t, &Check{}, frames[first:]); v.mistake() != "border-skipped" || !slices.Equal(v.Rows, []int{0, 15}) {
			t.Error(v.Diagnosis)
		}
	}
}

func TestAStrayCellBesideAGliderIsNoMistake(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 1))
	for range 10 * trials {
		frames := program{}.run(glider(48, 40, random.IntN(37), random.IntN(45)), 1+random.IntN(30), 1)
		frames[len(frames)-1][random.IntN(40)][random.IntN(48)] ^= 1
		for range random.IntN(10) { // the program goes on from its wrong frame
			frames = append(frames, program{}.step(frames))
		}
		if v := verdictOn(t, &Check{}, frames); v.Right || v.Mistake != nil {
			t.Error(v.Report())
		}
	}
}

func TestNoMistakeIsNamedFalsely(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	for range 10 * trials {
		width, height, length := 20+random.IntN(60), 20+random.IntN(30), 1+random.IntN(12)
		at, y, x := 1+random.IntN(length), random.IntN(height), random.IntN(width)
		for kind, spoil := range map[string]func(frames []board){
			"a stray cell":    func(frames []board) { frames[at][y][x] ^= 1 },
			"a row of noise":  func(frames []board) { frames[at][y] = soup(random, width, 1)[0] },
			"a frame of soup": func(frames []board) { frames[at] = soup(random, width, height) },
			"stray cells": func(frames []board) {
				for _, b := range frames[1:] {
					b[random.IntN(height)][random.IntN(width)] ^= 1
				}
			},
			"dead halos, and a stray cell far from them": func(frames []board) {
				copy(frames, program{halo: deadHalo, rowCuts: []int{height / 2}}.run(frames[0], length, 1))
				frames[length][height/4][width/2] ^= 1
			},
		} {
			frames := program{}.run(soup(random, width, height), length, 1)
			spoil(frames)
			if v := verdictOn(t, &Check{}, frames); v.Right || v.Mistake != nil {
				t.Errorf("%s in %d frames of %dx%d: %s", kind, length+1, width, height, v.Diagnosis)
			}
		}
	}
}
