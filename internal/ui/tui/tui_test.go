package tui

import (
	"image"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
)

var terminal = image.Pt(80, 8)

// start returns the model of a terminal that shows a glider.
func start(t *testing.T) *model {
	h := host.Start(Must(world.New(input.Builtin("glider").Source, world.Options{}))(t), input.Options{})
	t.Cleanup(h.Close)
	m := &model{ctx: t.Context(), host: h, viewer: h.NewWindow(Must(picture.ThemeNamed("night"))(t), 1), glyphs: halfBlocks}
	m.Update(tea.WindowSizeMsg{Width: terminal.X, Height: terminal.Y})
	return m
}

func (m *model) press(keys string) {
	for _, key := range keys {
		if key == '\n' {
			m.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
		} else {
			m.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
		}
	}
}

// screen takes the next frame that is on its way nowhere, and returns the lines without their styles.
func (m *model) screen() []string {
	for m.Update(m.nextFrame()); m.frame.Seeking; {
		m.Update(m.nextFrame())
	}
	return strings.Split(ansi.Strip(m.View().Content), "\n")
}

// drawing returns the lines of a screen that show any cell, without their common margin.
func drawing(lines []string) string {
	margin, shown := terminal.X, ""
	for _, line := range lines[:len(lines)-1] {
		margin = min(margin, len(line)-len(strings.TrimLeft(line, " ")))
	}
	for _, line := range lines[:len(lines)-1] {
		if line = strings.TrimRight(line[margin:], " "); line != "" {
			shown += line + "\n"
		}
	}
	return shown
}

func TestGliderFillsTheTerminalExactly(t *testing.T) {
	lines := start(t).screen()
	if got := drawing(lines); got != "  ██\n    ██\n██████\n" || len(lines) != terminal.Y {
		t.Errorf("of %d lines, these show cells:\n%s", len(lines), got)
	}
	for _, line := range lines {
		if ansi.StringWidth(line) != terminal.X {
			t.Errorf("the line %q is not as wide as the terminal", line)
		}
	}
}

func TestKeysReachThePlayer(t *testing.T) {
	for keys, want := range map[string]string{
		"nnnN": "gen 2  pop 5", "g1e6\n": "gen 1,000,000", "c": "pop 0", "cu": "pop 5", "]]": "paused at 128/s", "F": "following",
		"RHighLife\n": "B36/S23", "R/2/4\n": "draws 1", "RB9\n": "B9", "?cn": "gen 1  pop 5",
	} {
		m := start(t)
		m.press(keys)
		if lines := m.screen(); !strings.Contains(strings.Join(lines, "\n"), want) {
			t.Errorf("after %q the status is %q", keys, lines[len(lines)-1])
		}
	}
}

func TestMouseDrawsUnderThePointer(t *testing.T) {
	m := start(t)
	m.press("c")
	m.Update(tea.MouseClickMsg{X: 10, Y: 2, Button: tea.MouseLeft})
	m.Update(tea.MouseMotionMsg{X: 14, Y: 2, Button: tea.MouseLeft})
	m.Update(tea.MouseClickMsg{X: 0, Y: terminal.Y - 1, Button: tea.MouseLeft}) // on the status line
	if lines := m.screen(); !strings.HasPrefix(lines[2], strings.Repeat(" ", 10)+"██████ ") || m.frame.Population.Int64() != 3 {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}

func TestUsersTextCannotActOnTheTerminal(t *testing.T) {
	m := start(t)
	m.Update(tea.PasteMsg{Content: "#N a\x1b]0;title\x07\n3o!"})
	m.screen()
	name := m.View().Content
	m.Update(player.Notice{Text: "b\x1b[2J"})
	if both := name + m.View().Content; strings.ContainsAny(both, "\x07") || strings.Contains(both, "\x1b[2J") || !strings.Contains(name, "pop 3") {
		t.Errorf("got %q", both)
	}
}
