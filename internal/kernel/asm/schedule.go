package asm

import "slices"

// window is how far a node may move ahead of its turn. Further would hide more waiting, and take more registers.
const window = 32

// schedule returns the nodes that are needed, in an order in which few must wait for the one before.
// It plays a processor that starts four instructions a cycle, and always takes the first that can start soonest.
func schedule(p *Program, nodes []node) []node {
	const width = 4
	latency := func(n *node) int32 {
		switch {
		case n.op == opPermute:
			return 7
		case p.Ternary: // as on AMD's Zen 5
			return 2
		case p.IsNarrow:
			return 3
		}
		return 1
	}
	ordered, renamed := make([]node, 1, len(nodes)), make([]Value, len(nodes))
	needed, readyAt := make([]bool, len(nodes)), make([]int32, len(nodes))
	var waiting []Value
	for v := len(nodes) - 1; v > 0; v-- {
		switch n := &nodes[v]; {
		case !needed[v] && n.op != opStore && n.op != opMask:
		case n.op == opLoad:
			renamed[v], ordered = Value(len(ordered)), append(ordered, *n)
		default:
			needed[n.in[0]], needed[n.in[1]], needed[n.in[2]] = true, true, true
			waiting, readyAt[v] = append(waiting, Value(v)), never
		}
	}
	slices.Reverse(waiting)
	for slot := int32(0); len(waiting) > 0; slot++ {
		best, soonest := 0, int32(never)
		for i := 0; i < len(waiting) && waiting[i]-waiting[0] <= window && soonest > slot; i++ {
			n := &nodes[waiting[i]]
			if start := max(slot, readyAt[n.in[0]], readyAt[n.in[1]], readyAt[n.in[2]]); start < soonest {
				best, soonest = i, start
			}
		}
		v := waiting[best]
		copy(waiting[1:], waiting[:best])
		waiting, slot = waiting[1:], soonest
		n := nodes[v]
		n.in = [3]Value{renamed[n.in[0]], renamed[n.in[1]], renamed[n.in[2]]}
		readyAt[v], renamed[v], ordered = slot+width*latency(&n), Value(len(ordered)), append(ordered, n)
	}
	return ordered
}
