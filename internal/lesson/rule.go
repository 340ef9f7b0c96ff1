package lesson

import (
	"errors"
	"fmt"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/rule"
)

// ParseRule reads a rule that a matrix of 0 and 1 can be stepped under.
func ParseRule(text string) (rule.Rule, error) {
	r, err := rule.Parse(text)
	switch a := automaton.Of(r); {
	case errors.Is(err, fault.ErrUnknownRule) || rulefile.IsPath(text):
		return r, fmt.Errorf("rule %.120q: unknown name; this command takes a rule in the form B3/S23, and 'life run' takes rule files too", text)
	case a.States() > 2 || a.Reach() > 1:
		return r, fmt.Errorf("this command is for rules with two states and a range of one; 'life run MATRIX --rule %s -n 1 -o next.json' takes any", a)
	}
	return r, err
}
