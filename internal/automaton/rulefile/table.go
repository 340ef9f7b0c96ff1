package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/internal/automaton"
)

// A table reads a list of transitions, of which the first that matches holds.
type table struct {
	room
	states       int
	around       neighbourhood
	symmetryName string
	symmetry     symmetry
	variables    []variable       // each state, and then each definition
	named        map[string]int32 // the latest definitions

	cells       []int // the centre, and then the ring
	transitions []transition
	count       int    // of transitions, with their bound variables expanded
	warning     string // of the first slip
}

// A variable is what an entry of a transition stands for.
type variable struct {
	name   string
	values []uint8 // as they were listed
	set    set
}

func (t *table) describe(key, value string) (err error) {
	switch strings.ToLower(key) {
	case "n_states":
		t.states, err = number(value, "n_states", 2, automaton.MaxStates)
	case "neighborhood", "neighbourhood":
		t.around, err = parseNeighbourhood(value)
	case "symmetries":
		t.symmetryName = value
	default:
		err = fmt.Errorf("expected n_states, neighborhood, symmetries, var or a transition, not %.40q", key)
	}
	if err == nil && t.symmetryName != "" && t.around.ring != nil {
		t.symmetry, err = t.around.parseSymmetry(t.symmetryName)
	}
	return err
}

func (t *table) begin() error {
	if t.states == 0 || t.around.ring == nil || t.symmetryName == "" {
		return errors.New("a table needs n_states, neighborhood and symmetries")
	}
	t.named = map[string]int32{}
	for state := range t.states {
		t.variables = append(t.variables, variable{values: []uint8{uint8(state)}, set: setOf(uint8(state))})
	}
	t.cells = append([]int{centre}, t.around.ring...)
	return nil
}

func (t *table) read(line string) error {
	if isVariable(line) {
		values, slipped := strings.CutSuffix(line, "]")
		if slipped { // which Golly passes over
			t.warning = cmp.Or(t.warning, fmt.Sprintf("%.60q ends in ], which is read as }", line))
		}
		return t.define(split(values, "={},")[1:])
	}
	entries := split(line, ",")
	if len(entries) < len(t.cells)+1 && !strings.Contains(line, ",") && t.states <= 10 {
		entries = strings.Split(entries[0], "")
	}
	if len(entries) < len(t.cells)+1 {
		return fmt.Errorf("a %s transition has %d entries, not %d", t.around.name, len(t.cells)+1, len(entries))
	}
	return t.add(entries[:len(t.cells)+1]) // Golly takes any more for a comment
}

func isVariable(line string) bool {
	return len(line) > 3 && strings.EqualFold(line[:3], "var") && (line[3] == ' ' || line[3] == '\t')
}

// define takes a variable's name and its values.
func (t *table) define(words []string) error {
	if len(words) < 2 {
		return errors.New("a variable is written as in var a={0,1}")
	}
	v := variable{name: words[0]}
	for _, word := range words[1:] {
		other, err := t.lookUp(word)
		if err != nil {
			return err
		}
		for _, value := range t.variables[other].values {
			if !v.set.has(int(value)) {
				v.set.add(int(value))
				v.values = append(v.values, value)
			}
		}
	}
	t.named[v.name], t.variables = int32(len(t.variables)), append(t.variables, v)
	return t.check(len(t.variables)-t.states, maxVariables, "variables")
}

// lookUp returns the number of an entry's variable.
func (t *table) lookUp(entry string) (int32, error) {
	if v, ok := t.named[entry]; ok {
		return v, nil
	}
	if strings.Trim(entry, "-0123456789") != "" {
		return 0, fmt.Errorf("%.40q is neither a state nor a variable that was defined above", entry)
	}
	state, err := number(entry, "a state", 0, t.states-1)
	return int32(state), err
}

// add takes the entries of a transition.
func (t *table) add(entries []string) (err error) {
	var tr transition
	for i, entry := range entries {
		if tr[i], err = t.lookUp(entry); err != nil {
			return err
		}
	}
	if inputs := len(t.cells); len(t.variables[tr[inputs]].values) > 1 && !slices.Contains(tr[:inputs], tr[inputs]) {
		return fmt.Errorf("the result %.40q has no one value, since it is not among the inputs", entries[inputs])
	}
	count := 1
	for _, v := range t.bound(&tr) {
		count = min(count*len(t.variables[v].values), maxTransitions+1)
	}
	t.transitions, t.count = append(t.transitions, tr), t.count+count
	if t.count > maxTransitions && t.count > len(t.transitions) {
		return fmt.Errorf("the table is too large: its repeated variables expand it past the limit of %d transitions", maxTransitions)
	}
	return t.check(len(t.transitions), maxTransitions, "transitions")
}
