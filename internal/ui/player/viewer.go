package player

import (
	"fmt"
	"image"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/world"
)

// A Viewer is one window on a player.
type Viewer struct {
	player *Player
	send   func(*Frame)

	viewport
	placed    bool // it has been told where to look
	follows   bool
	keepsZoom bool // while it follows

	painter  picture.Painter
	paints   automaton.Automaton // the rule whose colours the painter has
	reserved int64               // the bytes of the memory limit that its frames have
	release  func()
	notices  []Notice

	asked, isStale   bool
	drawn, notBefore time.Time // of the last frame, and of the next
	answerBy         time.Time // when input should have been shown; zero if it has been
	last             *Frame    // that was sent, or nil

	ink       uint8
	stroke    *stroke
	selection selection
	floating  *float
	pinned    *world.Snapshot // or nil
}

// A Notice is something to tell the user.
type Notice struct {
	Text    string `json:"text"`
	IsError bool   `json:"isError"`
}

// NewViewer returns a viewer whose frames go to send, once it has had a "screen" message. To fit a pattern, it zooms in
// up to 2^fitZoom pixels a cell.
func (p *Player) NewViewer(theme *picture.Theme, fitZoom int, send func(*Frame)) *Viewer {
	v := &Viewer{player: p, send: send, ink: 1, release: func() {}, notices: p.pending}
	v.x, v.y, v.FitZoom = new(big.Rat), new(big.Rat), fitZoom
	v.useTheme(theme)
	p.viewers, p.pending = append(p.viewers, v), nil
	return v
}

// AskForFrame has one frame sent, as soon as there is something new to show.
func (v *Viewer) AskForFrame() { v.asked = true }

// Close takes the viewer off its player.
func (v *Viewer) Close() {
	v.dropFloat()
	v.unpin()
	v.release()
	v.player.viewers = slices.DeleteFunc(v.player.viewers, func(other *Viewer) bool { return other == v })
}

// setScreen sets the size of the picture. The first time, it fits the pattern into it, unless it has been told where to look.
func (v *Viewer) setScreen(size, grain image.Point) {
	const longestSide = 1 << 13
	v.Size, v.Grain = image.Pt(min(max(size.X, 1), longestSide), min(max(size.Y, 1), longestSide)), grain
	if !v.placed {
		v.fit()
	}
	v.placed = true
}

// setTheme changes the colours that the rule leaves open, if there is a theme of that name.
func (v *Viewer) setTheme(name string) {
	if theme, err := picture.ThemeNamed(name); err == nil {
		v.useTheme(theme)
	}
}

func (v *Viewer) useTheme(theme *picture.Theme) {
	v.paints = automaton.Of(v.player.world.Rule)
	v.painter = picture.Painter{Theme: theme.For(v.paints)}
}

// lookAt goes back to the place that an earlier frame had.
func (v *Viewer) lookAt(place string) {
	x, y, zoom, follows := new(big.Int), new(big.Int), 0, false
	if _, err := fmt.Sscanf(place, placeLayout, x, y, &zoom, &follows); err == nil {
		v.x, v.y = scaled(new(big.Rat).SetInt(x), -maxZoom), scaled(new(big.Rat).SetInt(y), -maxZoom)
		v.zoom, v.follows, v.placed = limitedZoom(zoom), follows, true
	}
}

// zoomAtPointer doubles the size of the cells some number of times, which may be negative. What is at a pixel stays there: a
// pattern that is only a speck, if it is near.
func (v *Viewer) zoomAtPointer(doublings int, at image.Point) {
	const near = 24
	v.keepsZoom = true
	if box := v.bounds(); v.isSpeck(box, near) && at.In(v.pixels(box).Inset(-near)) {
		v.zoomAround(doublings, box)
	} else {
		v.zoomAt(doublings, at)
	}
}

// magnify zooms with no pointer. A pattern that is all in view stays in view, and else the middle does.
func (v *Viewer) magnify(doublings int) {
	v.keepsZoom = true
	box := v.bounds()
	if doublings < 0 || !v.holds(box) {
		v.zoomAt(doublings, v.Size.Div(2))
		return
	}
	v.zoomAround(doublings, box)
	if !v.holds(box) {
		v.centre(box)
	}
}

func (v *Viewer) bounds() cells.Box { return v.player.world.Cells().Bounds() }

// fit shows the whole board, or else the whole pattern.
func (v *Viewer) fit() {
	if v.Size == (image.Point{}) { // it has no screen yet
		return
	}
	if board, finite := field.Board(v.player.world.Rule.Grid()); finite {
		v.show(board.Box())
	} else {
		v.show(v.bounds())
	}
	v.isStale, v.keepsZoom = true, false
}

// bringIntoView leaves the view alone if it shows the pattern well: all of it, or a detail of one that is too large.
func (v *Viewer) bringIntoView() {
	box, speck := v.bounds(), min(v.Size.X, v.Size.Y)/8
	if box.Empty() || v.holds(box) && !v.isSpeck(box, speck) || v.pixels(box).Overlaps(v.rectangle()) && !v.couldHold(box) {
		return
	}
	v.fit()
	if v.isSpeck(box, speck) {
		v.show(box)
	}
}

// forgetTrails drops the ages and trails of the cells.
func (v *Viewer) forgetTrails() { v.painter, v.isStale = picture.Painter{Theme: v.painter.Theme}, true }

func (v *Viewer) note(n Notice) {
	if !slices.Contains(v.notices, n) && len(v.notices) < 16 {
		v.notices, v.isStale = append(v.notices, n), true
	}
}
