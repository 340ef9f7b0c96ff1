package automaton

import (
	"strings"
	"sync"
)

// IsSpelling reports whether a name says all of a rule, so that no file is looked for.
func IsSpelling(name string) bool {
	_, err := Parse(name)
	return err == nil && !IsNickname(name)
}

// IsNickname reports whether a name that [Parse] knows is one that Golly would look for as a file.
func IsNickname(name string) bool {
	lower := strings.ToLower(name)
	return bare(lower) == "wireworld" || lower != "life" && named(lower) != ""
}

// bare returns a name in lower case without its punctuation.
func bare(lower string) string {
	return strings.Join(strings.FieldsFunc(strings.ReplaceAll(lower, "&", "and"), func(r rune) bool { return strings.ContainsRune("-_'’", r) }), "")
}

// nicknames lists the rules that are known by name: a spelling, the name as people write it, and any other names.
func nicknames() [][]string {
	return [][]string{
		{"b3/s23", "Life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife"},
		{"b36/s23", "HighLife"},
		{"b2/s", "Seeds"},
		{"b3678/s34678", "Day & Night", "daynight"},
		{"b1357/s1357", "Replicator"},
		{"b1357/s02468", "Fredkin"},
		{"b35678/s5678", "Diamoeba"},
		{"b368/s245", "Morley", "move"},
		{"b3/s12345", "Maze"},
		{"b3/s1234", "Mazectric"},
		{"b36/s125", "2x2"},
		{"b3/s012345678", "Life without Death", "flakes"},
		{"b34/s34", "34 Life"},
		{"b4678/s35678", "Anneal"},
		{"b3/s45678", "Coral"},
		{"b357/s1358", "Amoeba"},
		{"b345/s4567", "Assimilation"},
		{"b378/s235678", "Coagulations"},
		{"b37/s23", "DryLife"},
		{"b38/s23", "Pedestrian Life"},
		{"b3/s238", "EightLife"},
		{"b38/s238", "HoneyLife"},
		{"b1/s1", "Gnarl"},
		{"b345/s5", "LongLife"},
		{"b2/s0", "Live Free or Die"},
		{"b234/s", "Serviettes", "persianrug"},
		{"b3678/s235678", "Stains"},
		{"b45678/s2345", "Walled Cities"},
		{"b2-a/s12", "Just Friends"},
		{"b3/s2-i34q", "tlife"},
		{"/2/3", "Brian's Brain"},
		{"345/2/4", "Star Wars"},
		{"r5,c0,m1,s34..58,b34..45,nm", "Bosco", "boscosrule", "bugs"},
	}
}

// spellings has the spelling for each [bare] name.
var spellings = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for _, known := range nicknames() {
		for _, name := range known[1:] {
			all[bare(strings.ToLower(strings.ReplaceAll(name, " ", "")))] = known[0]
		}
	}
	return all
})

// named returns the spelling of a rule that is known by name, or "".
func named(lower string) string { return spellings()[bare(lower)] }

// Nickname returns the name by which people know the rule, or "".
func (a Automaton) Nickname() string {
	for _, known := range nicknames() {
		if other, _ := Parse(known[0]); other == a { // they all parse
			return known[1]
		}
	}
	return ""
}
