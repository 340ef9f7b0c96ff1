package rule

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var (
	errStates = errors.New("it has more than two states, which is not supported")
	errRange  = errors.New("it has a wider range than the 3x3 neighbourhood, which is not supported")
	errName   = errors.New("unknown name; write the rule in the form B3/S23")
)

// parseName reads a rule that has no blanks and no grid.
func parseName(name string) (Rule, error) {
	lower := strings.ToLower(name)
	if spelling, err := named(lower); spelling != "" || err != nil {
		if err != nil {
			return Rule{}, err
		}
		return parseCounts(spelling)
	}
	switch {
	case strings.HasPrefix(lower, "map"):
		return parseMap(name[3:])
	case startsNumber(lower, 'w'):
		return parseWolfram(lower[1:])
	case startsNumber(lower, 'r'), strings.Count(lower, ",") >= 4:
		return Rule{}, errRange
	case lower == "":
		return Rule{}, errors.New("it is empty; Life is B3/S23")
	case !strings.ContainsAny(lower, "0123456789/") && len(lower) > 2, !strings.ContainsAny(lower[:1], "bs/_0123456789"):
		return Rule{}, errName
	}
	return parseCounts(lower)
}

func startsNumber(text string, letter byte) bool {
	return len(text) > 1 && text[0] == letter && isDigit(text[1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// named returns the spelling of a rule that is known by name, or the reason that it cannot be run.
func named(lower string) (string, error) {
	switch strings.NewReplacer("&", "and", "-", "", "_", "", "'", "", "’", "").Replace(lower) {
	case "life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife", "lifehistory":
		return "b3/s23", nil
	case "highlife":
		return "b36/s23", nil
	case "seeds":
		return "b2/s", nil
	case "dayandnight", "daynight":
		return "b3678/s34678", nil
	case "replicator":
		return "b1357/s1357", nil
	case "fredkin":
		return "b1357/s02468", nil
	case "diamoeba":
		return "b35678/s5678", nil
	case "morley", "move":
		return "b368/s245", nil
	case "maze":
		return "b3/s12345", nil
	case "mazectric":
		return "b3/s1234", nil
	case "2x2":
		return "b36/s125", nil
	case "lifewithoutdeath", "flakes":
		return "b3/s012345678", nil
	case "34life":
		return "b34/s34", nil
	case "anneal":
		return "b4678/s35678", nil
	case "coral":
		return "b3/s45678", nil
	case "amoeba":
		return "b357/s1358", nil
	case "assimilation":
		return "b345/s4567", nil
	case "coagulations":
		return "b378/s235678", nil
	case "drylife":
		return "b37/s23", nil
	case "pedestrianlife":
		return "b38/s23", nil
	case "eightlife":
		return "b3/s238", nil
	case "honeylife":
		return "b38/s238", nil
	case "gnarl":
		return "b1/s1", nil
	case "longlife":
		return "b345/s5", nil
	case "livefreeordie":
		return "b2/s0", nil
	case "serviettes", "persianrug":
		return "b234/s", nil
	case "stains":
		return "b3678/s235678", nil
	case "walledcities":
		return "b45678/s2345", nil
	case "justfriends":
		return "b2-a/s12", nil
	case "tlife":
		return "b3/s2-i34q", nil
	case "wireworld", "briansbrain", "starwars", "langtonsant", "langtonsloops", "lifesuper", "immigration", "quadlife":
		return "", errStates
	}
	return "", nil
}

// parseMap reads a truth table in base64. Its length tells the neighbourhood.
func parseMap(data string) (Rule, error) {
	data = strings.TrimRight(data, "=")
	mask := map[int]neighbourhood{86: moore, 22: hexagonal, 6: vonNeumann}[len(data)]
	if mask == 0 {
		return Rule{}, fmt.Errorf("MAP takes 86 base64 characters, not %d", len(data))
	}
	packed, err := base64.RawStdEncoding.DecodeString(data)
	if err != nil {
		return Rule{}, fmt.Errorf("MAP: %w", err)
	}
	return Rule{
		name: "MAP" + base64.RawStdEncoding.EncodeToString(packed),
		table: tabulate(func(n neighbourhood) bool {
			i := n.among(mask | centre)
			return packed[i/8]<<(i%8)&0x80 != 0
		}),
	}, nil
}

// parseWolfram reads an elementary automaton, whose history grows down the page one row a generation.
func parseWolfram(digits string) (Rule, error) {
	number, err := strconv.ParseUint(digits, 10, 8)
	if err != nil {
		return Rule{}, errors.New("a W rule takes a number from 0 to 255")
	}
	return Rule{
		name:  fmt.Sprint("W", number),
		table: tabulate(func(n neighbourhood) bool { return n&centre != 0 || number>>n.among(nw|north|ne)&1 != 0 }),
	}, nil
}
