package automaton

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/life/life/fault"
)

var errAlternates = errors.New("it alternates between several rules, which is not supported")

// Parse reads a rule that has no blanks and no grid.
func Parse(name string) (Automaton, error) {
	lower := strings.ToLower(name)
	if spelling := named(lower); spelling != "" {
		return Parse(spelling)
	}
	if bare(lower) == "wireworld" {
		return Automaton{name: "WireWorld", family: wireWorld{}}, nil
	}
	if plain, kind, ok := cutMarking(name); ok {
		return parseMarked(plain, kind)
	}
	if respelled, err := withCommas(lower); err != nil {
		return Automaton{}, err
	} else if respelled != "" {
		return parseWide(respelled)
	}
	if isWide(lower) {
		return parseWide(lower)
	}
	if living, states, ok := cutStates(name); ok {
		return parseGenerations(living, states)
	}
	switch {
	case strings.Contains(lower, "|"):
		return Automaton{}, errAlternates
	case strings.HasPrefix(lower, "map"):
		return parseMap(name[3:])
	case startsNumber(lower, 'w'):
		return parseWolfram(lower[1:])
	case lower == "":
		return Automaton{}, errors.New("it is empty; Life is B3/S23")
	case !strings.ContainsAny(lower, "0123456789/") && len(lower) > 2, !strings.ContainsAny(lower[:1], "bs/_0123456789"):
		return Automaton{}, fault.ErrUnknownRule
	}
	return parseCounts(lower)
}

func startsNumber(text string, letter byte) bool {
	return len(text) > 1 && text[0] == letter && isDigit(text[1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// parseWolfram reads an elementary automaton, whose history grows down the page one row a generation.
func parseWolfram(digits string) (Automaton, error) {
	number, err := strconv.ParseUint(digits, 10, 8)
	if err != nil {
		return Automaton{}, errors.New("a W rule takes a number from 0 to 255")
	}
	return Automaton{
		name:   fmt.Sprint("W", number),
		family: Tabulate(func(n Neighbourhood) bool { return n&Centre != 0 || number>>n.among(nw|north|ne)&1 != 0 }),
	}, nil
}
