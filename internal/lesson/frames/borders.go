package frames

import (
	"image"
	"iter"
)

// A borderCell is a cell next to a border between parts, as a faulty step meets it.
type borderCell struct {
	*moment
	*law
	partition
	y, x                      int
	live                      square // around it, in truth
	acrossRows, acrossColumns square // see [partition.foreign]
	halo                      square // the neighbours that the fault touches
}

// A borderFault is a mistake that touches only the cells along borders, or only those at the corners of parts.
type borderFault struct {
	finding
	next func(c *borderCell) uint
}

// isCorners reports whether a finding is about the corners of halos alone.
func (f finding) isCorners() bool { return f.name == corners }

// haloOf returns the neighbours that a fault touches, of those across the two kinds of border.
func (f finding) haloOf(acrossRows, acrossColumns square) square {
	if f.isCorners() {
		return acrossRows & acrossColumns
	}
	return acrossRows | acrossColumns
}

// stepWith returns the step that is right but for a fault at some borders.
func (e *evidence) stepWith(fault borderFault, p partition) faultyStep {
	border := p.zone(1, fault.isCorners())
	return func(m *moment) *bitmap {
		c := &borderCell{moment: m, law: e.law, partition: p}
		var wrong []image.Point
		e.workLeft -= int64(m.now.height) / 16
		for c.y, c.x = range border.cells {
			e.workLeft--
			c.live = e.law.around(m.now, c.y, c.x)
			c.acrossRows, c.acrossColumns = p.foreign(c.y, c.x)
			c.halo = fault.haloOf(c.acrossRows, c.acrossColumns)
			cell := fault.next(c)
			if m.expected != nil && m.expected.at(c.y, c.x) != cell {
				return nil
			} else if cell != e.law.after(c.live) {
				wrong = append(wrong, image.Pt(c.x, c.y))
			}
		}
		right := m.right
		if right == nil {
			right = e.steps.after(m.now, 1)
			e.workLeft -= int64(len(right.words)+4*right.height) / 4 // as long as that many cells take
		}
		next := right.clone()
		for _, cell := range wrong {
			next.set(cell.Y, cell.X, 1-next.at(cell.Y, cell.X))
		}
		return next
	}
}

// findAtBorders returns the faults that give exactly the frames, at the borders of one of some partitions.
func (e *evidence) findAtBorders(faults []borderFault, partitions iter.Seq[partition]) (found findings) {
	e.startSearch(4 * int64(e.start.width+e.start.height)) // the cells along a few borders
	for p := range partitions {
		if e.isTired() {
			break
		} else if !e.isWrongOnlyIn(p.zone(e.widestApart, false)) || e.isFarFetched(p) {
			continue
		}
		isAtCorners := e.isWrongOnlyIn(p.zone(e.widestApart, true))
		for _, fault := range faults {
			isWorthATry := !e.isTired() && !found.has(fault.name) && (isAtCorners || !fault.isCorners())
			if !isWorthATry || !e.isExplainedBy(e.stepWith(fault, p)) {
				continue
			}
			found = append(found, e.located(fault.finding, p))
			if e.isPlentiful() {
				return found
			}
		}
	}
	return found
}

// touched returns the cuts of an axis that have a line with a wrong cell near them.
func (e *evidence) touched(a axis, wrongLines *bitmap) (cuts []int) {
	reach := int(min(e.widestApart, int64(a.length)))
	for _, cut := range a.cuts {
		for line := cut - reach; line < cut+reach; line++ {
			if wrongLines.at(0, (line+a.length)%a.length) == 1 {
				cuts = append(cuts, cut)
				break
			}
		}
	}
	return cuts
}

// located returns a finding with those borders of a partition that have wrong cells beside them.
func (e *evidence) located(f finding, p partition) finding {
	f.rows, f.columns = e.touched(p.rows, e.wrongRows), e.touched(p.columns, e.wrongColumns)
	return f
}

// isFarFetched reports whether a partition has many borders without a wrong cell. A glider meets only a few.
func (e *evidence) isFarFetched(p partition) bool {
	const mostUntouched = 7
	seen := e.located(finding{}, p)
	untouched := len(p.rows.cuts) + len(p.columns.cuts) - len(seen.rows) - len(seen.columns)
	return untouched > mostUntouched || len(p.rows.cuts) > 0 && seen.rows == nil || len(p.columns.cuts) > 0 && seen.columns == nil
}

// findEdgeFaults looks for a fault at the edges of the whole board.
func (e *evidence) findEdgeFaults() findings {
	return e.findAtBorders(edgeFaults(e.law.wraps), withEdges(e.wrong, nil, nil))
}

// findPartFaults looks for a fault at the borders between parts: first of even ones, and then of any.
func (e *evidence) findPartFaults() findings {
	if !e.hasEveryGeneration() { // each try is costly, so the likeliest faults get a search of their own
		if found := e.findAtBorders(partFaults()[:likeliestFaults], evenPartitions(e.wrong)); len(found) > 0 {
			return found
		}
		return e.findAtBorders(partFaults()[likeliestFaults:], evenPartitions(e.wrong))
	}
	if found := e.findAtBorders(partFaults(), evenPartitions(e.wrong)); len(found) > 0 {
		return found
	}
	return e.findAtBorders(partFaults(), func(yield func(partition) bool) {
		for p := range partitionsAlong(e.wrong) {
			if int64(p.innerCutCount()) < e.wrongCount && !yield(p) { // or they could be placed to fit anything
				return
			}
		}
	})
}
