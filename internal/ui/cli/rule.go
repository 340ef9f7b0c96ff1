package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/life/life/fault"
	"github.com/life/life/internal/input"
)

// addRuleFlag gives the command --rule, which is taken before the command runs.
func (s *source) addRuleFlag() {
	text := s.command.Flags().String("rule", "", "a `RULE` in place of the file's: B36/S23, 345/2/4, WireWorld, B3/S23:K100*,80, or FILE.rule")
	s.command.PreRunE = func(_ *cobra.Command, arguments []string) error {
		if !s.given("rule") {
			return nil
		}
		return withAdvice(s.setRule(*text, arguments))
	}
}

// setRule puts the rule that the user has named in the options. But a name may be that of a rule which comes with the
// pattern, so with one among the arguments they get only its grid, until the pattern is opened.
func (s *source) setRule(text string, arguments []string) (err error) {
	var isPending bool
	s.Rule, isPending, err = s.readOptions().UserRule(text, len(arguments) > 0)
	if isPending {
		s.ruleName = text
	}
	return err
}

// findRuleFor settles a --rule that has waited for the pattern.
func (s *source) findRuleFor(d *input.Document) (err error) {
	if s.ruleName == "" {
		return nil
	}
	s.Rule, err = d.FindRule(s.ruleName)
	s.ruleName = ""
	if _, inFile := errors.AsType[*fault.File](err); err != nil && !inFile {
		return usageError{err}
	}
	return err
}
