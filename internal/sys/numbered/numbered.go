// Package numbered is about series of files that have one name with %d or %05d in it, such as the frames of a run.
package numbered

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Names are the names of a series of files: one for each number.
type Names struct {
	before, after string
	digits        int
}

// Parse reads a name with %d or %05d in it, in which %% stands for %. It reports false for any other.
func Parse(name string) (n Names, ok bool) {
	for at := 0; at < len(name)-1; at++ {
		if name[at] != '%' {
			continue
		}
		rest := strings.TrimLeft(name[at+1:], "0123456789")
		if width := name[at+1 : len(name)-len(rest)]; strings.HasPrefix(rest, "d") && len(width) <= 3 {
			n.digits, _ = strconv.Atoi("0" + width) // it is digits
			n.before, n.after = strings.ReplaceAll(name[:at], "%%", "%"), strings.ReplaceAll(rest[1:], "%%", "%")
			return n, true
		} else if name[at+1] == '%' {
			at++
		}
	}
	return n, false
}

// Name returns the name for a number.
func (n Names) Name(number *big.Int) string {
	return fmt.Sprintf("%s%0*d%s", n.before, n.digits, number, n.after)
}

// Exists reports whether there is a file with the name for a number.
func (n Names) Exists(number *big.Int) bool { return exists(n.Name(number)) }

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// A File is one of a series. Its name may have more or fewer zeros or blanks before its number than [Names.Name] gives.
type File struct {
	Name   string
	Number *big.Int
}

// Files yields the files that there are, in no order. It ends with an error if their folder cannot be read.
func (n Names) Files() iter.Seq2[File, error] {
	path, prefix := filepath.Split(n.before)
	suffix, _, inFolders := strings.Cut(filepath.ToSlash(n.after), "/")
	return func(yield func(File, error) bool) {
		folder, err := os.Open(filepath.Clean(path))
		if err == nil {
			defer folder.Close()
		}
		for err == nil {
			var entries []string
			entries, err = folder.Readdirnames(1024)
			for _, entry := range entries {
				rest, hasPrefix := strings.CutPrefix(entry, prefix)
				padded, hasSuffix := strings.CutSuffix(rest, suffix)
				digits := strings.TrimLeft(padded, " ")
				if !hasPrefix || !hasSuffix || digits == "" || strings.Trim(digits, "0123456789") != "" {
					continue
				}
				file := File{Name: n.before + padded + n.after}
				file.Number, _ = new(big.Int).SetString(digits, 10)
				if (!inFolders || exists(file.Name)) && !yield(file, nil) {
					return
				}
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(File{}, err)
		}
	}
}
