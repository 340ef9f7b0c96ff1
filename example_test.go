package life_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/life/life"
	"github.com/life/life/cells"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

func Example() {
	u, err := life.Open("acorn", life.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	if err := u.Step(context.Background(), 5206); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population(), "cells in", u.Bounds())
	// Output: 633 cells in -1123,-1247,2325x2497
}

// A glider is sent 2^80 generations on, and then read where it has got to.
func ExampleUniverse_Jump() {
	glider, err := pattern.Parse("bo$2bo$3o!")
	if err != nil {
		log.Fatal(err)
	}
	u, err := life.New(glider, life.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	if err := u.Jump(context.Background(), new(big.Int).Lsh(big.NewInt(1), 80)); err != nil {
		log.Fatal(err)
	}
	window, err := u.Read(u.Bounds())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("x =", u.Bounds().X)
	fmt.Print(window)
	// Output:
	// x = 302231454903657293676544
	// .O.
	// ..O
	// OOO
}

func ExampleUniverse_Set() {
	u, err := life.New(nil, life.Config{Grid: rule.Torus(5, 5)})
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	for x := -1; x <= 1; x++ {
		if err := u.Set(x, 2, 1); err != nil { // a blinker on the bottom row
			log.Fatal(err)
		}
	}
	if err := u.Step(context.Background(), 1); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.At(0, 1), u.At(0, 2), u.At(0, -2), u.At(1, 2))
	// Output: 1 1 1 0
}

// Cells go in and out as bytes, by rows.
func ExampleUniverse_Write() {
	u, err := life.New(new(pattern.Pattern), life.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	box := cells.Rect(0, 0, 3, 3)
	if err := u.Write(box, []byte{0, 0, 0, 1, 1, 1, 0, 0, 0}); err != nil {
		log.Fatal(err)
	}
	if err := u.Step(context.Background(), 1); err != nil {
		log.Fatal(err)
	}
	bitmap, err := u.Read(box)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d\n", bitmap.Bytes())
	// Output: [0 1 0 0 1 0 0 1 0]
}
