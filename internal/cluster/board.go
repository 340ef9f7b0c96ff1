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
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/rule"
)

// Options say how to spread a board. What is left at zero is chosen to suit.
type Options struct {
	Columns, Rows int // of ranks
	Halo          int
	Threads       int   // for each rank
	Memory        int64 // for each rank
}

// A Board is rank 0's handle on a board that all ranks hold together.
type Board struct {
	cluster *Cluster
	number  int
	layout  layout
	stride  int64 // generations that take about a moment
}

// batchWords is about the size of the messages that carry cells to and from rank 0.
const batchWords = 1 << 18

// NewBoard returns a torus or a box of dead cells.
func (c *Cluster) NewBoard(r rule.Rule, o Options) (*Board, error) {
	grid := r.Grid()
	rect, finite := format.Board(grid)
	torus := grid == rule.Torus(rect.W, rect.H)
	if !finite {
		return nil, errors.New("the unbounded plane cannot be spread over MPI ranks; give a --torus or a --box, or run without the launcher")
	} else if !torus && grid != rule.Box(rect.W, rect.H) {
		return nil, fmt.Errorf("the grid %s cannot be spread over MPI ranks; only a plain torus or a box can", grid.String()[1:])
	}
	l, err := newLayout(rect, c.Ranks(), o)
	if err != nil {
		return nil, err
	}
	set, err := kernel.Choose()
	if err != nil {
		return nil, err
	}
	c.boards++
	b := &Board{cluster: c, number: c.boards, layout: l, stride: int64(l.Halo)}
	err = firstError(c.ask(0, c.Ranks(), func(rank int) message {
		threads, memory := c.Share(rank)
		return message{Op: opCreate, Board: b.number, Spec: &spec{l, r.String(), set.Name, torus, cmp.Or(o.Threads, threads), cmp.Or(o.Memory, memory)}}
	}))
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Layout returns the columns and the rows of ranks, and the depth of the halos.
func (b *Board) Layout() (columns, rows, halo int) {
	return b.layout.Columns, b.layout.Rows, b.layout.Halo
}

// ask puts one request to all ranks that hold a part.
func (b *Board) ask(request message) []message {
	request.Board = b.number
	return b.cluster.ask(0, b.layout.Columns*b.layout.Rows, func(int) message { return request })
}

// Close frees the parts.
func (b *Board) Close() { b.ask(message{Op: opClose}) }

// Sow has each rank make its own part of a soup.
func (b *Board) Sow(soup field.Soup) { b.ask(message{Op: opSow, Soup: &soup}) }

// Set changes one cell.
func (b *Board) Set(x, y *big.Int, alive bool) error {
	request := message{Op: opSet, Rect: field.Rect{X: x.Int64(), Y: y.Int64()}}
	if alive {
		request.Number = 1
	}
	b.ask(request)
	return nil
}

// Advance runs for a moment, and for limit generations at most. It returns how many it ran.
func (b *Board) Advance(_ context.Context, limit *big.Int) (*big.Int, error) {
	n, start := field.AtMost(limit, b.stride), time.Now()
	answers := b.ask(message{Op: opStep, Number: n})
	elapsed := time.Since(start)
	for _, answer := range answers {
		b.cluster.ComputeSeconds += answer.Seconds / float64(len(answers))
		b.cluster.CommunicateSeconds += (elapsed.Seconds() - answer.Seconds) / float64(len(answers))
	}
	// Rank 0 asks each rank in turn, so with many ranks it must ask less often.
	if n == b.stride && elapsed < max(100*time.Millisecond, time.Duration(len(answers))*time.Millisecond) {
		b.stride *= 2
	}
	return big.NewInt(n), nil
}

// Population implements [field.Field].
func (b *Board) Population() *big.Int {
	total := new(big.Int)
	for _, answer := range b.ask(message{Op: opPopulation}) {
		total = field.Plus(total, answer.Number)
	}
	return total
}

// Bounds implements [field.Field].
func (b *Board) Bounds() cells.Box {
	var bounds field.Rect
	for _, answer := range b.ask(message{Op: opBounds}) {
		bounds = bounds.Union(answer.Rect)
	}
	return bounds.Box()
}

// Checksum implements [field.Field].
func (b *Board) Checksum() (sum field.Sum) {
	for _, answer := range b.ask(message{Op: opChecksum}) {
		sum = sum.Plus(answer.Sum)
	}
	return sum
}

// Count implements [field.Field]. The cells are counted where they are.
func (b *Board) Count(m *field.Mesh) {
	edges := *m
	edges.Bins = nil
	for _, answer := range b.ask(message{Op: opCount, Mesh: &edges, Number: int64(len(m.Bins))}) {
		for _, word := range answer.Words {
			m.Bins[word>>32] += math.Float32frombits(uint32(word))
		}
	}
}

// Scan implements [field.Field]. It fetches a band of rows at a time, from one row of ranks.
func (b *Board) Scan(w field.Window) iter.Seq[field.Span] {
	window, l := w.Near(), b.layout
	return func(yield func(field.Span) bool) {
		for first := 0; first < l.Columns*l.Rows; first += l.Columns {
			rows := l.part(first).Union(l.part(first + l.Columns - 1)).Intersect(window)
			height := max(batchWords/max(field.Words(rows.W), 1), 1)
			for y := rows.Y; y < rows.Y+rows.H; y += height {
				band := field.Rect{X: rows.X, Y: y, W: rows.W, H: height}.Intersect(rows)
				answers := b.cluster.ask(first, l.Columns, func(int) message { return message{Op: opRows, Board: b.number, Rect: band} })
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

// Add sends spans, which come by rows from the top down, to the ranks that own them.
func (b *Board) Add(spans iter.Seq[field.Span]) {
	l := b.layout
	first, size, packed := 0, 0, make([][]uint64, l.Columns) // for the row of ranks that starts at first
	flush := func() {
		b.cluster.ask(first, l.Columns, func(rank int) message { return message{Op: opAdd, Board: b.number, Words: packed[rank-first]} })
		for i := range packed {
			packed[i], size = packed[i][:0], 0
		}
	}
	var scratch []uint64
	for span := range spans {
		for part := l.part(first); span.Y >= part.Y+part.H; part = l.part(first) {
			flush()
			first += l.Columns
		}
		for i := range packed {
			piece := span
			scratch = append(scratch[:0], span.Bits...) // clipping overwrites them
			piece.Bits = scratch
			if piece = piece.Clipped(l.part(first + i)); piece.Run > 0 || len(piece.Bits) > 0 {
				packed[i] = append(append(packed[i], uint64(piece.X), uint64(piece.Y), uint64(piece.Run), uint64(len(piece.Bits))), piece.Bits...)
				size += 4 + len(piece.Bits)
			}
		}
		if size > batchWords {
			flush()
		}
	}
	flush()
}

func unpackSpans(words []uint64) iter.Seq[field.Span] {
	return func(yield func(field.Span) bool) {
		for len(words) > 0 && yield(field.Span{X: int64(words[0]), Y: int64(words[1]), Run: int64(words[2]), Bits: words[4:][:words[3]]}) {
			words = words[4+words[3]:]
		}
	}
}
