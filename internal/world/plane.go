package world

import (
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/hashlife"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/spell"
	"github.com/life/life/internal/tiles"
)

// A plane moves a pattern between the two engines for unbounded grids.
//
// The tiles' cost per generation is steady and is known after a millisecond. HashLife's is not: it starts slow and may
// or may not become thousands of times faster. So the tiles set the price, and HashLife gets trials. It keeps the
// pattern for as long as its debt, the time that it has taken beyond that price, is small beside the whole run.
// After a lost trial the tiles run for several times as long as it cost.
//
// HashLife turns any amount of memory into some speed, and the tiles need little. So HashLife's cache has an allowance,
// which grows with the time that there is to save.
type plane struct {
	Engine // whichever of the two has the pattern
	world  *World
	tiles  *tiles.Engine    // nil unless it has the pattern
	hash   *hashlife.Engine // kept for its cache while the tiles are being priced

	price     float64 // seconds per generation on tiles
	guess     float64 // the same, going by the size of the tree
	nextGuess float64 // as a value of spent
	tileRuns  int     // calls since the pattern came to the tiles
	hashPrice float64 // seconds per generation in HashLife's last step
	debt      float64 // in seconds
	spent     float64 // on both engines
	nextTrial float64 // as a value of spent
	leastRoom float64 // in bytes: what HashLife needs for the pattern itself
	cramped   bool    // the tiles have used up their share of the memory
}

const (
	firstTrial   = 0.002    // seconds
	leafPrice    = 5e-9     // a guess at the tiles' seconds per generation for each leaf of a tree
	tilesPerLeaf = 0.6      // between 0.44 for a soup and 1 for scattered cells
	freeBytes    = 10 << 20 // memory that is not worth a thought
)

func newPlane(w *World, tree *quad.Tree) (*plane, error) {
	p := &plane{world: w, hash: hashlife.New(tree, w.circuit, w.Threads, w.odd()), nextTrial: firstTrial}
	p.Engine, p.leastRoom = p.hash, 3*float64(tree.Bytes())
	if w.options.Engine == Tiles {
		if err := p.toTiles(); err != nil {
			return nil, err
		}
		p.dropCache()
	}
	return p, nil
}

func (p *plane) name() string {
	if p.tiles != nil {
		return Tiles
	}
	return HashLife
}

// cells returns the engine's own field, so that a writer can tell a tree from the rest.
func (p *plane) cells() field.Field {
	if p.tiles != nil {
		return p.tiles
	}
	return p.hash.Tree
}

// Close implements [Engine].
func (p *plane) Close() {
	if p.dropCache(); p.tiles != nil {
		p.tiles.Close()
	}
}

func (p *plane) dropCache() {
	if p.hash != nil {
		p.hash.Close()
		p.hash = nil
	}
}

func (p *plane) toTiles() error {
	w := p.world
	r, near := field.RectOf(p.Bounds())
	if !near {
		return tiles.ErrFar
	}
	if leaves, _ := p.hash.Leaves(); leaves*0.44*tiles.TileBytes > float64(w.budget.Left()) {
		return &mem.Error{What: "on the tiles engine the pattern", Need: leaves * tilesPerLeaf * tiles.TileBytes, Limit: w.budget.Limit()}
	}
	t, err := tiles.New(w.circuit, w.Threads, p.hash.Odd, w.budget)
	if err != nil {
		return err
	}
	if err := t.Add(r.X, r.Y, p.Scan(r.Window())); err != nil {
		t.Close()
		return err
	}
	p.Engine, p.tiles, p.tileRuns = t, t, 0
	return nil
}

func (p *plane) toHashLife() error {
	w := p.world
	fresh := p.hash == nil
	if fresh {
		store, err := quad.NewStore(w.budget)
		if err != nil {
			return err
		}
		p.hash = hashlife.New(store.NewTree(), w.circuit, w.Threads, false)
	}
	window, _ := field.WindowOf(p.Bounds())
	tree, err := p.hash.Build(window.X, window.Y, p.Scan(window))
	if err != nil {
		p.dropCache()
		return err
	}
	if p.hash.Tree, p.hash.Odd = tree, p.tiles.Odd(); fresh {
		p.leastRoom = 3 * float64(tree.Bytes())
	}
	p.tiles.Close()
	p.Engine, p.tiles, p.debt = p.hash, nil, 0
	return nil
}

// Set implements [Engine].
func (p *plane) Set(x, y *big.Int, alive bool) error {
	err := p.Engine.Set(x, y, alive)
	if err != nil && p.tiles != nil && p.world.options.Engine == Auto && p.toHashLife() == nil {
		return p.Engine.Set(x, y, alive)
	}
	return err
}

// Advance implements [Engine].
func (p *plane) Advance(ctx context.Context, limit *big.Int) (*big.Int, error) {
	if p.world.options.Engine != Auto {
		return p.Engine.Advance(ctx, limit)
	}
	if p.spent == 0 { // a pattern that does not repeat in space starts on the tiles
		leaves, distinct := p.hash.Leaves()
		if p.price = leaves * leafPrice; leaves < 2*distinct && p.tilesFit(leaves) && p.toTiles() == nil {
			p.dropCache()
		}
	}
	for {
		advance := p.advanceHashLife
		if p.tiles != nil {
			advance = p.advanceTiles
		}
		if n, err := advance(ctx, limit); n != nil || err != nil {
			return n, err
		}
	}
}

// timed runs an engine, and returns the seconds that it took.
func (p *plane) timed(ctx context.Context, limit *big.Int) (n *big.Int, seconds float64, err error) {
	start := time.Now()
	n, err = p.Engine.Advance(ctx, limit)
	seconds = max(time.Since(start).Seconds(), 1e-9)
	p.spent += seconds
	return n, seconds, err
}

// horizon guesses how long the tiles would take from here. A run in many short calls may last as long again.
func (p *plane) horizon(limit *big.Int) float64 {
	return max(spell.Approximately(limit)*p.price, p.spent)
}

// advanceTiles returns no count and no error if it only moved the pattern.
func (p *plane) advanceTiles(ctx context.Context, limit *big.Int) (*big.Int, error) {
	budget := p.world.budget
	if !p.cramped && budget.Left() < budget.Limit()/3 { // a tree is smaller, and must be built while there is room
		if p.cramped = true; p.toHashLife() == nil {
			return nil, nil
		}
	}
	if p.tileRuns >= 2 && p.spent >= p.nextTrial && p.horizon(limit) > 200*float64(p.tiles.Len())*leafPrice*8 {
		if p.toHashLife() == nil {
			return nil, nil
		}
		p.nextTrial = 2 * p.spent
	}

	n, seconds, err := p.timed(ctx, limit)
	if err != nil {
		return nil, err
	}
	price := seconds / spell.Approximately(n)
	switch p.tileRuns++; {
	case p.tileRuns == 1: // all tiles were awake
	case p.tileRuns > 2: // one slow call may be the machine's doing
		p.price = (3*p.price + min(price, 2*p.price)) / 4
	case p.hash != nil && p.hashPrice < price: // the old price was too low, and HashLife should not have left
		p.price, p.nextTrial = price, 0
	default:
		p.price = price
		p.dropCache()
	}
	return n, nil
}

// advanceHashLife returns no count and no error if it only moved the pattern, or gave up on a step.
func (p *plane) advanceHashLife(ctx context.Context, limit *big.Int) (*big.Int, error) {
	horizon := p.horizon(limit)
	credit := max(min(horizon/32, p.spent/2+0.02), firstTrial)
	patience := credit - p.debt + spell.Approximately(p.hash.Next(limit))*p.price
	trial, cancel := ctx, func() {}
	if patience < 3600 && !p.cramped {
		trial, cancel = context.WithTimeout(ctx, time.Duration(max(patience, credit)*float64(time.Second)))
	}
	allowance, budget := p.allowance(limit), p.world.budget
	withheld := int64(min(max(float64(p.hash.Room())-allowance, 0), float64(budget.Left())))
	_ = budget.Take(withheld) // it is there
	n, seconds, err := p.timed(trial, limit)
	budget.Give(withheld)
	cancel()

	outgrown := errors.Is(err, mem.ErrLimit)
	switch {
	case outgrown && withheld > 0:
		p.leastRoom = 4 * allowance
		return nil, nil
	case outgrown && p.toTiles() == nil:
		p.dropCache()
		p.cramped, p.nextTrial = true, 1e9
		return nil, nil
	case err != nil && (ctx.Err() != nil || trial.Err() == nil):
		return nil, err
	case err != nil:
		p.debt, p.hashPrice = 2*credit, 2*max(p.hashPrice, p.price)
	default:
		p.hashPrice = seconds / spell.Approximately(n)
		p.debt = max(p.debt+seconds-spell.Approximately(n)*p.price, -credit)
	}

	if p.debt > credit && !p.cramped {
		leaves, _ := p.hash.Leaves()
		if p.tilesFit(leaves) && p.toTiles() == nil {
			p.nextTrial = p.spent + max(8*p.debt, p.spent)
		} else {
			p.price, p.debt = max(2*p.price, leaves*leafPrice), 0
		}
	}
	return n, nil
}

// allowance returns the bytes that HashLife may take.
func (p *plane) allowance(limit *big.Int) float64 {
	if p.spent > p.nextGuess { // the pattern may have grown since the tiles were priced
		leaves, _ := p.hash.Leaves()
		p.guess, p.nextGuess = leaves*leafPrice, 1.5*p.spent+0.01
	}
	horizon, perSecond := max(p.horizon(limit), p.guess*spell.Approximately(limit)), float64(1<<18)
	if p.hashPrice > 0 && p.hashPrice < max(p.price, p.guess)/2 { // it has proved its worth
		perSecond = max(perSecond, horizon*(4<<20))
	}
	return max(freeBytes, p.leastRoom) + horizon*perSecond
}

// tilesFit reports whether a tree can be spelt out as tiles without taking far more memory than it has.
func (p *plane) tilesFit(leaves float64) bool {
	return leaves*tilesPerLeaf*tiles.TileBytes < min(float64(p.world.budget.Left())/2, freeBytes+8*float64(p.hash.Bytes()))
}
