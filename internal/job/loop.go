package job

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/fate"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/film"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/world"
)

// MaxLoop is the longest period that is looked for.
const MaxLoop = 50_000

// ErrNoLoop is the cause of refusing to loop a pattern.
var ErrNoLoop = errors.New("only an oscillator or a spaceship makes a loop")

// FindLoop returns the generation at which a world's pattern is back for the first time. In a [Job.Run] to there, the
// series leave out that last generation, which would show the first twice, and pictures move with the pattern.
func (j *Job) FindLoop(ctx context.Context, w *world.World) (last *big.Int, err error) {
	e, err := cycleOf(ctx, w)
	if err != nil {
		return nil, err
	}
	if _, marked := automaton.Of(w.Rule).Annotated(); marked {
		j.Warn("the live cells repeat, but their trails may not; --markings=false films them alone")
	}
	frames, rest := new(big.Int).QuoRem(e.Period, j.Every, new(big.Int))
	if rest.Sign() != 0 {
		return nil, fmt.Errorf("a loop cannot show one generation in %v: that does not divide the period, which is %v", j.Every, e.Period)
	}
	loop := &picture.Loop{Start: w.Generation, Period: e.Period.Int64(), DX: e.DX.Int64(), DY: e.DY.Int64(), Frames: frames.Int64()}
	if !field.Finite(w.Rule.Grid()) {
		err = j.eachFrame(ctx, w, loop, 0, loop.Frames, func(now *world.World) { loop.Include(now.Generation, now.Cells().Bounds()) })
	}
	j.Picture.Loop = loop
	if j.FPS == 0 && loop.Frames < 50 { // at the usual rate, a short loop is a flicker
		j.FPS = 10
		if loop.Frames < 4 {
			j.FPS = 4
		}
	}
	return field.Plus(w.Generation, loop.Period), err
}

// cycleOf returns how a pattern repeats as a whole, from now on.
func cycleOf(ctx context.Context, w *world.World) (*fate.Identity, error) {
	copied, err := w.Clone(w.Budget())
	if err != nil {
		return nil, err
	}
	defer copied.Close()
	r, err := identify.Identify(progress.InStage(ctx, "finding the period"), copied, big.NewInt(MaxLoop))
	switch {
	case err != nil:
		return nil, err
	case r.Kind == fate.Unknown:
		return nil, fmt.Errorf("%w, and this pattern is not one: %s", ErrNoLoop, r.Reason)
	case r.Kind == fate.Dies:
		return nil, fmt.Errorf("%w, and this pattern dies at generation %v", ErrNoLoop, r.Generation)
	case r.Kind == fate.Gun || r.Kind == fate.Puffer:
		return nil, fmt.Errorf("%w, and this pattern is a %s", ErrNoLoop, r.Kind)
	case r.DX == nil:
		return nil, fmt.Errorf("%w, and this pattern ends as objects that fly apart", ErrNoLoop)
	case r.Kind == fate.Settles:
		return nil, fmt.Errorf("%w, and this pattern repeats only from generation %v; save that one, and loop it", ErrNoLoop, r.Generation)
	case r.Period.Cmp(big.NewInt(MaxLoop)) > 0:
		return nil, fmt.Errorf("a loop has a period of up to %d, and this pattern's is %v", MaxLoop, r.Period)
	}
	return &r, nil
}

// eachFrame calls visit with a copy of the world at some of a loop's frames. They count on into later periods.
func (o Options) eachFrame(ctx context.Context, w *world.World, l *picture.Loop, from, to int64, visit func(*world.World)) error {
	copied, err := w.Clone(w.Budget())
	if err != nil {
		return err
	}
	defer copied.Close()
	untilFirst := new(big.Int).Neg(l.Start)
	untilFirst.Mod(untilFirst, o.Every)
	for jump := field.Plus(untilFirst, from*o.Every.Int64()); from < to; from, jump = from+1, o.Every {
		if err := copied.Jump(progress.With(ctx, nil), jump); err != nil {
			return err
		}
		visit(copied)
	}
	return nil
}

// leadIn paints the frames that come before a loop's first, which are its last, so that ages and trails join up too.
func (p *pass) leadIn(ctx context.Context, shot *film.Shot) error {
	l, frames := p.Picture.Loop, shot.Painter.Theme.Remembers()
	if l == nil || frames == 0 {
		return nil
	}
	periods := (frames + l.Frames - 1) / l.Frames
	err := p.eachFrame(ctx, p.world, l, periods*l.Frames-frames, periods*l.Frames, func(now *world.World) {
		shot.Frame(now.State()).Shades(func([]uint8) bool { return true })
	})
	shot.Painter.Shift(-periods*l.DX, -periods*l.DY)
	return err
}

// closesLoop reports whether the present generation is a loop's first again.
func (p *pass) closesLoop() bool {
	l := p.Picture.Loop
	return l != nil && p.world.Generation.Cmp(field.Plus(l.Start, l.Period)) == 0
}
