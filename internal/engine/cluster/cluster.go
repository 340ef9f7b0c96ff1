// Package cluster spreads work over the ranks of an MPI job: one finite board, or any work that can be delegated.
//
// Rank 0 runs the ordinary program, for which the cluster is one more kind of engine. The other ranks parse no flags.
// They serve rank 0's requests: make a part, step, count, send these rows. So everything is reported once, no shared
// file system is needed, and a rank's error is only an answer. Where there is a shared one, all ranks read and write the
// pixels of a large PBM at once.
//
// The board is cut into a grid of parts. Each rank holds one, as a dense board or on a GPU, with a halo on every side
// that has a neighbour. It is k times as deep as the rule reaches. Neighbours exchange halos and then run k generations
// on their own: the halo goes stale from the outside in, and is used up just as the next exchange is due.
//
// protocol.go has the requests, board.go is rank 0's side of a board, part.go is that of each rank, halo.go has what
// neighbours trade, and raster.go has both sides of a shared file.
package cluster

import (
	"cmp"
	"time"

	"github.com/life/life/internal/engine/gpu"
)

// A Cluster is this process's place in the job.
type Cluster struct {
	// Layout is that of the latest board. It has no columns before the first.
	Layout Layout
	Times  Times

	transport        Transport
	rank, ranks      int
	parts            map[int]*part // this rank's, by the number of their board
	device           *gpu.Device   // that holds them, if any does
	boards           int           // that have been made
	hosts            []host        // on rank 0, for each rank
	leastSharedBytes int64         // of a raster
	lost             error         // why the boards can no longer be trusted, once a request about one has failed
}

// A host is where a rank runs.
type host struct {
	Name, Affinity string
	Cores          int
	Memory         int64
}

// Join returns this rank's cluster. On every rank but 0, the caller must then call [Cluster.Serve].
func Join(t Transport) (*Cluster, error) {
	c := &Cluster{transport: t, parts: map[int]*part{}, leastSharedBytes: leastSharedBytes}
	c.rank, c.ranks = t.Place()
	if !c.Leads() {
		return c, nil
	}
	answers, err := c.ask(0, c.ranks, func(int) message { return message{Op: opHello} })
	for _, answer := range answers {
		c.hosts = append(c.hosts, answer.Host)
	}
	return c, err
}

// Leads reports whether this is rank 0.
func (c *Cluster) Leads() bool { return c.rank == 0 }

// Ranks returns the number of ranks.
func (c *Cluster) Ranks() int { return c.ranks }

// Share returns the threads and the memory that a rank takes unless it is told otherwise: it divides its cores among
// the ranks that may run on the same ones, and its memory among those on its host.
func (c *Cluster) Share(rank int) (threads int, memory int64) {
	own, sameHost, sameCores := c.hosts[rank], int64(0), 0
	for _, other := range c.hosts {
		if other.Name == own.Name {
			sameHost++
			if other.Affinity == own.Affinity {
				sameCores++
			}
		}
	}
	return max(own.Cores/sameCores, 1), own.Memory / sameHost
}

// turn returns how many ranks on the same host come before a rank.
func (c *Cluster) turn(rank int) (before int) {
	for _, other := range c.hosts[:rank] {
		if other.Name == c.hosts[rank].Name {
			before++
		}
	}
	return before
}

// Serve answers rank 0 until that quits, and returns the exit status that it quits with. The tasks of
// [Cluster.Delegate] go to work.
func (c *Cluster) Serve(work func(task []byte) (result []byte, err error)) (status int, err error) {
	for err == nil {
		var request message
		request, err = c.receive(0)
		switch {
		case err != nil:
		case request.Op == opQuit:
			return int(request.Number), nil
		case request.Op == opDelegate:
			result, failure := work(request.Task)
			err = c.send(0, message{Task: result}.failedWith(failure))
		default:
			err = c.send(0, c.answer(request))
		}
	}
	return 0, err
}

// Quit has [Cluster.Serve] return an exit status on the other ranks.
func (c *Cluster) Quit(status int) (err error) {
	for rank := 1; rank < c.ranks; rank++ {
		err = cmp.Or(err, c.send(rank, message{Op: opQuit, Number: int64(status)}))
	}
	return err
}

// Delegate keeps the other ranks at work, each at its own pace. Each starts with the task that first gives it. Then
// next gets the result of each task, and returns the next one for that rank, or nil if it has finished.
func (c *Cluster) Delegate(first func(rank int) []byte, next func(result []byte, failure error) []byte) error {
	busy := map[int]bool{}
	for rank := 1; rank < c.ranks; rank++ {
		busy[rank] = true
		c.post(rank, message{Op: opDelegate, Task: first(rank)})
	}
	for ; len(busy) > 0; time.Sleep(time.Millisecond) {
		if err := c.transport.Wait(); err != nil {
			return err
		}
		for rank := range busy {
			if !c.transport.HasMail(rank, requestTag) {
				continue
			}
			answer, err := c.receive(rank)
			if err != nil {
				return err
			}
			if task := next(answer.Task, answer.failure()); task != nil {
				c.post(rank, message{Op: opDelegate, Task: task})
			} else {
				delete(busy, rank)
			}
		}
	}
	return nil
}
