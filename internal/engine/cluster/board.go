package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"time"

	"github.com/life/life/cells"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/field"
)

// Options say how to spread a board. What is left at zero is chosen to suit.
type Options struct {
	Columns, Rows int   // of ranks
	Halo          int   // in generations
	Threads       int   // for each rank
	Memory        int64 // for each rank
	// GPU has a device hold each part. Unless it names one, the ranks of a host take its GPUs in turn.
	GPU *gpu.Choice
}

// Kind returns the kind of engine that holds a torus or a box on all ranks together. To users it is the engine that
// holds the parts.
func (c *Cluster) Kind(o Options) engine.Kind {
	name, checkPart := dense.Name, func(engine.Spec) error { return nil }
	if o.GPU != nil {
		name, checkPart = gpu.Name, gpu.Check
	}
	return engine.Kind{
		Name:    name,
		Pricing: engine.PerCell,
		Check: func(s engine.Spec) error {
			if grid := s.Grid(); !s.Finite() {
				return errors.New("the unbounded plane cannot be spread over MPI ranks; give a --torus or a --box, or run without the launcher")
			} else if !field.TorusOrBox(grid) {
				return fmt.Errorf("the grid %s cannot be spread over MPI ranks; only a plain torus or a box can", grid.String()[1:])
			}
			return checkPart(s)
		},
		New: func(s engine.Spec) (engine.Engine, error) {
			l, err := newLayout(s, c.ranks, o)
			if err != nil {
				return nil, err
			}
			c.Layout = l
			a := s.Automaton()
			return c.newBoard(partSpec{l, a.String(), []byte(s.Source()), o.Threads, o.Memory, o.GPU}, a.Planes())
		},
	}
}

// A board is rank 0's handle on a board that all ranks hold together. It is an [engine.Engine] and its [field.Field].
type board struct {
	cluster *Cluster
	number  int
	partSpec
	planes int
	status engine.Status // whose threads are those of one rank
	stride int64         // generations that take a fraction of a second
}

// batchWords is about the size of the messages that carry cells to and from rank 0.
const batchWords = 1 << 18

func (c *Cluster) newBoard(s partSpec, planes int) (engine.Engine, error) {
	c.boards++
	b := &board{cluster: c, number: c.boards, partSpec: s, planes: planes, stride: 1}
	answers, err := c.ask(0, s.ranks(), func(rank int) message {
		threads, memory := c.Share(rank)
		own := s
		own.Threads, own.Memory = cmp.Or(s.Threads, threads), cmp.Or(s.Memory, memory)
		if s.GPU != nil {
			own.GPU = &gpu.Choice{Number: s.GPU.Number, Turn: c.turn(rank)}
		}
		return message{Op: opCreate, Board: b.number, Spec: &own}
	})
	if err != nil {
		b.Close()
		return nil, err
	}
	b.status = *answers[0].Status
	for _, answer := range answers {
		b.status.Threads = max(b.status.Threads, answer.Status.Threads)
	}
	return b, nil
}

// askSome is [Cluster.ask] for requests about this board. After one has failed, the parts may disagree. From then on it
// asks nothing and returns no answers, and [board.Err] says why.
func (b *board) askSome(first, count int, request func(rank int) message) (answers []message) {
	if b.cluster.lost == nil {
		answers, b.cluster.lost = b.cluster.ask(first, count, func(rank int) message {
			m := request(rank)
			m.Board = b.number
			return m
		})
	}
	return answers
}

// ask puts one request to all ranks that hold a part.
func (b *board) ask(request message) []message {
	return b.askSome(0, b.ranks(), func(int) message { return request })
}

// Close implements [engine.Engine]. A rank that failed to make its part has nothing to free.
func (b *board) Close() {
	if b.cluster.lost == nil {
		_, _ = b.cluster.ask(0, b.ranks(), func(int) message { return message{Op: opClose, Board: b.number} })
	}
}

// Sow implements [engine.Sower]. Each rank makes its own part of the soup.
func (b *board) Sow(soup field.Soup) error {
	b.ask(message{Op: opSow, Soup: &soup})
	return b.Err()
}

func (b *board) Cells() field.Field    { return b }
func (b *board) Planes() int           { return b.planes }
func (b *board) Err() error            { return b.cluster.lost }
func (b *board) Status() engine.Status { return b.status }

// Snapshot implements [engine.Engine]. Each rank copies its own part.
func (b *board) Snapshot() (engine.Snapshot, error) {
	copied, err := b.cluster.newBoard(b.partSpec, b.planes)
	if err != nil {
		return nil, err
	}
	return copied, copied.Restore(b)
}

func (b *board) Restore(from field.Field) error {
	if other, ok := from.(*board); ok && other.Layout == b.Layout {
		b.ask(message{Op: opRestore, Number: int64(other.number)})
		return b.Err()
	}
	b.ask(message{Op: opRestore})
	return engine.Pour(b, from)
}

func (b *board) Advance(_ context.Context, r engine.Request) (*big.Int, error) {
	n, start := field.AtMost(r.Limit, b.stride), time.Now()
	answers := b.ask(message{Op: opStep, Number: n})
	elapsed := time.Since(start)
	for _, answer := range answers {
		b.status.Work += answer.Computing
	}
	b.cluster.Times.add(elapsed.Seconds(), answers)
	// Rank 0 asks each rank in turn, so with many ranks it must ask less often.
	if n == b.stride && elapsed < max(100*time.Millisecond, time.Duration(len(answers))*time.Millisecond) {
		b.stride *= 2
		if halo := int64(b.Halo); n < halo { // whole halos take the fewest exchanges, unless they keep Ctrl-C waiting
			b.stride = min(b.stride, halo)
		}
	}
	return big.NewInt(n), b.Err()
}

func (b *board) Population() *big.Int {
	total := new(big.Int)
	for _, answer := range b.ask(message{Op: opPopulation}) {
		total = field.Plus(total, answer.Number)
	}
	return total
}

func (b *board) StateCounts() []*big.Int {
	counts := make([]*big.Int, 1<<b.planes)
	for state := range counts {
		counts[state] = new(big.Int)
	}
	for _, answer := range b.ask(message{Op: opStateCounts}) {
		for state, count := range answer.Words {
			counts[state] = field.Plus(counts[state], int64(count))
		}
	}
	return counts
}

func (b *board) Bounds() cells.Box {
	var bounds field.Rect
	for _, answer := range b.ask(message{Op: opBounds}) {
		bounds = bounds.Union(answer.Rect)
	}
	return bounds.Box()
}

func (b *board) Checksum() (sum field.Sum) {
	for _, answer := range b.ask(message{Op: opChecksum}) {
		sum = sum.Plus(answer.Sum)
	}
	return sum
}

// Count implements [field.Field]. The cells are counted where they are.
func (b *board) Count(m *field.Mesh) {
	edges := *m
	edges.Bins = nil
	for _, answer := range b.ask(message{Op: opCount, Mesh: &edges, Number: int64(len(m.Bins))}) {
		for _, word := range answer.Words {
			m.Bins[word>>32] += math.Float32frombits(uint32(word))
		}
	}
}

// Scan implements [field.Field]. It fetches a band of rows at a time, from one row of ranks.
func (b *board) Scan(w field.Window) iter.Seq[field.Span] {
	window, l := w.Near(), b.Layout
	return func(yield func(field.Span) bool) {
		for first := 0; first < l.ranks(); first += l.Columns {
			rows := l.part(first).Union(l.part(first + l.Columns - 1)).Intersect(window)
			height := max(batchWords/max(field.Words(rows.W), 1), 1)
			for y := rows.Y; y < rows.Y+rows.H; y += height {
				band := field.Rect{X: rows.X, Y: y, W: rows.W, H: height}.Intersect(rows)
				answers := b.askSome(first, l.Columns, func(int) message { return message{Op: opRows, Rect: band, Layer: w.Layer} })
				for i := range band.H {
					for _, answer := range answers {
						r, n := answer.Rect, field.Words(answer.Rect.W)
						if n > 0 && !yield(field.Span{X: r.X - window.X, Y: r.Y + i - window.Y, Bits: answer.Words[i*n:][:n]}) {
							return
						}
					}
				}
			}
		}
	}
}

// Write implements [engine.Engine]. It sends the spans to the ranks that own them.
func (b *board) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	l := b.Layout
	first, size, packed := 0, 0, make([][]uint64, l.Columns) // for the row of ranks that starts at first
	flush := func() {
		if size == 0 {
			return
		}
		b.askSome(first, l.Columns, func(rank int) message {
			return message{Op: opWrite, Number: int64(op), Words: packed[rank-first]}
		})
		for i := range packed {
			packed[i], size = packed[i][:0], 0
		}
	}
	var scratch []uint64
	for span := range spans {
		span = span.Moved(x.Int64(), y.Int64())
		for part := l.part(first); !part.Holds(part.X, span.Y); part = l.part(first) {
			flush()
			first = (first + l.Columns) % l.ranks()
		}
		for i := range packed {
			piece := span
			scratch = append(scratch[:0], span.Bits...) // clipping overwrites them
			piece.Bits = scratch
			piece = piece.Clipped(l.part(first + i))
			if piece.Len() > 0 {
				packed[i] = append(packed[i], uint64(piece.X), uint64(piece.Y), uint64(piece.Run), uint64(piece.Plane), uint64(len(piece.Bits)))
				packed[i] = append(packed[i], piece.Bits...)
				size += spanHeader + len(piece.Bits)
			}
		}
		if size > batchWords {
			flush()
		}
	}
	flush()
	return b.Err()
}

// spanHeader is the number of words that come before the bits of a span.
const spanHeader = 5

func unpackSpans(words []uint64) iter.Seq[field.Span] {
	return func(yield func(field.Span) bool) {
		for len(words) > 0 {
			span := field.Span{X: int64(words[0]), Y: int64(words[1]), Run: int64(words[2]), Plane: int(words[3]), Bits: words[spanHeader:][:words[4]]}
			if !yield(span) {
				return
			}
			words = words[spanHeader+len(span.Bits):]
		}
	}
}
