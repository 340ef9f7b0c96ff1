package life_test

import (
	"bytes"
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life"
	"github.com/life/life/cells"
	"github.com/life/life/fault"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func TestBytesReplaceTheirBoxAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, engine := range []string{"auto", "dense", "tiles", "hashlife"} {
		for _, r := range []rule.Rule{rule.MustParse("Life:T200,50"), rule.MustParse("/2/200:T200,50")} {
			u := Must(life.Random(life.Soup{Density: 0.5, Seed: 1}, life.Config{Rule: r, Engine: engine}))(t)
			defer u.Close()
			board := cells.Rect(-100, -25, 200, 50)
			want := Must(u.Read(board))(t).Bytes()
			for range 5 {
				x, y, width, height := random.IntN(60), random.IntN(20), 1+random.IntN(140), 1+random.IntN(30)
				states := make([]byte, width*height)
				for i := range states {
					states[i] = byte(random.IntN(r.States()))
					want[(y+i/width)*200+x+i%width] = states[i]
				}
				NoError(t, u.Write(cells.Rect(int64(x-100), int64(y-25), int64(width), int64(height)), states))
			}
			_, isLacking := errors.AsType[*fault.State](u.Write(cells.Rect(0, 0, 2, 1), []byte{1, 200}))
			_, isOutside := errors.AsType[*fault.Misfit](u.Write(cells.Rect(99, 0, 2, 1), []byte{1, 1}))
			if !isLacking || !isOutside || u.Write(cells.Rect(0, 0, 2, 2), []byte{1, 1, 1}) == nil {
				t.Errorf("%s under %v takes bad cells", engine, r)
			}
			if !bytes.Equal(Must(u.Read(board))(t).Bytes(), want) {
				t.Errorf("%s under %v has other cells", engine, r)
			}
		}
	}
}

func TestBytesGoAnyDistance(t *testing.T) {
	u := Must(life.Open("block", life.Config{}))(t)
	defer u.Close()
	box := cells.Rect(0, -7, 3, 1)
	box.X.Lsh(big.NewInt(1), 100)
	NoError(t, u.Write(box, []byte{1, 0, 1}))
	if got := Must(u.Read(box))(t).String(); got != "O.O\n" || u.Population().Int64() != 6 {
		t.Errorf("of %v cells, those far out are %q", u.Population(), got)
	}
}
