package cluster

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/mpi"
)

// A Transport carries bytes between the ranks: through MPI, or in tests through memory. Messages with the same two
// ranks and the same tag arrive in the order in which they were sent.
type Transport interface {
	// Place returns this rank, and the number of ranks.
	Place() (rank, ranks int)
	// Send starts to send a copy of data to a rank, which must know its length.
	Send(rank, tag int, data []byte)
	// Receive starts to receive data from a rank.
	Receive(rank, tag int, data []byte)
	// Wait returns when all the messages that were started have gone or arrived.
	Wait() error
	// HasMail reports whether a message from a rank is waiting to be received.
	HasMail(rank, tag int) bool
	// Open opens a file that other ranks may have open too, to read it or also to write it.
	Open(path string, writes bool) (mpi.File, error)
}

// Requests and their answers have one tag, the blocks of a raster another, and halos have the four from haloTag on.
const requestTag, rasterTag, haloTag = 0, 1, 2

// An operation is what rank 0 asks of a rank. Each but opQuit gets one answer.
type operation int

// The comments list the fields of the request, and after an arrow those of the answer.
const (
	opHello       operation = iota // → Host
	opQuit                         // Number: the exit status
	opDelegate                     // Task → Task: its result
	opCreate                       // Spec → Status
	opClose                        //
	opRestore                      // Number: of the board to copy, or 0 for no live cell
	opSow                          // Soup
	opWrite                        // Number: the field.Op; Words: the spans
	opStep                         // Number: of generations → Seconds: that it took; Computing: those of them spent on cells
	opPopulation                   // → Number
	opStateCounts                  // → Words: a count for each state
	opBounds                       // → Rect
	opChecksum                     // → Sum
	opRows                         // Rect, Layer → Rect: its share; Words: the rows
	opCount                        // Mesh; Number: of bins → Words: each bin that is not empty, behind its index
	opFindRaster                   // Raster → Done: it is there
	opWriteRaster                  // Raster → Done
	opReadRaster                   // Raster → Done; Sum: of the rows that it has read
)

// A message is a request or the answer to one. It travels as JSON, and Words as they are.
type message struct {
	Op        operation      `json:",omitzero"`
	Board     int            `json:",omitzero"` // the number of the board that a request is about
	Err       string         `json:",omitzero"` // why a request has failed
	Number    int64          `json:",omitzero"`
	Sum       field.Sum      `json:",omitzero"`
	Rect      field.Rect     `json:",omitzero"`
	Layer     field.Layer    `json:",omitzero"`
	Seconds   float64        `json:",omitzero"`
	Computing float64        `json:",omitzero"`
	Host      host           `json:",omitzero"`
	Status    *engine.Status `json:",omitzero"`
	Spec      *partSpec      `json:",omitzero"`
	Soup      *field.Soup    `json:",omitzero"`
	Mesh      *field.Mesh    `json:",omitzero"`
	Raster    *state.Raster  `json:",omitzero"`
	Done      bool           `json:",omitzero"`
	Task      []byte         `json:",omitzero"`
	Words     []uint64       `json:"-"`
}

// failedWith returns the answer m with an error, unless that is nil.
func (m message) failedWith(err error) message {
	if err != nil {
		m.Err = err.Error()
	}
	return m
}

// failure is the reverse of [message.failedWith].
func (m message) failure() error {
	if m.Err == "" {
		return nil
	}
	return errors.New(m.Err)
}

// bytesOf returns the memory of words.
func bytesOf(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// post starts to send m to a rank.
func (c *Cluster) post(rank int, m message) {
	text, _ := json.Marshal(m) // it holds only text and finite numbers
	c.transport.Send(rank, requestTag, bytesOf([]uint64{uint64(len(text)), uint64(len(m.Words))}))
	c.transport.Send(rank, requestTag, text)
	c.transport.Send(rank, requestTag, bytesOf(m.Words))
}

func (c *Cluster) send(rank int, m message) error {
	c.post(rank, m)
	return c.transport.Wait()
}

func (c *Cluster) receive(rank int) (m message, err error) {
	lengths := make([]uint64, 2)
	c.transport.Receive(rank, requestTag, bytesOf(lengths))
	if err := c.transport.Wait(); err != nil {
		return m, err
	}
	text := make([]byte, lengths[0])
	m.Words = make([]uint64, lengths[1])
	c.transport.Receive(rank, requestTag, text)
	c.transport.Receive(rank, requestTag, bytesOf(m.Words))
	if err := c.transport.Wait(); err != nil {
		return m, err
	}
	if err := json.Unmarshal(text, &m); err != nil {
		return m, fmt.Errorf("it runs another version of life: %w", err)
	}
	return m, nil
}

// ask has count ranks, from first on, work on their requests at the same time. It returns all their answers, or else
// none and the first error.
func (c *Cluster) ask(first, count int, request func(rank int) message) (answers []message, failure error) {
	for rank := max(first, 1); rank < first+count; rank++ {
		c.post(rank, request(rank))
	}
	if err := c.transport.Wait(); err != nil {
		return nil, err
	}
	for rank := first; rank < first+count; rank++ { // even after an error, so that no answer is left for the next request
		var answer message
		var err error
		if rank == 0 {
			answer = c.answer(request(0))
		} else {
			answer, err = c.receive(rank)
		}
		if err := cmp.Or(err, answer.failure()); err != nil && failure == nil {
			failure = fmt.Errorf("rank %d: %w", rank, err)
		}
		answers = append(answers, answer)
	}
	if failure != nil {
		return nil, failure
	}
	return answers, nil
}

// answer does a request on this rank.
func (c *Cluster) answer(request message) (answer message) {
	p := c.parts[request.Board]
	switch {
	case request.Op == opHello:
		name, _ := os.Hostname() // without it, ranks only take fewer threads
		return message{Host: host{name, affinity(), runtime.GOMAXPROCS(0), mem.Default()}}
	case request.Op == opCreate:
		made, err := c.newPart(request.Spec)
		if err != nil {
			return answer.failedWith(err)
		}
		c.parts[request.Board] = made
		return message{Status: new(made.Status())}
	case p == nil:
		return message{Err: "it has no part of that board"}
	case request.Op == opClose:
		p.Close()
		delete(c.parts, request.Board)
		return answer
	case request.Op == opRestore && request.Number == 0:
		return answer.failedWith(p.Restore(field.Nothing{}))
	case request.Op == opRestore:
		return answer.failedWith(p.Restore(c.parts[int(request.Number)].Cells()))
	}
	answer, err := p.answer(request)
	return answer.failedWith(err)
}
