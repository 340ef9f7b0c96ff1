package setup

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// An Address is what follows the # of a page's address: fields such as torus=200x150, with & between them.
// Each has the meaning of the flag of that name.
type Address struct {
	Choices
	To   *big.Int // the generation to go to, or nil
	Play bool

	pattern, rule string
}

// ParseAddress reads what follows the #.
func ParseAddress(fragment string) (*Address, error) {
	given := map[string]bool{}
	a := &Address{Choices: Choices{Seed: 1, Given: func(field string) bool { return given[field] }}}
	setters := a.setters()
	for field := range strings.FieldsFuncSeq(fragment, func(r rune) bool { return r == '&' }) {
		name, value, _ := strings.Cut(field, "=")
		set, isKnown := setters[name]
		if !isKnown {
			return nil, fmt.Errorf("it has no field %.40q, but only %s", name, strings.Join(slices.Sorted(maps.Keys(setters)), ", "))
		}
		text, err := unescape(value)
		if err == nil {
			err = set(text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s=%.40q: %w", name, cmp.Or(text, value), err)
		}
		given[name] = true
	}
	return a, Exclusive(a.Given, "torus", "box", "plane")
}

// unescape decodes a value. A form's encoder writes a blank as +, and leaves none of "/:=," as it is. So in a value
// that has one of those, or %20, a + stands for itself, as in B3/S23:T30+5,20.
func unescape(value string) (string, error) {
	if strings.ContainsAny(value, "/:=,") || strings.Contains(value, "%20") {
		return url.PathUnescape(value)
	}
	return url.QueryUnescape(value)
}

// setters returns what takes the text of each field.
func (a *Address) setters() map[string]func(string) error {
	asItIs := func(text string) (string, error) { return text, nil }
	board := func(grid func(width, height int64) rule.Grid) func(string) error {
		return func(text string) error {
			b, err := ParseBoard(grid)(text)
			a.Grid, a.Fit = b.Grid, b.Fit
			return err
		}
	}
	return map[string]func(string) error{
		"pattern": setter(&a.pattern, asItIs),
		"rule":    setter(&a.rule, asItIs),
		"random":  setter(&a.Density, ParseDensity),
		"seed":    setter(&a.Seed, ParseSeed),
		"size":    setter(&a.Size, SizeUpTo[int64](MaxSide)),
		"torus":   board(rule.Torus),
		"box":     board(rule.Box),
		"plane":   setter(&a.Plane, parseSwitch),
		"to":      setter(&a.To, spell.ParseCount),
		"memory":  setter(&a.Memory, ParseMemory),
		"play":    setter(&a.Play, parseSwitch),
		"embed":   setter(new(bool), parseSwitch), // which concerns only the page's looks
	}
}

func setter[T any](into *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*into, err = parse(text)
		return err
	}
}

// parseSwitch reads the value of a field that needs none.
func parseSwitch(text string) (bool, error) { return strconv.ParseBool(cmp.Or(text, "true")) }

// World returns the world that the address describes. If that has no pattern and no soup, it has the pattern in
// [Choices.Stdin], or without one, [Choices.Fallback].
func (a *Address) World() (*world.World, error) {
	var arguments []string
	switch {
	case a.Given("pattern"):
		arguments = []string{a.pattern}
	case a.Stdin != nil && !a.Given("random"):
		arguments = []string{"-"}
	}
	if a.Given("rule") {
		if err := a.SetRule(a.rule, arguments); err != nil {
			return nil, err
		}
	}
	if err := a.Check(arguments); errors.Is(err, ErrNoPattern) {
		arguments = a.Fallback()
	} else if err != nil {
		return nil, err
	}
	return a.Open(arguments)
}
