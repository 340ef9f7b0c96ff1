package hashlife

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
)

func TestFineTreeWithinLittleMemory(t *testing.T) {
	r := enginetest.Tables()[1]
	soup := naive.Soup(rand.New(rand.NewPCG(1, 2)), field.Centred(20, 20), r.States)
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Within(t, 400<<10, r, naive.Grid{}), soup)
	if _, fine := e.Engine.(*magnified); !fine {
		t.Fatal("the rule is not run on a fine tree")
	}
	if err := e.Try(t, 1000); !errors.Is(err, fault.ErrMemory) || e.Generation < 20 {
		t.Fatalf("chaos ended at generation %d with %v", e.Generation, err)
	}
	soup.Step(r, naive.Grid{}, 0, e.Generation).Check(t, e.Cells())
}
