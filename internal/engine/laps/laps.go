// Package laps leaves out the whole laps of a cycle, in which every pattern on a finite grid ends, and a small one soon.
//
// Now and then it notes a checksum of the cells. Once two are equal, the generations between them are probably a
// multiple of the period; with a period of p that takes about √p looks. It then keeps a snapshot, runs that many
// generations again, and compares cell for cell. Only after that does it skip anything.
package laps

import (
	"context"
	"iter"
	"math/big"
	"time"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
)

// Skipping returns an engine that skips the laps of another. The clock only decides when to look for them.
func Skipping(e engine.Engine, clock func() time.Time) engine.Engine {
	return &skipper{Engine: e, clock: clock}
}

// A skipper is the engine. Whatever changes its cells, but for a step, starts its search again.
type skipper struct {
	engine.Engine
	clock func() time.Time
	search
}

// A search is what is known since the cells were last written.
type search struct {
	age      *big.Int // in generations
	seen     map[look]*big.Int
	nextLook time.Time

	lap    *big.Int        // a guess if start is set, and else proved
	start  engine.Snapshot // of the lap that is being tried
	lapEnd *big.Int        // as an age
}

type look struct {
	sum field.Sum
	odd bool
}

const (
	firstLook = 1024    // generations, which cost much more than a checksum on any board
	patience  = 50      // the time between looks, in that of one
	maxLooks  = 1 << 14 // that are remembered
)

func (s *skipper) forget() {
	if s.start != nil {
		s.start.Close()
	}
	s.search = search{}
}

func (s *skipper) Close() {
	s.forget()
	s.Engine.Close()
}

func (s *skipper) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	s.forget()
	return s.Engine.Write(op, x, y, spans)
}

func (s *skipper) Sow(soup field.Soup) error {
	s.forget()
	return engine.Sow(s.Engine, soup)
}

func (s *skipper) Restore(from field.Field) error {
	s.forget()
	return s.Engine.Restore(from)
}

func (s *skipper) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	if s.start != nil {
		if left := new(big.Int).Sub(s.lapEnd, s.age); left.Cmp(r.Limit) < 0 {
			r.Limit = left
		}
	} else if s.lap != nil && s.lap.Cmp(r.Limit) <= 0 {
		rest := new(big.Int).Mod(r.Limit, s.lap)
		return rest.Sub(r.Limit, rest), nil
	}
	n, err := s.Engine.Advance(ctx, r)
	if err != nil {
		return nil, err
	}
	if s.age == nil {
		s.age = new(big.Int)
	}
	s.age.Add(s.age, n)
	switch left := new(big.Int).Sub(r.Limit, n); {
	case s.start != nil && s.age.Cmp(s.lapEnd) == 0:
		s.finishLap()
	case s.lap == nil && left.Cmp(n) > 0 && s.age.Cmp(big.NewInt(firstLook)) >= 0:
		s.look(r.Odd != (n.Bit(0) == 1))
	}
	return n, nil
}

func (s *skipper) look(odd bool) {
	start := s.clock()
	if start.Before(s.nextLook) {
		return
	}
	now := look{s.Cells().Checksum(), odd}
	s.nextLook = start.Add(patience * s.clock().Sub(start))
	if then, ok := s.seen[now]; ok {
		if snapshot, err := s.Snapshot(); err == nil { // without the memory it goes on stepping
			s.start, s.lap = snapshot, new(big.Int).Sub(s.age, then)
			s.lapEnd = new(big.Int).Add(s.age, s.lap)
		}
	}
	if len(s.seen)%maxLooks == 0 {
		s.seen = map[look]*big.Int{}
	}
	s.seen[now] = new(big.Int).Set(s.age)
}

func (s *skipper) finishLap() {
	if !field.Same(s.start.Cells(), s.Cells(), new(big.Int), new(big.Int)) {
		s.lap = nil
	}
	s.start.Close()
	s.start = nil
}
