package opencl

import (
	"slices"
	"testing"

	. "github.com/life/life/internal/testkit"
)

func TestAQueueOutlivesARefusedBufferButNotAFailedCommand(t *testing.T) {
	devices, err := Devices(Loader())
	if err != nil || len(devices) == 0 {
		Lacking(t, "OpenCL has no device")
	}
	q := Must(devices[0].Open())(t)
	if _, err := q.NewBuffer(1 << 50); err == nil {
		t.Error("it found room for 8 PiB")
	}
	const source = "kernel void add(global long *words, long n) { words[get_global_id(0)] += n; }"
	add, buffer := Must(q.Build(source, "add"))(t)["add"], Must(q.NewBuffer(2))(t)
	defer q.Free(&buffer)
	words := []uint64{1, 2}
	q.Write(buffer, words)
	q.Run(add, 2, 1, []Buffer{buffer}, []int64{40})
	if q.Read(words, buffer); !slices.Equal(words, []uint64{41, 42}) || q.Err() != nil {
		t.Errorf("got %v, %v", words, q.Err())
	}
	q.Write(buffer, make([]uint64, 3))
	if q.Read(words, buffer); !slices.Equal(words, []uint64{0, 0}) || q.Err() == nil {
		t.Errorf("after a write past the end, got %v, %v", words, q.Err())
	}
}
