package world

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func patternOfCells(t *testing.T, r rule.Rule, c naive.Cells) Pattern {
	var list []cells.Cell
	for at, state := range c {
		list = append(list, cells.Cell{X: int(at.X), Y: int(at.Y), State: state})
	}
	return Must(PatternOf(r, atOrigin(), list))(t)
}

func TestEveryEnginePlacesAsTreesMix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []string{"Life", "Life:T90,70", "/2/6", "/2/6:P90,70"} {
		r := rule.MustParse(text)
		for _, engine := range []string{Auto, "tiles", "hashlife"} {
			want := patternOfCells(t, r, naive.Soup(random, field.Centred(90, 70), r.States()))
			w := Must(New(want.Source(), Options{Engine: engine}))(t)
			for _, m := range []quad.Mix{quad.Or, quad.Minus, quad.Xor, quad.And} {
				area := field.Rect{X: -45, Y: -20, W: 70, H: 55}
				if m == quad.Minus || m == quad.And { // a mask may reach beyond the board
					area = area.Grown(9)
				}
				other := patternOfCells(t, r.On(rule.Plane()), naive.Soup(random, area, r.States()))
				want = Must(want.mixed(t.Context(), m, other))(t)
				NoError(t, w.Place(t.Context(), m, other))
				naive.Of(want.State().Cells).Check(t, w.Cells())
			}
			w.Close()
		}
	}
}

func TestEditsCountThePatternsThatTheyHold(t *testing.T) {
	soup := func(seed uint64) Pattern {
		return patternOf(t, start(t, state.Soup(0.4, seed, 0, 0), Options{Grid: rule.Torus(1000, 1000)}))
	}
	first, others := soup(0), []Pattern{}
	first.limit = 8 * first.Tree().Bytes()
	var same, distinct []Edit
	for seed := range uint64(8) {
		others = append(others, soup(1+seed))
		same, distinct = append(same, Mix(quad.Xor, others[0])), append(distinct, Mix(quad.Xor, others[seed]))
	}
	if !Must(first.Edited(t.Context(), same))(t).Tree().Equal(first.Tree()) {
		t.Error("an even number of differences left a trace")
	}
	if _, err := first.Edited(t.Context(), distinct); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("nine patterns in the room of eight: %v", err)
	}
	if _, err := NewPattern(builtin("glider"), Options{Memory: 7 * first.Tree().Bytes()}, others...); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("reading beside eight patterns in the room of seven: %v", err)
	}

	var left []int64
	probe := Advance(Run{Engine: "dense", Step: func(_ context.Context, w *World) error {
		left = append(left, w.Budget().Left())
		return nil
	}})
	Must(first.Edited(t.Context(), []Edit{probe}))(t)
	Must(first.Edited(t.Context(), []Edit{probe, same[0]}))(t)
	if less := left[0] - left[1]; less != others[0].Tree().Bytes() {
		t.Errorf("an operand of %d bytes leaves an engine %d fewer", others[0].Tree().Bytes(), less)
	}
	first.limit += first.Tree().Bytes()/2 - left[0] // the engine fits, but not beside its source
	probe = Advance(Run{Engine: "dense", Step: func(context.Context, *World) error { return errors.New("it ran") }})
	if _, err := first.Edited(t.Context(), []Edit{probe}); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("an engine beside its source: %v", err)
	}
}

func TestPatternsLieOnlyWhereTheyCanRun(t *testing.T) {
	for _, r := range []rule.Rule{rule.MustParse("1/0/4"), rule.MustParse("Life").On(rule.Torus(-3, 5))} {
		if _, err := PatternOf(r, atOrigin(), nil); err == nil {
			t.Errorf("a pattern was made under %v", r)
		}
		if _, err := (Pattern{}).Edited(t.Context(), []Edit{Under(r)}); err == nil {
			t.Errorf("a pattern was put under %v", r)
		}
	}
}
