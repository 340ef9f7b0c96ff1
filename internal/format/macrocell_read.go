package format

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/mem"
)

// A macrocell file has squares of 8×8 cells at the bottom, or of 2×2 if it was made for more than two states.
const blockLevel = 3

// An mcNode is a line of a macrocell file.
type mcNode struct {
	level uint16
	used  bool
	drawn bool // it is a block
	// Of a block: its cells by rows, in the first two. At level 1: the states. Below the level of a leaf: the lines of
	// the quarters. From that level on: the ID in the store, in the first.
	data [4]uint32
}

// mcHeader starts our own files. After it comes the level of the root, unless the pattern is empty. A file that is cut
// where a quarter of the pattern ends is sound in all else.
const mcHeader, mcLevel = "[M2] (life)", " level %d"

// IsMacrocellHeader reports whether line starts a macrocell file.
func IsMacrocellHeader(line string) bool { return strings.HasPrefix(line, "[M2]") }

// ReadMacrocell reads a macrocell file.
func (d *Decoder) ReadMacrocell() error {
	d.X, d.Y = d.Corner()
	frames, level := 0, 0 // of a timeline; of the root
	for raw := range d.RawLines {
		line := scan.Trim(raw)
		if line != "" && !scan.IsComment(line) && !IsMacrocellHeader(line) {
			d.Unread(line)
			break
		}
		var err error
		if IsMacrocellHeader(line) {
			_, _ = fmt.Sscanf(line, mcHeader+mcLevel, &level) // other programs give none
		} else if text, ok := strings.CutPrefix(raw, ruleTag); ok && (d.Ref.IsOwn || strings.HasPrefix(text, RuleHeading)) {
			d.addRuleLine(text)
		} else if value, ok := tagged(line, "#R"); ok {
			d.nameRule(value)
		} else if value, ok := tagged(line, "#G"); ok && (value == "" || value != line[2:] || scan.IsDigit(value[0])) {
			err = d.setGeneration(cmp.Or(value, "0"))
		} else if value, ok := tagged(line, "#FRAMES"); ok {
			_, _ = fmt.Sscan(value, &frames) // the count only serves to notice a cut
		} else if scan.IsComment(line) {
			err = d.hashLine(line)
		}
		if err != nil {
			return err
		}
	}
	if frames > 1 {
		d.LeaveOut("the other frames of a timeline")
	}
	d.setTree(func(s *quad.Store) (*quad.Tree, error) {
		r := &mcReader{Decoder: d, store: s, leaf: make(quad.Leaf, s.Planes()), framesDue: frames, levelDue: level}
		defer r.room.Free(s.Budget())
		return r.read()
	})
	return nil
}

type mcReader struct {
	*Decoder
	store *quad.Store
	nodes []mcNode          // by line number; 0 is the empty square
	room  mem.Array[mcNode] // holds them; they can take more than the tree does
	leaf  quad.Leaf

	framesDue int // those of a timeline that have not come yet
	levelDue  int // of the root; 0 if the header does not say
}

func (r *mcReader) add(node mcNode) error {
	count := len(r.nodes)
	if count == len(r.room.S) {
		if err := r.room.Resize(r.store.Budget(), count+count/4+256); err != nil {
			return err
		}
	}
	r.room.S[count], r.nodes = node, r.room.S[:count+1]
	return nil
}

func (r *mcReader) read() (t *quad.Tree, err error) {
	defer quad.Catch(&err)
	if err := r.add(mcNode{used: true}); err != nil {
		return nil, err
	}
	for line := range r.Lines {
		var node mcNode
		switch {
		case line == "":
			continue
		case line[0] == '#':
			if err := r.comment(line); err != nil {
				return nil, err
			}
			continue
		case scan.IsDigit(line[0]):
			node, err = r.parent(line)
		default:
			node, err = r.block(line)
		}
		if err != nil && startsPattern(line) {
			r.More = true
			break
		}
		if err == nil {
			err = r.add(node)
		}
		if err != nil {
			return nil, err
		}
	}
	root := r.nodes[len(r.nodes)-1]
	if lack := r.lack(); lack != "" {
		return nil, r.Errorf("%s, so the file is cut short; fetch or save it again", lack)
	}
	if root.level > quad.LeafLevel {
		return &quad.Tree{Store: r.store, Root: root.data[0], Level: int(root.level)}, nil
	}
	clear(r.leaf)
	r.paint(root, 0, 0)
	half := int64(1) << root.level / 2
	return r.store.Build(big.NewInt(-half), big.NewInt(1-half), func(yield func(field.Span) bool) {
		for p, plane := range r.leaf {
			for y, row := range plane {
				if !yield(field.Span{Y: int64(y), Bits: []uint64{uint64(row)}, Plane: p}) {
					return
				}
			}
		}
	})
}

// lack returns the sign, if there is one, that the nodes so far are not the whole file.
func (r *mcReader) lack() string {
	last := len(r.nodes) - 1
	switch {
	case slices.ContainsFunc(r.nodes[:last], func(n mcNode) bool { return !n.used }):
		return "the last node does not use all the earlier ones"
	case r.framesDue > 0:
		return "the timeline lacks some of its frames"
	case int(r.nodes[last].level) < r.levelDue:
		return fmt.Sprintf("the root of level %d is missing", r.levelDue)
	}
	return ""
}

// comment reads a line that starts with #. In Golly's timelines, "#FRAME index node" names the root of each frame.
// The last frame is the pattern.
func (r *mcReader) comment(line string) error {
	var index, root int
	if _, err := fmt.Sscanf(line, "#FRAME %d %d", &index, &root); err == nil && 0 <= root && root < len(r.nodes) {
		r.nodes[root].used = true
		r.framesDue--
		return nil
	}
	return r.hashLine(line)
}

func (r *mcReader) block(line string) (mcNode, error) {
	var cells uint64
	x, y := 0, 0
	for i := range len(line) {
		switch char := line[i]; {
		case char == '$':
			x, y = 0, y+1
		case char != '.' && char != '*':
			return mcNode{}, r.Errorf("expected a node or a block of . * and $, found %.30q", line)
		case x >= 8 || y >= 8:
			return mcNode{}, r.Errorf("a block is larger than 8x8 cells")
		default:
			if char == '*' {
				cells |= 1 << (8*y + x)
			}
			x++
		}
	}
	return mcNode{level: blockLevel, drawn: true, data: [4]uint32{uint32(cells), uint32(cells >> 32)}}, nil
}

func (r *mcReader) parent(line string) (mcNode, error) {
	var numbers [5]uint32
	count := 0
	for word := range strings.FieldsSeq(line) {
		n, err := strconv.ParseUint(word, 10, 32)
		if err != nil || count == len(numbers) {
			count = 0
			break
		}
		numbers[count], count = uint32(n), count+1
	}
	level, kids := int(numbers[0]), [4]uint32(numbers[1:])
	if count != len(numbers) || level < 1 || level > quad.MaxLevel {
		return mcNode{}, r.Errorf("expected a level from 1 to %d and four node numbers, found %.40q", quad.MaxLevel, line)
	}
	node := mcNode{level: uint16(level), data: kids}
	if level == 1 {
		if highest := int(min(slices.Max(kids[:]), math.MaxInt32)); highest >= r.States() {
			return mcNode{}, r.lacks(highest)
		}
		return node, nil
	}
	var ids [4]quad.ID
	for i, kid := range kids {
		if int64(kid) >= int64(len(r.nodes)) {
			return mcNode{}, r.Errorf("node %d refers to node %d, which does not come before it", len(r.nodes), kid)
		}
		if kid != 0 && int(r.nodes[kid].level) != level-1 {
			return mcNode{}, r.Errorf("a node of level %d refers to node %d, which has level %d", level, kid, r.nodes[kid].level)
		}
		r.nodes[kid].used, ids[i] = true, r.nodes[kid].data[0]
	}
	switch {
	case level == quad.LeafLevel:
		clear(r.leaf)
		r.paintQuarters(node, 0, 0)
		node.data[0] = r.store.Intern(r.leaf)
	case level > quad.LeafLevel:
		node.data[0] = r.store.Join(quad.KidsOf(ids))
	}
	return node, nil
}

// paint draws a node that is no larger than a leaf into r.leaf.
func (r *mcReader) paint(n mcNode, x, y int) {
	switch {
	case n.drawn:
		for cells := uint64(n.data[0]) | uint64(n.data[1])<<32; cells != 0; cells, y = cells>>8, y+1 {
			r.leaf[0][y] |= uint32(uint8(cells)) << x
		}
	case n.level == 1:
		for i, state := range n.data {
			for p := range bits.Len32(state) {
				r.leaf[p][y+i/2] |= state >> p & 1 << (x + i%2)
			}
		}
	case n.level == quad.LeafLevel:
		copy(r.leaf, r.store.Leaf(n.data[0]))
	case n.level > 1:
		r.paintQuarters(n, x, y)
	}
}

func (r *mcReader) paintQuarters(n mcNode, x, y int) {
	for i, kid := range n.data {
		r.paint(r.nodes[kid], x+i%2<<(n.level-1), y+i/2<<(n.level-1))
	}
}
