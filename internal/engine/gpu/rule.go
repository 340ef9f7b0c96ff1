package gpu

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/life/life/internal/kernel/circuit"
)

// writeRule returns a circuit as two functions of OpenCL C, and how many words a lane must keep for each generation.
//
// The first function, terms_of, has the gates that depend on one row alone, such as the sum of three cells side by side.
// Its Terms serve the row itself and the rows on either side. The second, next_of, makes two rows from the Terms of four.
func writeRule(c *circuit.Circuit) (source string, keptWords int) {
	rows := c.Rows()
	terms, termOf := newBody("t"), make([]string, c.Wires())
	termOf[0] = terms.name("0")
	for i, in := range c.Inputs {
		side := [3]string{"west", "here", "east"}[in.DX+1]
		termOf[1+i] = terms.name(fmt.Sprintf("strip->%s.plane[%d]", side, in.Plane))
	}
	for w, row := range rows {
		if g := c.Gate(circuit.Wire(w)); g != nil && row != nil {
			termOf[w] = terms.name(expression(g, func(in circuit.Wire) string { return termOf[in] }))
		}
	}

	next, kept := newBody("w"), map[string]bool{}
	members := map[string]bool{termOf[0]: true} // C has no empty struct
	for parity := range 2 {
		nameOf := make([]string, c.Wires())
		value := func(w circuit.Wire) string {
			if w == 0 {
				return next.name("0")
			} else if rows[w] == nil {
				return nameOf[w]
			}
			row := 1 + parity + rows[w].DY[parity]
			members[termOf[w]] = true
			name := next.name(fmt.Sprintf("near[%d].%s", row, termOf[w]))
			if row < 2 {
				kept[name] = true
			}
			return name
		}
		for w, row := range rows {
			if g := c.Gate(circuit.Wire(w)); g != nil && row == nil {
				nameOf[w] = next.name(expression(g, value))
			}
		}
		for plane, w := range c.Outputs {
			fmt.Fprintf(next, "\tpair[%d].plane[%d] = %s;\n", parity, plane, value(w))
		}
	}
	memberList := strings.Join(slices.Sorted(maps.Keys(members)), ", ")
	return fmt.Sprintf(ruleSource, memberList, terms, next), len(kept)
}

const ruleSource = `
typedef struct { uint2 %[1]s; } Terms;

INLINE void terms_of(Terms *terms, const Strip *strip) {
%[2]s	*terms = (Terms){%[1]s};
}

INLINE void next_of(Cells pair[2], const Terms near[4]) {
%[3]s}
`

// expression returns a gate in C, given the names of wires.
func expression(g *circuit.Gate, nameOf func(circuit.Wire) string) string {
	a, b := nameOf(g.In[0]), nameOf(g.In[1])
	switch g.Table {
	case circuit.And:
		return a + " & " + b
	case circuit.Or:
		return a + " | " + b
	case circuit.Xor:
		return a + " ^ " + b
	case circuit.AndNot:
		return fmt.Sprintf("AND_NOT(%s, %s)", a, b)
	case circuit.Not:
		return "~" + a
	}
	return fmt.Sprintf("GATE(%#02x, %s, %s, %s)", uint8(g.Table), a, b, nameOf(g.In[2]))
}

// A body is the statements of a function, which compute each value once.
type body struct {
	strings.Builder
	prefix string // of its variables
	names  map[string]string
}

func newBody(prefix string) *body { return &body{prefix: prefix, names: map[string]string{}} }

// name returns the variable that holds a value.
func (b *body) name(value string) string {
	if b.names[value] == "" {
		b.names[value] = fmt.Sprint(b.prefix, len(b.names))
		fmt.Fprintf(b, "\tconst uint2 %s = %s;\n", b.names[value], value)
	}
	return b.names[value]
}
