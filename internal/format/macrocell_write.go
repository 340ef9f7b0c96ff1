package format

import (
	"bufio"
	"errors"
	"fmt"
	"math/bits"
	"strconv"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
)

// An mcWriter writes each square once, as far as it remembers, and names it by its line number.
type mcWriter struct {
	w      *bufio.Writer
	drawn  bool // the smallest squares are blocks of . and *, and not four states
	lines  quad.ID
	blocks map[uint64]quad.ID // those squares
	nodes  map[quad.Kids]quad.ID
	err    error
}

// mcMemory bounds what the writer remembers, so that a huge soup streams through. A square that is written twice is
// no error.
const mcMemory = 100_000

func writeMacrocell(w *bufio.Writer, s state.State, _ field.Window) error {
	tree, isTree := quad.TreeOf(s.Cells)
	var bounds field.Rect
	var level int // of the root, if there is one
	if isTree && tree.Root != quad.Empty {
		level = tree.Level
	} else if bounds, _ = field.RectOf(s.Cells.Bounds()); !bounds.Empty() { // only a tree reaches further
		furthest := max(-bounds.X, bounds.X+bounds.W, 1-bounds.Y, bounds.Y+bounds.H, quad.LeafSide)
		level = bits.Len64(uint64(furthest-1)) + 1
	}
	fmt.Fprint(w, mcHeader)
	if level > 0 {
		fmt.Fprintf(w, mcLevel, level)
	}
	fmt.Fprintln(w)
	writeRuleFile(w, s.Rule, ruleTag)
	fmt.Fprintln(w, "#R", s.Rule)
	if s.Generation.Sign() != 0 {
		fmt.Fprintf(w, "#G %v\n", s.Generation)
	}
	writeNotes(w, s.Meta, "#N ", "#O ", "#C ")
	_, drawn := automaton.Of(s.Rule).Table() // Golly reads blocks under no other rules
	drawn = drawn && s.Rule.Source() == ""
	m := &mcWriter{w: w, drawn: drawn, blocks: map[uint64]quad.ID{}, nodes: map[quad.Kids]quad.ID{}}
	if level == 0 {
		return nil
	}
	if isTree {
		quad.Fold(tree, m.leaf, func(level int, q [4]quad.ID) quad.ID { return m.node(level, quad.KidsOf(q)) })
		return m.err
	}

	stacker := quad.Stacker{Planes: s.Cells.Planes(), Level: level, Intern: m.leaf, Join: m.node}
	for span := range field.SpansByRow(s.Cells, bounds.Window()) {
		if stacker.Add(span.Moved(bounds.X, bounds.Y)); m.err != nil {
			return m.err
		}
	}
	m.node(stacker.Level, quad.KidsOf(stacker.Finish()))
	return m.err
}

func (m *mcWriter) leaf(l quad.Leaf) quad.ID {
	var room quad.Plane
	live := l.Layer(field.Live, &room)
	var square func(level, x, y int) quad.ID
	square = func(level, x, y int) quad.ID {
		switch level {
		case 1:
			return m.states(l, x, y)
		case blockLevel:
			var cells uint64
			for i, row := range live[y:][:8] {
				cells |= uint64(uint8(row>>x)) << (8 * i)
			}
			if m.drawn || cells == 0 {
				return m.block(cells)
			}
		}
		var quarters [4]quad.ID
		for i := range quarters {
			quarters[i] = square(level-1, x+i%2<<(level-1), y+i/2<<(level-1))
		}
		return m.node(level, quad.KidsOf(quarters))
	}
	return square(quad.LeafLevel, 0, 0)
}

func (m *mcWriter) block(cells uint64) quad.ID {
	return once(m, m.blocks, cells, func(line []byte) []byte {
		for rows := cells; rows != 0; rows >>= 8 {
			for row := uint8(rows); row != 0; row >>= 1 {
				line = append(line, ".*"[row&1])
			}
			line = append(line, '$')
		}
		return line
	})
}

// states writes the four cells of a leaf from (x, y) on.
func (m *mcWriter) states(l quad.Leaf, x, y int) quad.ID {
	var states uint64 // a byte for each
	for p := range l {
		north, south := uint64(l[p][y]>>x), uint64(l[p][y+1]>>x)
		states |= (north&1 | north&2<<7 | south&1<<16 | south&2<<23) << p
	}
	return once(m, m.blocks, states, func(line []byte) []byte {
		return fmt.Append(line, 1, uint8(states), uint8(states>>8), uint8(states>>16), uint8(states>>24))
	})
}

func (m *mcWriter) node(level int, k quad.Kids) quad.ID {
	return once(m, m.nodes, k, func(line []byte) []byte {
		line = strconv.AppendInt(line, int64(level), 10)
		for _, kid := range k.All() {
			line = strconv.AppendUint(append(line, ' '), uint64(kid), 10)
		}
		return line
	})
}

// once returns the line number of a square, and writes the line if there is none yet. The zero key is the empty square.
func once[K comparable](m *mcWriter, known map[K]quad.ID, key K, spell func([]byte) []byte) quad.ID {
	var empty K
	if key == empty {
		return quad.Empty
	}
	if line, ok := known[key]; ok {
		return line
	}
	if len(known) == mcMemory {
		clear(known)
	}
	if _, err := m.w.Write(append(spell(m.w.AvailableBuffer()), '\n')); err != nil {
		m.err = err
	}
	if m.lines++; m.lines == quad.Unknown {
		m.err = errors.New("the pattern has too many different squares for a macrocell file")
	}
	known[key] = m.lines
	return m.lines
}
