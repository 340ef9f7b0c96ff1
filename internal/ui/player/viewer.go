package player

import (
	"image"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
)

// A Viewer is one window on a player. Those of its methods that return nothing return at once. All take effect in the
// order in which they are called.
type Viewer struct {
	player *Player
	frames chan *Frame

	// The rest belongs to the player's goroutine.
	viewport
	placed    bool // it has been told where to look
	follows   bool
	keepsZoom bool // while it follows

	painter  picture.Painter
	paints   automaton.Automaton // the rule whose colours the painter has
	reserved int64               // the bytes of the memory limit that its frames have
	release  func()
	notices  []Notice

	asked, stale     bool
	drawn, notBefore time.Time // of the last frame, and of the next
	answerBy         time.Time // when input should have been shown; zero if it has been
	shown            *big.Int  // the generation of the last frame

	ink       uint8
	stroke    *stroke
	selection cells.Box
	floating  *float
}

// A Notice is something to tell the user.
type Notice struct {
	Text    string `json:"text"`
	IsError bool   `json:"isError"`
}

// NewViewer returns a viewer, which gives frames once it has a [Screen].
func (p *Player) NewViewer(theme *picture.Theme) *Viewer {
	v := &Viewer{player: p, frames: make(chan *Frame, 1), ink: 1, release: func() {}}
	v.x, v.y = new(big.Rat), new(big.Rat)
	p.do(func() {
		v.dress(theme)
		p.viewers, v.notices, p.pending = append(p.viewers, v), p.pending, nil
	})
	return v
}

// Close takes the viewer off its player.
func (v *Viewer) Close() {
	p := v.player
	p.post(func() {
		v.drop()
		v.release()
		p.viewers = slices.DeleteFunc(p.viewers, func(other *Viewer) bool { return other == v })
	})
}

func (p *Player) eachViewer(do func(*Viewer)) {
	for _, v := range p.viewers {
		do(v)
	}
}

// adjust queues a change that only this viewer sees.
func (v *Viewer) adjust(change func()) {
	v.player.do(func() {
		change()
		v.answer()
	})
}

// SetScreen sets the size of the picture. The first time, it fits the pattern into it, unless [Viewer.Look] came before.
func (v *Viewer) SetScreen(s Screen) {
	v.adjust(func() {
		v.Screen = s
		if !v.placed {
			v.fit()
		}
		v.placed = true
	})
}

// SetTheme changes the colours that the rule leaves open.
func (v *Viewer) SetTheme(theme *picture.Theme) { v.adjust(func() { v.dress(theme) }) }

func (v *Viewer) dress(theme *picture.Theme) {
	v.paints = automaton.Of(v.player.world.Rule)
	v.painter = picture.Painter{Theme: theme.For(v.paints)}
}

// Look goes back to a place that an earlier frame had.
func (v *Viewer) Look(at Place) {
	v.adjust(func() {
		v.x, v.y = scaled(new(big.Rat).SetInt(at.X), -maxZoom), scaled(new(big.Rat).SetInt(at.Y), -maxZoom)
		v.zoom, v.placed = limitedZoom(at.Zoom), true
		v.follows = at.Follows
	})
}

// Pan moves the view by some pixels.
func (v *Viewer) Pan(by image.Point) {
	v.adjust(func() {
		v.follows = false
		v.pan(by)
	})
}

// Zoom doubles the size of the cells some number of times, which may be negative. What is at a pixel stays there: a
// pattern that is only a speck, if it is near.
func (v *Viewer) Zoom(doublings int, at image.Point) {
	const near = 24
	v.adjust(func() {
		v.keepsZoom = true
		if box := v.bounds(); v.isSpeck(box, near) && at.In(v.pixels(box).Inset(-near)) {
			v.zoomAround(doublings, box)
		} else {
			v.zoomAt(doublings, at)
		}
	})
}

// Magnify is Zoom with no pointer. A pattern that is all in view stays in view, and else the middle does.
func (v *Viewer) Magnify(doublings int) {
	v.adjust(func() {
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
	})
}

// Fit shows the whole board, or else the whole pattern.
func (v *Viewer) Fit() { v.adjust(v.fit) }

// ToggleFollow starts or stops keeping the pattern in view. It zooms out and in for that, until the user zooms.
func (v *Viewer) ToggleFollow() { v.adjust(func() { v.follows, v.keepsZoom = !v.follows, false }) }

func (v *Viewer) bounds() cells.Box { return v.player.world.Cells().Bounds() }

func (v *Viewer) fit() {
	if v.Size == (image.Point{}) { // it has no screen yet
		return
	}
	if board, finite := field.Board(v.player.world.Rule.Grid()); finite {
		v.show(board.Box())
	} else {
		v.show(v.bounds())
	}
	v.stale, v.keepsZoom = true, false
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

// forget drops the ages and trails of the cells.
func (v *Viewer) forget() { v.painter, v.stale = picture.Painter{Theme: v.painter.Theme}, true }

func (v *Viewer) note(n Notice) {
	if !slices.Contains(v.notices, n) && len(v.notices) < 16 {
		v.notices, v.stale = append(v.notices, n), true
	}
}
