package mem

// A Room is memory on Go's heap that counts against a budget until the room is closed.
type Room struct {
	budget *Budget
	spare  int64 // what is left of roomAllowance
	taken  int64 // from the budget
}

// roomAllowance is what a room holds without counting it, so that ordinary work succeeds even when an engine's cache
// has filled the budget. It is part of the margin by which a process may exceed its limit.
const roomAllowance = 10 << 20

// NewRoom returns an empty room.
func (b *Budget) NewRoom() *Room { return &Room{budget: b, spare: roomAllowance} }

// Take counts some bytes, and half as many again for the garbage that the collector lets gather beside them.
func (r *Room) Take(what string, bytes int64) error {
	bytes += bytes / 2
	if beyond := bytes - r.spare; beyond > 0 {
		if _, err := r.budget.Reserve(what, beyond); err != nil {
			return err
		}
		r.taken += beyond
	}
	r.spare = max(r.spare-bytes, 0)
	return nil
}

// Plenty returns the bytes that can be taken for the sake of speed. It leaves most of the budget to the pattern.
func (r *Room) Plenty() int64 { return (r.spare + r.budget.Left()/4) / 3 * 2 }

// Close gives back all that was taken.
func (r *Room) Close() {
	r.budget.Give(r.taken)
	r.spare, r.taken = roomAllowance, 0
}
