package tui

import (
	"fmt"
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/player"
	"github.com/life/life/internal/spell"
)

// glyphs are a way to show several pixels in one character.
type glyphs struct{ pixels image.Point }

var halfBlocks, braille = glyphs{image.Pt(1, 2)}, glyphs{image.Pt(2, 4)}

// at returns the character whose top-left pixel is given, and the strongest shade in it.
func (g glyphs) at(f *player.Frame, corner image.Point) (glyph rune, strongest uint8) {
	dots := [2][4]rune{{0x01, 0x02, 0x04, 0x40}, {0x08, 0x10, 0x20, 0x80}} // as Unicode numbers those of braille
	for x := range g.pixels.X {
		for y := range g.pixels.Y {
			if shade := f.At(corner.X+x, corner.Y+y); shade != 0 {
				glyph, strongest = glyph|dots[x][y], max(strongest, shade)
			}
		}
	}
	if g == braille && glyph != 0 {
		return '⠀' + glyph, strongest
	}
	return [...]rune{' ', '▀', '▄', '█'}[glyph], strongest
}

// The styles are few, and use the terminal's own colours where they can, so that little travels over ssh.
const (
	plain   = "\x1b[m"
	faint   = "\x1b[;2m"
	inverse = "\x1b[;7m"
	alarm   = "\x1b[;97;41m"
)

// densityStyle colours a distant view: sparse regions are blue, and full ones pale.
func densityStyle(shade uint8) string {
	return [...]string{"\x1b[;38;5;25m", "\x1b[;38;5;32m", "\x1b[;38;5;39m", "\x1b[;38;5;81m"}[min(max(int(shade)-80, 0)/30, 3)]
}

func (g glyphs) draw(f *player.Frame, size image.Point) string {
	var text strings.Builder
	for y := range size.Y {
		current := plain
		for x := range size.X {
			corner := image.Pt(x*g.pixels.X, y*g.pixels.Y)
			glyph, shade := g.at(f, corner)
			style := current
			switch {
			case !f.Board.Overlaps(image.Rectangle{Min: corner, Max: corner.Add(g.pixels)}):
				glyph, style = '░', faint
			case shade != 0 && f.Zoom < 0:
				style = densityStyle(shade)
			case shade != 0:
				style = plain
			}
			if style != current {
				current = style
				text.WriteString(style)
			}
			text.WriteRune(glyph)
		}
		text.WriteString(plain + "\n")
	}
	return text.String()
}

// View implements [tea.Model].
func (m *model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if m.helping {
		view.Content = "\n" + help
	} else if m.frame != nil {
		view.Content = m.picture + m.status()
	}
	return view
}

func (m *model) status() string {
	f, style := m.frame, inverse
	rate := spell.Count(field.Pow2(f.Speed)) + "/s"
	if !f.Running {
		rate = "paused at " + rate
	} else if f.Rate > 0 {
		rate = spell.Rate(f.Rate) + " of " + rate
	}
	parts := []string{"gen " + spell.Count(f.Generation), "pop " + spell.Count(f.Population), ansi.Truncate(f.Rule.String(), 28, "…"), rate}
	if f.Zoom < 0 {
		parts = append(parts, "1:"+spell.Count(field.Pow2(-f.Zoom)))
	}
	if f.Follows {
		parts = append(parts, "following")
	}
	if parts = append(parts, fmt.Sprintf("%.200s", f.Name)); m.notice.Text != "" {
		parts = []string{m.notice.Text}
	}
	if m.notice.IsError {
		style = alarm
	}
	const keys = " ? keys "
	room := max(m.size.X-len(keys), 0)
	line := ansi.Truncate(" "+spell.Printable(strings.Join(parts, "  ")), room, "…")
	return style + line + strings.Repeat(" ", max(room-ansi.StringWidth(line), 0)) + keys + plain
}
