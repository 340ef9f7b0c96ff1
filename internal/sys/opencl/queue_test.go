package opencl

import (
	"slices"
	"testing"

	. "github.com/life/life/internal/testkit"
)

func TestLargeBuffersAreClearedAndCopiedWhole(t *testing.T) {
	devices, err := Devices(Loader())
	if err != nil || len(devices) == 0 {
		Lacking(t, "OpenCL has no device")
	}
	const length = 1<<24 + 5 // two pieces
	q, words := Must(devices[0].Open())(t), make([]uint64, length)
	from, to := Must(q.NewBuffer(length))(t), Must(q.NewBuffer(length))(t)
	defer q.Free(&from)
	defer q.Free(&to)
	words[0], words[length-1] = 1, 2
	q.Write(from, words)
	q.Copy(to, from)
	q.Clear(from)
	if q.Read(words, from); slices.Max(words) != 0 {
		t.Error("some words were not cleared")
	}
	if q.Read(words, to); words[0] != 1 || words[length-1] != 2 {
		t.Error("some words were not copied")
	}
	if _, err := q.NewBuffer(1 << 50); err == nil {
		t.Error("it found room for 8 PiB")
	}
	NoError(t, q.Err())
}
