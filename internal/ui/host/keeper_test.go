package host

import (
	"fmt"
	"image"
	"testing"

	"github.com/life/life/internal/state"
	"github.com/life/life/internal/ui/player"
)

// A slowShelf waits at each call until the test has heard of it.
type slowShelf chan string

func (slowShelf) Wanted(p *player.Player) []player.Draft { return p.Drafts() }
func (s slowShelf) Remove(int)                           { s <- "remove" }
func (s slowShelf) SetBehind(isBehind bool)              { s <- fmt.Sprint("behind ", isBehind) }

func (s slowShelf) Put(_ player.Draft, draft state.State) error {
	s <- fmt.Sprint("put ", draft.Cells.Population())
	s <- "done"
	return nil
}

func TestShelfIsBehindUntilItHasTheLastEdit(t *testing.T) {
	w, shelf := watchGlider(t), make(slowShelf)
	keeper := w.host.Keep(shelf, 0)
	expect := func(calls ...string) {
		for _, want := range calls {
			if got := <-shelf; got != want {
				t.Fatalf("the shelf is told %q, not %q", got, want)
			}
		}
	}
	w.Send(player.Message{Do: "draw", At: image.Pt(1, 1)})
	expect("behind true", "put 6")
	w.Send(player.Message{Do: "draw", At: image.Pt(5, 1)})
	w.cells(t) // which waits for that edit
	expect("done", "behind true", "behind true", "put 7", "done", "behind false")
	keeper.Stop()
}
