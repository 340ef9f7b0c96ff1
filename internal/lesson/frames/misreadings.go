package frames

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/rule"
)

// This file looks for frames that are right in another sense than the one that was asked for: under another rule, at
// another pace, or as a board of another size.

// areRightAs reports whether the frames show a right run, in which something happens, once view has made a board of
// each. The rule must name the grid of those boards.
func (e *evidence) areRightAs(r rule.Rule, view func(*bitmap) *bitmap) bool {
	steps, err := newStepper(e.steps.ctx, r)
	if err != nil {
		return false
	}
	defer steps.close()
	follows := func(index int, before, after *bitmap) bool {
		return steps.after(before, e.apart(index)).equal(after) && steps.err == nil
	}
	if !follows(e.firstWrong, view(e.frames[e.firstWrong-1]), view(e.frames[e.firstWrong])) {
		return false
	}
	before, hasChanged := view(e.frames[0]), false
	for index := 1; index < len(e.frames); index++ {
		after := view(e.frames[index])
		if !follows(index, before, after) {
			return false
		}
		before, hasChanged = after, hasChanged || !after.equal(before)
	}
	return hasChanged
}

func asItIs(b *bitmap) *bitmap { return b }

// areRightWithSize is [evidence.areRightAs] for a board of some size, whose cells a function finds in a frame.
func (e *evidence) areRightWithSize(width, height int, cell func(frame *bitmap, y, x int) uint) bool {
	grid := rule.Box
	if e.law.wraps {
		grid = rule.Torus
	}
	return width > 2 && height > 2 && e.areRightAs(e.rule.On(grid(int64(width), int64(height))), func(frame *bitmap) *bitmap {
		return bitmapOf(width, height, func(y, x int) uint { return cell(frame, y, x) })
	})
}

// findOtherGrid looks for a box in place of a torus, or the reverse. That takes no more time than the check itself,
// however far apart the frames are.
func (e *evidence) findOtherGrid() findings {
	grid, fault := rule.Torus, edgeFaults(e.law.wraps)[0]
	if e.law.wraps {
		grid = rule.Box
	}
	if e.hasEveryGeneration() || !e.areRightAs(e.rule.On(grid(e.rule.Grid().Size())), asItIs) {
		return nil
	}
	return findings{fault.finding}
}

// findOtherSize looks for a board that is not the whole of each image.
func (e *evidence) findOtherSize() findings {
	const leastWrong = 8 // a stray cell in an empty margin is no halo
	if e.wrongCount < leastWrong {
		return nil
	}
	width, height := e.start.width, e.start.height
	if scale := blockSide(e.frames[e.firstWrong]); scale > 1 &&
		e.areRightWithSize(width/scale, height/scale, func(b *bitmap, y, x int) uint { return b.at(y*scale, x*scale) }) {
		return findings{{name: scaled, what: fmt.Sprintf("the frames are right, but each cell is a block of %dx%d", scale, scale),
			cure: fmt.Sprintf("Add --scale %d.", scale*e.reader.scale)}}
	}
	if 4*e.wrongCount > e.changes && width != height && e.areRightWithSize(height, width, func(b *bitmap, y, x int) uint {
		index := int64(y)*int64(height) + int64(x)
		return b.at(int(index/int64(width)), int(index%int64(width)))
	}) {
		return findings{{name: headerSwapped, what: fmt.Sprintf("the cells are right for a board of %dx%d, so the header has its two sizes swapped", height, width)}}
	}
	for _, ring := range [][2]int{{1, 1}, {1, 0}, {0, 1}} { // rows and columns on each side
		if e.isWrongOnlyAtEdges() &&
			e.areRightWithSize(width-2*ring[1], height-2*ring[0], func(b *bitmap, y, x int) uint { return b.at(y+ring[0], x+ring[1]) }) {
			return findings{{name: haloWritten, what: "the cells inside are right, but the frames also show the halo around them"}}
		}
	}
	return e.findRemainder()
}

// isWrongOnlyAtEdges reports whether all wrong cells could come from the two outermost rings of the board.
func (e *evidence) isWrongOnlyAtEdges() bool {
	edges := partition{axis{e.start.height, []int{0}}, axis{e.start.width, []int{0}}}
	return e.isWrongOnlyIn(edges.zone(e.widestApart+1, false))
}

// findRemainder looks for last rows or columns that never change, because no part has them.
func (e *evidence) findRemainder() findings {
	const mostLeftOver = 16
	width, height := e.start.width, e.start.height
	changing := newBitmap(width, height)
	for i := 2; i < len(e.frames); i++ { // the start may show those cells, and the later frames not
		changing.add(e.frames[i].differences(e.frames[1]))
	}
	rows, columns := occupied(changing)
	leftOver := func(lines *bitmap) (count int) {
		for count < lines.width && lines.at(0, lines.width-1-count) == 0 {
			count++
		}
		return count
	}
	lostRows, lostColumns := leftOver(rows), leftOver(columns)
	if lostRows+lostColumns == 0 || max(lostRows, lostColumns) > mostLeftOver ||
		!e.areRightWithSize(width-lostColumns, height-lostRows, (*bitmap).at) {
		return nil
	}
	return findings{{name: remainderLost, what: fmt.Sprintf("only the first %d rows and %d columns are run, as a board of their own", height-lostRows, width-lostColumns)}}
}

// blockSide returns the side of the largest square blocks of which a bitmap is made.
func blockSide(b *bitmap) int {
	side := gcd(b.width, b.height)
	for y := 0; y < b.height && side > 1; y++ {
		if y > 0 && slices.Equal(b.row(y), b.row(y-1)) {
			continue
		}
		side = gcd(side, y)
		for x := 1; x < b.width; x++ {
			if b.at(y, x) != b.at(y, x-1) {
				side = gcd(side, x)
			}
		}
	}
	return side
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// findOtherPace looks for frames that are all right generations, but not the ones that their numbers say.
func (e *evidence) findOtherPace() findings {
	most := min(max(1<<30/e.start.area(), 4), 1000) // generations between two frames
	var distances []int64
	for index := 1; index < len(e.frames); index++ {
		distance, ok := e.apart(index), true
		if !e.frames[index].equal(e.wanted[index]) {
			distance, ok = e.steps.distance(e.frames[index-1], e.frames[index], most)
		}
		if !ok {
			return nil
		}
		distances = append(distances, distance)
	}
	usual := distances[e.firstWrong-1]
	for index := 1; index < len(e.frames); index++ { // a pattern that has settled fits many distances
		if !e.steps.after(e.frames[index-1], usual).equal(e.frames[index]) {
			shown := strings.Trim(fmt.Sprint(distances[e.firstWrong-1:min(e.firstWrong+5, len(distances))]), "[]")
			return findings{{name: miscounted, what: fmt.Sprintf("each frame is a right generation, but not the one that its number says: "+
				"from %s on, the steps from frame to frame are %s", e.files[e.firstWrong-1].name, strings.ReplaceAll(shown, " ", ", "))}}
		}
	}
	if usual == 0 {
		return findings{{name: notInPlace}}
	}
	return findings{{name: miscounted, what: "the frames are right, but " + generationsInWords(usual) + " apart",
		cure: fmt.Sprintf("If that is meant, number them 0, 1, 2 and add --every %d.", usual)}}
}

// counts is a rule that goes by the number of neighbours: the next state, for a cell's state and that number.
type counts [2][9]uint

func (c counts) String() string {
	var digits [2]string
	for state := range c {
		for neighbours, next := range c[state] {
			digits[state] += strings.Repeat(strconv.Itoa(neighbours), int(next))
		}
	}
	return "B" + digits[0] + "/S" + digits[1]
}

// findOtherRule looks for a rule with other counts, such as the one that comes of counting a cell as its own neighbour.
func (e *evidence) findOtherRule() findings {
	var right counts
	for live, next := range e.law.next {
		right[square(live).cell()][square(live).neighbours()] = uint(next)
	}
	fits := func(c counts) bool { return e.areRightAs(rule.MustParse(c.String()).On(e.rule.Grid()), asItIs) }
	countingItself := counts{0: right[0]}
	copy(countingItself[1][:], right[1][1:])
	if fits(countingItself) {
		return findings{{name: selfCounted}}
	} else if !e.hasEveryGeneration() {
		return nil
	}
	// Each wrong cell shows one count that the program has otherwise. A count that few of them show may be chance.
	const leastPerCount = 4
	other, differences := right, int64(0)
	e.everyWrongCell(func(_, _ int, live square, got uint) bool {
		if next := &other[live.cell()][live.neighbours()]; *next != got {
			*next = got
			differences++
		}
		return true
	})
	if e.wrongCount < leastPerCount*differences || !fits(other) {
		return nil
	}
	return findings{{name: wrongRule, what: fmt.Sprintf("the frames follow the rule %v", other),
		cure: fmt.Sprintf("Check the counts at which a cell is born (B) and survives (S). If that rule is meant, add --rule %v.", other)}}
}
