package pattern_test

import (
	"fmt"
	"log"
	"os"

	"github.com/life/life/pattern"
)

func ExamplePattern_Write() {
	p, err := pattern.Parse("!Name: Glider\n.O\n..O\nOOO\n")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name(), "has", p.Population(), "cells in", p.Bounds(), "at generation", p.Generation(), "of", p.Rule())
	if err := p.Write(os.Stdout, ".rle"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Glider has 5 cells in 0,0,3x3 at generation 0 of B3/S23
	// #CXRLE Pos=0,0
	// #N Glider
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}

func ExampleBuiltins() {
	fmt.Println(pattern.Builtins()[:3])
	// Output: [block beehive eater]
}
