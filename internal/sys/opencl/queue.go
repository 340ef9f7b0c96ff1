package opencl

import (
	"fmt"
	"unsafe"
)

// A Queue has a device do commands in order, while the caller goes on. It is not safe for concurrent use.
//
// Once a command has failed, the buffers may hold anything. The queue then does no more, and [Queue.Err] says why.
type Queue struct {
	Device
	context, queue handle
	err            error
}

// Open returns a queue for the device, which lasts until the process ends.
func (d Device) Open() (*Queue, error) {
	defer setUp()()
	q := &Queue{Device: d}
	var s status
	q.context = d.api.CreateContext(0, 1, &d.id, 0, 0, &s)
	if s == 0 {
		q.queue = d.api.CreateCommandQueue(q.context, d.id, 0, &s)
	}
	return q, s.err("opening it")
}

// Err returns the first failure. That of a command which has not been waited for may still be to come.
func (q *Queue) Err() error { return q.err }

// do gives a command, unless one has failed.
func (q *Queue) do(doing string, command func() status) {
	if q.err == nil {
		q.err = command().err(doing)
	}
}

// Flush sends the commands so far to the device, and does not wait for them.
func (q *Queue) Flush() {
	q.do("sending it commands", func() status { return q.api.Flush(q.queue) })
}

// Finish waits for all commands.
func (q *Queue) Finish() {
	q.do("waiting for it", func() status { return q.api.Finish(q.queue) })
}

// A Buffer is 64-bit words in the device's memory. The zero Buffer has none.
type Buffer struct {
	Words int64
	id    handle
}

const wordBytes = 8

// NewBuffer returns a buffer that may hold anything. If there is no room for it, the queue is still good.
func (q *Queue) NewBuffer(words int64) (Buffer, error) {
	if q.Finish(); q.err != nil {
		return Buffer{}, q.err
	}
	const readAndWrite = 1
	var s status
	b := Buffer{words, q.api.CreateBuffer(q.context, readAndWrite, int(words*wordBytes), 0, &s)}
	if s == 0 { // a driver looks for the memory only when it is first used
		s = q.api.EnqueueWriteBuffer(q.queue, b.id, wait, 0, wordBytes, []uint64{0}, 0, 0, 0)
	}
	if s != 0 {
		q.Free(&b)
		q.Finish() // which fails if it is the device that is gone, and not only its memory
	}
	return b, s.err("asking for memory")
}

// Free gives a buffer's memory back, and leaves the zero Buffer.
func (q *Queue) Free(b *Buffer) {
	if b.id != 0 {
		q.api.ReleaseMemObject(b.id)
	}
	*b = Buffer{}
}

const wait = 1

// Write copies words to the start of a buffer. They may change as soon as it returns.
func (q *Queue) Write(to Buffer, words []uint64) {
	q.do("writing to it", func() status {
		return q.api.EnqueueWriteBuffer(q.queue, to.id, wait, 0, len(words)*wordBytes, words, 0, 0, 0)
	})
}

// Read waits for all commands, and fills words from the start of a buffer. After a failure they are zeros.
func (q *Queue) Read(words []uint64, from Buffer) {
	q.do("reading from it", func() status {
		return q.api.EnqueueReadBuffer(q.queue, from.id, wait, 0, len(words)*wordBytes, words, 0, 0, 0)
	})
	if q.err != nil {
		clear(words)
	}
}

// Kernels are those that have been built for a device, by their names.
type Kernels map[string]Kernel

// A Kernel is a function that many work items run at once.
type Kernel struct{ id handle }

// Build compiles OpenCL C, and returns the kernels of some names, which last as long as the queue.
// An error has the compiler's words.
func (q *Queue) Build(source string, names ...string) (Kernels, error) {
	defer setUp()()
	var s status
	program := q.api.CreateProgramWithSource(q.context, 1, new(unsafe.StringData(source)), new(len(source)), &s)
	if s != 0 {
		return nil, s.err("loading the code")
	}
	defer q.api.ReleaseProgram(program) // its kernels keep it
	const noWarnings = "-w"             // some drivers print them
	if s = q.api.BuildProgram(program, 1, &q.id, noWarnings, 0, 0); s != 0 {
		return nil, fmt.Errorf("%w: %.500s", s.err("building the code"), q.buildLog(program))
	}
	kernels := Kernels{}
	for _, name := range names {
		id := q.api.CreateKernel(program, name, &s)
		if s != 0 {
			return nil, s.err("finding the kernel " + name)
		}
		kernels[name] = Kernel{id}
	}
	return kernels, nil
}

func (q *Queue) buildLog(program handle) string {
	const what = 0x1183
	var size int
	q.api.GetProgramBuildInfo(program, q.id, what, 0, nil, &size)
	log := make([]byte, size+1)
	q.api.GetProgramBuildInfo(program, q.id, what, len(log), log, nil)
	return text(log)
}

// Run launches a kernel for some groups of work items. Its parameters are the buffers, and then a long for each number.
func (q *Queue) Run(k Kernel, groups, groupSize int, buffers []Buffer, numbers []int64) {
	var arguments []int64 // a handle has 64 bits too
	for _, b := range buffers {
		arguments = append(arguments, int64(b.id))
	}
	for i, argument := range append(arguments, numbers...) {
		q.do("preparing a kernel", func() status { return q.api.SetKernelArg(k.id, uint32(i), wordBytes, &argument) })
	}
	q.do("launching a kernel", func() status {
		return q.api.EnqueueNDRangeKernel(q.queue, k.id, 1, nil, new(groups*groupSize), &groupSize, 0, 0, 0)
	})
}
