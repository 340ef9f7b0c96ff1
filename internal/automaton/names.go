package automaton

import "strings"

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

// named returns the spelling of a rule that is known by name, or "".
func named(lower string) string {
	switch bare(lower) {
	case "life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife":
		return "b3/s23"
	case "highlife":
		return "b36/s23"
	case "seeds":
		return "b2/s"
	case "dayandnight", "daynight":
		return "b3678/s34678"
	case "replicator":
		return "b1357/s1357"
	case "fredkin":
		return "b1357/s02468"
	case "diamoeba":
		return "b35678/s5678"
	case "morley", "move":
		return "b368/s245"
	case "maze":
		return "b3/s12345"
	case "mazectric":
		return "b3/s1234"
	case "2x2":
		return "b36/s125"
	case "lifewithoutdeath", "flakes":
		return "b3/s012345678"
	case "34life":
		return "b34/s34"
	case "anneal":
		return "b4678/s35678"
	case "coral":
		return "b3/s45678"
	case "amoeba":
		return "b357/s1358"
	case "assimilation":
		return "b345/s4567"
	case "coagulations":
		return "b378/s235678"
	case "drylife":
		return "b37/s23"
	case "pedestrianlife":
		return "b38/s23"
	case "eightlife":
		return "b3/s238"
	case "honeylife":
		return "b38/s238"
	case "gnarl":
		return "b1/s1"
	case "longlife":
		return "b345/s5"
	case "livefreeordie":
		return "b2/s0"
	case "serviettes", "persianrug":
		return "b234/s"
	case "stains":
		return "b3678/s235678"
	case "walledcities":
		return "b45678/s2345"
	case "justfriends":
		return "b2-a/s12"
	case "tlife":
		return "b3/s2-i34q"
	case "briansbrain":
		return "/2/3"
	case "starwars":
		return "345/2/4"
	case "bosco", "boscosrule", "bugs":
		return "r5,c0,m1,s34..58,b34..45,nm"
	}
	return ""
}
