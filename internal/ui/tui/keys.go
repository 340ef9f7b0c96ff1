package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/ui/player"
)

// A binding is what some keys do. The list of keys is made from the same bindings, so it lacks none.
type binding struct {
	keys  string // as Bubble Tea names them, with blanks between
	about string
	do    func()
	then  tea.Cmd // in place of do
}

func (m *model) bindings() []binding {
	send := func(do string, by int) func() { return func() { m.viewer.Send(player.Message{Do: do, By: by}) } }
	ask := func(label, do string) func() {
		return func() {
			m.prompt = &prompt{label: label, apply: func(text string) { m.viewer.Send(player.Message{Do: do, Text: text}) }}
		}
	}
	pan := func(x, y int) func() {
		by := m.pixels(image.Pt(x*max(m.size.X/16*2, 2), y*max(m.size.Y/8, 1)))
		return func() { m.viewer.Send(player.Message{Do: "pan", At: by}) }
	}
	return []binding{
		{keys: "space enter p", about: "play or pause", do: send("toggle", 0)},
		{keys: "n .", about: "one generation on", do: send("step", 0)},
		{keys: "N ,", about: "one generation back", do: send("back", 0)},
		{keys: "g", about: "go to a generation", do: ask("generation", "goto")},
		{keys: "] >", about: "twice as fast", do: send("faster", 1)},
		{keys: "[ <", about: "half as fast", do: send("faster", -1)},
		{keys: "u", about: "undo", do: send("undo", 0)},
		{keys: "U", about: "redo", do: send("redo", 0)},
		{keys: "r", about: "reset", do: send("reset", 0)},
		{keys: "c", about: "clear", do: send("clear", 0)},
		{keys: "S", about: "a random soup", do: send("soup", 0)},
		{keys: "R", about: "another rule or grid", do: ask("rule", "rule")},
		{keys: "i", about: "draw the next state", do: func() { m.shiftInk(1) }},
		{keys: "I", about: "draw the state before", do: func() { m.shiftInk(-1) }},
		{keys: "s", about: "save", then: m.saveState},
		{keys: "left h", about: "pan left", do: pan(-1, 0)},
		{keys: "down j", about: "pan down", do: pan(0, 1)},
		{keys: "up k", about: "pan up", do: pan(0, -1)},
		{keys: "right l", about: "pan right", do: pan(1, 0)},
		{keys: "+ =", about: "zoom in", do: send("magnify", 1)},
		{keys: "- _", about: "zoom out", do: send("magnify", -1)},
		{keys: "f", about: "fit the pattern", do: send("fit", 0)},
		{keys: "F", about: "follow it", do: send("follow", 0)},
		{keys: "b", about: "braille or blocks", do: m.swapGlyphs},
		{keys: "?", about: "this list", do: func() { m.helping = true }},
		{keys: "ctrl+z", about: "suspend", then: tea.Suspend},
		{keys: "q ctrl+c", about: "quit", then: tea.Quit},
	}
}

func (m *model) key(press tea.KeyPressMsg) tea.Cmd {
	key := press.String()
	m.notice = player.Notice{}
	switch {
	case m.prompt != nil:
		if m.prompt.key(press) {
			m.prompt = nil
		}
		return nil
	case m.helping && key != "ctrl+c" && key != "q":
		m.helping = false
		return nil
	}
	for _, b := range m.bindings() {
		if !slices.Contains(strings.Fields(b.keys), key) {
			continue
		}
		if b.do != nil {
			b.do()
		}
		return b.then
	}
	return nil
}

func (m *model) swapGlyphs() {
	m.glyphs = map[glyphs]glyphs{halfBlocks: braille, braille: halfBlocks}[m.glyphs]
	m.resize()
}

// shiftInk goes round the live states.
func (m *model) shiftInk(by int) {
	if m.frame == nil {
		return
	}
	live := automaton.Of(m.frame.Rule).States() - 1
	m.ink = (min(m.ink, live-1) + by + live) % live
	m.viewer.Send(player.Message{Do: "ink", At: image.Pt(1+m.ink, 0)})
}

// help lists the keys, in as many columns as fit.
func (m *model) help() string {
	const columnWidth = 39
	var cells []string
	for _, b := range m.bindings() {
		cells = append(cells, fmt.Sprintf("  %-15s%-*s", b.keys, columnWidth-17, b.about))
	}
	columns := max(m.size.X/columnWidth, 1)
	lines := make([]string, (len(cells)+columns-1)/columns)
	for i, cell := range cells {
		lines[i%len(lines)] += cell
	}
	return "\n" + strings.Join(lines, "\n") + `

  left button    draw, or erase from a drawn cell
  right button   drag to pan
  wheel          zoom at the pointer
  paste          open the pattern that is pasted

  Press a key to go back.`
}

// A prompt takes a line of text, in place of the status line.
type prompt struct {
	label, text string
	apply       func(text string)
}

// key reports whether the prompt has ended.
func (p *prompt) key(press tea.KeyPressMsg) bool {
	switch press.String() {
	case "enter":
		if text := strings.TrimSpace(p.text); text != "" {
			p.apply(text)
		}
		return true
	case "esc", "ctrl+c":
		return true
	case "backspace", "ctrl+h":
		_, last := utf8.DecodeLastRuneInString(p.text)
		p.text = p.text[:len(p.text)-last]
	case "ctrl+u":
		p.text = ""
	default:
		p.text += press.Text
	}
	return false
}
