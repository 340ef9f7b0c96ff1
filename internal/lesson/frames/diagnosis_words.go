package frames

import (
	"fmt"
	"strings"
)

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
		return []string{
			"Too few cells are wrong to tell the mistake: " + list(names) + " each give exactly these frames.",
			found[0].where(), "Start from a soup.",
		}
	case len(found) == 0 && !e.hasEveryGeneration():
		return []string{"No usual mistake was found that gives exactly these frames.", "Write every generation, and more can be tried."}
	case len(found) == 0 && e.wrongCount == 1 && !e.isSlight() && e.firstWrong < len(e.frames)-1:
		return []string{
			"No other cell is wrong in " + tried + ": the later ones follow rightly from this one.",
			"So rare a fault points to a race, or to a write beyond an array.",
		}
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
