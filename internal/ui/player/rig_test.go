package player

import (
	"context"
	"fmt"
	"image"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A testClock moves only when a test moves it, so all work takes no time. If it is hurried, every timeout is over at once.
type testClock struct {
	now       time.Time
	isHurried bool
}

func (c *testClock) Now() time.Time { return c.now }

func (c *testClock) WithTimeout(ctx context.Context, _ time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if c.isHurried {
		cancel()
	}
	return ctx, cancel
}

// A rig is a viewer, and the host of its player.
type rig struct {
	*Viewer
	t     *testing.T
	clock *testClock
	sent  *Frame
}

func watch(t *testing.T, s *state.Source, o world.Options, size image.Point) *rig {
	clock := &testClock{now: time.Unix(1e9, 0)}
	p := New(t.Context(), Must(world.New(s, o))(t), Clock{clock.Now, clock.WithTimeout}, input.Options{Memory: o.Memory}, func() {})
	t.Cleanup(p.Close)
	return newRig(t, p, clock, size)
}

func newRig(t *testing.T, p *Player, clock *testClock, size image.Point) *rig {
	r := &rig{t: t, clock: clock}
	r.Viewer = p.NewViewer(Must(picture.ThemeNamed("lagoon"))(t), 0, func(f *Frame) { r.sent = f })
	r.at("screen", size)
	return r
}

// watchOrigin returns a viewer of an empty grid, whose pixel (0, 0) is the cell (-50, -50): see pixel.
func watchOrigin(t *testing.T, o world.Options) *rig {
	r := watch(t, state.Soup(0, 0, 1, 1), o, image.Pt(100, 100))
	r.lookAtOrigin(0)
	return r
}

func builtin(name string) *state.Source { return input.Builtin(name).Source }
func pixel(x, y int64) image.Point      { return image.Pt(50+int(x), 50+int(y)) }

func (r *rig) do(what string)                 { r.Handle(Message{Do: what}) }
func (r *rig) at(what string, at image.Point) { r.Handle(Message{Do: what, At: at}) }
func (r *rig) by(what string, by int)         { r.Handle(Message{Do: what, By: by}) }
func (r *rig) typed(what, text string)        { r.Handle(Message{Do: what, Text: text}) }
func (r *rig) lookAtOrigin(zoom int)          { r.typed("look", fmt.Sprintf(placeLayout, 0, 0, zoom, false)) }

func (r *rig) drawCells(cells naive.Cells) {
	for cell, state := range cells {
		r.at("ink", image.Pt(int(state), 0))
		r.at("draw", pixel(cell.X, cell.Y))
	}
}

func (r *rig) source(text string) *state.Source {
	return Must(input.Read(strings.NewReader(text), "text", input.Options{}))(r.t).Source
}

func (r *rig) open(text string) error {
	o, release := r.player.LendReading()
	w, err := world.New(r.source(text), world.Options{Memory: o.Memory})
	release()
	if err != nil {
		return err
	}
	defer w.Close()
	return r.player.Open(w)
}

func (r *rig) float(text string, isStamp bool) error {
	pattern, err := world.NewPattern(r.source(text), world.Options{Rule: r.player.world.Rule.On(rule.Plane())})
	if err != nil {
		return err
	}
	return r.Float(pattern, isStamp)
}

// next lets time pass until a frame comes. It returns nil if the player goes to sleep instead.
func (r *rig) next() *Frame {
	r.sent = nil
	r.AskForFrame()
	for {
		wake := r.player.Tick(r.t.Context())
		if r.sent != nil || wake.IsZero() {
			return r.sent
		}
		if wake.After(r.clock.now) {
			r.clock.now = wake
		}
	}
}

func (r *rig) until(holds func(*Frame) bool) *Frame {
	r.t.Helper()
	for range 10_000 {
		if f := r.next(); f == nil || holds(f) {
			return f
		}
	}
	r.t.Fatal("the frame never came")
	return nil
}

// settled returns the first frame that shows all that was asked for, with the notices since the last one.
func (r *rig) settled() *Frame {
	r.t.Helper()
	var notices []Notice
	r.hurry()
	f := r.until(func(f *Frame) bool {
		notices = append(notices, f.Notices...)
		return !f.Seeking
	})
	f.Notices = notices
	return f
}

// holds fails the test unless the player comes to rest at some cells and a generation.
func (r *rig) holds(want naive.Cells, generation int) {
	r.t.Helper()
	f := r.settled()
	if got := naive.Of(r.player.world.Cells()); !maps.Equal(got, want) || f.Generation.Int64() != int64(generation) {
		r.t.Fatalf("generation %v is %v, with the notices %v; want %v at %d", f.Generation, got, f.Notices, want, generation)
	}
}
