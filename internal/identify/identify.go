package identify

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/world"
)

// The kinds of pattern.
const (
	StillLife  = "still life"
	Oscillator = "oscillator"
	Spaceship  = "spaceship"
	Dies       = "dies"
	Settles    = "settles"
	Unknown    = "unknown"
)

// A Result is what a pattern is.
type Result struct {
	Kind           string
	*Ending               // nil if the kind is unknown
	Speed, Apgcode string // where they apply
	Reason         string // why it is unknown
}

const (
	maxLimit = 1 << 60
	// A pattern that grows beyond both of these is given up.
	giveUpCells, giveUpGrowth = 1 << 20, 16
)

// Identify runs a world to find a period, or a generation of settling, of up to limit generations.
// It calls progress now and then.
func Identify(ctx context.Context, w *world.World, limit *big.Int, progress func()) (Result, error) {
	watcher, err := Watch(w)
	if err != nil {
		return Result{}, err
	}
	defer watcher.Close()
	generations := field.AtMost(limit, maxLimit)
	unknown := Result{Kind: Unknown, Reason: fmt.Sprintf("it neither repeats nor settles within %d generations", generations)}
	tooMany := field.Plus(new(big.Int).Mul(w.Cells().Population(), big.NewInt(giveUpGrowth)), giveUpCells)

	// The last epoch starts at the limit, and is long enough for any period up to it.
	for watcher.lastEpoch = generations; watcher.age <= 2*generations+4*watcher.singles; {
		if err := w.Jump(ctx, new(big.Int).Sub(watcher.Next(), w.Generation)); err != nil {
			return Result{}, err
		}
		progress()
		ending, err := watcher.Look(ctx)
		switch {
		case err != nil:
			return Result{}, err
		case ending == nil && w.Cells().Population().Cmp(tooMany) > 0:
			unknown.Reason = fmt.Sprintf("it has grown to %v cells by generation %v", w.Cells().Population(), w.Generation)
			return unknown, nil
		case ending == nil:
		case ending.From.Cmp(field.Plus(watcher.start.Generation, generations)) > 0, ending.DX != nil && ending.Period.Int64() > max(generations, 1):
			return unknown, nil
		default:
			return describe(ctx, watcher.start, ending)
		}
	}
	return unknown, nil
}

func describe(ctx context.Context, start *world.World, e *Ending) (r Result, err error) {
	r.Ending = e
	prefix := fmt.Sprint("xp", e.Period)
	switch {
	case e.Population.Sign() == 0 && (e.Period.Int64() == 1 || start.Alternates()):
		r.Kind = Dies
		return r, nil
	case e.DX == nil || e.From.Cmp(start.Generation) > 0:
		r.Kind = Settles
		return r, nil
	case e.DX.Sign() != 0 || e.DY.Sign() != 0:
		r.Kind, r.Speed, prefix = Spaceship, speed(e.DX.Int64(), e.DY.Int64(), e.Period.Int64()), fmt.Sprint("xq", e.Period)
	case e.Period.Int64() == 1:
		r.Kind, prefix = StillLife, fmt.Sprint("xs", e.Population)
	default:
		r.Kind = Oscillator
	}
	code, err := canonicalCode(ctx, start, e.Period.Int64())
	if code != "" {
		r.Apgcode = prefix + "_" + code
	}
	return r, err
}

// speed spells a move per period in lowest terms, as a fraction of c, which is one cell a generation.
func speed(dx, dy, period int64) string {
	dx, dy = max(dx, -dx), max(dy, -dy)
	common := gcd(gcd(dx, dy), period)
	long, short, period := max(dx, dy)/common, min(dx, dy)/common, period/common
	distance, direction := "", "orthogonal"
	if long > 1 {
		distance = fmt.Sprint(long)
	}
	if short == long {
		direction = "diagonal"
	} else if short > 0 {
		distance, direction = fmt.Sprintf("(%d,%d)", long, short), "oblique"
	}
	return strings.TrimSuffix(fmt.Sprintf("%sc/%d", distance, period), "/1") + " " + direction
}

// maxCodeWork bounds the cells in all phases together, for an apgcode.
const maxCodeWork = 1 << 26

// canonicalCode returns the shortest code, and of those the first, over all phases and orientations. It is empty if
// the pattern is too large, or if its rule or grid would not let it be turned.
func canonicalCode(ctx context.Context, w *world.World, period int64) (best string, err error) {
	if name := w.Rule.String(); name[0] != 'B' || strings.ContainsAny(name, "H:") {
		return "", nil
	}
	work := 0.0
	ok, err := follow(ctx, w, period, func(live []cell) bool {
		var r field.Rect
		for _, c := range live {
			r = r.Union(field.Rect{X: c.x, Y: c.y, W: 1, H: 1})
		}
		if work += float64(r.W) * float64(r.H); work > maxCodeWork {
			return false
		}
		for orientation := range 8 {
			if code := oriented(live, r, orientation); best == "" || len(code) < len(best) || len(code) == len(best) && code < best {
				best = code
			}
		}
		return true
	})
	if !ok || work > maxCodeWork {
		return "", err
	}
	return best, nil
}

// oriented returns the code of some cells after one of the eight symmetries of the square.
func oriented(live []cell, r field.Rect, orientation int) string {
	frame := field.Rect{W: r.W, H: r.H}
	if orientation&4 != 0 {
		frame.W, frame.H = r.H, r.W
	}
	return format.Wechsler(frame, func(yield func(x, y int64) bool) {
		for _, c := range live {
			x, y := c.x-r.X, c.y-r.Y
			if orientation&1 != 0 {
				x = r.W - 1 - x
			}
			if orientation&2 != 0 {
				y = r.H - 1 - y
			}
			if orientation&4 != 0 {
				x, y = y, x
			}
			if !yield(x, y) {
				return
			}
		}
	})
}
