package cluster

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mpi"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A disk counts the bytes that ranks read and write together. On one rank it may fail.
type disk struct {
	bytes       atomic.Int64
	failingRank int
	failingCall string
}

var errDisk = errors.New("the disk has failed")

type diskFile struct {
	*os.File
	disk    *disk
	failing string
}

func (d *disk) open(rank int, path string) (mpi.File, error) {
	f := diskFile{disk: d}
	if rank == d.failingRank {
		f.failing = d.failingCall
	}
	if f.failing == "open" {
		return nil, errDisk
	}
	var err error
	f.File, err = os.OpenFile(path, os.O_RDWR, 0)
	return f, err
}

func (f diskFile) transfer(do func([]byte, int64) (int, error), data []byte, offset int64) (int, error) {
	if f.failing == "transfer" {
		return 0, errDisk
	}
	f.disk.bytes.Add(int64(len(data)))
	return do(data, offset)
}

func (f diskFile) ReadAt(data []byte, at int64) (int, error) {
	return f.transfer(f.File.ReadAt, data, at)
}
func (f diskFile) WriteAt(data []byte, at int64) (int, error) {
	return f.transfer(f.File.WriteAt, data, at)
}

// sharing returns the options of a world on six ranks that share every PBM, in an empty folder.
func sharing(t *testing.T, o Options, d *disk) world.Options {
	t.Chdir(t.TempDir())
	c, n := launch(t, 6, nil)
	c.leastSharedBytes, n.open = 256, d.open
	return world.Options{Kinds: []engine.Kind{c.Kind(o)}}
}

// saveSoup writes one.pbm with no cluster, and returns its bytes.
func saveSoup(t *testing.T, width, height int64) []byte {
	w := Must(world.New(state.Soup(0.4, 1, 0, 0), world.Options{Grid: rule.Torus(width, height)}))(t)
	defer w.Close()
	NoError(t, format.Save("one.pbm", w.State()))
	return Must(os.ReadFile("one.pbm"))(t)
}

// copyFile opens a file in a world, and returns the PBM that it saves and its warnings.
func copyFile(t *testing.T, name string, reading input.Options, o world.Options) ([]byte, []string, error) {
	d := Must(input.Open(name, reading))(t)
	defer d.Close()
	w, err := world.New(d.Source, o)
	if err != nil {
		return nil, nil, err
	}
	defer w.Close()
	NoError(t, format.Save("copy.pbm", w.State()))
	return Must(os.ReadFile("copy.pbm"))(t), w.Warnings, nil
}

// Parts end inside bytes, some are thinner than one, the long board takes several bands, and the thin one leaves ranks idle.
func TestRanksShareAFileOfAnyShape(t *testing.T) {
	for _, size := range [][2]int64{{601, 517}, {19, 301}, {2, 999}, {1_000_003, 23}} {
		for _, o := range []Options{{Columns: 1, Rows: 6}, {Columns: 3, Rows: 2}, {Columns: 6, Rows: 1}} {
			t.Run(fmt.Sprint(size, o.Columns), func(t *testing.T) {
				d := new(disk)
				ranks := sharing(t, o, d)
				want := saveSoup(t, size[0], size[1])
				got, _, err := copyFile(t, "one.pbm", input.Options{}, ranks)
				if NoError(t, err); !bytes.Equal(got, want) || d.bytes.Load() != 2*((size[0]+7)/8)*size[1] {
					t.Errorf("the copy is the same: %t, with %d bytes shared", bytes.Equal(got, want), d.bytes.Load())
				}
			})
		}
	}
}

func TestRankZeroStandsInWhereSharingFails(t *testing.T) {
	for _, call := range []string{"open", "transfer"} {
		for _, rank := range []int{0, 4} {
			t.Run(fmt.Sprint(call, rank), func(t *testing.T) {
				ranks := sharing(t, Options{Columns: 3, Rows: 2}, &disk{failingRank: rank, failingCall: call})
				want := saveSoup(t, 601, 517)
				got, _, err := copyFile(t, "one.pbm", input.Options{}, ranks)
				if files := Must(os.ReadDir("."))(t); err != nil || !bytes.Equal(got, want) || len(files) != 2 {
					t.Errorf("%v, with %v", err, files)
				}
			})
		}
	}
}

func TestASharedFileIsReadAsByOneProcess(t *testing.T) {
	ranks := sharing(t, Options{Columns: 3, Rows: 2}, new(disk))
	ours := string(saveSoup(t, 601, 517))
	foreign := "P4 601 517\n" + ours[len(ours)-76*517:]
	damaged := []byte(ours)
	damaged[len(damaged)-100] ^= 0x10
	for name, c := range map[string]struct{ content, want string }{
		"foreign": {foreign, ""}, "ours": {ours, ""}, "twice": {ours + ours, "more than one"},
		"damaged": {string(damaged), "checksum"}, "cut": {ours[:len(ours)-1], "after 516 of 517 rows"},
	} {
		NoError(t, os.WriteFile(name, []byte(c.content), 0o666))
		for _, reading := range []input.Options{{}, {Invert: true}} {
			got, want := fmt.Sprint(copyFile(t, name, reading, ranks)), fmt.Sprint(copyFile(t, name, reading, world.Options{}))
			if got != want || !strings.Contains(got, c.want) {
				t.Errorf("%s, %+v: got …%s, want …%s", name, reading, got[max(len(got)-90, 0):], want[max(len(want)-90, 0):])
			}
		}
	}
}

func TestARasterIsToldFromAnotherFileOfItsName(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, os.WriteFile("a", []byte("some pixels"), 0o666))
	modified := Must(os.Stat("a"))(t).ModTime().UnixNano()
	for _, c := range []struct {
		path, mark string
		modified   int64
		want       bool
	}{{"a", "pix", modified, true}, {"a", "pix", 0, true}, {"a", "pox", modified, false}, {"a", "pix", modified + 1, false}, {".", "", 0, false}} {
		if _, got := (state.Raster{Path: c.path, MarkAt: 5, Mark: []byte(c.mark), Modified: c.modified}).Find(); got != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestTimeToWakeIsNoCommunication(t *testing.T) {
	var times Times
	times.add(10, []message{{Seconds: 9, Computing: 1}, {Seconds: 4, Computing: 3}}) // the second began 5 s after the first
	if want := (Times{Compute: 2, Communicate: 2, Idle: 6}); times != want {
		t.Errorf("got %v, want %v", times, want)
	}
}
