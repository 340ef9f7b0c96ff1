package cells

import (
	"image"
	"math"
	"testing"
)

func TestBox(t *testing.T) {
	both := Rect(-3, 2, 2, 1).Union(Box{}).Union(Rect(4, -1, 1, 2))
	if r, ok := both.Rectangle(); both.String() != "-3,-1,8x4" || !ok || r != image.Rect(-3, -1, 5, 3) {
		t.Errorf("the union is %v, or %v", both, r)
	}
	if r, ok := Rect(math.MaxInt64, 0, 1, 1).Rectangle(); ok {
		t.Errorf("a box past the largest integer gives %v", r)
	}
}

func TestBitmapIgnoresWhatIsOutside(t *testing.T) {
	b := NewBitmap(3, 2)
	for _, p := range []image.Point{{2, 0}, {3, 0}, {-1, 1}, {0, 2}} {
		b.Set(p.X, p.Y, 1)
	}
	if b.String() != "..O\n...\n" || b.At(-1, 1) != 0 {
		t.Errorf("got\n%v", b)
	}
}
