package identify

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func verdict(t *testing.T, d *format.Document, limit int64) string {
	w := Must(world.New(d, world.Options{}))(t)
	defer w.Close()
	switch r := Must(Identify(t.Context(), w, big.NewInt(limit), func() {}))(t); r.Kind {
	case Unknown:
		return r.Kind
	case Dies, Settles:
		return fmt.Sprint(r.Kind, " ", r.From, " ", r.Population)
	default:
		return strings.TrimSpace(fmt.Sprint(r.Kind, " ", r.Apgcode, " ", r.Speed))
	}
}

func TestPublishedValues(t *testing.T) {
	for name, want := range map[string]string{
		"block": "still life xs4_33", "beehive": "still life xs6_696", "eater": "still life xs7_178c",
		"blinker": "oscillator xp2_7", "toad": "oscillator xp2_7e", "beacon": "oscillator xp2_318c",
		"pulsar": "oscillator xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pentadecathlon": "oscillator xp15_4r4z4r4",
		"xp30_w33z8kqrqk8zzzx33": "oscillator xp30_w33z8kqrqk8zzzx33",
		"glider":                 "spaceship xq4_153 c/4 diagonal", "lwss": "spaceship xq4_6frc c/2 orthogonal",
		"copperhead": "spaceship xq10_o5995ozes88sezw33 c/10 orthogonal",
		"diehard":    "dies 130 0", "pi-heptomino": "settles 173 55", "r-pentomino": "settles 1103 116", "acorn": "settles 5206 633",
		"rabbits": "settles 17331 1744", "gosper-gun": Unknown,
	} {
		if got := verdict(t, Must(format.Open(name, format.ReadOptions{}))(t), 20000); got != want {
			t.Errorf("%s: %s; want %s", name, got, want)
		}
	}
}

func TestWhatOnlyLooksSettled(t *testing.T) {
	read := func(text string) *format.Document {
		return Must(format.Read(strings.NewReader(text), "test", format.ReadOptions{}))(t)
	}
	// The population stays 9 for 4,000 generations, and then the glider hits the block.
	const aimed = "bo$2bo$3o998$1000b2o$1000b2o!"
	if got := verdict(t, read(aimed), 1000); got != Unknown {
		t.Errorf("a glider on its way to a block: %s", got)
	}
	if got := verdict(t, read("bo$2bo$3o20$2o$2o!"), 1000); got != "settles 0 9" {
		t.Errorf("a glider that misses a block: %s", got)
	}
	for limit, want := range map[int64]string{1102: Unknown, 1103: "settles 1103 116"} {
		if got := verdict(t, read("b2o$2o$bo!"), limit); got != want {
			t.Errorf("within %d generations: %s", limit, got)
		}
	}
}

// On a small board the oracle can remember every state, and so knows the cycle for certain.
func TestCyclesAgreeWithTheOracle(t *testing.T) {
	for seed := range uint64(40) {
		r := rule.MustParse([]string{"B3/S23:T9,8", "B36/S23:P12,9", "B3/S23:K8*,7", "B013/S24:T5,4"}[seed%4])
		w := Must(world.New(format.OfSoup(0.4, seed, 0, 0), world.Options{Rule: r}))(t)
		defer w.Close()
		seen, cells, generation := map[string]int{}, naive.Of(w.Cells()), 0
		for ; seen[fmt.Sprint(cells)] == 0; generation++ {
			seen[fmt.Sprint(cells)], cells = generation+1, cells.Step(r, generation, 1)
		}
		from := seen[fmt.Sprint(cells)] - 1
		if got := Must(Identify(t.Context(), w, big.NewInt(1e5), func() {}))(t); got.Ending == nil || got.From.Int64() != int64(from) || got.Period.Int64() != int64(generation-from) {
			t.Errorf("%v, seed %d: %+v; want period %d from %d", r, seed, got.Ending, generation-from, from)
		}
	}
}

func TestSpeedsAreInLowestTerms(t *testing.T) {
	for want, move := range map[string][3]int64{"2c/5 orthogonal": {0, -4, 10}, "c orthogonal": {1, 0, 1}, "c/12 diagonal": {-8, 8, 96}, "(2,1)c/6 oblique": {1, -2, 6}} {
		if got := speed(move[0], move[1], move[2]); got != want {
			t.Errorf("%v is %s; want %s", move, got, want)
		}
	}
}
