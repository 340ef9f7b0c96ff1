package dense

import (
	"slices"
	"sync"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/sys/mem"
)

// A turner takes rows between a board and plain order. Each goroutine needs its own.
//
// A [kernel.Turn] does most of that, in vector code. It leaves the cells of each lane in plain order, so what remains
// is to put the lanes end to end. That gives a ribbon, in which the rows of all bands follow each other:
//
//	in memory ──Turn──▶ turned ──lane by lane──▶ │ band 0 │ band 1 │ band 2 │
type turner struct {
	*Board
	frame   asm.Frame
	byPlane field.Row // of a row in memory
	stored  []uint64  // one layer of such a row
	turned  []uint64
	ribbon  []uint64 // a part of one

	// These are for whoever uses the turner.
	words   []uint64
	mask    []uint64
	waiting [field.MaxPlanes]batch
}

// turners keeps their memory from one use to the next, since a film reads its board thousands of times.
var turners = sync.Pool{New: func() any { return new(turner) }}

func (b *Board) newTurner() *turner {
	t := turners.Get().(*turner)
	t.Board = b
	return t
}

func (t *turner) close() {
	t.Board = nil
	clear(t.byPlane)
	turners.Put(t)
}

// turnerPlanes is how many planes of rows a turner holds, to read or to write the longest rows.
const turnerPlanes = 4

// turningThreads returns how many threads may each have a turner that holds some planes of rows. That memory is outside
// the budget, so on a very wide board they are fewer than those that step.
func (b *Board) turningThreads(planes int) int {
	const spareWords = 1 << 19
	return min(b.threads, max(spareWords/planes/b.planeWords(), 1))
}

// layer returns one layer of a row in memory.
func (t *turner) layer(row []uint64, layer field.Layer) []uint64 {
	words := t.planeWords()
	if first, end := layer.Among(t.planes); end == first+1 {
		return row[first*words:][:words]
	}
	t.byPlane, t.stored = slices.AppendSeq(t.byPlane[:0], slices.Chunk(row, words)), mem.Resized(t.stored, words)
	t.byPlane.Merge(layer, t.stored)
	return t.stored
}

// read fills words with a layer of a rectangle. Each row starts a new word.
func (t *turner) read(r field.Rect, layer field.Layer, words []uint64) {
	across, bandRows := field.Words(r.W), int64(t.bandRows)
	for i := range min(r.H, bandRows) {
		row, firstBit := t.row(r.Y + i)
		turned := t.layer(row, layer)
		if t.turn != nil {
			t.turned = mem.Resized(t.turned, len(turned))
			t.turn.ToPlain(&t.frame, t.turned, turned)
			turned = t.turned
		}
		for y := i; y < r.H; y, firstBit = y+bandRows, firstBit+t.layout.Span { // the same row of each band
			plain := words[y*across:][:across]
			t.readRibbon(plain, turned, int64(firstBit)*int64(t.vectors)+r.X-t.Held.X)
			field.Trim(plain, r.W)
		}
	}
}

// write applies op to one plane of some whole rows, from row top on. Each starts a new word.
func (t *turner) write(op field.Op, top, rows int64, plane int, words []uint64) {
	across, bandRows := field.Words(t.Held.W), int64(t.bandRows)
	for i := range min(rows, bandRows) {
		row, firstBit := t.row(top + i)
		t.turned = mem.Resized(t.turned, t.planeWords())
		clear(t.turned)
		endBit := firstBit
		for y := i; y < rows; y, endBit = y+bandRows, endBit+t.layout.Span {
			t.writeRibbon(words[y*across:][:across], int64(endBit)*int64(t.vectors))
		}
		cells := t.turned
		if t.turn != nil {
			t.stored = mem.Resized(t.stored, len(cells))
			t.turn.FromPlain(&t.frame, t.stored, cells)
			cells = t.stored
		}
		for ; firstBit < endBit; firstBit += t.layout.Span {
			t.applyToBand(op, row[plane*len(cells):][:len(cells)], cells, firstBit)
		}
	}
}

// readRibbon fills plain with the cells of a turned row, from some bit of its ribbon on.
func (t *turner) readRibbon(plain, turned []uint64, bit int64) {
	if t.vectors == 1 { // its lanes lie end to end already
		field.Extract(plain, turned, bit)
		return
	}
	ribbon := plain
	if bit%64 != 0 {
		t.ribbon = mem.Resized(t.ribbon, len(plain)+1)
		ribbon = t.ribbon
	}
	t.eachLane(ribbon, turned, bit, func(ribbon, lane []uint64, stride int) {
		for i := range ribbon {
			ribbon[i] = lane[i*stride]
		}
	})
	if bit%64 != 0 {
		field.Extract(plain, ribbon, bit%64)
	}
}

// writeRibbon adds the cells of plain to t.turned, from some bit of its ribbon on.
func (t *turner) writeRibbon(plain []uint64, bit int64) {
	if t.vectors == 1 {
		field.Span{X: bit, Bits: plain}.OrInto(t.turned)
		return
	}
	if bit%64 != 0 {
		t.ribbon = mem.Resized(t.ribbon, len(plain)+1)
		field.Extract(t.ribbon, plain, -bit%64)
		plain = t.ribbon
	}
	t.eachLane(plain, t.turned, bit, func(ribbon, lane []uint64, stride int) {
		for i, word := range ribbon {
			lane[i*stride] |= word
		}
	})
}

// eachLane cuts a part of a ribbon, which starts with the word that has some bit, where the lanes end. It visits each
// piece together with its words in a turned row, which are stride apart.
func (b *Board) eachLane(ribbon, turned []uint64, bit int64, visit func(ribbon, lane []uint64, stride int)) {
	lane, j := int(bit/64)/b.vectors, int(bit/64)%b.vectors
	for ; len(ribbon) > 0 && lane < b.lanes; lane, j = lane+1, 0 {
		count := min(b.vectors-j, len(ribbon))
		visit(ribbon[:count], turned[j*b.lanes+lane:], b.lanes)
		ribbon = ribbon[count:]
	}
}

// applyToBand changes one plane of a row in memory where cells has a bit set, in the band that starts at some bit.
func (b *Board) applyToBand(op field.Op, plane, cells []uint64, firstBit int) {
	first, count, shift, mask := b.bandWords(firstBit / b.layout.Span)
	stride := b.lanes
	if count == b.lanes { // the band is all of it
		count, stride = 1, 1
	}
	mask <<= shift
	var set uint64
	if op == field.Set {
		set = mask
	}
	for lane := first; lane < first+count; lane++ {
		for at := lane; at < len(plane) && at < len(cells); at += stride {
			plane[at] = plane[at]&^(cells[at]&mask) | cells[at]&set
		}
	}
}
