// Package tui is the player in a terminal.
package tui

import (
	"context"
	"errors"
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
)

// Run shows a player until the user quits or the context ends. save writes the state and says how that went.
func Run(ctx context.Context, h *host.Host, save func() player.Notice) error {
	const fitZoom = 1                        // two pixels a cell, which is square in half blocks
	dark, err := picture.ThemeNamed("night") // for the states that a rule gives no colour
	if err != nil {
		return err
	}
	m := &model{ctx: ctx, host: h, viewer: h.NewWindow(dark, fitZoom), save: save, glyphs: halfBlocks}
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
	host   *host.Host
	viewer *host.Window
	save   func() player.Notice

	size    image.Point // in characters
	glyphs  glyphs
	frame   *player.Frame
	picture string // the frame, drawn
	notice  player.Notice
	helping bool
	prompt  *prompt     // or nil
	ink     int         // the state that is drawn, less one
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
		return m, m.key(message)
	case tea.PasteMsg:
		m.paste(message.Content)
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
	m.viewer.Send(player.Message{Do: "screen", At: m.pixels(m.pictureSize()), Grain: image.Pt(2, m.glyphs.pixels.Y)})
}

// paste opens a pattern. It does so at once, so that the keys after it act on that pattern.
func (m *model) paste(text string) {
	if m.prompt != nil {
		m.prompt.text += strings.TrimSpace(text)
		return
	}
	warnings, err := m.host.Open(m.ctx, func(o input.Options) (*input.Document, error) {
		return input.Pasted(strings.NewReader(text), "the pasted text", o)
	})
	m.helping, m.notice = false, player.Notice{Text: strings.Join(warnings, "; ")}
	if err != nil {
		m.notice = player.Notice{Text: err.Error(), IsError: true}
	}
}

func (m *model) saveState() tea.Msg { return m.save() }

func (m *model) mouse(message tea.MouseMsg) {
	mouse := message.Mouse()
	at := m.pixels(image.Pt(mouse.X, mouse.Y))
	if _, released := message.(tea.MouseReleaseMsg); released {
		m.viewer.Send(player.Message{Do: "release", At: at})
	}
	if m.helping || mouse.Y >= m.pictureSize().Y {
		return
	}
	switch message.(type) {
	case tea.MouseWheelMsg:
		doublings := map[tea.MouseButton]int{tea.MouseWheelUp: 1, tea.MouseWheelDown: -1}[mouse.Button]
		m.viewer.Send(player.Message{Do: "zoom", By: doublings, At: at})
	case tea.MouseClickMsg:
		if m.notice = (player.Notice{}); mouse.Button == tea.MouseLeft {
			m.viewer.Send(player.Message{Do: "draw", At: at})
		}
	case tea.MouseMotionMsg:
		if mouse.Button == tea.MouseLeft {
			m.viewer.Send(player.Message{Do: "drag", At: at})
		} else if mouse.Button != tea.MouseNone {
			m.viewer.Send(player.Message{Do: "pan", At: m.pointer.Sub(at)})
		}
	}
	m.pointer = at
}
