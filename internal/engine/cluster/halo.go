package cluster

import (
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
)

// exchange refreshes the halos to some depth. Columns go first, so that the rows then carry the corners along.
func (p *part) exchange(depth int64) error {
	if !p.hasGreeted {
		if err := p.greet(); err != nil {
			return err
		}
	}
	r := p.Owned
	columns := func(x int64) field.Rect { return field.Rect{X: x, Y: r.Y, W: depth, H: r.H} }
	rows := func(y int64) field.Rect { return field.Rect{X: p.Held.X, Y: y, W: p.Held.W, H: depth} }
	edges := [2]field.Rect{columns(r.X), columns(r.X + r.W - depth)}
	if err := p.swap(across, edges, [2]field.Rect{columns(r.X - depth), columns(r.X + r.W)}); err != nil {
		return err
	}
	return p.swap(down, [2]field.Rect{rows(r.Y), rows(r.Y + r.H - depth)}, [2]field.Rect{rows(r.Y - depth), rows(r.Y + r.H)})
}

// greet finds out which of the neighbours above and below lay out their rows as this part does.
func (p *part) greet() error {
	board, isDense := p.holder.(*dense.Board)
	own, theirs := []uint64{0}, [2][]uint64{{0}, {0}}
	if isDense {
		own[0] = uint64(board.Span())
	}
	for side := range theirs {
		p.post(down, side, own, theirs[side])
	}
	err := p.transport.Wait()
	for side, span := range theirs {
		if isDense && span[0] == own[0] {
			p.rawBoards[down][side] = board
		}
	}
	p.hasGreeted = true
	return err
}

// post starts to send a message to the neighbour on one side, if there is one, and to receive one from there.
//
// A message is tagged with the side that it leaves by: in a ring of two, both neighbours are the same rank.
func (p *part) post(axis, side int, sent, received []uint64) {
	if rank := p.neighbours[axis][side]; rank != nobody {
		p.transport.Receive(rank, haloTag+2*axis+1-side, bytesOf(received))
		p.transport.Send(rank, haloTag+2*axis+side, bytesOf(sent))
	}
}

// swap sends an edge to each of the neighbours along an axis, and fills a halo from each.
func (p *part) swap(axis int, edges, halos [2]field.Rect) error {
	for side, rank := range p.neighbours[axis] {
		if rank != nobody {
			p.sent = p.pack(p.sent, edges[side], p.rawBoards[axis][side])
			p.received[side] = mem.Resized(p.received[side], len(p.sent))
			p.post(axis, side, p.sent, p.received[side])
		}
	}
	err := p.transport.Wait()
	for side, rank := range p.neighbours[axis] {
		if rank != nobody {
			p.unpack(p.received[side], halos[side], p.rawBoards[axis][side])
		}
	}
	return err
}

// pack returns the cells of r as a message, in the memory of old. With a raw board they are its rows as they lie, and
// otherwise each plane in plain order.
func (p *part) pack(old []uint64, r field.Rect, raw *dense.Board) []uint64 {
	if raw != nil {
		message := mem.Resized(old, int(r.H)*raw.RawWords())
		raw.ReadRaw(r.Y, message)
		return message
	}
	planeWords := int(field.Words(r.W) * r.H)
	message := mem.Resized(old, p.Planes()*planeWords)
	for plane := range p.Planes() {
		p.ReadBlock(r, plane, message[plane*planeWords:][:planeWords])
	}
	return message
}

// unpack is the reverse of [part.pack].
func (p *part) unpack(message []uint64, r field.Rect, raw *dense.Board) {
	if raw != nil {
		raw.WriteRaw(r.Y, message)
		return
	}
	planeWords := len(message) / p.Planes()
	for plane := range p.Planes() {
		p.WriteBlock(r, plane, message[plane*planeWords:][:planeWords])
	}
}
