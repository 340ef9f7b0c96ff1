package objects

import (
	"context"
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
	"github.com/life/life/rule"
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
	for _, o := range ash.Objects(context.Background()) {
		all = append(all, o.Code)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func isSettled(t *testing.T, ash *Ash) bool {
	_, isDisturbed := ash.Disturbance(t.Context(), ash.generation, Never)
	return len(ash.Rest) == 0 && !isDisturbed
}

// opened returns the cells of a pattern's name or text under a rule, and a finder for that.
func opened(t *testing.T, pattern, spelling string) ([]Cell, *Finder) {
	r := rule.MustParse(spelling)
	w := Must(world.New(Must(input.Open(pattern, input.Options{}))(t).Source, world.Options{Rule: r}))(t)
	defer w.Close()
	return listOf(naive.Of(w.Cells())), NewFinder(automaton.Of(r))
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
			ash := f.Find(t.Context(), listOf(cells), 0, 30)
			if got := codes(ash); got != c[2] || !isSettled(t, ash) {
				t.Errorf("%s, phase %d: %s, and %d other cells; want %s", c[0], phase, got, len(ash.Rest), c[2])
			}
			cells = cells.Step(naive.Life(), naive.Grid{}, phase, 1)
		}
	}
}

// Gabriel Nivasch's triple pseudo still life is five islands, each of which is still, and no two groups of which are.
func TestSplitThatNeedsThreeGroups(t *testing.T) {
	cells := drawn("......oo ..o.o..o .o.oo.o .o....oo oo.oo ...oo.oo oo....o .o.oo.o o..o.o oo")
	ash := NewFinder(automaton.Automaton{}).Find(t.Context(), listOf(cells), 0, 1)
	if got := codes(ash); strings.Count(got, "xs") != 5 {
		t.Error(got)
	}
}

func TestSparksBelongToTheirShip(t *testing.T) {
	f := NewFinder(automaton.Automaton{})
	coeShip := drawn("....oooooo ..oo.....o oo.o.....o ....o...o ......o ......oo .....oooo .....oo.oo .......oo") // Tim Coe, 1995
	for phase := range 16 {
		ash := f.Find(t.Context(), listOf(coeShip.With(drawn("oo oo").Moved(0, 30))), 0, 64)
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
		if got, want := s.step(nil, s.step(nil, listOf(cells), 1, nil), 2, nil), listOf(cells.Step(r, naive.Grid{}, 1, 2)); !slices.Equal(got, want) {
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
		ash := f.Find(t.Context(), listOf(together), 0, 4)
		for age := 0; age < long && want; age++ {
			for _, cells := range []*naive.Cells{&together, &alone[0], &alone[1]} {
				*cells = cells.Step(naive.Life(), naive.Grid{}, age, 1)
			}
			want = maps.Equal(together, alone[0].With(alone[1]))
		}
		if got := isSettled(t, ash); got != want {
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

func barge(length int64) []Cell {
	cells := naive.Cells{}
	for i := range length {
		cells = cells.With(drawn(".o o.o .o").Moved(i, i))
	}
	return listOf(cells)
}

// With its border, the box of the shorter one has 200² cells.
func TestTooLargeForACode(t *testing.T) {
	for length, want := range map[int64]string{196: "xs394_", 197: "ov_s396"} {
		if got := codes(NewFinder(automaton.Automaton{}).Find(t.Context(), barge(length), 0, 1)); !strings.HasPrefix(got, want) {
			t.Errorf("%.30s; want %s", got, want)
		}
	}
}

func TestCodesOfOtherFamilies(t *testing.T) {
	for _, c := range [][3]string{
		{"xp15_3v3y18m8z9g9y18n8zcfcy21", "Life", "xp15_4r4z4r4 xp15_4r4z4r4"}, // they share ground, but at different times
		{"xq1_003_33_03", "345/2/4", "xq1_11_66_22"},
		{"x = 3, y = 2, rule = 345/2/4\nABC$ABC!", "345/2/4", "xq1_11_66_22"},
		{"bo!", "R1,C0,S0,B,NL", "xs1_01"}, // a code starts at a triangle that points as the origin does
	} {
		cells, f := opened(t, c[0], c[1])
		got := codes(f.Find(t.Context(), cells, 0, 30))
		again, _ := opened(t, strings.Fields(got + " o!")[0], c[1])
		if got != c[2] || !strings.HasPrefix(got, codes(f.Find(t.Context(), again, 0, 30))) {
			t.Errorf("%s under %s is %s; want %s", c[0], c[1], got, c[2])
		}
	}
}

// The oracle turns each soup's ash by a sixth, and reflects it.
func TestHexagonalObjectsHaveOneCodeInTwelveOrientations(t *testing.T) {
	random, hexagonal := rand.New(rand.NewPCG(5, 6)), naive.Counting("2", "34", "H")
	f, kinds := NewFinder(Must(automaton.Parse(hexagonal.Spelling))(t)), map[string]bool{}
	for range 20 {
		cells := naive.Soup(random, field.Rect{W: 8, H: 8}, 2).Step(hexagonal, naive.Grid{}, 0, 100)
		want := codes(f.Find(t.Context(), listOf(cells), 0, 64))
		kinds[want] = true
		for i := range 12 {
			turned := naive.Cells{}
			for c := range cells {
				if i == 6 {
					turned[naive.Cell{X: c.Y, Y: c.X}] = 1
				} else {
					turned[naive.Cell{X: c.X - c.Y, Y: c.X}] = 1
				}
			}
			cells = turned
			if got := codes(f.Find(t.Context(), listOf(cells), 0, 64)); got != want {
				t.Fatalf("%s, and in another orientation %s", want, got)
			}
		}
	}
	if len(kinds) < 5 {
		t.Errorf("the soups left only %v", kinds)
	}
}

func TestCoursesMeetOnlyIfTheyAreThereAtOneTime(t *testing.T) {
	glider := func(x, y, dx, dy int64) *Course {
		return new(CourseOf(field.Rect{X: x, Y: y, W: 4, H: 4}, 0, dx, dy, 4))
	}
	for other, want := range map[*Course]bool{
		glider(900, 900, -1, -1): true, glider(900, 0, -1, 1): true, glider(5, 0, 1, 1): true, glider(-900, -450, 2, 1): false,
		glider(900, 700, -1, -1): false, glider(-50, -50, -1, -1): false, glider(30, 30, 1, 1): false, glider(-900, 900, 2, 0): true,
	} {
		if _, _, got := glider(0, 0, 1, 1).Near(other, 2, 40); got != want {
			t.Errorf("from (%d, %d): %v", other.x, other.y, got)
		}
	}
}

// The cells by which the barge of a wickstretcher gets longer are a tub. Alone that is a still life, but no object there.
func TestAPartOfSomethingRestlessIsNoObject(t *testing.T) {
	cells, tub := listOf(drawn(".o o.o .o.o ..o.o ...oo ....o")), listOf(drawn(".o o.o .o"))
	if got := NewFinder(automaton.Automaton{}).cover(t.Context(), cells, tub, 0, 1<<20); got != nil {
		t.Error(codes(got))
	}
}

// Between its reactions a rake can be nothing but ships. Their move is then that of the rake.
func TestTheMoveOfASourceThatIsOnlyShips(t *testing.T) {
	ship, f := opened(t, "lwss", "Life")
	fleet := func(x, more int64) (cells []Cell) {
		for i := range 3 + more {
			for _, c := range ship {
				cells = append(cells, Cell{X: c.X + x, Y: c.Y + 20*i*i, State: 1})
			}
		}
		return cells
	}
	before := fleet(0, 0)
	d := f.Find(t.Context(), before, 0, ShortWindow).Compare(t.Context(), before, fleet(-20, 1), 40, 1<<20)
	if d == nil || d.DX != -20 || d.DY != 0 || codes(d.Before) != "" || codes(d.After) != "xq4_6frc" {
		t.Errorf("%+v", d)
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
		if got := codes(f.Find(t.Context(), listOf(naive.Of(w.Cells())), 0, 60)); got != code {
			t.Errorf("%s is %s, not %s", name, got, code)
		}
		w.Close()
	}
}

// A large orbit keeps only its first phases, and steps to the others.
func TestLargeOrbitGivesAnyPhase(t *testing.T) {
	cells := naive.Cells{}
	for i := range int64(400) {
		cells = cells.With(drawn("..o....o oo.oooo.oo ..o....o").Moved(20*i, 0))
	}
	b, ok := NewFinder(automaton.Automaton{}).Body(t.Context(), listOf(cells), 0, 20)
	if !ok || len(b.phases) >= 14 || len(b.Objects(t.Context())) != 400 {
		t.Fatalf("%v: it keeps %d phases", ok, len(b.phases))
	}
	for _, generation := range []int{14, 12, 28, 3} {
		if !slices.Equal(b.AppendAt(nil, int64(generation)), listOf(cells.Step(naive.Life(), naive.Grid{}, 0, generation%15))) {
			t.Errorf("other cells at generation %d", generation)
		}
	}
}
