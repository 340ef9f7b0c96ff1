//go:build !amd64 || race

package quad

func (h *Hand) guessNodes(kids []Kids, ids []ID) { h.guessNodesInGo(kids, ids) }
