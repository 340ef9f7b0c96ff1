package objects

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
)

func listOf(cells naive.Cells) (list []Cell) {
	for c, state := range cells {
		list = append(list, Cell{X: c.X, Y: c.Y, State: state})
	}
	Sort(list)
	return list
}

// drawn reads rows that are separated by blanks.
func drawn(rows string) naive.Cells { return naive.Drawn(strings.Fields(rows)...) }

func codes(ash *Ash) string {
	var all []string
	for o := range ash.Objects() {
		all = append(all, o.Code)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestCloseObjectsAreSplitAsCatagolueSplitsThem(t *testing.T) {
	f := NewFinder(automaton.Automaton{})
	for _, c := range [][3]string{
		{"bi-block", "oo.oo oo.oo", "xs4_33 xs4_33"},
		{"traffic light", "..ooo . o.....o o.....o o.....o . ..ooo", "xp2_7 xp2_7 xp2_7 xp2_7"},
		{"aircraft carrier", "oo o..o ..oo", "xs6_39c"},
		{"block on table", "..oo ..oo . oooo o..o", "xs10_32qr"},
		{"table on table", "o..o oooo . oooo o..o", "xs12_raar"},
		{"beacon, in two pieces", "oo o ...o ..oo", "xp2_318c"},
		{"pentadecathlon", "..o....o oo.oooo.oo ..o....o", "xp15_4r4z4r4"},
		{"two spaceships, side by side", ".o..o o o...o oooo . . . oooo o...o o .o..o", "xq4_6frc xq4_6frc"},
		{"two gliders, side by side", ".o....o ..o....o ooo..ooo", "xq4_153 xq4_153"},
	} {
		cells := drawn(c[1])
		for phase := range 15 {
			ash := Must(f.Find(t.Context(), listOf(cells), 0, 30))(t)
			if got := codes(ash); got != c[2] || !Must(ash.Settled(t.Context()))(t) {
				t.Errorf("%s, phase %d: %s, and %d other cells; want %s", c[0], phase, got, len(ash.Rest), c[2])
			}
			cells = cells.Step(naive.Life(), naive.Grid{}, phase, 1)
		}
	}
}

// Gabriel Nivasch's triple pseudo still life is five islands, each of which is still, and no two groups of which are.
func TestSplitThatNeedsThreeGroups(t *testing.T) {
	cells := drawn("......oo ..o.o..o .o.oo.o .o....oo oo.oo ...oo.oo oo....o .o.oo.o o..o.o oo")
	ash := Must(NewFinder(automaton.Automaton{}).Find(t.Context(), listOf(cells), 0, 1))(t)
	if got := codes(ash); strings.Count(got, "xs") != 5 {
		t.Error(got)
	}
}

func TestSparksBelongToTheirShip(t *testing.T) {
	f := NewFinder(automaton.Automaton{})
	coeShip := drawn("....oooooo ..oo.....o oo.o.....o ....o...o ......o ......oo .....oooo .....oo.oo .......oo") // Tim Coe, 1995
	for phase := range 16 {
		ash := Must(f.Find(t.Context(), listOf(coeShip.With(drawn("oo oo").Moved(0, 30))), 0, 64))(t)
		if got := codes(ash); len(ash.Rest) > 0 || !strings.HasPrefix(got, "xq16_") || strings.Count(got, " ") != 1 {
			t.Errorf("phase %d: %s, and %d other cells", phase, got, len(ash.Rest))
		}
		coeShip = coeShip.Step(naive.Life(), naive.Grid{}, phase, 1)
	}
}

func TestStepsAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var rules []naive.Rule
	for _, shape := range naive.WideShapes {
		rules = append(rules, naive.RandomRule(random), naive.RandomGenerations(random), naive.RandomWide(random, shape, 1+random.IntN(3), random.IntN(4) == 0))
	}
	for _, r := range rules {
		s, cells := newStepper(Must(automaton.Parse(r.Spelling))(t)), naive.Soup(random, field.Rect{X: -3, Y: -4, W: 7, H: 6}, r.States)
		if got, want := s.phasesOf(listOf(cells), 1, 2)[2], listOf(cells.Step(r, naive.Grid{}, 1, 2)); !slices.Equal(got, want) {
			t.Errorf("%s: %d cells; want %d", r.Spelling, len(got), len(want))
		}
	}
}

// A glider is sent past a pair of objects on every lane, and the oracle says whether anything comes of it.
func TestDisturbanceIsExact(t *testing.T) {
	const long = 120
	f, targets := NewFinder(automaton.Automaton{}), drawn("oo oo . . .....ooo").Moved(16, 16)
	hits := 0
	for lane := int64(-16); lane <= 16; lane++ {
		glider := naive.Glider().Moved(lane, 0)
		together, alone, want := targets.With(glider), []naive.Cells{targets, glider}, true
		ash := Must(f.Find(t.Context(), listOf(together), 0, 4))(t)
		for age := 0; age < long && want; age++ {
			for _, cells := range []*naive.Cells{&together, &alone[0], &alone[1]} {
				*cells = cells.Step(naive.Life(), naive.Grid{}, age, 1)
			}
			want = maps.Equal(together, alone[0].With(alone[1]))
		}
		if got := Must(ash.Settled(t.Context()))(t); got != want {
			t.Errorf("lane %d: settled is %v", lane, got)
		} else if want && !slices.Equal(ash.At(nil, long), listOf(together)) {
			t.Errorf("lane %d: other cells at generation %d", lane, long)
		}
		if !want {
			hits++
		}
	}
	if hits < 10 || hits > 25 {
		t.Errorf("%d lanes hit", hits)
	}
}

func TestTooLargeForACode(t *testing.T) {
	barge := naive.Cells{}
	for i := range int64(80) {
		barge = barge.With(drawn(".o o.o .o").Moved(i, i))
	}
	if got := codes(Must(NewFinder(automaton.Automaton{}).Find(t.Context(), listOf(barge), 0, 1))(t)); got != "ov_s162" {
		t.Error(got)
	}
}

func TestCodesOfGrowth(t *testing.T) {
	series := func(n int, at func(t int64) int64) (all []int64) {
		for t := range int64(n) {
			all = append(all, at(t))
		}
		return all
	}
	// The changes are 3 and 0 in turn, so the sums of their powers are 3, 9 and 27. `printf '9#27' | md5sum` gives the rest.
	if got := LinearCode(series(30, func(t int64) int64 { return t / 2 * 3 })); got != "yl2_1_3_313041cb5f5f8f2c458d904aba708c2e" {
		t.Error(got)
	}
	if got := LinearCode(series(30, func(t int64) int64 { return t % 5 })); got != "" {
		t.Errorf("a population that repeats: %s", got)
	}
	for want, population := range map[string]func(int64) int64{
		Pathological:   func(t int64) int64 { return 100 + t%7 },
		"zz_LINEAR":    func(t int64) int64 { return 1000 + 20*t },
		"zz_QUADRATIC": func(t int64) int64 { return 1000 + t*t },
	} {
		if got := GrowthCode(series(8000, population), 128, 128); got != want {
			t.Errorf("%s; want %s", got, want)
		}
	}
}

// A name whose code had a slip in it would never be given.
func TestNamesAreOfWholeObjects(t *testing.T) {
	f := NewFinder(automaton.Automaton{})
	for code, name := range names() {
		if code[0] != 'x' {
			continue
		}
		w := Must(world.New(Must(input.Open(code, input.Options{}))(t).Source, world.Options{}))(t)
		if got := codes(Must(f.Find(t.Context(), listOf(naive.Of(w.Cells())), 0, 60))(t)); got != code {
			t.Errorf("%s is %s, not %s", name, got, code)
		}
		w.Close()
	}
}

func TestGroupOfTooManyCellsIsNotKept(t *testing.T) {
	// Under B/S2 a closed line stands still, however long it is. This one is a diamond.
	diamond := func(radius int64) (cells []Cell) {
		for y := -radius; y <= radius; y++ {
			for _, x := range slices.Compact([]int64{max(y, -y) - radius, radius - max(y, -y)}) {
				cells = append(cells, Cell{X: x, Y: y, State: 1})
			}
		}
		return cells
	}
	f := NewFinder(Must(automaton.Parse("B/S2"))(t))
	for radius, rest := range map[int64]int{100: 0, MaxOrbitCells/4 + 1: MaxOrbitCells + 4} {
		if ash := Must(f.Find(t.Context(), diamond(radius), 0, 2))(t); len(ash.Rest) != rest {
			t.Errorf("of a diamond of radius %d, %d cells are left over, want %d", radius, len(ash.Rest), rest)
		}
	}
}
