package player

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/world"
)

// A selection is the cells that a viewer's next edit works on. The zero selection is none.
type selection struct {
	box   cells.Box // which stays whole where it reaches over an edge of the grid
	layer *layer    // of its last edit, or nil: see layer.go
}

func (v *Viewer) selectedPieces() []piece {
	return piecesOf(v.selection.box, v.player.world.Rule.Grid())
}

// startSelection starts a stroke at a pixel, which selects the rectangle between its ends. A click selects nothing.
// Inside the selection, it starts to move that instead.
func (v *Viewer) startSelection(at image.Point) error {
	x, y := v.cellAt(at)
	v.dropStroke()
	v.follows = false
	for _, piece := range v.selectedPieces() {
		if at.In(v.pixels(piece.Box)) {
			return v.grab(x, y, piece)
		}
	}
	sample := func(x, y *big.Int) cells.Box {
		side := field.Pow2(max(-v.zoom, 0))
		return cells.Box{X: x, Y: y, Width: side, Height: side}
	}
	v.deselect()
	v.stroke = &stroke{drag: func(toX, toY *big.Int) error {
		if toX.Cmp(x) != 0 || toY.Cmp(y) != 0 || !v.selection.box.Empty() {
			v.selection.box = field.OnGrid(v.player.world.Rule.Grid(), sample(x, y).Union(sample(toX, toY)))
		}
		return nil
	}}
	return nil
}

// grab pauses, and starts a stroke that moves the selection by the cell (x, y) of one of its pieces. Until the stroke
// ends only a copy moves, so that it can be given up.
func (v *Viewer) grab(x, y *big.Int, held piece) error {
	p := v.player
	p.pause()
	l, err := v.selected()
	if err != nil {
		return err
	}
	handleX, handleY := held.back().Take(x, y)
	if err := v.hang(l.cells, v.selection.box, handleX, handleY, false); err != nil {
		return err
	}
	grabbed := p.here()
	v.stroke = &stroke{
		drag: func(_, _ *big.Int) error { return nil },
		release: func(toX, toY *big.Int) error {
			v.dropFloat()
			switch {
			case toX.Cmp(x) == 0 && toY.Cmp(y) == 0:
				return nil
			case !p.here().is(grabbed):
				return errors.New("the pattern changed while the selection was dragged, so that stays where it was")
			}
			return v.moveSelection(quad.Motion{DX: new(big.Int).Sub(toX, handleX), DY: new(big.Int).Sub(toY, handleY)})
		},
	}
	return nil
}

// isDraggingSelection reports whether a stroke of [Viewer.grab] is under way.
func (v *Viewer) isDraggingSelection() bool { return v.stroke != nil && v.stroke.release != nil }

// dropStroke gives up a press that has not been released.
func (v *Viewer) dropStroke() {
	if v.isDraggingSelection() {
		v.dropFloat()
	}
	v.stroke = nil
}

func (v *Viewer) deselect() {
	v.dropStroke()
	v.selection = selection{}
}

// orient turns or flips what hangs from the pointer, or else the selection about its middle.
func (v *Viewer) orient(o quad.Orientation) error {
	switch {
	case v.isDraggingSelection():
		return errors.New("let go of the selection first")
	case v.floating != nil:
		return v.floating.orient(v.player.ctx, o)
	case v.selection.box.Empty():
		return errNoSelection
	}
	// The corner moves by half the difference of the sides, rounded towards 0, so that two turns bring it back.
	box, turned := v.selection.box, moved(v.selection.box, quad.Motion{Orientation: o})
	shift := func(corner, side, turnedCorner, turnedSide *big.Int) *big.Int {
		by := new(big.Int).Sub(side, turnedSide)
		by.Quo(by, big.NewInt(2))
		return by.Add(by, corner).Sub(by, turnedCorner)
	}
	return v.moveSelection(quad.Motion{
		Orientation: o, DX: shift(box.X, box.Width, turned.X, turned.Width), DY: shift(box.Y, box.Height, turned.Y, turned.Height),
	})
}

// moveSelection applies a motion to the selection. It pauses, since cells that ran on would mix with those beneath them.
func (v *Viewer) moveSelection(m quad.Motion) error {
	p := v.player
	p.pause()
	old, err := v.selected()
	if err != nil {
		return err
	}
	after, err := old.cells.Moved(p.ctx, m)
	if err != nil {
		return err
	}
	return v.replaceSelected(old, after, moved(v.selection.box, m))
}

// deleteSelection kills the cells of the selection.
func (v *Viewer) deleteSelection() error {
	_, err := v.Cut(func(state.State) error { return nil })
	return err
}

// Cut kills the cells of the selection and returns them, alone on the plane, unless check refuses them.
// They are good for any goroutine.
func (v *Viewer) Cut(check func(state.State) error) (state.State, error) {
	old, err := v.selected()
	if err != nil {
		return state.State{}, err
	}
	taken := old.cells.State()
	if err := check(taken); err != nil || taken.Cells.Bounds().Empty() {
		return taken, err
	}
	defer v.player.redrawAll()
	return taken, v.replaceSelected(old, world.Pattern{}, v.selection.box)
}

// scatter replaces the cells of the selection by random ones, in the viewer's ink.
func (v *Viewer) scatter() error {
	const largest = 1 << 30
	p, pieces := v.player, v.selectedPieces()
	var box cells.Box // as much of the selection as lies on the grid
	for _, piece := range pieces {
		box = box.Union(moved(piece.Box, piece.back()))
	}
	if !box.Empty() && new(big.Int).Mul(box.Width, box.Height).Cmp(big.NewInt(largest)) > 0 {
		return fmt.Errorf("a selection of up to %d million cells can be filled at random", largest/1_000_000)
	}
	old, err := v.selected()
	if err != nil {
		return err
	}
	soup, err := p.world.SoupIn(box, soupDensity, rand.Uint64(), v.usableInk())
	if err != nil {
		return err
	}
	return v.replaceSelected(old, soup, v.selection.box)
}

// Subject returns the cells of the selection, alone on the plane, or if there is none, the whole pattern.
// They are good until the next call. The box is that of the selection, or else empty.
func (v *Viewer) Subject() (s state.State, selected cells.Box, err error) {
	if v.selection.box.Empty() {
		s, err = v.player.Present()
		return s, cells.Box{}, err
	}
	l, err := v.selected()
	if err != nil {
		return s, selected, err
	}
	return l.cells.State(), v.selection.box, nil
}
