package mpi

import "testing"

func TestBuffersAreUsedAgainAndNeverShared(t *testing.T) {
	var pool buffers
	seen := map[*byte]bool{}
	for round := range 3 {
		var held [][]byte
		for i, length := range []int{1, 8, 64, 65, 100, 100, leastMapped, leastMapped + 1, longestPiece} {
			buffer := pool.take(length)
			if len(buffer) != length || round > 0 && !seen[&buffer[0]] {
				t.Fatalf("round %d: for %d bytes, a buffer of %d, which is new: %v", round, length, len(buffer), !seen[&buffer[0]])
			}
			buffer[0], buffer[length-1] = byte(i), byte(i)
			seen[&buffer[0]], held = true, append(held, buffer)
		}
		for i, buffer := range held {
			if buffer[0] != byte(i) || buffer[len(buffer)-1] != byte(i) {
				t.Errorf("buffer %d overlaps another", i)
			}
			pool.give(buffer)
		}
	}
}
