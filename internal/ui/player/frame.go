package player

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
)

// Samples are a picture with one shade for each cell when zoomed in, and else one for each pixel.
type Samples struct {
	Shades        []uint8 // by rows
	Columns, Rows int
	Corner        image.Point // of the first, in pixels
}

// paint returns the samples of a view, of which the first lies at corner.
func paint(p *picture.Painter, cells field.Field, view picture.View, corner image.Point) Samples {
	return Samples{picture.Gather(nil, p.Rows(cells, view), view.Width*view.Height), view.Width, view.Height, corner}
}

// placeLayout spells where a viewer looks: the middle, in pixels of the closest zoom; the zoom; and whether it follows.
const placeLayout = "%x %x %d %t"

// A Frame is what a viewer shows.
type Frame struct {
	Samples
	Size      image.Point  // of the screen
	view      picture.View // of the samples
	Place     string       // where it looks, for a later "look" message
	Zoom      int          // the log2 of the pixels a cell
	Follows   bool
	Left, Top *big.Int // the cell of the first sample
	Theme     *picture.Theme
	Board     image.Rectangle

	Selection       []image.Rectangle // in pixels; more than one where it wraps around a torus
	SelectionFloats bool
	Ghosts          []Samples // of what hangs from the pointer, placed relative to the pointer's sample
	KeepsGhosts     bool      // they are those of the frame before
	Extent          cells.Box // of what hangs from the pointer, or else of the selection

	state.Meta
	Population       *big.Int
	Engine           string
	Ink              uint8
	Inverted         bool
	Running, Seeking bool
	Progress         float64 // towards the generation that it seeks, from 0 to 1
	CanUndo, CanRedo bool
	Speed            int     // the log2 of the generations a second that are asked for
	Rate             float64 // the generations a second that are achieved; 0 if not known
	History          int     // changes when the pattern is another one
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

const (
	frameGap        = time.Second / 75
	seekingFrameGap = time.Second / 10
	answerTime      = 100 * time.Millisecond
)

// hurry has the next frame come as soon as a screen could show it, and before all that can wait, since it answers input.
func (v *Viewer) hurry() {
	v.isStale, v.notBefore = true, v.drawn.Add(frameGap)
	if v.answerBy.IsZero() {
		v.answerBy = v.player.clock.Now().Add(answerTime)
	}
}

// holdUntil returns when stepping may go on, if it must wait for a frame that answers input. It must on a large board,
// where a step may take a snapshot that nothing interrupts. A viewer that fetches no frames holds it up only once.
func (p *Player) holdUntil(now time.Time) (until time.Time) {
	for _, v := range p.viewers {
		if p.snapshotsAreSlow() && v.answerBy.After(now) {
			until = earlier(until, v.answerBy)
		}
	}
	return until
}

// earlier returns the earlier of two times, of which zero is never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// serveViewers draws the frames that are due, and returns when the next will be, if any is waiting. Those that answer
// input come first, and new input waits for one frame at most.
func (p *Player) serveViewers(ctx context.Context) (next time.Time) {
	byUrgency := func(a, b *Viewer) int {
		return cmp.Or(b.answerBy.Compare(a.answerBy), a.notBefore.Compare(b.notBefore))
	}
	drewOne := false
	for _, v := range slices.SortedFunc(slices.Values(p.viewers), byUrgency) {
		start := p.clock.Now()
		switch {
		case !v.asked || !v.isStale || v.Size == image.Point{}:
		case start.Before(v.notBefore):
			next = earlier(next, v.notBefore)
		case drewOne && ctx.Err() != nil:
			return start
		default:
			if v.mayLookFrozen() {
				p.unfreeze(ctx, v.last.Generation)
			}
			v.last = v.draw()
			v.send(v.last)
			v.asked, v.isStale, v.notices, v.drawn = false, false, nil, start
			v.answerBy, v.notBefore, drewOne = time.Time{}, start.Add(frameGap), true
			if drawing := p.clock.Now().Sub(start); p.isSeeking() { // the user waits for the end, and not for frames
				v.notBefore = start.Add(max(seekingFrameGap, 16*drawing))
			} else if p.running { // a quarter of the time at least is left for stepping
				v.notBefore = start.Add(max(frameGap, drawing*4/3))
			}
		}
	}
	return next
}

// mayLookFrozen reports whether frames skip generations while oscillators are large enough to be seen. The frame that
// shows an edit, or any input on a large board, waits for nothing, and a rule whose background blinks is best seen at even steps.
func (v *Viewer) mayLookFrozen() bool {
	p := v.player
	isUrgent := p.run.first == nil || p.snapshotsAreSlow() && !v.answerBy.IsZero()
	return p.running && p.speed >= tickSpeed && v.zoom >= -1 && v.last != nil && !isUrgent && !p.world.Alternates()
}

func (v *Viewer) draw() *Frame {
	p, w := v.player, v.player.world
	if v.follows {
		v.follow(v.bounds(), v.keepsZoom)
	}
	if v.paints != automaton.Of(w.Rule) {
		v.useTheme(v.painter.Theme)
	}
	f := &Frame{
		Place: fmt.Sprintf(placeLayout, floor(scaled(v.x, maxZoom)), floor(scaled(v.y, maxZoom)), v.zoom, v.follows),
		Zoom:  v.zoom, Follows: v.follows, Size: v.Size,
		Theme: v.painter.Theme, Board: v.board(w.Rule.Grid()), SelectionFloats: v.floats(), Extent: v.selection.box,
		Meta: w.Meta, Population: w.Cells().Population(), Engine: w.Status().Name, Ink: v.usableInk(), Inverted: w.Inverted(),
		Running: p.running, Seeking: p.isSeeking(), CanUndo: len(p.undo) > 0, CanRedo: len(p.redo) > 0,
		Speed: p.speed, Rate: p.rate, History: p.run.patternID, Progress: p.progress(),
	}
	for _, piece := range v.selectedPieces() {
		f.Selection = append(f.Selection, v.pixels(piece.Box))
	}
	f.Left, f.Top = v.cellAt(image.Point{})
	view, corner := v.samples(v.rectangle())
	if allowed, remembers := v.reserve(int64(view.Width) * int64(view.Height)); allowed {
		v.painter.Once = !remembers
		f.Samples, f.view = paint(&v.painter, w.Cells(), view, corner), view
		if !remembers {
			v.forgetTrails()
		}
		if v.floating != nil {
			f.Ghosts, f.Extent = v.floating.draw(lens{v.zoom, v.Size, f.Theme, w.Rule.Grid()}), v.floating.box
			f.KeepsGhosts = v.last != nil && len(v.last.Ghosts) > 0 && &v.last.Ghosts[0] == &f.Ghosts[0]
		}
	} else {
		v.forgetTrails()
		v.note(Notice{"there is no memory to draw one more page; close another, zoom in, or raise the memory limit", true})
	}
	if err := w.Cells().Err(); err != nil {
		v.note(Notice{err.Error(), true})
	}
	f.Notices = v.notices
	return f
}

// PixelBytes is the memory that a viewer holds for each sample: a frame on its way, and a painter that counts and
// remembers. Without ages and trails, it is forgetfulBytes.
const PixelBytes, forgetfulBytes = 8, 2

// reserve sets memory aside for frames of some samples. If that is scarce, the viewer does without ages and trails. If
// there is none, it may not draw, unless it is the first.
func (v *Viewer) reserve(samples int64) (allowed, remembers bool) {
	p := v.player
	var others int64
	for _, other := range p.viewers {
		others += other.reserved
	}
	others -= v.reserved
	take := func(bytes, share int64) bool {
		if others+bytes > p.world.Budget().Limit()/share {
			return false
		}
		if bytes <= v.reserved && v.reserved <= 2*bytes { // panning changes the samples a little
			return true
		}
		v.release()
		v.reserved, v.release = 0, func() {}
		release, err := p.world.Budget().Reserve("a view", bytes)
		if err == nil {
			v.reserved, v.release = bytes, release
		}
		return err == nil
	}
	if take(PixelBytes*samples, 8) {
		return true, true
	}
	return take(forgetfulBytes*samples, 2) || v == p.viewers[0], false
}
