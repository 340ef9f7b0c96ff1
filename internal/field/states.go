package field

import (
	"iter"
	"math"
	"math/big"
	"math/bits"
)

// MaxPlanes is the most bits that a state has.
const MaxPlanes = 8

// StateAt returns the state of one cell of f.
func StateAt(f Field, x, y *big.Int) (state uint8) {
	for span := range Spans(f, Window{X: x, Y: y, W: 1, H: 1}) {
		state |= uint8(span.Population()) << span.Plane
	}
	return state
}

// A Chunk is all the planes of 64 cells in a row.
type Chunk struct {
	X, Y   int64
	Planes [MaxPlanes]uint64
}

// Chunks yields the live cells inside a window in reading order, placed relative to its top-left cell. It scans all
// planes side by side. Each chunk is valid until the next one comes.
func Chunks(f Field, w Window) iter.Seq[*Chunk] {
	return func(yield func(*Chunk) bool) {
		cursors := make([]cursor, f.Planes())
		for plane := range cursors {
			next, stop := iter.Pull(f.Scan(w.On(Plane(plane))))
			defer stop()
			cursors[plane].next = next
			cursors[plane].advance()
		}
		var chunk Chunk
		for {
			chunk = Chunk{Y: pastEnd}
			for i := range cursors {
				if c := &cursors[i]; c.span.Y < chunk.Y || c.span.Y == chunk.Y && c.x < chunk.X {
					chunk.X, chunk.Y = c.x, c.span.Y
				}
			}
			if chunk.Y == pastEnd {
				return
			}
			for plane := range cursors {
				for c := &cursors[plane]; c.span.Y == chunk.Y && c.x == chunk.X; c.advance() {
					chunk.Planes[plane] |= c.word
				}
			}
			if !yield(&chunk) {
				return
			}
		}
	}
}

// SpansByRow is [Spans] with the planes taking turns, so that no span lies above the one before it.
func SpansByRow(f Field, w Window) iter.Seq[Span] {
	planes := f.Planes()
	if planes == 1 {
		return f.Scan(w)
	}
	return func(yield func(Span) bool) {
		for chunk := range Chunks(f, w) {
			for plane := range planes {
				if !yield(Span{X: chunk.X, Y: chunk.Y, Bits: chunk.Planes[plane:][:1], Plane: plane}) {
					return
				}
			}
		}
	}
}

// A cursor goes through the words of a scan that have a live cell.
type cursor struct {
	next func() (Span, bool)
	span Span
	x    int64 // a multiple of 64
	word uint64
}

// pastEnd is the row of a cursor that has no more words.
const pastEnd = math.MaxInt64

func (c *cursor) advance() {
	for c.word = 0; c.word == 0; c.word = c.span.Word(c.x - c.span.X) {
		c.x += 64
		if c.x < c.span.X+c.span.Len() {
			continue
		}
		span, ok := c.next()
		if !ok {
			c.span = Span{Y: pastEnd}
			return
		}
		c.span, c.x = span, span.X&^63
	}
}

// InState returns the cells that are in a state.
func (c *Chunk) InState(planes int, state uint8) uint64 {
	cells := ^uint64(0)
	for plane, word := range c.Planes[:planes] {
		cells &^= word ^ -uint64(state>>plane&1)
	}
	return cells
}

// Alike returns the state of the first of some cells, and all cells of the chunk that are in that state.
func (c *Chunk) Alike(planes int, among uint64) (state uint8, cells uint64) {
	first, cells := bits.TrailingZeros64(among), ^uint64(0)
	for plane, word := range c.Planes[:planes] {
		bit := word >> first & 1
		state, cells = state|uint8(bit)<<plane, cells&^(word^-bit)
	}
	return state, cells
}

// Live returns the cells that are not in state 0.
func (c *Chunk) Live(planes int) (cells uint64) {
	for _, word := range c.Planes[:planes] {
		cells |= word
	}
	return cells
}

// CountStates adds the chunk's live cells to the count of each state. It has a count for all that the planes can hold.
func (c *Chunk) CountStates(counts []int64) {
	planes := bits.Len(uint(len(counts) - 1))
	for rest := c.Live(planes); rest != 0; {
		state, cells := c.Alike(planes, rest)
		counts[state] += int64(bits.OnesCount64(cells))
		rest &^= cells
	}
}

// A StateRun is live cells side by side that have one state.
type StateRun struct {
	X, Y, Length int64
	State        uint8
}

// StateRuns yields the longest such runs inside a window in reading order, placed relative to its top-left cell.
func StateRuns(f Field, w Window) iter.Seq[StateRun] {
	return func(yield func(StateRun) bool) {
		var run StateRun
		planes := f.Planes()
		for chunk := range Chunks(f, w) {
			for rest := chunk.Live(planes); rest != 0; {
				state, cells := chunk.Alike(planes, rest)
				first := bits.TrailingZeros64(rest)
				length := bits.TrailingZeros64(^(cells >> first))
				rest &= ^uint64(0) << (first + length)
				if x := chunk.X + int64(first); state != run.State || chunk.Y != run.Y || x != run.X+run.Length {
					if run.Length > 0 && !yield(run) {
						return
					}
					run = StateRun{X: x, Y: chunk.Y, State: state}
				}
				run.Length += int64(length)
			}
		}
		if run.Length > 0 {
			yield(run)
		}
	}
}

// A StateCounter is a field that has a better way to its [StateCounts] than a scan.
type StateCounter interface{ StateCounts() []*big.Int }

// StateCounts returns the number of live cells in each state that the planes of f can hold. That of state 0 is 0.
func StateCounts(f Field) []*big.Int {
	if counter, ok := f.(StateCounter); ok {
		return counter.StateCounts()
	}
	return ScanStateCounts(f)
}

// ScanStateCounts is [StateCounts] by a look at every live cell.
func ScanStateCounts(f Field) []*big.Int {
	counts := make([]int64, 1<<f.Planes())
	window, _ := WindowOf(f.Bounds()) // only a tree can be larger
	for chunk := range Chunks(f, window) {
		chunk.CountStates(counts)
	}
	result := make([]*big.Int, len(counts))
	for state, count := range counts {
		result[state] = big.NewInt(count)
	}
	return result
}

// StatesOf returns the states of the live cells, in ascending order.
func StatesOf(f Field) (states []uint8) {
	for state, count := range StateCounts(f) {
		if count.Sign() > 0 {
			states = append(states, uint8(state))
		}
	}
	return states
}

// SpansOf is the reverse of [StateRuns]: it yields a span for each bit that is set in the state of each run.
func SpansOf(runs iter.Seq[StateRun]) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for run := range runs {
			for state := run.State; state != 0; state &= state - 1 {
				if !yield(Span{X: run.X, Y: run.Y, Run: run.Length, Plane: bits.TrailingZeros8(state)}) {
					return
				}
			}
		}
	}
}

// SpansOfBytes yields, plane by plane, the cells whose states have that plane's bit set, or else those that lack it.
// The states go by rows of some width.
func SpansOfBytes(states []uint8, width, planes int, lacking bool) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		words := make([]uint64, Words(width))
		for i := range planes * len(states) / width {
			plane, y := i/(len(states)/width), i%(len(states)/width)
			clear(words)
			for x, state := range states[y*width:][:width] {
				words[x/64] |= uint64(state>>plane&1) << (x % 64)
			}
			for j := 0; lacking && j < len(words); j++ {
				words[j] = ^words[j]
			}
			Trim(words, int64(width))
			span := Span{Y: int64(y), Bits: words, Plane: plane}
			if !span.Bounds().Empty() && !yield(span) {
				return
			}
		}
	}
}
