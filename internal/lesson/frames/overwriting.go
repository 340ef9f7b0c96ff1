package frames

// An overwriting is a step that writes each cell into the array that it reads.
type overwriting struct {
	finding
	byColumns bool // the outer loop is over the columns
	// seen returns which of the neighbours that have had their turn are counted, given what they were and what they are.
	seen func(before, after square) square
}

func overwritings() (all []overwriting) {
	const misread = "the new states are kept in the same array as codes, and "
	for _, byColumns := range []bool{false, true} {
		all = append(all,
			overwriting{finding{name: overwritten}, byColumns,
				func(_, after square) square { return after }},
			overwriting{finding{name: encodedMisread, what: misread + "a cell that is about to die counts as dead"}, byColumns,
				func(before, after square) square { return before & after }},
			overwriting{finding{name: encodedMisread, what: misread + "a cell that is about to be born counts as alive"}, byColumns,
				func(before, after square) square { return before | after }})
	}
	return all
}

// findOverwriting looks for cells that were counted after they had changed.
func (e *evidence) findOverwriting() (found findings) {
	if !e.hasEveryGeneration() {
		return e.replayOverwritings()
	}
	fewest := e.wrongCount / 2
	for _, o := range overwritings() {
		exceptions, ok := e.exceptionsTo(o, fewest)
		if ok && exceptions < fewest {
			found, fewest = nil, exceptions
		}
		if ok && !found.has(o.name) {
			o.isLoose = exceptions > 0
			found = append(found, o.finding)
		}
	}
	return found
}

// exceptionsTo counts the cells that changed or are wrong, and are not what one pass over the whole board would give.
// Ranks and threads each make a pass of their own, so at their borders a cell sees more or fewer new neighbours, as a
// race decides. It reports false if there are more such cells than most, or if no order of turns explains one.
func (e *evidence) exceptionsTo(o overwriting, most int64) (exceptions int64, ok bool) {
	earlier := rowAbove | leftSide&^rowBelow
	if o.byColumns {
		earlier = leftSide | rowAbove&^rightSide
	}
	for i, got := range e.frames[1:] {
		telling := got.differences(e.frames[i])
		telling.add(got.differences(e.wanted[i+1]))
		for y, x := range telling.live {
			before := e.law.around(e.frames[i], y, x)
			changed := (before ^ o.seen(before, e.law.around(got, y, x))) & everywhere
			if e.law.after(before^changed&earlier) == got.at(y, x) {
				continue
			}
			exceptions++
			if exceptions > most || !e.law.allows(before, changed, got.at(y, x)) {
				return 0, false
			}
		}
	}
	return exceptions, true
}

// replayOverwritings is findOverwriting for frames that are several generations apart. It has to guess the parts.
func (e *evidence) replayOverwritings() findings {
	const speed = 4 // these cells take that much less time than those along borders
	e.startSearch(e.start.area() / speed)
	for p := range evenPartitions(e.wrong) {
		if e.isTired() {
			break
		} else if e.isExplainedBy(e.stepInPlace(p)) {
			return findings{{name: overwritten}}
		}
		e.workLeft -= e.start.area() / speed * e.widestApart
	}
	return nil
}

// stepInPlace returns the step that overwrites each part of a board, row by row, and has right halos.
func (e *evidence) stepInPlace(p partition) faultyStep {
	border := p.zone(1, false)
	return func(m *moment) *bitmap {
		next := m.now.clone()
		for y := range next.height {
			for x := range next.width {
				seen := e.law.around(next, y, x)
				if border.rows.at(0, y)|border.columns.at(0, x) == 1 {
					acrossRows, acrossColumns := p.foreign(y, x)
					halo := acrossRows | acrossColumns
					seen = seen&^halo | e.law.around(m.now, y, x)&halo
				}
				next.set(y, x, e.law.after(seen))
			}
		}
		return next
	}
}
