package frames

import "github.com/life/life/internal/field"

const (
	// The evidence has as many frames as take mostCellSteps to compute, within two bounds.
	mostCellSteps           = 1 << 26
	leastFrames, mostFrames = 3, 4096
	// A search among faulty steps ends after about mostTries, or sooner if it has worked out mostWork cells one by one,
	// which takes about a second.
	mostTries, mostWork = 1000, 1 << 24
)

// The evidence is the frames around the first wrong one. Of a short or small run it is all of them.
type evidence struct {
	run        // with those files alone
	frames     []*bitmap
	wanted     []*bitmap // what the rule makes of the frame before each; nil for the first
	firstWrong int       // an index of those

	start           *bitmap // the first frame of the whole run
	startGeneration int64
	widestApart     int64 // the most generations between two frames

	wrong                   *bitmap // the cells that are wrong in any frame
	wrongRows, wrongColumns *bitmap // the lines that have one
	wrongCount              int64   // the wrong cells, summed over the frames
	wrongFrames             int64   // the frames that have one
	wrongAlive              int64   // those of them that should be dead
	changes                 int64   // the cells that differ from the frame before, summed likewise

	law      *law
	workLeft int64 // to the present search, in cells
}

// gatherEvidence reads the frames around the one that a verdict has found wrong.
func gatherEvidence(r run, v *Verdict) (*evidence, error) {
	wrongAt := v.Frames - 1
	most := int(min(max(mostCellSteps/v.got.area()/r.apart(wrongAt), leastFrames), mostFrames))
	first := max(wrongAt-most/2, 0)
	end := min(first+most, len(r.files))
	if r.mayEndEarly && end == len(r.files) && end-1 > wrongAt {
		end--
	}
	start, err := r.reader.read(r.files[0].name)
	if err != nil {
		return nil, err
	}
	e := &evidence{run: r, firstWrong: wrongAt - first, start: start.cells, startGeneration: r.files[0].generation}
	e.files, e.wrong = r.files[first:end], newBitmap(v.got.width, v.got.height)
	for f, err := range r.reader.readAll(e.files) {
		index := first + len(e.frames)
		if index <= wrongAt && err != nil {
			return nil, err
		} else if index > wrongAt && (err != nil || r.isLeftOver(index) && !r.isLeftOver(wrongAt)) {
			v.noteError(err)
			break
		}
		e.add(f.cells)
	}
	e.files = e.files[:len(e.frames)]
	e.wrongRows, e.wrongColumns = occupied(e.wrong)
	isTorus, _ := shapeOf(r.rule.Grid())
	e.law = newLaw(r.rule, isTorus)
	return e, r.steps.err
}

// add takes the next frame.
func (e *evidence) add(got *bitmap) {
	var wanted *bitmap
	if index := len(e.frames); index > 0 {
		before := e.frames[index-1]
		wanted = e.steps.after(before, e.apart(index))
		wrong := got.differences(wanted)
		wrongCells := wrong.population()
		e.wrong.add(wrong)
		e.wrongCount += wrongCells
		e.wrongFrames += min(wrongCells, 1)
		e.wrongAlive += (wrongCells + got.population() - wanted.population()) / 2
		e.changes += got.differences(before).population()
		e.widestApart = max(e.widestApart, e.apart(index))
	}
	e.frames, e.wanted = append(e.frames, got), append(e.wanted, wanted)
}

// hasEveryGeneration reports whether each frame is one step from the one before. Then a wrong cell lies where the
// fault is, and was worked out from cells that are known.
func (e *evidence) hasEveryGeneration() bool { return e.widestApart == 1 }

// isWrongOnlyIn reports whether all the wrong cells lie in a zone.
func (e *evidence) isWrongOnlyIn(z zone) bool {
	for y := range field.SetBits(e.wrongRows.words...) {
		if !z.holdsRow(e.wrong, y) {
			return false
		}
	}
	return true
}

// A moment is all that a faulty step may draw on.
type moment struct {
	now     *bitmap
	earlier [2]*bitmap // one and two generations before; nil where that is not known
	third   *bitmap    // what the third step of a replay should give; nil if that is not known
	start   *bitmap
	age     int64 // the generations since the start

	right    *bitmap // the right next generation, if it is known already
	expected *bitmap // the program's next generation, if it has written that
}

// A faultyStep returns the next generation as a mistake has it. It may return nil as soon as that is not the expected one.
type faultyStep func(*moment) *bitmap

// isExplainedBy reports whether a step gives exactly the frames.
func (e *evidence) isExplainedBy(step faultyStep) bool {
	return e.replay(step, e.firstWrong-1, e.firstWrong) && e.replay(step, 0, len(e.frames)-1) // most fail the first
}

// replay reports whether a step leads from one frame through all up to another.
func (e *evidence) replay(step faultyStep, from, to int) bool {
	m := moment{now: e.frames[from], start: e.start, age: e.files[from].generation - e.startGeneration}
	for back := 0; back < min(len(m.earlier), from) && e.hasEveryGeneration(); back++ {
		m.earlier[back] = e.frames[from-1-back]
	}
	if e.hasEveryGeneration() && from+3 < len(e.frames) {
		m.third = e.frames[from+3]
	}
	for index := from + 1; index <= to; index++ {
		for left := e.apart(index); left > 0; left-- {
			m.right, m.expected = nil, nil
			if e.apart(index) == 1 {
				m.right = e.wanted[index]
			}
			if left == 1 {
				m.expected = e.frames[index]
			}
			if e.steps.ctx.Err() != nil {
				return false
			}
			next := step(&m)
			if next == nil || left == 1 && !next.equal(m.expected) {
				return false
			}
			m.now, m.earlier, m.age = next, [2]*bitmap{m.now, m.earlier[0]}, m.age+1
		}
	}
	return true
}

// startSearch allows the work of one search, in which a try costs some cells in each generation.
func (e *evidence) startSearch(cellsPerTry int64) {
	e.workLeft = -1
	if cellsPerTry <= mostWork/e.widestApart {
		e.workLeft = min(mostTries*cellsPerTry*e.widestApart, mostWork)
	}
}

// isTired reports whether the present search should be given up.
func (e *evidence) isTired() bool { return e.workLeft < 0 || e.steps.ctx.Err() != nil }

// everyWrongCell reports whether a test holds for each wrong cell of each frame. It is given the live cells around
// that cell in the frame before, and the state that the program gave it.
func (e *evidence) everyWrongCell(test func(y, x int, live square, got uint) bool) bool {
	for i, got := range e.frames[1:] {
		for y, x := range got.differences(e.wanted[i+1]).live {
			if !test(y, x, e.law.around(e.frames[i], y, x), got.at(y, x)) {
				return false
			}
		}
	}
	return true
}
