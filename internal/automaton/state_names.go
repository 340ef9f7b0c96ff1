package automaton

import "strings"

// StateNames returns what each state is called, or "" for one that the rule gives no name.
func (a Automaton) StateNames() []string {
	names := make([]string, a.States())
	switch f := a.written().(type) {
	case wireWorld:
		copy(names, []string{"empty", "head", "tail", "wire"})
	case Marked:
		if f.Kind == History {
			copy(names, []string{"dead", "alive", "was alive", "marked, alive", "marked, dead", "start", "wall"})
		}
	case filed:
		copy(names, strings.Split(f.Value().stateNames, "\n"))
	}
	return names
}
