package render_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/life/life"
	"github.com/life/life/render"
)

// A file is loaded, run and made into a GIF.
func ExampleFilm() {
	u, err := life.Open("testdata/r-pentomino.rle", life.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	name := filepath.Join(os.TempDir(), "r-pentomino.gif")
	defer os.Remove(name)
	if err := render.Film(context.Background(), name, u, 100, render.Options{Theme: "ember"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println("filmed up to generation", u.Generation())
	// Output: filmed up to generation 100
}

func ExampleImage() {
	u, err := life.Open("gosper-gun", life.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	picture, err := render.Image(u, render.Options{Scale: 4}) // ready for png.Encode
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Bounds())
	// Output: (0,0)-(144,36)
}
