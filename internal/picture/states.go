package picture

import (
	"image/color"
	"slices"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/sys/tint"
)

// A legend shares out a theme's shades among the live states of a rule that has several. From shade 255 down, each
// state has its own colour and then some that fade towards the ground, for pixels that it fills only in part.
type legend struct {
	colours  []color.RGBA               // of each state
	oddFirst bool                       // the odd states are the live cells, and the others only mark places
	shades   [automaton.MaxStates]uint8 // of each state, at its full strength
	fades    int                        // the shades of one state
}

// gollyGround is the colour that a rule's own colours were chosen against, unless it names another.
const gollyGround = 0x303030

// For returns the theme in which to draw a rule. The rule's own colours come first, and the theme gives the others.
// Only a rule with two states and no colours is drawn with ages and trails.
func (t *Theme) For(rule automaton.Automaton) *Theme {
	dressed, _ := ThemeNamed(t.Name) // whatever rule it was for until now
	if own := rule.Colours(); own != nil || rule.States() > 2 {
		dressed.dress(rule, own)
	}
	if t.inked {
		return dressed.WithInks()
	}
	return dressed
}

// Colour returns the colour of a state, in a theme [Theme.For] its rule.
func (t *Theme) Colour(state uint8) color.RGBA {
	if t.legend != nil {
		return t.Palette[t.legend.shades[state]]
	}
	return t.Palette[255*min(state, 1)]
}

func (t *Theme) dress(rule automaton.Automaton, own []color.RGBA) {
	ground := t.Palette[0]
	switch {
	case own != nil && own[0].A != 0:
		ground = own[0]
	case own != nil && isLight(ground):
		ground = tint.Hex(gollyGround)
	}
	lender := t
	if isLight(ground) != isLight(t.Palette[0]) {
		lender, _ = ThemeNamed(map[bool]string{true: "paper", false: "night"}[isLight(ground)])
	}
	l := &legend{colours: append([]color.RGBA{ground}, lender.distinct(rule.States()-1)...)}
	if own == nil && rule.Source() == "" { // the states of all other families are ages
		l.colours = append(l.colours[:2], tint.Gradient(rule.States()-2, lender.dying...)...)
	}
	_, l.oddFirst = rule.Annotated()
	for state, c := range own {
		if c.A != 0 {
			l.colours[state] = c
		}
	}
	t.memory, t.text = false, lender.text
	if rule.States() == 2 {
		copy(t.Palette[:], tint.Gradient(len(t.Palette), l.colours...))
		return
	}
	t.Palette = [256]color.RGBA(slices.Repeat(l.colours[:1], len(t.Palette)))
	t.layOut(*l, 1)
}

func isLight(c color.RGBA) bool { return color.GrayModel.Convert(c).(color.Gray).Y >= 128 }

// distinct returns colours for states that have no order: that of live cells, and then hues far from one another.
func (t *Theme) distinct(n int) []color.RGBA {
	const stride = 99 // of 256: near the golden angle, and odd, so that no hue comes twice
	stops := tint.Hexes(0xff5a4f, 0xffc93c, 0x6fe05a, 0x35d6d0, 0x5b8cff, 0xd870ff, 0xff5a4f)
	if isLight(t.Palette[0]) {
		stops = tint.Hexes(0xd92b20, 0xe09600, 0x3d9e2b, 0x009c9c, 0x2457d6, 0xa32cc4, 0xd92b20)
	}
	wheel, colours := tint.Gradient(257, stops...), []color.RGBA{t.text}
	for i := range n - 1 {
		colours = append(colours, wheel[i*stride%256])
	}
	return colours
}

// layOut fills the shades from lowest up. If those are fewer than the states, some neighbours share one.
func (t *Theme) layOut(l legend, lowest int) {
	live, room := len(l.colours)-1, len(t.Palette)-lowest
	l.fades = max(room/live, 1)
	for state := len(l.shades) - 1; state > 0; state-- {
		if state > live { // it is another rule's
			l.shades[state] = 255
			continue
		}
		shade := 255 - (state-1)*min(live, room)/live*l.fades
		l.shades[state] = uint8(shade)
		for fade := range l.fades {
			t.Palette[shade-fade] = tint.Mix(l.colours[state], l.colours[0], fade*(255-faintestState), max(l.fades-1, 1)*255)
		}
	}
	t.legend = &l
}

// faintestState is the strength, out of 255, of the last fade of a state. Colours need more than black on white does.
const faintestState = 110

// shade returns the shade of a state at a density, which is given as the shade of a rule with two states.
func (l *legend) shade(state, density uint8) uint8 {
	return l.shades[state] - uint8((int(255-density)*(l.fades-1)+(255-faintest)/2)/(255-faintest))
}

// colour turns a row of densities into the shades of some states.
func (l *legend) colour(shades, states []uint8) {
	for x, density := range shades {
		if density != 0 {
			shades[x] = l.shade(states[x], density)
		}
	}
}
