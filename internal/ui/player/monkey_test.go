package player

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/internal/world"
)

// Whatever is done, in whatever order and however little memory, the player goes on, and gives all its memory back.
func TestAnyActsLeakNothing(t *testing.T) {
	rules := []string{"Life", "345/2/4", "WireWorld", "LifeHistory", "B0123478/S01234678", "B03/S23", "R2,C0,S6-9,B7-8", "Seeds"}
	grids := []string{"P0", "T64,48", "P300,200", "K40*,40", "T50,0", "T3000,3000"}
	patterns := []string{"bo$2bo$3o!", "x = 3, y = 1, rule = WireWorld\nABC!", "#CXRLE Pos=99999999999999999999,0 Gen=7\nx = 3, y = 1\n3o!"}
	texts := map[string][]string{"rule": rules, "grid": grids, "goto": {"0", "7", "40"}, "open": patterns, "float": patterns}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 2))
		pick := func(texts []string) string { return texts[random.IntN(len(texts))] }
		o := world.Options{Engine: pick([]string{world.Auto, world.Auto, "tiles", "hashlife"}), Memory: 1 << (18 + random.IntN(8)), Threads: 1}
		v := watchOrigin(t, o)
		kinds := slices.Concat(slices.Sorted(maps.Keys(changes)), slices.Sorted(maps.Keys(adjustments)), []string{"open", "float", "pin", "lend"})
		for i := range 300 {
			m := Message{Do: pick(kinds), At: image.Pt(random.IntN(100), random.IntN(100)), By: random.IntN(5) - 2}
			if some := texts[m.Do]; some != nil {
				m.Text = pick(some)
			}
			switch m.Do { // any of these may be refused
			case "open":
				_ = v.open(m.Text)
			case "float":
				_ = v.float(m.Text, true)
			case "pin":
				v.Pin()
			case "lend":
				if s, _, err := v.Subject(); err == nil {
					if w, release, err := v.player.LendCopy(s); err == nil {
						w.Close()
						release()
					}
				}
			default:
				v.Handle(m)
			}
			if i%20 == 0 {
				v.next()
			}
		}
		v.Close()
		v.player.Close()
		if left := v.player.world.Budget().Left(); left != o.Memory {
			t.Errorf("seed %d: %d bytes of %d are still taken", seed, o.Memory-left, o.Memory)
		}
	}
}
