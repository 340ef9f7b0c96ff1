package mpi

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"
	"unsafe"
)

// A Comm is a communicator: a group of ranks. Only the goroutine that called [Init] may use it.
//
// Its methods return no errors, because MPI ends the whole job on any.
type Comm struct {
	*binding
	handle     uintptr
	Rank, Size int
}

// Init loads MPI and joins the other ranks. It ties the calling goroutine to its thread. An error may be this rank's
// alone: the caller shows it, and then calls [Abandon].
func Init(l Launch) (*Comm, error) {
	runtime.LockOSThread()
	defer saveSignals()()
	c, err := l.join()
	if err != nil {
		host, _ := os.Hostname() // it only helps to find the rank
		return nil, fmt.Errorf("rank %d on %s: %w\nname the launcher's MPI library in %s, or set %s=off to run each process alone",
			l.Rank, host, err, LibraryVariable, SwitchVariable)
	}
	return c, nil
}

func (l Launch) join() (*Comm, error) {
	b, err := l.open()
	if err != nil {
		return nil, err
	}
	var provided int32
	if call(b.symbol("MPI_Init_thread"), 0, 0, b.funneled, uintptr(unsafe.Pointer(&provided))) != 0 {
		return nil, fmt.Errorf("MPI failed to start, in %s", b.name)
	}
	c := b.comm(b.world)
	if c.Size < l.leastSize { // with the wrong library, each process quietly becomes a job of its own
		return nil, fmt.Errorf("the launcher started at least %d ranks, but %s sees %d", l.leastSize, b.name, c.Size)
	}
	return c, nil
}

func (b *binding) comm(handle uintptr) *Comm {
	var rank, size int32
	call(b.symbol("MPI_Comm_rank"), handle, uintptr(unsafe.Pointer(&rank)))
	call(b.symbol("MPI_Comm_size"), handle, uintptr(unsafe.Pointer(&size)))
	return &Comm{b, handle, int(rank), int(size)}
}

// Finalize leaves MPI. Every rank must call it at about the same time. If MPI does not let go, the process exits with
// the given status.
//
// Over TCP, MPICH 4.0 closes each connection with a handshake, and answers no more once its own are closed. A rank
// that answers one while still in an ordinary call is then left waiting for ever. So first all ranks keep out of MPI
// for a moment.
//
// MPICH 5 takes leave of its launcher in one of C's exit handlers, which a Go program does not run when it ends. The
// launcher then takes the first rank to exit for a crashed one, and kills the rest. So the handlers are run here.
func (c *Comm) Finalize(status int) {
	time.Sleep(c.quietTime)
	defer time.AfterFunc(20*time.Second, func() { os.Exit(status) }).Stop()
	call(c.symbol("MPI_Finalize"))
	const everyLibrary = 0
	call(c.symbol("__cxa_finalize"), everyLibrary)
}

// Cartesian arranges the first rows×columns ranks in a grid, by rows. Every rank must call it; those left over get nil.
func (c *Comm) Cartesian(columns, rows int, periodic bool) *Comm {
	dimensions, periods := [2]int32{int32(rows), int32(columns)}, [2]int32{}
	if periodic {
		periods = [2]int32{1, 1}
	}
	var handle uintptr // all supported machines are little-endian, so a short handle lands in the low bytes
	const keepRanks = 0
	call(c.symbol("MPI_Cart_create"), c.handle, 2, uintptr(unsafe.Pointer(&dimensions)), uintptr(unsafe.Pointer(&periods)),
		keepRanks, uintptr(unsafe.Pointer(&handle)))
	if handle == c.nullComm {
		return nil
	}
	return c.comm(handle)
}

// Free ends a grid. All its ranks must call it.
func (c *Comm) Free() { call(c.symbol("MPI_Comm_free"), uintptr(unsafe.Pointer(&c.handle))) }

// The axes of a grid.
const (
	Down = iota
	Across
)

// Nobody is the neighbour beyond an edge that is not periodic.
const Nobody = -1

// Neighbours returns the ranks before and after this one along an axis of a grid.
func (c *Comm) Neighbours(axis int) (ranks [2]int) {
	var found [2]int32
	call(c.symbol("MPI_Cart_shift"), c.handle, uintptr(axis), 1, uintptr(unsafe.Pointer(&found[0])), uintptr(unsafe.Pointer(&found[1])))
	for i, rank := range found {
		if ranks[i] = int(rank); rank == c.nobody {
			ranks[i] = Nobody
		}
	}
	return ranks
}

// A Batch is messages that are on their way. What is received is in its place when [Batch.Wait] returns.
type Batch struct {
	comm      *Comm
	requests  []byte
	transfers []transfer
}

// A transfer is a piece of a message, in one of the library's [buffers].
type transfer struct {
	buffer []byte
	into   []byte // where it goes when it has come; nil if it is sent
}

// longestPiece is the most bytes that travel as one. MPI counts in 32 bits, and buffers of few sizes are used more often.
const longestPiece = 4 << 20

// Batch returns an empty batch.
func (c *Comm) Batch() *Batch { return &Batch{comm: c} }

// Send starts to send a copy of data, of a length that the receiver knows.
func (b *Batch) Send(rank, tag int, data []byte) {
	for piece := range slices.Chunk(data, longestPiece) {
		t := transfer{buffer: b.comm.buffers.take(len(piece))}
		copy(t.buffer, piece)
		b.start(b.comm.isend, rank, tag, t)
	}
}

// Receive starts to receive data.
func (b *Batch) Receive(rank, tag int, data []byte) {
	for piece := range slices.Chunk(data, longestPiece) {
		b.start(b.comm.irecv, rank, tag, transfer{b.comm.buffers.take(len(piece)), piece})
	}
}

func (b *Batch) start(function uintptr, rank, tag int, t transfer) {
	var request [8]byte
	call(function, uintptr(unsafe.Pointer(&t.buffer[0])), uintptr(len(t.buffer)), b.comm.byteType, uintptr(rank), uintptr(tag),
		b.comm.handle, uintptr(unsafe.Pointer(&request)))
	b.requests, b.transfers = append(b.requests, request[:b.comm.handleBytes]...), append(b.transfers, t)
}

// Wait returns when all the messages have gone or arrived. MPI's own waiting spins, which takes the cores from
// whoever has work: other ranks on the same machine, or a video encoder. This polls, and ever more lazily.
func (b *Batch) Wait() {
	for start := time.Now(); !b.done(); {
		if waited := time.Since(start); waited < 10*time.Millisecond {
			b.comm.yield()
		} else {
			time.Sleep(min(waited/50, 2*time.Millisecond))
		}
	}
}

// done reports whether all the messages have gone or arrived.
func (b *Batch) done() bool {
	if c := b.comm; len(b.requests) > 0 {
		var done int32
		call(c.testall, uintptr(len(b.requests)/c.handleBytes), uintptr(unsafe.Pointer(&b.requests[0])), uintptr(unsafe.Pointer(&done)), c.ignoreStatuses)
		if done == 0 {
			return false
		}
	}
	for _, t := range b.transfers {
		copy(t.into, t.buffer)
		b.comm.buffers.give(t.buffer)
	}
	b.requests, b.transfers = b.requests[:0], b.transfers[:0]
	return true
}

// Bytes returns the memory of some words, for sending.
func Bytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}
