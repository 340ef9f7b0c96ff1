package picture

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"

	"github.com/life/life/cells"
	"github.com/life/life/internal/sys/spell"
)

// Options say what pictures show. All are optional.
type Options struct {
	Box           cells.Box // the cells to show
	Scale         *big.Rat  // pixels per cell
	Width, Height int       // in pixels
	Follow        bool
	Loop          *Loop // the view moves with it
	Theme         string
	Lines         Lines
	Caption       bool
}

// DecimalScale returns the scale that a float was written as, so that 0.1 is a tenth. It is nil unless x is finite.
func DecimalScale(x float64) *big.Rat {
	scale, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
	return scale
}

// A Medium is what a picture is for, which decides its size when the options do not.
type Medium struct {
	Name    string
	Watched int   // the longer side that looks right, in pixels; 0 for one pixel a cell
	MaxSide int64 // in pixels
	MaxArea int64
}

// ErrTooLarge is the cause of refusing a picture that its medium cannot hold.
var ErrTooLarge = errors.New("too large")

const (
	largestCell  = 24   // in pixels, unless the user asks for more
	largestWhole = 2048 // a side up to this is not shrunk for watching
)

// A Camera gives the view for each picture of a series. They all have the same size.
type Camera struct {
	View // the last one; in a loop, the first

	loop           *Loop
	follow, zooms  bool
	seen           int
	x, y           *big.Rat // where it looks
	speedX, speedY *big.Rat // per picture
}

// NewCamera frames a subject: a board, or with loose set, the box of a pattern, which may be given a margin.
func NewCamera(subject cells.Box, loose bool, o Options, m Medium) (*Camera, error) {
	switch watched := m.Watched > 0 || o.Width > 0; {
	case !o.Box.Empty():
		subject = o.Box
	case subject.Empty():
		subject = cells.Rect(0, 0, 1, 1)
	case loose && watched && (o.Scale == nil || o.Follow || o.Loop != nil):
		subject = withMargin(subject)
	}
	if o.Follow && o.Width == 0 && o.Box.Empty() { // the pattern's present shape says little about its future
		o.Width = cmp.Or(m.Watched, 640)
		o.Height = o.Width * 9 / 16
	}

	step := stepFor(subject, o, m)
	width, height := ceil(quo(rat(subject.Width), step)), ceil(quo(rat(subject.Height), step))
	spareX, spareY := new(big.Int), new(big.Int)
	if o.Width > 0 {
		spareX, width = spareX.Sub(big.NewInt(int64(o.Width)), width), big.NewInt(int64(o.Width))
		spareY, height = spareY.Sub(big.NewInt(int64(o.Height)), height), big.NewInt(int64(o.Height))
	}
	if side := big.NewInt(m.MaxSide); width.Cmp(side) > 0 || height.Cmp(side) > 0 || width.Int64()*height.Int64() > m.MaxArea {
		return nil, fmt.Errorf("%sx%s pixels are %w for %s", spell.Rough(width), spell.Rough(height), ErrTooLarge, m.Name)
	}
	corner := func(start, spare *big.Int) *big.Rat { return sub(rat(start), mul(step, rat(spare.Rsh(spare, 1)))) }
	view := View{corner(subject.X, spareX), corner(subject.Y, spareY), step, int(width.Int64()), int(height.Int64())}
	return &Camera{View: view, loop: o.Loop, follow: o.Follow, zooms: o.Scale == nil && o.Box.Empty()}, nil
}

// stepFor returns the cells per pixel at which to show a subject.
func stepFor(subject cells.Box, o Options, m Medium) *big.Rat {
	var pixels int64 // a cell; a whole number, so that all cells are alike
	switch {
	case o.Scale != nil:
		return quo(whole(1), o.Scale)
	case o.Width > 0:
		step := FittingStep(subject, o.Width, o.Height)
		if step.Cmp(big.NewRat(1, 3)) > 0 {
			return step
		}
		pixels = floor(quo(whole(1), step)).Int64()
	case m.Watched > 0:
		if step := rat(ceil(FittingStep(subject, largestWhole, largestWhole))); step.Cmp(whole(1)) > 0 {
			return step
		}
		filling := quo(whole(1), FittingStep(subject, m.Watched, m.Watched))
		pixels = min(max(floor(filling).Int64(), 1), largestCell)
		if o.Loop != nil { // a loop is made to be shown, however small its pattern
			pixels = ceil(filling).Int64()
		}
	default:
		return whole(1)
	}
	if o.Loop != nil {
		pixels = o.Loop.evenPixels(pixels, o.Width == 0)
	}
	return big.NewRat(1, pixels)
}

func withMargin(b cells.Box) cells.Box {
	margin := ceil(add(FittingStep(b, 40, 40), whole(1)))
	twice := new(big.Int).Lsh(margin, 1)
	return cells.Box{
		X: new(big.Int).Sub(b.X, margin), Y: new(big.Int).Sub(b.Y, margin),
		Width: new(big.Int).Add(b.Width, twice), Height: new(big.Int).Add(b.Height, twice),
	}
}

// mayZoomOut reports whether a pixel of some picture may have more than one cell.
func (c *Camera) mayZoomOut() bool { return c.zoomedOut() || c.follow && c.zooms }

// Next returns the view for the next picture. It asks for the pattern's bounds only if it follows them.
func (c *Camera) Next(generation *big.Int, bounds func() cells.Box) View {
	if c.loop != nil {
		return c.loop.viewAt(generation, c.View)
	}
	if !c.follow {
		return c.View
	}
	box := bounds()
	if box.Empty() {
		return c.View
	}
	x, y := Middle(box)
	c.x, c.speedX = c.track(x, c.x, c.speedX)
	c.y, c.speedY = c.track(y, c.y, c.speedY)
	step := c.Step
	if c.zooms {
		step = c.zoom(box, sub(x, c.x), sub(y, c.y))
	} else if c.seen > 0 && FittingStep(cells.Box{Width: ceil(abs(sub(x, c.x))), Height: ceil(abs(sub(y, c.y)))}, c.Width, c.Height).Cmp(quo(step, whole(4))) > 0 {
		c.x, c.y = x, y // it cannot zoom out to keep the pattern in sight, so it catches up
	}
	c.seen++
	c.View = Around(c.x, c.y, step, c.Width, c.Height)
	return c.View
}

func abs(a *big.Rat) *big.Rat { return new(big.Rat).Abs(a) }

// track moves the camera along one axis. It keeps a speed as well as a place, so it does not lag behind a spaceship,
// and it corrects both gently, so it does not shake with the spaceship's phases.
func (c *Camera) track(target, place, speed *big.Rat) (newPlace, newSpeed *big.Rat) {
	if c.seen == 0 {
		return target, new(big.Rat)
	}
	// At first the gains are those of fitting a line through all the places so far.
	n := min(int64(c.seen)+1, 40)
	expected := add(place, speed)
	miss := sub(target, expected)
	if c.seen < 8 && abs(miss).Cmp(whole(2)) <= 0 { // early on, a miss this small is only a change of phase
		n = 12
	}
	grain := quo(c.Step, whole(256)) // rounding keeps the fractions short
	newPlace, newSpeed = add(expected, mul(miss, big.NewRat(2*(2*n-1), n*(n+1)))), add(speed, mul(miss, big.NewRat(6, n*(n+1))))
	return rounded(newPlace, grain), rounded(newSpeed, grain)
}

// zoom returns a step at which the box is in sight, given how far its middle is from the camera's. It eases out early
// and in late.
func (c *Camera) zoom(box cells.Box, offX, offY *big.Rat) *big.Rat {
	reach := func(length *big.Int, off *big.Rat) *big.Int { return ceil(add(rat(length), mul(abs(off), whole(2)))) }
	needed := FittingStep(cells.Box{Width: reach(box.Width, offX), Height: reach(box.Height, offY)}, c.Width, c.Height)
	wanted, step := larger(mul(needed, big.NewRat(4, 3)), big.NewRat(1, largestCell/2)), c.Step
	switch {
	case c.seen == 0:
		step = wanted
	case wanted.Cmp(step) > 0:
		step = add(step, quo(sub(wanted, step), whole(12)))
	case mul(wanted, big.NewRat(3, 2)).Cmp(step) < 0:
		step = mul(step, big.NewRat(49, 50))
	}
	step, _ = new(big.Float).SetPrec(32).SetMode(big.AwayFromZero).SetRat(larger(step, needed)).Rat(nil)
	return step
}
