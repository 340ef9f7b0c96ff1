package mpi

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/life/life/internal/sys/native"
)

// A Comm is this process's link to the other ranks of its job. Only the goroutine that called [Init] may use it.
type Comm struct {
	*binding
	rank, size   int
	crowdedUntil time.Time // see [Comm.pause]

	// These are the messages on their way.
	requests  []byte // MPI's handles
	transfers []transfer
}

// Init loads MPI and joins the other ranks. It ties the calling goroutine to its thread. An error may be this rank's
// alone: the caller shows it, and then calls [Abandon].
func Init(l Launch) (*Comm, error) {
	runtime.LockOSThread()
	defer native.SaveSignals()()
	c, err := l.join()
	if err != nil {
		host, _ := os.Hostname() // it only helps to find the rank
		return nil, fmt.Errorf("rank %d on %s: %w\nname the launcher's MPI library in %s, or set %s=off to run each process alone",
			l.Rank, host, err, LibraryVariable, SwitchVariable)
	}
	return c, nil
}

// sharedPointers chooses how Open MPI keeps a position in a file that ranks share. We use none, and each way would
// make a semaphore, or a file of its own beside ours, whenever a rank opens one.
const sharedPointers = "OMPI_MCA_sharedfp"

func (l Launch) join() (*Comm, error) {
	b, err := l.open()
	if err != nil {
		return nil, err
	}
	if _, isSet := os.LookupEnv(sharedPointers); !isSet {
		_ = os.Setenv(sharedPointers, "^lockedfile,sm") // the name is valid
	}
	var provided int32
	if native.Call(b.Symbol("MPI_Init_thread"), 0, 0, b.funneled, uintptr(unsafe.Pointer(&provided))) != 0 {
		return nil, fmt.Errorf("MPI failed to start, in %s", b.name)
	}
	var rank, size int32
	native.Call(b.Symbol("MPI_Comm_rank"), b.world, uintptr(unsafe.Pointer(&rank)))
	native.Call(b.Symbol("MPI_Comm_size"), b.world, uintptr(unsafe.Pointer(&size)))
	if int(size) < l.leastSize { // with the wrong library, each process quietly becomes a job of its own
		return nil, fmt.Errorf("the launcher started at least %d ranks, but %s sees %d", l.leastSize, b.name, size)
	}
	return &Comm{binding: b, rank: int(rank), size: int(size)}, nil
}

// Place returns this process's rank, and the number of ranks.
func (c *Comm) Place() (rank, ranks int) { return c.rank, c.size }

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
	native.Call(c.Symbol("MPI_Finalize"))
	const everyLibrary = 0
	native.Call(c.Symbol("__cxa_finalize"), everyLibrary)
}

// A transfer is a piece of a message, in one of the library's [buffers].
type transfer struct {
	buffer []byte
	into   []byte // where it goes when it has come; nil if it is sent
}

// longestPiece is the most bytes that travel as one. MPI counts in 32 bits, and buffers of few sizes are used more often.
const longestPiece = 4 << 20

// Send starts to send a copy of data to a rank, which must know its length.
func (c *Comm) Send(rank, tag int, data []byte) {
	for piece := range slices.Chunk(data, longestPiece) {
		t := transfer{buffer: c.buffers.take(len(piece))}
		copy(t.buffer, piece)
		c.start(c.isend, rank, tag, t)
	}
}

// Receive starts to receive data from a rank. It is in its place when [Comm.Wait] returns.
func (c *Comm) Receive(rank, tag int, data []byte) {
	for piece := range slices.Chunk(data, longestPiece) {
		c.start(c.irecv, rank, tag, transfer{c.buffers.take(len(piece)), piece})
	}
}

func (c *Comm) start(function uintptr, rank, tag int, t transfer) {
	var request [8]byte
	native.Call(function, uintptr(unsafe.Pointer(&t.buffer[0])), uintptr(len(t.buffer)), c.byteType, uintptr(rank), uintptr(tag),
		c.world, uintptr(unsafe.Pointer(&request)))
	c.requests, c.transfers = append(c.requests, request[:c.handleBytes]...), append(c.transfers, t)
}

// HasMail reports whether a message from a rank is waiting to be received.
func (c *Comm) HasMail(rank, tag int) bool {
	var found int32
	native.Call(c.iprobe, uintptr(rank), uintptr(tag), c.world, uintptr(unsafe.Pointer(&found)), c.ignoreStatuses)
	return found != 0
}

// Wait returns when all the messages that were started have gone or arrived. MPI's own waiting spins, which takes the
// cores from whoever has work: other ranks on the same machine, or a video encoder. This polls, and ever more lazily.
func (c *Comm) Wait() error {
	var done int32
	for start := time.Now(); len(c.requests) > 0; {
		if code := native.Call(c.testall, uintptr(len(c.transfers)), uintptr(unsafe.Pointer(&c.requests[0])),
			uintptr(unsafe.Pointer(&done)), c.ignoreStatuses); code != 0 {
			return fmt.Errorf("a message has failed, with MPI's error %d", code)
		}
		if done != 0 {
			break
		}
		c.pause(time.Since(start))
	}
	for _, t := range c.transfers {
		copy(t.into, t.buffer)
		c.buffers.give(t.buffer)
	}
	c.requests, c.transfers = c.requests[:0], c.transfers[:0]
	return nil
}

// pause passes the time between two polls, in a wait that has lasted so long.
//
// To yield the core is quickest, as long as only other ranks want it. But a busy program such as a video encoder keeps it
// for milliseconds each time, while a process that wakes from sleep gets it back at once.
func (c *Comm) pause(waited time.Duration) {
	const (
		brief    = 10 * time.Millisecond // a wait in which each microsecond counts
		lostCore = time.Millisecond      // a yield that takes as long has met such a program
		shyness  = 16                    // the time without yields after that, in that of the yield
	)
	switch now := time.Now(); {
	case waited > brief:
		c.sleep(min(waited/50, 2*time.Millisecond))
	case now.Before(c.crowdedUntil):
		c.sleep(20 * time.Microsecond)
	default:
		c.yield()
		if took := time.Since(now); took > lostCore {
			c.crowdedUntil = time.Now().Add(min(shyness*took, time.Second))
		}
	}
}
