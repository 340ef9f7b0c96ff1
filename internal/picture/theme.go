package picture

import (
	"fmt"
	"image/color"
	"strings"
	"sync"

	"github.com/life/life/internal/sys/tint"
)

// A Theme gives a colour to each shade. Shade 0 is a dead cell, and 255 one in state 1.
type Theme struct {
	Name    string
	Palette [256]color.RGBA

	// In a theme with memory the upper half of the shades are live cells, from old to newborn, and the lower half
	// are the trails of dead ones.
	memory bool
	inked  bool         // see [Theme.WithInks]
	gaps   bool         // large cells are drawn apart
	text   color.RGBA   // stands out from shade 0
	border color.RGBA   // stands out from every shade
	dying  []color.RGBA // the stops of a gradient for cells that die slowly
	legend *legend      // for a rule with more than two states: see [Theme.For]
}

const (
	oldest  = 128
	newborn = 255
)

// Themes lists the names of the themes. The first is the default.
func Themes() []string { return []string{"paper", "night", "ember", "lagoon"} }

// ThemeNamed returns a theme; the empty name gives the default.
func ThemeNamed(name string) (*Theme, error) {
	type stop struct {
		shade int
		rgb   uint32
	}
	t := &Theme{Name: strings.ToLower(name)}
	var stops []stop
	switch t.Name {
	case "", "paper":
		t.border, t.dying = tint.Hex(0xe5202a), tint.Hexes(0x2a6fd6, 0x58b7dd, 0xbfe6e0)
		stops = []stop{{0, 0xffffff}, {255, 0x000000}}
	case "night":
		t.border, t.dying = tint.Hex(0xff8a1f), tint.Hexes(0x4f9dd9, 0x4a56b8, 0x33276b)
		stops = []stop{{0, 0x0b1020}, {150, 0x4f9dd9}, {255, 0xe8f6ff}}
	case "ember":
		t.memory, t.border, t.dying = true, tint.Hex(0x35c8ff), tint.Hexes(0xffa62e, 0xe2512b, 0x8c2045, 0x4d1443)
		stops = []stop{{0, 0x0d0a12}, {40, 0x2b1038}, {90, 0x5c1648}, {127, 0x8c2045}, {oldest, 0xe2512b}, {200, 0xffa62e}, {newborn, 0xfff3c4}}
	case "lagoon":
		t.memory, t.border, t.dying = true, tint.Hex(0xff8a1f), tint.Hexes(0x3fd6bd, 0x1a86a0, 0x143c68)
		stops = []stop{{0, 0x090e17}, {50, 0x0e2440}, {127, 0x17497a}, {oldest, 0x1fb5b0}, {200, 0x6ff0c8}, {newborn, 0xf0fff8}}
	default:
		return nil, fmt.Errorf("unknown theme %q; the themes are %s", name, strings.Join(Themes(), ", "))
	}
	for i, to := range stops[1:] {
		from := stops[i]
		for shade := from.shade; shade <= to.shade; shade++ {
			t.Palette[shade] = tint.Mix(tint.Hex(from.rgb), tint.Hex(to.rgb), shade-from.shade, to.shade-from.shade)
		}
	}
	t.text, t.gaps = t.Palette[255], t.memory
	return t, nil
}

// Remembers returns the number of earlier pictures that can leave a trace in one.
func (t *Theme) Remembers() int64 {
	if t.memory {
		return 32 // by then [aged] has taken any shade to the oldest, or to 0
	}
	return 0
}

// These have all that [aged] returns, zoomed in and zoomed out. In a soup a processor could predict none of its branches.
var agedCells, agedPixels = tableOfAged(false), tableOfAged(true)

func tableOfAged(zoomedOut bool) func() *[256][256]uint8 {
	return sync.OnceValue(func() *[256][256]uint8 {
		var shades [256][256]uint8
		for plain := range shades {
			for last := range shades[plain] {
				shades[plain][last] = aged(uint8(plain), uint8(last), zoomedOut)
			}
		}
		return &shades
	})
}

// aged returns the shade of a cell in a theme with memory, from its plain shade and its shade in the last picture.
func aged(plain, last uint8, zoomedOut bool) uint8 {
	switch {
	case plain == 0 && last >= oldest:
		return oldest - 1
	case plain == 0:
		return uint8(int(last) * 7 / 8)
	case zoomedOut: // many cells have no one age, so the colour tells their density
		return oldest + uint8(int(plain-faintest)*(newborn-oldest)/(255-faintest))
	case last >= oldest:
		return oldest + uint8(int(last-oldest)*3/4)
	}
	return newborn
}
