package picture

import (
	"fmt"
	"image/color"
	"strings"
)

// A Theme gives a colour to each shade. Shade 0 is a dead cell, and 255 a live one.
type Theme struct {
	Name    string
	Palette [256]color.RGBA

	// In a theme with memory the upper half of the shades are live cells, from old to newborn, and the lower half
	// are the trails of dead ones.
	memory bool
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
		stops = []stop{{0, 0xffffff}, {255, 0x000000}}
	case "night":
		stops = []stop{{0, 0x0b1020}, {150, 0x4f9dd9}, {255, 0xe8f6ff}}
	case "ember":
		t.memory = true
		stops = []stop{{0, 0x0d0a12}, {40, 0x2b1038}, {90, 0x5c1648}, {127, 0x8c2045}, {oldest, 0xe2512b}, {200, 0xffa62e}, {newborn, 0xfff3c4}}
	case "lagoon":
		t.memory = true
		stops = []stop{{0, 0x090e17}, {50, 0x0e2440}, {127, 0x17497a}, {oldest, 0x1fb5b0}, {200, 0x6ff0c8}, {newborn, 0xf0fff8}}
	default:
		return nil, fmt.Errorf("unknown theme %q; the themes are %s", name, strings.Join(Themes(), ", "))
	}
	for i, to := range stops[1:] {
		from := stops[i]
		for shade := from.shade; shade <= to.shade; shade++ {
			channel := func(shift int) uint8 {
				a, b := int(from.rgb>>shift&255), int(to.rgb>>shift&255)
				return uint8(a + (b-a)*(shade-from.shade)/(to.shade-from.shade))
			}
			t.Palette[shade] = color.RGBA{channel(16), channel(8), channel(0), 255}
		}
	}
	return t, nil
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
