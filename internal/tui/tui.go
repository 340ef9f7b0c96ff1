// Package tui is the player in a terminal.
package tui

import (
	"context"
	"errors"
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/player"
)

// Run shows a player until the user quits or the context ends. save writes the state and says where.
func Run(ctx context.Context, p *player.Player, save func() (name string, err error)) error {
	plain, err := picture.ThemeNamed("")
	if err != nil {
		return err
	}
	m := &model{ctx: ctx, viewer: p.NewViewer(plain), save: save, glyphs: halfBlocks}
	defer m.viewer.Close()
	program := tea.NewProgram(m, tea.WithoutSignalHandler())
	defer context.AfterFunc(ctx, program.Quit)()
	if _, err = program.Run(); errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return err
}

type model struct {
	ctx    context.Context
	viewer *player.Viewer
	save   func() (string, error)

	size    image.Point // in characters
	glyphs  glyphs
	frame   *player.Frame
	picture string // the frame, drawn
	notice  player.Notice
	helping bool
	pointer image.Point // in pixels, at the last mouse event
}

func (m *model) nextFrame() tea.Msg {
	frame, err := m.viewer.Next(m.ctx)
	if err != nil {
		return tea.Quit()
	}
	return frame
}

// Init implements [tea.Model].
func (m *model) Init() tea.Cmd { return m.nextFrame }

// Update implements [tea.Model].
func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case *player.Frame:
		if m.frame, m.picture = message, m.glyphs.draw(message, m.pictureSize()); len(message.Notices) > 0 {
			m.notice = message.Notices[len(message.Notices)-1]
		}
		return m, m.nextFrame
	case player.Notice:
		m.notice = message
	case tea.WindowSizeMsg:
		if m.size = image.Pt(message.Width, message.Height); message.Width == 0 { // a serial line does not say
			m.size = image.Pt(80, 24)
		}
		m.resize()
	case tea.KeyPressMsg:
		return m, m.key(message.String())
	case tea.MouseMsg:
		m.mouse(message)
	}
	return m, nil
}

// pictureSize returns the characters above the status line.
func (m *model) pictureSize() image.Point { return image.Pt(m.size.X, max(m.size.Y-1, 1)) }

func (m *model) pixels(characters image.Point) image.Point {
	return image.Pt(characters.X*m.glyphs.pixels.X, characters.Y*m.glyphs.pixels.Y)
}

func (m *model) resize() {
	m.viewer.SetScreen(player.Screen{Size: m.pixels(m.pictureSize()), Grain: image.Pt(2, m.glyphs.pixels.Y), FitZoom: 1})
}

const help = `  space       play or pause
  n  .        one generation
  ]  [        twice or half as fast
  arrows      pan (also h j k l)
  +  -        zoom in or out
  f           fit the pattern
  F           follow it
  b           braille or half blocks
  r           reset
  c           clear
  s           save
  q           quit

  left button    draw, or erase from a live cell
  right button   drag to pan
  wheel          zoom at the pointer

  Press a key to go back.`

func (m *model) key(key string) tea.Cmd {
	v, screen := m.viewer, m.pixels(m.pictureSize())
	if m.notice = (player.Notice{}); m.helping && key != "ctrl+c" && key != "q" {
		m.helping = false
		return nil
	}
	pan := func(x, y int) { v.Pan(m.pixels(image.Pt(x*max(m.size.X/16*2, 2), y*max(m.size.Y/8, 1)))) }
	switch key {
	case "q", "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	case "s":
		return m.saveState
	case "?":
		m.helping = true
	case "space", "enter", "p":
		v.Toggle()
	case "n", ".":
		v.Step()
	case "]", ">":
		v.Faster(1)
	case "[", "<":
		v.Faster(-1)
	case "left", "h":
		pan(-1, 0)
	case "right", "l":
		pan(1, 0)
	case "up", "k":
		pan(0, -1)
	case "down", "j":
		pan(0, 1)
	case "+", "=":
		v.Zoom(1, screen.Div(2))
	case "-", "_":
		v.Zoom(-1, screen.Div(2))
	case "f":
		v.Fit()
	case "F":
		v.ToggleFollow()
	case "b":
		m.glyphs = map[glyphs]glyphs{halfBlocks: braille, braille: halfBlocks}[m.glyphs]
		m.resize()
	case "r":
		v.Reset()
	case "c":
		v.Clear()
	}
	return nil
}

func (m *model) saveState() tea.Msg {
	name, err := m.save()
	if err != nil {
		return player.Notice{Text: err.Error(), IsError: true}
	}
	return player.Notice{Text: "saved " + name}
}

func (m *model) mouse(message tea.MouseMsg) {
	mouse := message.Mouse()
	at := m.pixels(image.Pt(mouse.X, mouse.Y))
	if m.helping || mouse.Y >= m.pictureSize().Y {
		return
	}
	switch message.(type) {
	case tea.MouseWheelMsg:
		m.viewer.Zoom(map[tea.MouseButton]int{tea.MouseWheelUp: 1, tea.MouseWheelDown: -1}[mouse.Button], at)
	case tea.MouseClickMsg:
		if m.notice = (player.Notice{}); mouse.Button == tea.MouseLeft {
			m.viewer.Press(at, player.Flip)
		}
	case tea.MouseMotionMsg:
		if mouse.Button == tea.MouseLeft {
			m.viewer.Drag(at)
		} else if mouse.Button != tea.MouseNone {
			m.viewer.Pan(m.pointer.Sub(at))
		}
	}
	m.pointer = at
}
