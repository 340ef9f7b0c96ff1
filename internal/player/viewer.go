package player

import (
	"context"
	"image"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
)

// A Viewer is one window on a player. Its methods return at once, and take effect in the order in which they are called.
type Viewer struct {
	player *Player
	frames chan *Frame

	// The rest belongs to the player's goroutine.
	viewport
	painter      picture.Painter
	notices      []Notice
	follows      bool
	asked, stale bool
	notBefore    time.Time // for the next frame
	pen          pen
}

// A Notice is something to tell the user.
type Notice struct {
	Text    string `json:"text"`
	IsError bool   `json:"isError"`
}

// A Frame is what a viewer shows.
type Frame struct {
	// Shades are the picture's samples, by rows: one for each cell when zoomed in, and else one for each pixel.
	Shades        []uint8
	Columns, Rows int
	Corner        image.Point // of the first sample, in pixels
	Zoom          int         // the log2 of the pixels a cell
	Board         image.Rectangle
	Theme         *picture.Theme

	format.Meta
	Population       *big.Int
	Engine           string
	Running, Follows bool
	Inverted         bool
	Speed            int     // the log2 of the generations a second that are asked for
	Rate             float64 // the generations a second that are achieved; 0 if not known
	History          int     // changes when the past no longer leads to the present
	Notices          []Notice
}

// SamplePixels returns the side of a sample.
func (f *Frame) SamplePixels() int { return 1 << max(f.Zoom, 0) }

// At returns the shade of a pixel.
func (f *Frame) At(x, y int) uint8 {
	x, y = (x-f.Corner.X)/f.SamplePixels(), (y-f.Corner.Y)/f.SamplePixels()
	if x >= f.Columns || y >= f.Rows {
		return 0
	}
	return f.Shades[y*f.Columns+x]
}

// NewViewer returns a viewer, which gives frames once it has a [Screen].
func (p *Player) NewViewer(theme *picture.Theme) *Viewer {
	v := &Viewer{player: p, frames: make(chan *Frame, 1), painter: picture.Painter{Theme: theme}}
	v.x, v.y = new(big.Rat), new(big.Rat)
	p.do(func() { p.viewers = append(p.viewers, v) })
	return v
}

// Close takes the viewer off its player.
func (v *Viewer) Close() {
	p := v.player
	p.post(func() { p.viewers = slices.DeleteFunc(p.viewers, func(other *Viewer) bool { return other == v }) })
}

// Next waits until there is something new to show. One goroutine at a time may call it.
func (v *Viewer) Next(ctx context.Context) (*Frame, error) {
	v.player.post(func() { v.asked = true })
	select {
	case frame := <-v.frames:
		return frame, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-v.player.stopped:
		return nil, errClosed
	}
}

// adjust queues a change that only this viewer sees.
func (v *Viewer) adjust(change func()) {
	v.player.do(func() {
		change()
		v.stale = true
	})
}

// SetScreen sets the size of the picture. The first time, it fits the pattern into it.
func (v *Viewer) SetScreen(s Screen) {
	v.adjust(func() {
		first := v.Size == image.Point{}
		if v.Screen = s; first {
			v.fit()
		}
	})
}

// SetTheme changes the colours.
func (v *Viewer) SetTheme(theme *picture.Theme) {
	v.adjust(func() { v.painter = picture.Painter{Theme: theme} })
}

// Pan moves the view by some pixels.
func (v *Viewer) Pan(by image.Point) { v.adjust(func() { v.follows = false; v.pan(by) }) }

// Zoom doubles the size of the cells some number of times, which may be negative. What is at a pixel stays there.
func (v *Viewer) Zoom(doublings int, at image.Point) {
	v.adjust(func() { v.follows = false; v.zoomAt(doublings, at) })
}

// Fit shows the whole board, or else the whole pattern.
func (v *Viewer) Fit() { v.adjust(v.fit) }

// ToggleFollow starts or stops fitting the pattern again whenever it leaves the view.
func (v *Viewer) ToggleFollow() { v.adjust(func() { v.follows = !v.follows }) }

func (v *Viewer) fit() {
	w := v.player.world
	if board, finite := format.Board(w.Rule.Grid()); finite {
		v.show(board.Box())
	} else {
		v.show(w.Cells().Bounds())
	}
	v.stale = true
}

// forget drops the ages and trails of the cells.
func (v *Viewer) forget() { v.painter, v.stale = picture.Painter{Theme: v.painter.Theme}, true }

func (v *Viewer) note(n Notice) {
	if !slices.Contains(v.notices, n) && len(v.notices) < 16 {
		v.notices, v.stale = append(v.notices, n), true
	}
}

const frameGap = time.Second / 75

// serveViewers draws the frames that are due, and returns when the next will be, if any is waiting.
func (p *Player) serveViewers() (next time.Time) {
	for _, v := range p.viewers {
		start := time.Now()
		switch {
		case !v.asked || !v.stale || v.Size == image.Point{}:
		case start.Before(v.notBefore):
			if next.IsZero() || v.notBefore.Before(next) {
				next = v.notBefore
			}
		default:
			select {
			case v.frames <- v.draw():
			default: // the last one was never fetched
			}
			v.asked, v.stale, v.notices = false, false, nil
			if v.notBefore = start.Add(frameGap); p.running { // a quarter of the time at least is left for stepping
				v.notBefore = start.Add(max(frameGap, time.Since(start)*4/3))
			}
		}
	}
	return next
}

func (v *Viewer) draw() *Frame {
	p, w := v.player, v.player.world
	if v.follows {
		v.keepInSight(w.Cells().Bounds())
	}
	view, corner := v.samples()
	return &Frame{
		Shades:  picture.Gather(v.painter.Rows(w.Cells(), view), view.Width, view.Height),
		Columns: view.Width, Rows: view.Height, Corner: corner, Zoom: v.zoom,
		Board: v.board(w.Rule.Grid()), Theme: v.painter.Theme,
		Meta: w.Meta, Population: w.Cells().Population(), Engine: w.Engine(), Running: p.running, Follows: v.follows, Inverted: w.Inverted(),
		Speed: p.speed, Rate: p.rate, History: p.history, Notices: v.notices,
	}
}
