package frames

import (
	"cmp"
	"slices"
	"strings"

	"github.com/life/life/internal/field"
)

// A diagnosis names a mistake only if that gives exactly the program's frames, the right ones as well as the wrong.
// So each suspect is a step of its own, which is replayed over the evidence:
//
//	borders.go         the right step, but for the cells along some borders; border_faults.go lists the faults
//	guesses.go         where those borders may be
//	overwriting.go     a step in one array
//	other_rule.go      the right step of another rule; other_size.go and other_pace.go, of another board or length
//	mistakes.go        the names, and the other mistakes of package lesson
//	unknown_halos.go   the last resort, for faults that never give the same cells twice
//
// A glider or two can fit several mistakes, and then the verdict says so.

// A finding is a mistake that fits the evidence.
type finding struct {
	name          string
	what, cure    string // if they are not the usual ones for that name
	rows, columns []int  // the cuts beside which the wrong cells lie
	isLoose       bool   // it accounts for each wrong cell, but leaves open what a race or a stray value decided
}

type findings []finding

func (all findings) has(name string) bool {
	return slices.ContainsFunc(all, func(f finding) bool { return f.name == name })
}

// isPlentiful reports whether so many cells are wrong that no two mistakes could both give them.
func (e *evidence) isPlentiful() bool { return e.wrongCount >= 200 }

// isSlight reports whether so little happens that a mistake with many forms could fit by chance.
func (e *evidence) isSlight() bool { return e.wrongCount+e.changes < 20 }

// suspects returns the mistakes that fit. A fault of the board's edges is also one of halos, but is the simpler story.
func (e *evidence) suspects() (found findings) {
	for _, find := range []func() findings{e.findOtherGrid, e.findEdgeFaults} {
		if found = find(); len(found) > 0 {
			return found
		}
	}
	if e.isSlight() {
		return nil
	}
	for _, find := range []func() findings{e.findOtherRule, e.findOtherPace, e.findOtherSize, e.findPartFaults, e.findOverwriting} {
		found = append(found, find()...)
		if len(found) > 0 && e.isPlentiful() {
			break
		}
	}
	if len(found) == 1 && found[0].isCorners() && e.wrongCount == 1 { // some corner can be found for any stray cell
		return nil
	}
	if len(found) == 0 {
		found = e.findUsualMistakes()
	}
	if len(found) == 0 {
		found = e.findUnknownHalos()
	}
	return found
}

// diagnose adds to the verdict on a wrong frame what the mistake is.
func diagnose(r run, v *Verdict) error {
	v.apart = r.apart(v.Frames - 1)
	if r.isLeftOver(v.Frames - 1) {
		v.note("%s is older than the start, so it may be left from an earlier run", v.File)
	}
	if !field.TorusOrBox(r.rule.Grid()) {
		v.Diagnosis = "Mistakes are named only on a torus or in a box."
		return nil
	}
	e, err := gatherEvidence(r, v)
	if err != nil {
		return err
	}
	found := e.suspects()
	if err := cmp.Or(r.steps.err, r.steps.ctx.Err()); err != nil {
		return err
	}
	// A lone glider that a border stops looks the same as one that the loops leave out, which is far rarer.
	hedge := ""
	if len(found) == 2 && found.has(borderSkipped) {
		found = slices.DeleteFunc(found, func(f finding) bool { return f.name == borderSkipped })
		hedge = "So few cells are wrong that " + borderSkipped + " would give them too; start from a soup to be sure."
	} else if len(found) == 1 && found[0].name != "" && e.wrongCount < 10 {
		hedge = "So few cells are wrong that another mistake could give them too; start from a soup to be sure."
	}
	if len(found) == 1 {
		v.Rows, v.Columns = found[0].rows, found[0].columns
	}
	if len(found) == 1 && found[0].name != "" {
		v.Mistake = &found[0].name
	} else if r.reader.shading.isGuess {
		v.note("the frames have more than two shades, and may be misread; to be sure, write one for alive and one for dead")
	}
	v.Diagnosis = strings.Join(slices.DeleteFunc(append(e.inWords(found), hedge), func(line string) bool { return line == "" }), "\n")
	return nil
}
