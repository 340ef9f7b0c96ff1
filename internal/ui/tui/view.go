package tui

import (
	"fmt"
	"image"
	"math/big"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/player"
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

// stateColours returns the colour of each shade as a terminal takes it, or nil for a rule that needs none.
// Bubble Tea finds the nearest ones that the terminal has.
func stateColours(f *player.Frame) (colours []string) {
	if a := automaton.Of(f.Rule); a.States() == 2 && a.Colours() == nil {
		return nil
	}
	for _, c := range f.Theme.Palette {
		colours = append(colours, fmt.Sprintf("2;%d;%d;%d", c.R, c.G, c.B))
	}
	return colours
}

// coloured returns a character on the rule's own ground. The two halves of a block each have their colour.
func (g glyphs) coloured(f *player.Frame, corner image.Point, glyph rune, shade uint8, colours []string) (_ rune, style string) {
	var behind uint8
	if upper, lower := f.At(corner.X, corner.Y), f.At(corner.X, corner.Y+1); glyph == '█' && upper != lower {
		glyph, shade, behind = '▀', upper, lower
	}
	return glyph, "\x1b[;38;" + colours[shade] + ";48;" + colours[behind] + "m"
}

func (g glyphs) draw(f *player.Frame, size image.Point) string {
	var text strings.Builder
	colours := stateColours(f)
	for y := range size.Y {
		current := plain
		for x := range size.X {
			corner := image.Pt(x*g.pixels.X, y*g.pixels.Y)
			glyph, shade := g.at(f, corner)
			style := current
			switch {
			case !f.Board.Overlaps(image.Rectangle{Min: corner, Max: corner.Add(g.pixels)}):
				glyph, style = '░', faint
			case colours != nil:
				glyph, style = g.coloured(f, corner, glyph, shade, colours)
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
		view.Content = m.help()
	} else if m.frame != nil {
		status, rows := m.status(), strings.SplitAfter(m.picture, "\n")
		view.Content = strings.Join(rows[:max(len(rows)-len(status), 0)], "") + strings.Join(status, "\n")
	}
	return view
}

// status returns the lines at the bottom. There is one, unless a notice needs more.
func (m *model) status() []string {
	const keys = " ? keys "
	room, style := max(m.size.X-len(keys)-1, 1), inverse
	var lines []string
	switch {
	case m.prompt != nil:
		line := spell.Printable(m.prompt.label+": "+m.prompt.text) + "▏"
		lines = []string{ansi.TruncateLeft(line, ansi.StringWidth(line)-room, "")}
	case m.notice.Text != "":
		lines = strings.Split(ansi.Wrap(spell.Printable(m.notice.Text), room, ""), "\n")
		lines = lines[:min(len(lines), max(m.size.Y/2, 1))]
	default:
		lines = []string{readouts(m.frame, room)}
	}
	if m.notice.IsError {
		style = alarm
	}
	for i, line := range lines {
		line = ansi.Truncate(line, room, "…")
		end := strings.Repeat(" ", len(keys))
		if i == len(lines)-1 {
			end = keys
		}
		lines[i] = style + " " + line + strings.Repeat(" ", room-ansi.StringWidth(line)) + end + plain
	}
	return lines
}

// readouts returns as many of a frame's numbers as have room, and its name.
func readouts(f *player.Frame, room int) string {
	rate := spell.Count(field.Pow2(f.Speed)) + "/s"
	switch {
	case f.Seeking:
		rate = fmt.Sprintf("on its way, %d%%", int(100*f.Progress))
	case !f.Running:
		rate = "paused at " + rate
	case f.Rate > 0:
		rate = spell.Rate(f.Rate) + " of " + rate
	}
	count := func(n *big.Int) string {
		if exactly := spell.Exactly(n); len(exactly) <= room/3 {
			return exactly
		}
		return spell.Count(n)
	}
	parts := []string{"gen " + count(f.Generation), "pop " + count(f.Population), ansi.Truncate(f.Rule.String(), 28, "…"), rate}
	if f.Zoom < 0 {
		parts = append(parts, "1:"+spell.Count(field.Pow2(-f.Zoom)))
	}
	if a := automaton.Of(f.Rule); a.States() > 2 {
		parts = append(parts, strings.TrimSpace(fmt.Sprint("draws ", f.Ink, " ", a.StateNames()[f.Ink])))
	}
	if f.Follows {
		parts = append(parts, "following")
	}
	for len(parts) > 1 && ansi.StringWidth(strings.Join(parts, "  ")) >= room { // a number that is cut would be another number
		parts = parts[:len(parts)-1]
	}
	return spell.Printable(strings.Join(append(parts, fmt.Sprintf("%.200s", f.Name)), "  "))
}
