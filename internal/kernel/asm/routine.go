package asm

import (
	"encoding/binary"
	"runtime"
	"unsafe"

	"github.com/life/life/internal/sys/mem"
)

// Arguments are what a routine is called with. It does not check that it stays inside its buffers.
type Arguments struct {
	Buffers [4]unsafe.Pointer
	Numbers [2]int
}

// Buffer returns the start of a slice, as an argument.
func Buffer[T any](slice []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(slice)) }

// The layout of a frame, in words.
const (
	buffersAt  = 0
	numbersAt  = buffersAt + len(Arguments{}.Buffers)
	countersAt = numbersAt + len(Arguments{}.Numbers) // one for each loop that is open
	spillsAt   = 2 * maxLanes
)

func bufferAddress(buffer uint8) Address { return inFrame.At(8 * (buffersAt + int(buffer))) }
func (n Number) address() Address        { return inFrame.At(8 * (numbersAt + int(n.value))) }

// A Frame is the working memory of routines. Each goroutine needs its own. The zero Frame is ready for use.
type Frame struct {
	words       []uint64
	interpreter *interpreter
	passage     *passage
}

// A Routine is a finished program. Any goroutine may run it.
type Routine struct {
	frameWords int
	entry      *byte    // of the machine code, or else:
	program    *Program // for the interpreter
}

// An encoder writes the machine code of one instruction set.
type encoder interface {
	// encode returns the code, which is to lie just after the constants. Its first argument is the frame.
	encode() []byte
}

// Encode returns the program as it lies in memory, and where its code starts.
func (p *Program) Encode() (image []byte, entry int) {
	for _, v := range p.constants {
		for _, word := range v {
			image = binary.LittleEndian.AppendUint64(image, word)
		}
	}
	return append(image, p.encoder(p).encode()...), len(image)
}

func (p *Program) constantBytes() int { return 8 * maxLanes * len(p.constants) }

func (p *Program) frameWords() int { return spillsAt + p.spills*p.Lanes }

// Finish returns the routine. It fails if the system gives no executable memory.
func (p *Program) Finish() (*Routine, error) {
	r := &Routine{frameWords: p.frameWords() * p.mostTurns()}
	if p.encoder == nil {
		r.program = p
		return r, nil
	}
	code, free, err := executable(p.Encode())
	if err != nil {
		return nil, err
	}
	r.entry = code
	runtime.AddCleanup(r, func(free func()) { free() }, free)
	return r, nil
}

// Run runs the routine.
func (r *Routine) Run(f *Frame, arguments *Arguments) {
	if len(f.words) < r.frameWords {
		f.words = mem.Aligned[uint64](r.frameWords)
	}
	for i, n := range &arguments.Numbers {
		f.words[numbersAt+i] = uint64(n)
	}
	if r.IsInterpreted() {
		r.program.interpret(f, &arguments.Buffers)
		return
	}
	for i, buffer := range &arguments.Buffers {
		f.words[buffersAt+i] = uint64(uintptr(buffer))
	}
	call(r.entry, &f.words[0])
	runtime.KeepAlive(r)
	runtime.KeepAlive(arguments)
}

// IsInterpreted reports whether the routine is no machine code.
func (r *Routine) IsInterpreted() bool { return r.entry == nil }
