package kernel

import (
	"fmt"
	"strings"
	"testing"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/rule"
)

// compilers has a function for each kind of routine, which compiles and tries it.
var compilers = map[string]func(*Kernel){
	"rows":    func(k *Kernel) { k.Rows(Layout{Width: 1000, Span: 64}, make([]uint64, 5000)) },
	"squares": func(k *Kernel) { k.Squares() },
	"tiles":   func(k *Kernel) { k.Tiles(2, false) },
}

// newLife returns a kernel that no cache knows.
func newLife(m asm.Machine) *Kernel {
	return New(m, Rule{States: 2, Planes: 1, Reach: 1, Phases: []Phase{phaseOf(automaton.Conway(), m.Ternary)}})
}

func TestTheInterpreterStandsInForCodeThatFailsItsTrial(t *testing.T) {
	k := newLife(Machines()[0])
	var tried []*asm.Routine
	got := k.compile(func(p *asm.Program) { k.writeSquare(p, 0) }, func(r *asm.Routine) bool {
		tried = append(tried, r)
		return len(tried) > 1
	})
	if len(tried) != 2 || got != tried[1] || got == tried[0] || k.Name() != "go" {
		t.Errorf("after %d trials the kernel is %s, and has the first routine: %t", len(tried), k.Name(), got == tried[0])
	}
}

func TestEachTrialRefusesTheCircuitOfAnotherRule(t *testing.T) {
	for name, compile := range compilers {
		t.Run(name, func(t *testing.T) {
			k := newLife(Machines()[0])
			k.Phases[0].Circuit = phaseOf(automaton.Of(rule.MustParse("B36/S23")).Family(), k.Machine.Ternary).Circuit
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "has failed its trial") {
					t.Errorf("HighLife passed for Life: %s", got)
				}
			}()
			compile(k)
		})
	}
}
