package player

import (
	"errors"
	"math/big"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// This file lends memory and copies to the host, for what takes long, and takes in the patterns that it has read.

// newWorld returns a world of s, under its own rule or under r, that draws on budget. If r names another grid, the cells
// go to its middle. An engine that the user named gives way if it cannot run them.
func (p *Player) newWorld(s state.State, r rule.Rule, budget *mem.Budget) (*world.World, error) {
	source, o := s.Source(), p.world.Options()
	o.Rule, o.Budget = r, budget
	if grid := r.Grid(); grid != (rule.Grid{}) && grid != s.Rule.Grid() {
		source.Frame = state.Frame{}
	}
	w, err := world.New(source, o)
	if err != nil && o.Engine != world.Auto && !errors.Is(err, fault.ErrMemory) {
		o.Kinds, o.Engine = nil, world.Auto
		return world.New(source, o)
	}
	return w, err
}

// replaceWorld goes on with a new world, as [Player.newWorld] makes it. After an error the old one stays.
func (p *Player) replaceWorld(s state.State, r rule.Rule) error {
	w, err := p.newWorld(s, r, p.world.Budget())
	if err == nil {
		p.world.Close()
		p.setWorld(w)
	}
	return err
}

// setWorld takes over w. If its rule came from a file, the user can name it from now on.
func (p *Player) setWorld(w *world.World) {
	p.world = w
	if w.Rule.Source() != "" {
		p.ruleFiles[strings.ToLower(automaton.Of(w.Rule).String())] = w.Rule
	}
}

// freeWorld gives up the memory of the world's cells, and of its board.
func (p *Player) freeWorld() {
	nothing := emptySnapshot(rule.Rule{})
	_ = p.world.Restore(nothing)                     // that takes no memory, and makes room for the next world
	_ = p.replaceWorld(nothing.State(), rule.Rule{}) // if it fails, the emptied world will do
}

// emptySnapshot returns generation 0 of no cells under rule r. It takes no memory.
func emptySnapshot(r rule.Rule) *world.Snapshot {
	return &world.Snapshot{Meta: state.Meta{Rule: r, Generation: new(big.Int)}, Snapshot: noCells{}}
}

type noCells struct{}

func (noCells) Cells() field.Field { return field.Nothing{} }
func (noCells) Close()             {}

// LendCopy returns a world of s that another goroutine may use. Its memory, with some room to grow, is taken out of the
// player's until release is called on the player's goroutine. Checkpoints give way to it, but no undo is lost.
func (p *Player) LendCopy(s state.State) (w *world.World, release func(), err error) {
	const leastRoom = 512 << 20
	budget := p.world.Budget()
	if budget.Left() < min(budget.Limit()/4, leastRoom) {
		budget.Reclaim()
	}
	own := mem.NewBudget(budget.Left())
	w, err = p.newWorld(s, rule.Rule{}, own)
	if errors.Is(err, fault.ErrMemory) && p.dropOldest(p.checkpoints, anyKept) {
		return p.LendCopy(s)
	} else if err != nil {
		return nil, nil, err
	}
	share := own.Used() + min(own.Left()/2, max(4*own.Used(), leastRoom))
	_, _ = own.Take(own.Limit()-share), budget.Take(share) // both have that much left
	return w, func() { budget.Give(share) }, nil
}

// LendReading returns the options for reading a pattern on another goroutine. Their memory is taken out of the player's
// until release is called on the player's goroutine. It is less than half, since the pattern must then be copied.
func (p *Player) LendReading() (o input.Options, release func()) {
	budget := p.world.Budget()
	wanted := budget.Limit() / 16 * 7
	for more := true; more && budget.Left() < wanted; {
		more = p.dropOldest(p.checkpoints, anyKept)
	}
	if budget.Left() < wanted {
		budget.Reclaim()
	}
	lent := min(wanted, budget.Left()/8*7) // the world needs some room to go on
	_ = budget.Take(lent)                  // that much is left
	o = p.reading
	o.Memory, o.IsStrict = max(lent, 1), true
	return o, func() { budget.Give(lent) }
}

// Open starts again with a copy of w, under its own rule and on its own grid. If that does not fit beside the present
// world and the past, those go.
func (p *Player) Open(w *world.World) error {
	release, err := p.world.Budget().Reserve("the new pattern", w.Budget().Used())
	if err != nil {
		return err
	}
	defer release()
	defer p.eachViewer((*Viewer).fit)
	replace := func() error { return p.replaceWorld(w.State(), rule.Rule{}) }
	return p.startPattern(func() error {
		err := p.withRoom(replace)
		if errors.Is(err, fault.ErrMemory) {
			p.freeWorld()
			err = p.withRoom(replace)
		}
		if errors.Is(err, fault.ErrMemory) {
			p.forgetAll()
			p.Announce(Notice{Text: "there is no memory to keep the old pattern too, so this cannot be undone"})
			err = replace()
		}
		return err
	})
}
