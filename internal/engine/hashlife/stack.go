package hashlife

import "github.com/life/life/internal/quad"

// A stack holds the lists of a worker's recursion. They never move, and after an interruption they are still there.
type stack struct {
	blocks [][]quad.ID
	mark
}

// A mark is a height of the stack.
type mark struct{ block, used int }

// push returns a list of Empty squares.
func (s *stack) push(n int) []quad.ID {
	for {
		if s.block == len(s.blocks) {
			s.blocks = append(s.blocks, make([]quad.ID, max(n, 1024<<min(s.block, 6))))
		}
		rest := s.blocks[s.block][s.used:]
		if n <= len(rest) {
			s.used += n
			clear(rest[:n])
			return rest[:n]
		}
		clear(rest)
		s.mark = mark{s.block + 1, 0}
	}
}

// appendAll appends the squares of all lists.
func (s *stack) appendAll(ids []quad.ID) []quad.ID {
	for i, block := range s.blocks[:min(s.block+1, len(s.blocks))] {
		if i == s.block {
			block = block[:s.used]
		}
		ids = append(ids, block...)
	}
	return ids
}
