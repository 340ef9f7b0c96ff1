package frames

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A diagnosis names a mistake only if that gives exactly the program's frames, the right ones as well as the wrong.
// So each suspect is a step of its own, which is replayed over the evidence:
//
//	borders.go         the right step, but for the cells along some borders; border_faults.go lists the faults
//	guesses.go         where those borders may be
//	overwriting.go     a step in one array
//	misreadings.go     the right step, of another rule or on another board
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
	if isTorus, isBox := shapeOf(r.rule.Grid()); !isTorus && !isBox {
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
	}
	if len(found) == 1 {
		v.Rows, v.Columns = found[0].rows, found[0].columns
	}
	if len(found) == 1 && found[0].name != "" {
		v.Mistake = &found[0].name
	}
	v.Diagnosis = strings.Join(slices.DeleteFunc(append(e.inWords(found), hedge), func(line string) bool { return line == "" }), "\n")
	return nil
}

// inWords returns the sentences of a diagnosis, of which some may be empty.
func (e *evidence) inWords(found findings) []string {
	const none = "None of the usual mistakes gives exactly these frames."
	tried := fmt.Sprintf("the %d frames from generation %d to %d", len(e.files), e.files[0].generation, e.files[len(e.files)-1].generation)
	switch {
	case len(found) > 1:
		var names []string
		for _, f := range found {
			names = append(names, f.name)
		}
		return []string{"Too few cells are wrong to tell the mistake: " + list(names) + " each give exactly these frames.", "Start from a soup."}
	case len(found) == 0 && !e.hasEveryGeneration():
		return []string{"No usual mistake was found that gives exactly these frames.", "Write every generation, and more can be tried."}
	case len(found) == 0 && (e.isSlight() || e.wrongCount == 1):
		return []string{"Too few cells are wrong to tell the mistake.", "Run more generations, or start from a soup."}
	case len(found) == 0:
		return []string{none}
	case found[0].name == "":
		return []string{none, found[0].where(), found[0].cure}
	}
	f := e.completed(found[0])
	proof := "That gives exactly " + tried + "."
	if f.isLoose {
		proof = "That accounts for every wrong cell in " + tried + "."
	}
	return []string{fmt.Sprintf("The mistake is %s: %s.", f.name, f.what), f.where(), proof, f.cure}
}

// where returns a sentence about the borders of a finding, or "" if it has none.
func (f finding) where() string {
	const mostListed = 16
	var places, edges []string
	for _, a := range []struct {
		cuts         []int
		lines, edges string
	}{{f.rows, "rows", "the top and bottom edges"}, {f.columns, "columns", "the left and right edges"}} {
		var pairs []string
		for _, cut := range a.cuts {
			if cut == 0 {
				edges = append(edges, a.edges)
			} else {
				pairs = append(pairs, fmt.Sprintf("%d|%d", cut-1, cut))
			}
		}
		if len(pairs) > mostListed {
			pairs = append(pairs[:mostListed-1], fmt.Sprintf("%d more", len(pairs)-mostListed+1))
		}
		if len(pairs) > 0 {
			places = append(places, "between "+a.lines+" "+list(pairs))
		}
	}
	if len(edges) == 2 {
		edges = []string{"all four edges"}
	}
	lead := "The wrong cells lie "
	switch {
	case len(places)+len(edges) == 0:
		return ""
	case f.isCorners():
		lead += "where these borders cross: "
	case len(places) > 0 && f.name != "":
		lead += "where the parts meet: "
	}
	if len(edges) > 0 {
		places = append(places, "at "+edges[0])
	}
	return lead + strings.Join(places, "; ") + "."
}

// list joins some words as a sentence would.
func list(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
