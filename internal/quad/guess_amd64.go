//go:build !race

package quad

// guessNodes is [Hand.guessNodesInGo] in assembly. Go cannot prefetch from inside a loop, and this is where HashLife
// waits most. The race detector would not see that the assembly reads the slots as atomic loads do, so it gets the Go.
func (h *Hand) guessNodes(kids []Kids, ids []ID) {
	x := &h.store.nodeIndex
	guessKids(x.slots.S, x.idMask, h.store.nodes.S, kids, ids[:len(kids)], &h.batch.tags)
}

//go:noescape
func guessKids(slots []uint32, idMask uint32, nodes []Node, kids []Kids, ids []ID, tags *[Group]uint32)
