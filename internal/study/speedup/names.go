package speedup

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// ruleSpelling returns the rule without its board.
func (c Config) ruleSpelling() string { return automaton.Of(c.Rule).String() }

// ruleName returns the rule's nickname, or else its spelling.
func (c Config) ruleName() string { return cmp.Or(automaton.Of(c.Rule).Nickname(), c.ruleSpelling()) }

// fullRuleName returns the rule's nickname, if it has one, and its spelling.
func (c Config) fullRuleName() string {
	if name := c.ruleName(); name != c.ruleSpelling() {
		return fmt.Sprintf("%s (%s)", name, c.ruleSpelling())
	}
	return c.ruleSpelling()
}

// gridName returns "torus", "box", or a rule's suffix for any other grid.
func (c Config) gridName() string {
	switch b := c.board(); c.Rule.Grid() {
	case rule.Torus(b.W, b.H):
		return "torus"
	case rule.Box(b.W, b.H):
		return "box"
	}
	return c.Rule.Grid().String()[1:]
}

func (c Config) boardName() string {
	return fmt.Sprintf("%d×%d %s", c.board().W, c.board().H, c.gridName())
}

func (c Config) lengthName() string {
	if c.Generations == 1 {
		return "1 generation"
	}
	return spell.Count(big.NewInt(c.Generations)) + " generations"
}

func (c Config) subjectName() string { return c.subject.label }

// name spells the crew of a run.
func (c Config) name() string {
	if !c.subject.usesThreads() {
		return spell.Plural(c.Ranks, "rank")
	}
	return spell.Plural(c.Ranks, "rank") + " × " + spell.Plural(c.Threads, "thread")
}

// heading says in full what a case ran.
func (r *Report) heading(c Case) string {
	base := c.baseline()
	board := base.boardName()
	if r.Weak {
		board += " for each worker"
	}
	return fmt.Sprintf("%s%s, %s, %s", r.subjectPrefix(base.subject), base.fullRuleName(), board, base.lengthName())
}

// namesSubjects reports whether the user has named any, so that the report must say which each result is of.
func (r *Report) namesSubjects() bool { return len(r.Programs)+len(r.Engines) > 0 }

// subjectPrefix returns what a heading starts with.
func (r *Report) subjectPrefix(s *subject) string {
	switch {
	case s.isYardstick:
		return s.label + ", as a yardstick: "
	case r.namesSubjects():
		return s.label + ": "
	}
	return ""
}
