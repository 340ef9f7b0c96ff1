package frames

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"os"
	"slices"
	"time"

	"github.com/life/life/internal/sys/numbered"
)

// A file is one frame on the disk.
type file struct {
	name               string
	number, generation int64
}

// A series is the files of a run, in order, as far as the first gap in their numbers.
type series struct {
	files []file
	gap   error // names the first file that is missing, if one is
	// mayEndEarly says that the last frame may come sooner than its number says, as that of `life run --every` does.
	mayEndEarly bool
}

// findSeries returns the files of a pattern such as out/%04d.pgm, of which there must be two or more. They are every
// generations apart. With 0 for that, their numbers are their generations.
func findSeries(pattern string, every int64) (series, error) {
	names, ok := numbered.Parse(pattern)
	if !ok {
		return series{}, fmt.Errorf("%s has no %%d or %%04d for the number of a frame", pattern)
	}
	files, err := listFiles(names)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return series{}, err
	case len(files) == 0:
		return series{}, fmt.Errorf("there are no frames: no file has a name such as %s", names.Name(new(big.Int)))
	case len(files) == 1:
		return series{}, fmt.Errorf("%s is the only frame; a check needs the start and at least one more", files[0].name)
	}

	// The numbers either count the frames, or are their generations and go up in strides.
	stride, perNumber := usualStride(files), int64(1)
	if stride < every {
		stride, perNumber = 1, every
	} else if every > 0 {
		stride = every
	}
	s := series{files: files, mayEndEarly: perNumber > 1}
	for i, f := range files {
		if f.number > math.MaxInt64/perNumber {
			return series{}, fmt.Errorf("the generation of %s is beyond 2^63", f.name)
		}
		files[i].generation = f.number * perNumber
		if i > 0 && f.number-files[i-1].number > stride {
			missing := names.Name(big.NewInt(files[i-1].number + stride))
			s.gap = fmt.Errorf("%s is missing: there is a gap in the numbers from %s to %s", missing, files[i-1].name, f.name)
			s.files, s.mayEndEarly = files[:i], false
			break
		}
	}
	return s, nil
}

// listFiles returns the files in the order of their numbers. Those whose numbers have another width than the names
// give are taken only if the first file's has too: %d finds 0007.pgm, but does not mix the frames of two runs.
func listFiles(names numbered.Names) (files []file, _ error) {
	for found, err := range names.Files() {
		if err != nil {
			return nil, err
		} else if !found.Number.IsInt64() {
			return nil, fmt.Errorf("the number of %s is beyond 2^63", found.Name)
		}
		files = append(files, file{name: found.Name, number: found.Number.Int64()})
	}
	slices.SortFunc(files, func(a, b file) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.name, b.name)) })
	if len(files) > 0 && names.Exists(big.NewInt(files[0].number)) {
		files = slices.DeleteFunc(files, func(f file) bool { return f.name != names.Name(big.NewInt(f.number)) })
	}
	return slices.CompactFunc(files, func(a, b file) bool { return a.number == b.number }), nil
}

// usualStride returns the commonest difference between the numbers of two files that follow each other. Of equally
// common ones it takes the first, since a run's last stride is often shorter. Any other stride of 1 settles it.
func usualStride(files []file) (stride int64) {
	counts := map[int64]int{}
	for i, f := range files[1:] {
		difference := f.number - files[i].number
		if difference == 1 && i < len(files)-2 {
			return 1
		}
		counts[difference]++
		if counts[difference] > counts[stride] {
			stride = difference
		}
	}
	return stride
}

// apart returns the generations from the frame before one to that frame.
func (s series) apart(index int) int64 {
	return s.files[index].generation - s.files[index-1].generation
}

// isLeftOver reports whether a frame was written well before the first, as if by an earlier and longer run.
func (s series) isLeftOver(index int) bool {
	const slack = 2 * time.Second // copying a folder writes its files in any order
	first, firstErr := os.Stat(s.files[0].name)
	other, otherErr := os.Stat(s.files[index].name)
	return firstErr == nil && otherErr == nil && first.ModTime().Sub(other.ModTime()) > slack
}

// holds reports whether a name leads to one of the frames.
func (s series) holds(name string) bool {
	target, err := os.Stat(name)
	return err == nil && slices.ContainsFunc(s.files, func(f file) bool {
		info, err := os.Stat(f.name)
		return err == nil && os.SameFile(info, target)
	})
}
