package render_test

import (
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/cells"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/render"
	"github.com/life/life/rule"
)

// frozen returns an empty universe in which no cell ever changes.
func frozen(t *testing.T, states, colours string, config life.Config) *life.Universe {
	text := "@RULE Frozen\n@TABLE\nn_states:" + states + "\nneighborhood:Moore\nsymmetries:none\n@COLORS\n" + colours
	config.Rule = Must(rule.Read(strings.NewReader(text), "Frozen.rule"))(t)
	u := Must(life.Random(life.Soup{Width: 1, Height: 1}, config))(t)
	t.Cleanup(u.Close)
	return u
}

// ramp has the colour 0,0,9 for state 0, and s,255−s,0 for any other state s.
const ramp = "0 0 0 9\n1 254 0 255 0 0"

func onRamp(state uint8) color.Color {
	if state == 0 {
		return color.RGBA{0, 0, 9, 255}
	}
	return color.RGBA{state, 255 - state, 0, 255}
}

func eachEngine(t *testing.T, test func(*testing.T, life.Config)) {
	for _, config := range []life.Config{{Engine: "dense", Grid: rule.Box(400, 400)}, {Engine: "tiles"}, {Engine: "hashlife"}} {
		t.Run(config.Engine, func(t *testing.T) { test(t, config) })
	}
}

func TestEachCellHasItsStatesColour(t *testing.T) {
	eachEngine(t, func(t *testing.T, config life.Config) {
		u, random := frozen(t, "256", ramp, config), rand.New(rand.NewPCG(1, 2))
		for range 600 {
			NoError(t, u.Set(random.IntN(150)-70, random.IntN(12)*2-9, uint8(random.Uint32())))
		}
		o, name := render.Options{View: cells.Rect(-67, -10, 140, 26), Scale: 2, Theme: "ember"}, filepath.Join(t.TempDir(), "a.gif")
		NoError(t, render.Film(t.Context(), name, u, 1, o))
		for _, picture := range []image.Image{Must(render.Image(u, o))(t), decodeGIF(t, name).Image[1]} {
			for i := range 140 * 26 {
				if x, y := i%140, i/140; picture.At(2*x+1, 2*y) != onRamp(u.At(x-67, y-10)) {
					t.Fatalf("state %d at %d,%d is %v", u.At(x-67, y-10), x, y, picture.At(2*x+1, 2*y))
				}
			}
		}
	})
}

func TestZoomedOutPixelShowsTheStateOfMostOfItsCells(t *testing.T) {
	const side = 4
	eachEngine(t, func(t *testing.T, config life.Config) {
		u, random := frozen(t, "7", "0 0 0 0\n40 0 0 240 0 0\n6 0 0 240", config), rand.New(rand.NewPCG(3, 4))
		for state := range 7 {
			for k, i := range random.Perm(side * side) {
				other := uint8(min(state, 1) * (1 + random.IntN(6)))
				NoError(t, u.Set(side*state+i%side, i/side, map[bool]uint8{true: uint8(state), false: other}[k <= side*side/2]))
			}
		}
		NoError(t, u.Set(7*side, 0, 6))
		picture := Must(render.Image(u, render.Options{View: cells.Rect(0, 0, 8*side, side), Scale: 1.0 / side}))(t)
		for state, want := range []color.RGBA{{}, {R: 40}, {R: 80}, {R: 120}, {R: 160}, {R: 200}, {B: 240}} {
			if want.A = 255; picture.At(state, 0) != want {
				t.Errorf("state %d gives %v", state, picture.At(state, 0))
			}
		}
		if lone := picture.At(7, 0).(color.RGBA); lone.R != 0 || lone.B < 80 || lone.B > 160 {
			t.Errorf("one blue cell gives %v", lone)
		}
	})
}

func TestTwoStatesTakeTheirFilesColours(t *testing.T) {
	u := frozen(t, "2", "0 1 2 3\n1 200 100 50", life.Config{})
	NoError(t, u.Set(0, 0, 1))
	picture := Must(render.Image(u, render.Options{View: cells.Rect(0, 0, 2, 1), Scale: 1, Theme: "lagoon"}))(t)
	if alive, dead := picture.At(0, 0), picture.At(1, 0); alive != (color.RGBA{200, 100, 50, 255}) || dead != (color.RGBA{1, 2, 3, 255}) {
		t.Error(alive, dead)
	}
}

func TestZoomedOutPixelShowsOnlyAStateThatIsThere(t *testing.T) {
	const side, pixels = 4, 40
	for _, states := range []int{8, 256} { // which are polled in different ways
		eachEngine(t, func(t *testing.T, config life.Config) {
			u, random := frozen(t, strconv.Itoa(states), ramp, config), rand.New(rand.NewPCG(5, 6))
			counts := make([]map[color.Color]int, pixels)
			for pixel := range counts {
				some := []int{random.IntN(states - 1), random.IntN(states - 1), random.IntN(states - 1)}
				counts[pixel] = map[color.Color]int{}
				for i := range side * side {
					state := uint8(1 + some[random.IntN(len(some))])
					NoError(t, u.Set(side*pixel+i%side-80, i/side, state))
					counts[pixel][u.Rule().Colours()[state]]++
				}
			}
			picture := Must(render.Image(u, render.Options{View: cells.Rect(-80, 0, pixels*side, side), Scale: 1.0 / side}))(t)
			for pixel, count := range counts {
				most := slices.Max(slices.Collect(maps.Values(count)))
				if shown := count[picture.At(pixel, 0)]; shown == 0 || most > side*side/2 && shown != most {
					t.Errorf("%d states: %v is shown for %v", states, picture.At(pixel, 0), count)
				}
			}
		})
	}
}

func TestZoomedOutPixelShowsALiveCellAmongTrails(t *testing.T) {
	const side = 4
	for name, live := range map[string]uint8{"LifeHistory": 5, "LifeSuper": 9} {
		eachEngine(t, func(t *testing.T, config life.Config) {
			config.Rule = Must(rule.Parse(name + ":T64,64"))(t)
			u := Must(life.New(nil, config))(t)
			defer u.Close()
			for i := range side*side - 1 {
				NoError(t, u.Set(i%side, i/side, 2))
			}
			NoError(t, u.Set(side-1, side-1, live))
			picture := Must(render.Image(u, render.Options{View: cells.Rect(0, 0, side, side), Scale: 1.0 / side}))(t)
			if shown, want := picture.At(0, 0), u.Rule().Colours()[live]; shown != want {
				t.Errorf("%s: %v is shown, not %v", name, shown, want)
			}
		})
	}
}
