package world_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/input"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func TestLargeRuleCountsAgainstTheMemoryLimit(t *testing.T) {
	const table = "@RULE Long\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n"
	for what, r := range map[string]rule.Rule{
		"file":    Must(rule.Read(strings.NewReader(table+"#"+strings.Repeat("-", 9<<20)), "Long.rule"))(t),
		"weights": rule.MustParse("R100,C2,S9,B9,NW" + strings.Repeat("12", 201*201/2) + "1"),
	} {
		_, err := world.New(input.Builtin("glider").Source, world.Options{Rule: r, Memory: 4 << 20})
		if e, ok := errors.AsType[*fault.Memory](err); !ok || e.What != "the rule" {
			t.Errorf("%s: %v", what, err)
		}
	}
}
