//go:build !amd64

package quad

func (h *Hand) guessNodes(kids []Kids, ids []ID) { h.guessNodesInGo(kids, ids) }
