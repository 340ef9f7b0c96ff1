package frames

import (
	"iter"
	"slices"

	"github.com/life/life/internal/field"
)

// This file guesses how a program has divided its board. A guess costs little, since each is put to the test.

// mostParts bounds the even partitions that are tried. Any others are found from the wrong cells.
const mostParts = 128

// evenCuts returns the usual ways in which programs divide some lines into parts. They differ in who gets the remainder.
func evenCuts(length, parts int) (ways [4][]int) {
	share, remainder := length/parts, length%parts
	for i := 1; i < parts; i++ {
		ways[0] = append(ways[0], i*share+min(i, remainder)) // the first few parts
		ways[1] = append(ways[1], i*share)                   // the last part
		ways[2] = append(ways[2], i*share+i*remainder/parts) // parts all along
		if cut := i * ceilDiv(length, parts); cut < length { // all but the last
			ways[3] = append(ways[3], cut)
		}
	}
	return ways
}

// withEdges yields the partitions that have some inner cuts, with and without the board's edges among their borders.
func withEdges(b *bitmap, rowCuts, columnCuts []int) iter.Seq[partition] {
	return func(yield func(partition) bool) {
		for _, columns := range [][]int{columnCuts, append([]int{0}, columnCuts...)} {
			for _, rows := range [][]int{rowCuts, append([]int{0}, rowCuts...)} {
				if !yield(partition{axis{b.height, rows}, axis{b.width, columns}}) {
					return
				}
			}
		}
	}
}

// evenPartitions yields the partitions of a board into strips or blocks of nearly one size, from one part up.
func evenPartitions(b *bitmap) iter.Seq[partition] {
	return func(yield func(partition) bool) {
		for parts := 1; parts <= mostParts; parts++ {
			for across := 1; across <= parts; across++ {
				down := parts / across
				if down*across != parts || down > b.height || across > b.width {
					continue
				}
				rows, columns := evenCuts(b.height, down), evenCuts(b.width, across)
				for way := range rows {
					isRepeat := false
					for other := range way {
						isRepeat = isRepeat || slices.Equal(rows[way], rows[other]) && slices.Equal(columns[way], columns[other])
					}
					for p := range withEdges(b, rows[way], columns[way]) {
						if !isRepeat && !yield(p) {
							return
						}
					}
				}
			}
		}
	}
}

// partitionsAlong yields partitions whose borders run along the wrong cells, or cross at them.
func partitionsAlong(wrong *bitmap) iter.Seq[partition] {
	return func(yield func(partition) bool) {
		for rows, columns := range linesThrough(wrong) {
			for _, rowCuts := range cutsBeside(rows) {
				for _, columnCuts := range cutsBeside(columns) {
					if !yield(partition{axis{wrong.height, rowCuts}, axis{wrong.width, columnCuts}}) {
						return
					}
				}
			}
		}
	}
}

// linesThrough yields sets of rows and columns that hold all the wrong cells between them, as bitmaps of one row.
func linesThrough(wrong *bitmap) iter.Seq2[*bitmap, *bitmap] {
	var fullest int64
	for y := range wrong.height {
		fullest = max(fullest, countBits(wrong.row(y)))
	}
	return func(yield func(rows, columns *bitmap) bool) {
		// The rows with few wrong cells show the columns. Then any row with a wrong cell elsewhere is along a border.
		for _, few := range []int64{0, fullest / 8, fullest / 4, fullest / 2, fullest} {
			rows, columns := newBitmap(wrong.height, 1), newBitmap(wrong.width, 1)
			for y := range wrong.height {
				if row := wrong.row(y); countBits(row) <= few {
					columns.add(&bitmap{words: row})
				}
			}
			for y := range wrong.height {
				if !wrong.rowIsWithin(y, columns.words) {
					rows.set(0, y, 1)
				}
			}
			if !yield(rows, columns) {
				return
			}
		}
		yield(occupied(wrong))
	}
}

// cutsBeside returns sets of cuts such that each of some lines is next to one. Two lines in a row share a cut, but one
// that is left over may have its cut on either side. For the first few such, every choice is returned.
func cutsBeside(lines *bitmap) (choices [][]int) {
	const mostDoubts = 3
	last := lines.width - 1
	var runs [][2]int // the first line of each, and the one after its last
	doubts := 0
	for line := range field.SetBits(lines.words...) {
		if n := len(runs) - 1; n >= 0 && runs[n][1] == line && line < last {
			runs[n][1]++
		} else if 0 < line && line < last {
			runs = append(runs, [2]int{line, line + 1})
		}
	}
	for _, run := range runs {
		doubts += (run[1] - run[0]) % 2
	}
	for choice := range 1 << min(doubts, mostDoubts) {
		var cuts []int
		if lines.at(0, 0) == 1 || lines.at(0, last) == 1 {
			cuts = []int{0}
		}
		doubt := 0
		for _, run := range runs {
			cut := run[0] + 1
			if (run[1]-run[0])%2 == 1 {
				cut -= choice >> (doubt % mostDoubts) & 1
				doubt++
			}
			for ; cut <= run[1]; cut += 2 {
				cuts = append(cuts, cut)
			}
		}
		choices = append(choices, cuts)
	}
	return choices
}
