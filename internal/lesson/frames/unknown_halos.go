package frames

import "slices"

// findUnknownHalos looks for halos that hold something other than the right cells, though no rule says what: they may
// be read while a message arrives, or never be cleared. Such a finding can be had too easily, so it must rest on many
// cells, of which each is what some halo would give.
func (e *evidence) findUnknownHalos() findings {
	if !e.hasEveryGeneration() || e.wrongAlive == 0 || e.wrongAlive == e.wrongCount { // a line that is lost or filled
		return nil
	}
	const cure = "Wait for each message before its halo is read, and do not change a row while it is being sent. " +
		"Check the counts, the offsets and the types of what is sent."
	for _, f := range []finding{
		{name: corners, what: "the corners of the halos do not hold the cells of the diagonal neighbours"},
		{name: halo, what: "the halos do not hold the neighbours' cells, or not in time", cure: cure},
	} {
		f.isLoose = true
		for p := range partitionsAlong(e.wrong) {
			if !e.isWrongOnlyIn(p.zone(e.widestApart, f.isCorners())) || !e.bearsOut(p, f) {
				continue
			}
			if e.everyWrongCell(func(y, x int, live square, got uint) bool { return e.law.allows(live, f.haloOf(p.foreign(y, x)), got) }) {
				// At the edges alone, the program may have no halos at all. One line that is wrong once may be anything.
				isOnce := e.wrongFrames < 3 && len(p.rows.cuts)+len(p.columns.cuts) == 1
				if !f.isCorners() && p.innerCutCount() == 0 {
					f = finding{cure: "Look at how the cells beyond those edges are found. In C, -1 % n is -1."}
				} else if !f.isCorners() && isOnce {
					f = finding{}
				}
				return findings{e.located(f, p)}
			}
		}
	}
	return nil
}

// bearsOut reports whether the wrong cells are evidence of all the borders of a partition, and not just near them.
func (e *evidence) bearsOut(p partition, f finding) bool {
	const leastThickness, leastPerBorder = 3, 8
	for _, a := range []axis{p.rows, p.columns} {
		for _, cut := range a.cuts {
			if first, last := a.partOf(cut); last-first+1 < leastThickness {
				return false
			}
		}
	}
	if f.isCorners() { // a few strays cannot fill half of the corners, and more than once
		cells := int64(4 * len(p.rows.cuts) * len(p.columns.cuts))
		return 2*e.wrong.population() > cells && e.wrongCount >= max(cells, leastPerBorder)
	}
	// Along each border the wrong cells must be many and far apart, without those that another border accounts for.
	spread := func(across, along axis, at func(line, place int) uint) bool {
		crossings := along.near(1)
		return !slices.ContainsFunc(across.cuts, func(cut int) bool {
			var places []int
			for place := range along.length {
				if crossings.at(0, place) == 0 && at(cut, place)|at((cut+across.length-1)%across.length, place) == 1 {
					places = append(places, place)
				}
			}
			return len(places) < leastPerBorder || 4*(places[len(places)-1]-places[0]) < along.length
		})
	}
	return spread(p.rows, p.columns, e.wrong.at) && spread(p.columns, p.rows, func(x, y int) uint { return e.wrong.at(y, x) })
}
