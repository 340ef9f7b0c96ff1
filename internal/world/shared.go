package world

import (
	"errors"
	"runtime"
	"sync"
)

// Shared is a world for any goroutine, whose memory goes back even if nobody closes it. The public Universe is this
// type under another name, so that the library's other packages can convert it back.
type Shared struct {
	mutex sync.Mutex
	world *World
}

// Share takes over a world.
func Share(w *World) *Shared {
	s := &Shared{world: w}
	runtime.AddCleanup(s, (*World).Close, w)
	return s
}

var errClosed = errors.New("the universe is closed")

// Use calls use while no other goroutine has the world. It fails if the world is closed.
func (s *Shared) Use(use func(*World) error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.world == nil || s.world.engine == nil {
		return errClosed
	}
	return use(s.world)
}
