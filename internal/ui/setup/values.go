package setup

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// Between returns a parser of counts in a range.
func Between[N int | int64](least, most N) func(string) (N, error) {
	return func(text string) (N, error) {
		n, err := spell.ParseCount(text)
		if err != nil || !n.IsInt64() || n.Int64() < int64(least) || n.Int64() > int64(most) {
			return 0, fmt.Errorf("expected a whole number from %d to %s", least, spell.Count(big.NewInt(int64(most))))
		}
		return N(n.Int64()), nil
	}
}

// ParseSeed reads the number that picks a soup.
func ParseSeed(text string) (uint64, error) {
	if n, err := spell.ParseCount(text); err == nil && n.IsUint64() {
		return n.Uint64(), nil
	}
	if seed, err := strconv.ParseUint(text, 0, 64); err == nil && !strings.ContainsAny(text[1:2], "0123456789_") { // such as 0xBEEF
		return seed, nil
	}
	return 0, errors.New("expected one whole number, from 0 to 2^64-1")
}

// CutSize cuts WxH at its x, however that is typed.
func CutSize(text string) (width, height string, ok bool) {
	return strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
}

// SizeUpTo returns a parser of WxH.
func SizeUpTo[N int | int64](most N) func(string) ([2]N, error) {
	return func(text string) (size [2]N, err error) {
		width, height, ok := CutSize(text)
		if !ok {
			return size, errors.New("expected a width and a height, as in 640x480")
		}
		if size[0], err = Between(1, most)(width); err == nil {
			size[1], err = Between(1, most)(height)
		}
		return size, err
	}
}

// ParseDensity reads a share of cells, such as 0.37 or 37%.
func ParseDensity(text string) (float64, error) {
	text, percent := strings.CutSuffix(text, "%")
	density, err := strconv.ParseFloat(text, 64)
	if percent {
		density /= 100
	}
	if err != nil || !(density >= 0 && density <= 1) {
		return 0, errors.New("a density is a number from 0 to 1")
	}
	return density, nil
}

// ParseMemory reads a limit in bytes, such as 4GiB.
func ParseMemory(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes < 1<<20 || bytes > math.MaxInt64/2 {
		return 0, errors.New("expected a size from 1MiB up, such as 512MiB or 4GiB")
	}
	return int64(bytes), nil
}

// A Board is a grid, or how to make one that fits the pattern.
type Board struct {
	Grid rule.Grid
	Fit  func(width, height int64) rule.Grid
}

// MaxSide bounds a board or a soup.
const MaxSide = 1e15

// ParseBoard returns a parser of a size, or "fit", for one kind of grid.
func ParseBoard(grid func(width, height int64) rule.Grid) func(string) (Board, error) {
	return func(text string) (Board, error) {
		if strings.EqualFold(text, "fit") {
			return Board{Fit: grid}, nil
		}
		size, err := SizeUpTo[int64](MaxSide)(text)
		return Board{Grid: grid(size[0], size[1])}, err
	}
}
