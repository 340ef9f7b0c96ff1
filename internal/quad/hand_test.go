package quad

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
)

func TestGuessesAreThoseOfThePortableCode(t *testing.T) {
	s, random := Must(NewStore(1, mem.NewBudget(1<<26)))(t), rand.New(rand.NewPCG(1, 1))
	defer s.Free()
	found := 0
	for range 300 {
		kids := make([]Kids, random.IntN(Group+1))
		for i := range kids {
			kids[i] = KidsOf([4]ID{random.Uint32N(9), random.Uint32N(9), random.Uint32N(9), random.Uint32N(9)})
		}
		got, want, ids := make([]ID, len(kids)), make([]ID, len(kids)), make([]ID, len(kids))
		s.guessNodes(kids, got)
		s.guessNodesInGo(kids, want)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		s.JoinAll(kids, ids)
		for i, id := range ids {
			if id != s.Join(kids[i]) || s.Node(id).Kids != kids[i] {
				t.Fatalf("%v became node %d", kids[i], id)
			}
			if id == got[i] {
				found++
			}
		}
	}
	if found < 10_000 {
		t.Errorf("only %d guesses were right", found)
	}
}

// A collection takes whatever the list holds for squares.
func TestFullStoreLeavesOnlyLeavesInTheList(t *testing.T) {
	s := Must(NewStore(1, mem.NewBudget(16<<10)))(t)
	defer s.Free()
	var err error
	ids := make([]ID, 3)
	for row := uint32(2); err == nil; row++ {
		func() {
			defer Catch(&err)
			clear(ids)
			s.InternAll([]Plane{{row}, {1}, {2}}, ids)
		}()
	}
	if slices.ContainsFunc(ids, func(id ID) bool { return id != Empty && id&leafFlag == 0 }) {
		t.Errorf("the list holds %v", ids)
	}
}
