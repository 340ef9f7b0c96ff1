package player

// A selection that has been moved floats above the other cells:
//
//	layer      ·ooo·      the selected cells, whole, as if on the plane
//	beneath    oo···      what the world had there
//	world      oooo·      both: this is what is shown, saved and run
//
// Each move is an ordinary edit, which takes the layer out, puts back what was beneath, and lays the layer down anew.
// So there is nothing to do to put a selection down: once the world is in any other state, the layer no longer applies.

import (
	"errors"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/world"
)

// A layer is the cells of a selection, apart from the others.
type layer struct {
	cells   world.Pattern
	parts   []world.Pattern // the same, where they lie on the grid
	beneath []world.Pattern // the other cells in the box of each part

	run         *run // that starts with the layer in this place
	bytes       int64
	release     func()
	isForgotten bool // it has given up its cells, for the sake of memory
}

// A selectionEdit tells undo and redo what an edit did to a viewer's selection.
type selectionEdit struct {
	viewer        *Viewer
	from          moment
	before, after selection
}

var errNoSelection = errors.New("select some cells first")

// floats reports whether the world is as the last edit of the selection left it.
func (v *Viewer) floats() bool {
	p, l := v.player, v.selection.layer
	if l == nil || l.isForgotten || l.run != p.run || p.isSeeking() {
		return false
	}
	return p.run.first == nil || p.run.first.Cmp(p.world.Generation) == 0
}

// selected returns the cells of the selection: those that float, or else all that lie in it.
func (v *Viewer) selected() (*layer, error) {
	if v.floats() {
		return v.selection.layer, nil
	}
	p, l := v.player, new(layer)
	for _, piece := range v.selectedPieces() {
		part, err := p.world.Part(p.ctx, piece.Box)
		if err != nil {
			return nil, err
		}
		whole, err := part.Moved(p.ctx, piece.back())
		if err == nil && l.parts != nil {
			whole, err = whole.Edited(p.ctx, []world.Edit{world.Mix(quad.Or, l.cells).Named("the selection")})
		}
		if err != nil {
			return nil, err
		}
		l.cells, l.parts = whole, append(l.parts, part)
	}
	if l.parts == nil {
		return nil, errNoSelection
	}
	return l, nil
}

// replaceSelected takes the selected cells, which are old, out of the world. It lays down others in their stead, which
// lie in box, and has those float.
func (v *Viewer) replaceSelected(old *layer, others world.Pattern, box cells.Box) (err error) {
	p, l := v.player, &layer{cells: others}
	l.parts, err = p.onGrid(others)
	if err != nil {
		return err
	}
	if p.isSeeking() {
		p.pause()
	}
	from, isLifted := p.here(), false
	err = p.edit(func() (err error) {
		if !isLifted { // a second try must not take cells of the first for what lies beneath
			l.beneath, err = p.lift(old, l.parts)
			isLifted = err == nil
		}
		if err != nil {
			return err
		}
		return p.mix(quad.Or, l.parts)
	})
	if err != nil {
		return err
	}
	l.run = p.run
	p.keepLayer(l)
	p.run.selectionEdit = &selectionEdit{v, from, v.selection, selection{box, l}}
	v.restoreSelection(selection{box, l})
	return nil
}

// lift takes a layer out of the world. It returns the cells that are then in the box of each of some patterns.
func (p *Player) lift(l *layer, next []world.Pattern) (beneath []world.Pattern, err error) {
	if err := p.mix(quad.Minus, l.parts); err != nil {
		return nil, err
	}
	if err := p.mix(quad.Or, l.beneath); err != nil {
		return nil, err
	}
	for _, pattern := range next {
		if box := pattern.Tree().Bounds(); !box.Empty() {
			part, err := p.world.Part(p.ctx, box)
			if err != nil {
				return nil, err
			}
			beneath = append(beneath, part)
		}
	}
	return beneath, nil
}

// restoreSelection gives the viewer a selection that an edit has made. If its layer is forgotten, a move could no longer
// tell its cells from the others, so it is put down. So is one that has left the grid.
func (v *Viewer) restoreSelection(s selection) {
	v.selection = s
	isLost := s.layer != nil && s.layer.isForgotten && s.layer.run == v.player.run
	if isLost || v.selectedPieces() == nil {
		v.selection = selection{}
	}
}

// retraceSelection follows undo or redo between two moments, so that the selection goes where its cells do.
func (v *Viewer) retraceSelection(from, to moment) {
	v.dropStroke()
	if undone := from.run.selectionEdit; undone != nil && undone.viewer == v && undone.from.is(to) {
		v.restoreSelection(undone.before)
	} else if redone := to.run.selectionEdit; redone != nil && redone.viewer == v && redone.from.is(from) {
		v.restoreSelection(redone.after)
	}
}

// keepLayer counts the memory of a new layer, or if there is no room, forgets it.
func (p *Player) keepLayer(l *layer) {
	const patternBytes = 4 << 10 // besides its squares
	trees := map[*quad.Tree]bool{}
	for _, pattern := range slices.Concat([]world.Pattern{l.cells}, l.parts, l.beneath) {
		trees[pattern.Tree()] = true
	}
	for tree := range trees {
		l.bytes += patternBytes + tree.Bytes()
	}
	var err error
	if l.release, err = p.reserve("the selection", l.bytes); err != nil {
		*l = layer{run: l.run, isForgotten: true}
		return
	}
	p.layers = append(p.layers, l)
}

// pastLayerBytes is the memory of the layers that only undo can bring back.
const pastLayerBytes = 4 << 20

// forgetLayers forgets the oldest layers, until the rest take no more than some bytes.
func (p *Player) forgetLayers(room int64) {
	for i, l := range slices.Backward(p.layers) {
		if room -= l.bytes; room < 0 {
			l.release()
			*l = layer{run: l.run, isForgotten: true}
			p.layers = slices.Delete(p.layers, i, i+1)
		}
	}
}

// reserve sets memory aside for a pattern on Go's heap. A small one is part of the margin by which a process may exceed
// its limit.
func (p *Player) reserve(what string, bytes int64) (release func(), err error) {
	if bytes <= 1<<20 {
		return func() {}, nil
	}
	return p.world.Budget().Reserve(what, bytes)
}
