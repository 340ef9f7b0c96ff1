package automaton_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/internal/automaton"
	. "github.com/life/life/internal/testkit"
)

func TestMarkingsAreGollys(t *testing.T) {
	diagrams := map[string]*automaton.Diagram{}
	_, lines, _ := strings.Cut(string(Must(os.ReadFile("testdata/markings.txt"))(t)), "\n")
	for line := range strings.Lines(lines) {
		name, cases, _ := strings.Cut(line, " ")
		m, _ := Must(automaton.Parse(name))(t).Marked()
		if diagrams[name] == nil {
			diagrams[name] = m.Diagram()
		}
		for letters := range strings.FieldsSeq(cases) {
			states := []uint8(letters)
			for i := range states {
				states[i] -= 'a'
			}
			square, want := states[:9], states[10]
			if got, walked := m.Next(square), diagrams[name].Next(square); got != want || walked != want {
				t.Errorf("under %s, %v gives %d, and %d by the diagram; want %d", name, square, got, walked, want)
			}
		}
	}
}

func TestOnlyWallsChangeHowLiveCellsRun(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	essence := func(state uint8) uint8 {
		if state == automaton.Wall {
			return state
		}
		return state % 2
	}
	for _, name := range []string{"LifeHistory", "B2/S34HSuper", "B2-a/S12Super", "W30History"} {
		m, _ := Must(automaton.Parse(name))(t).Annotated()
		for range 2000 {
			var marked, bare []uint8
			for range 9 {
				state := uint8(random.IntN(m.States()) * random.IntN(2))
				marked, bare = append(marked, state), append(bare, essence(state))
			}
			next, walled := essence(m.Next(marked)), slices.Contains(bare, automaton.Wall)
			isLabel := marked[4] >= 8 && marked[4]%2 == 0 // which a wall wipes out
			if !walled && next != m.Plain().Next(bare) || (!walled || !isLabel) && next != m.OnlyWalls().Next(bare) {
				t.Fatalf("under %s, %v gives %d", name, marked, m.Next(marked))
			}
		}
	}
}

func TestMarkedRulesAreWrittenAsInGolly(t *testing.T) {
	for text, want := range map[string]string{
		"23/3history": "LifeHistory", "b3s23Super": "LifeSuper", "HighLifeInvestigator": "B36/S23Investigator",
		"LifeHSuper": "B3/S23HSuper", "LifeVHistory": "B3/S23VHistory",
	} {
		a := Must(automaton.Parse(text))(t)
		if again := Must(automaton.Parse(want))(t); a.String() != want || again != a {
			t.Errorf("%s is written %s, and %s reads as %v", text, a.String(), want, again)
		}
	}
}

func TestDiagramIsReduced(t *testing.T) {
	// The result is the sum of the north and the south, modulo 3. The summary remembers more than that needs.
	d := automaton.Fold[int]{
		States: 3,
		Cells:  []int{0, 1, 4, 7, 8},
		See: func(sum, cell int, state uint8) int {
			return sum + int(state)*[]int{0: 3, 1: 1, 4: 6, 7: 4, 8: 9}[cell]
		},
		Result: func(sum int) uint8 { return uint8(sum % 3) },
	}.Diagram()
	want := [][]uint32{{0, 1, 2}, {0, 1, 2, 1, 2, 0, 2, 0, 1}}
	if !slices.Equal(d.Cells, []int{1, 7}) || !slices.EqualFunc(d.Levels, want, slices.Equal) {
		t.Errorf("%+v", d)
	}
}

// The table has a single 1, at 0100000. Golly 5 takes that bit for the cell to the south-east in a plain rule, and for
// the one to the north under Generations and markings.
func TestHexagonalMapHasGollysTwoOrders(t *testing.T) {
	const table, north, southEast = "MAPAAAAAIAAAAAAAAAAAAAAAA", 1, 8
	for ending, parent := range map[string]int{"": southEast, "/2": north, "/3": north, "History": north, "Super": north, "Investigator": north} {
		a := Must(automaton.Parse(table + ending))(t)
		for cell := range 9 {
			square := make([]uint8, 9)
			square[cell] = 1
			if born := a.Next(square) == 1; born != (cell == parent) {
				t.Errorf("under %v, cell %d gives birth: %v", a, cell, born)
			}
		}
		if again := Must(automaton.Parse(a.String()))(t); again != a {
			t.Errorf("%v reads as another rule", a)
		}
	}
}
