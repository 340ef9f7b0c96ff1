package board_test

import (
	"fmt"
	"log"

	"github.com/life/life/board"
)

func ExampleStep() {
	matrix := [][]int{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}}
	if err := board.Step(matrix, board.Options{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(matrix)
	// Output: [[0 0 0] [1 0 1] [0 1 1] [0 1 0]]
}
