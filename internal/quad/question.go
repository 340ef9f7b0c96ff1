package quad

import "github.com/life/life/internal/field"

// constants is how many IDs stand for small numbers, and not for squares. They lie just below Claimed.
const constants = 1024

const firstConstant = Claimed - constants

// Constant returns the ID that stands for n, which is less than 1024. A collection leaves it as it is.
func Constant(n uint) ID { return firstConstant + ID(n) }

// Number is the reverse of [Constant].
func Number(constant ID) uint { return uint(constant - firstConstant) }

// A Question is something that can be asked about one square or two. The store remembers the answer as the result of a
// node that names the question and the squares. So answers count against the budget, are shared by threads, and are
// collected like any other result.
type Question uint8

// FirstFreeQuestion is the first that this package leaves to a stepper. Those before it are the values of [field.Op].
const FirstFreeQuestion = Question(field.Clear) + 1

// About returns the kids of the node that asks q about squares a and b. About two empty squares, that node is Empty.
func (q Question) About(a, b ID) Kids {
	if a|b == Empty {
		return Kids{}
	}
	return Kids{North: PairOf(a, b), South: Pair(Constant(uint(q)))}
}

// Answer returns the answer to q about squares a and b, which is a square or a [Constant]. It calls find unless the
// answer is remembered. About two empty squares the answer is Empty.
func (h *Hand) Answer(q Question, a, b ID, find func() ID) ID {
	node := []ID{h.Join(q.About(a, b))}
	answer := h.store.Result(node[0], 0)
	if answer != Unknown {
		h.store.Touch(node)
		return answer
	}
	answer = find() // two threads may both do so, and will agree
	h.store.Remember(node, []ID{answer}, 0)
	return answer
}

// Combine returns the square to, after op has been applied to the cells of written, which has the same level.
func (h *Hand) Combine(op field.Op, to, written ID) ID {
	switch {
	case written == Empty, to == Empty && op == field.Clear:
		return to
	case to == Empty:
		return written
	}
	return h.Answer(Question(op), to, written, func() ID {
		if to&leafFlag != 0 {
			return h.combineLeaves(op, to, written)
		}
		kids := h.store.Node(to).All()
		for i, kid := range h.store.Node(written).All() {
			kids[i] = h.Combine(op, kids[i], kid)
		}
		return h.Join(KidsOf(kids))
	})
}

func (h *Hand) combineLeaves(op field.Op, to, written ID) ID {
	leaf := append(make(Leaf, 0, 1), h.store.Leaf(to)...) // one plane fits on the stack
	for p, plane := range h.store.Leaf(written) {
		for y, row := range plane {
			leaf[p][y] = field.Apply(op, leaf[p][y], row)
		}
	}
	return h.Intern(leaf)
}
