package cluster

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/life/life/internal/sys/mpi"
	. "github.com/life/life/internal/testkit"
)

// A network is ranks in one process. It has a mailbox for each sender, receiver and tag.
type network struct {
	ranks     int
	mailboxes sync.Map
	down      chan struct{} // closed when the network fails
	isDown    atomic.Bool
	open      func(rank int, path string) (mpi.File, error) // the ranks' file system
}

var errDown = errors.New("the network is down")

func (n *network) fail() {
	if !n.isDown.Swap(true) {
		close(n.down)
	}
}

func (n *network) mailbox(from, to, tag int) chan []byte {
	key := [3]int{from, to, tag}
	box, ok := n.mailboxes.Load(key)
	if !ok {
		box, _ = n.mailboxes.LoadOrStore(key, make(chan []byte, 8))
	}
	return box.(chan []byte)
}

// A port is the [Transport] of one rank.
type port struct {
	*network
	rank     int
	receipts []func() error
}

func (p *port) Place() (rank, ranks int)   { return p.rank, p.ranks }
func (p *port) HasMail(rank, tag int) bool { return len(p.mailbox(rank, p.rank, tag)) > 0 }

func (p *port) Open(path string, _ bool) (mpi.File, error) { return p.open(p.rank, path) }

func (p *port) Send(rank, tag int, data []byte) { p.mailbox(p.rank, rank, tag) <- slices.Clone(data) }

func (p *port) Receive(rank, tag int, data []byte) {
	p.receipts = append(p.receipts, func() error {
		select {
		case sent := <-p.mailbox(rank, p.rank, tag):
			if copy(data, sent) != len(data) || len(sent) != len(data) {
				return fmt.Errorf("%d bytes came for %d", len(sent), len(data))
			}
			return nil
		case <-p.down:
			return errDown
		}
	})
}

func (p *port) Wait() (err error) {
	for _, receipt := range p.receipts {
		err = errors.Join(err, receipt())
	}
	p.receipts = nil
	if p.isDown.Load() {
		return errDown
	}
	return err
}

// launch returns the cluster of rank 0. The others serve it until the test ends, and give delegated tasks to work.
func launch(t *testing.T, ranks int, work func(task []byte) ([]byte, error)) (*Cluster, *network) {
	const status = 7
	n := &network{ranks: ranks, down: make(chan struct{})}
	var serving sync.WaitGroup
	for rank := 1; rank < ranks; rank++ {
		c := Must(Join(&port{network: n, rank: rank}))(t)
		serving.Go(func() {
			if got, err := c.Serve(work); !n.isDown.Load() && (got != status || err != nil || len(c.parts) > 0) {
				t.Errorf("rank %d ended with status %d, %v and %d parts", rank, got, err, len(c.parts))
			}
		})
	}
	c := Must(Join(&port{network: n}))(t)
	t.Cleanup(func() {
		if !n.isDown.Load() {
			NoError(t, c.Quit(status))
		}
		serving.Wait()
	})
	return c, n
}
