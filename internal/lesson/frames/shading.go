package frames

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/life/life/internal/format"
)

// A shading says which colours of the frames are live cells.
type shading struct {
	isAlive func(format.Colour) bool
	alive   string          // those colours, in words
	pair    []format.Colour // the two that the frames should keep to, if they start with two
	isGuess bool            // the frames start with more than two colours
	// handicap counts against a shading that could fit by chance, since it leaves out all but one of many colours.
	handicap float64
}

func (s shading) isStray(c format.Colour) bool { return s.pair != nil && !slices.Contains(s.pair, c) }

func colourName(c format.Colour) string {
	red, green, blue, alpha := c.RGBA()
	switch {
	case c == format.Black:
		return "black"
	case c == format.White:
		return "white"
	case alpha == 0:
		return "transparent"
	}
	return fmt.Sprintf("#%02x%02x%02x", (red+0x100)/0x101, (green+0x100)/0x101, (blue+0x100)/0x101) // up, so that only black is 0
}

// A palette is what is known of the colours of some images.
type palette struct {
	colours           []format.Colour // the first few
	darkest, lightest format.Colour
}

const mostColours = 8

func (p *palette) add(c format.Colour) {
	if len(p.colours) == 0 || c.Brightness() < p.darkest.Brightness() {
		p.darkest = c
	}
	if len(p.colours) == 0 || c.Brightness() > p.lightest.Brightness() {
		p.lightest = c
	}
	if len(p.colours) < mostColours && !slices.Contains(p.colours, c) {
		p.colours = append(p.colours, c)
	}
}

// splits returns the likely ways to divide the colours into live and dead. Each comes with its opposite.
func (p palette) splits() (all [][2]shading) {
	allBut := func(dead format.Colour) shading {
		return shading{isAlive: func(c format.Colour) bool { return c != dead }, alive: "any shade but " + colourName(dead), handicap: 1}
	}
	if len(p.colours) == 2 { // which may be as alike as 0 and 1 out of 255
		first, second := allBut(p.colours[1]), allBut(p.colours[0])
		first.alive, second.alive = colourName(p.colours[0]), colourName(p.colours[1])
		first.pair, second.pair = p.colours, p.colours
		return [][2]shading{{first, second}}
	}
	if len(p.colours) > 2 {
		middle := (p.darkest.Brightness() + p.lightest.Brightness()) / 2
		all = append(all, [2]shading{
			{isAlive: func(c format.Colour) bool { return c.Brightness() < middle }, alive: "dark", handicap: 2},
			{isAlive: func(c format.Colour) bool { return c.Brightness() >= middle }, alive: "light", handicap: 2},
		})
	}
	p.colours = append(p.colours, p.darkest, p.lightest)
	slices.Sort(p.colours)
	for _, one := range slices.Compact(p.colours) { // a program may colour cells by their age, or by their rank
		only := shading{isAlive: func(c format.Colour) bool { return c == one }, alive: colourName(one), handicap: 4}
		all = append(all, [2]shading{allBut(one), only})
	}
	return all
}

// chooseShading returns the shading under which the second frame comes nearest to following from the first.
func chooseShading(r reader, s series, steps *stepper) (best shading, err error) {
	readBoth := func(with shading) (start, next *bitmap, err error) {
		r.shading = with
		first, firstErr := r.read(s.files[0].name)
		second, secondErr := r.read(s.files[1].name)
		return first.cells, second.cells, cmp.Or(firstErr, secondErr)
	}
	if r.isArray {
		return shading{isAlive: func(c format.Colour) bool { return c == format.Black }, alive: "1"}, nil
	}
	var seen palette
	_, _, err = readBoth(shading{isAlive: func(c format.Colour) bool {
		seen.add(c)
		return false
	}})
	if err != nil || len(seen.colours) == 0 { // a PBM that life has saved says itself which cells are alive
		return shading{isAlive: func(c format.Colour) bool { return c == format.Black }, alive: "black"}, err
	}
	leastCost, fewestLive := math.Inf(1), int64(0)
	for _, opposites := range seen.splits() {
		start, next, err := readBoth(opposites[0])
		if err != nil {
			return best, err
		}
		for _, candidate := range opposites {
			// The wrong cells count against the cells of the rarer state, or a shading that sees nothing would win.
			wrong := steps.after(start, s.apart(1)).differences(next).population()
			live := start.population() + next.population()
			cost := candidate.handicap * (float64(wrong) + 0.5) / float64(min(live, 2*start.area()-live)+1)
			if cost < leastCost || cost == leastCost && live < fewestLive {
				best, leastCost, fewestLive = candidate, cost, live
			}
			start, next = start.inverted(), next.inverted()
		}
	}
	best.isGuess = len(seen.colours) > 2
	return best, steps.err
}
