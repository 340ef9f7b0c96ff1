package steer

import (
	"slices"
	"testing"

	"github.com/life/life/internal/engine"
)

const (
	dense, sparse, tree = engine.PerCell, engine.PerChange, engine.PerNovelty
	pricings            = tree + 1
)

// A model is made-up engines: the seconds that a generation takes on each.
type model struct {
	sparse, dense float64
	tree          func(generation float64) float64
}

func steady(seconds float64) func(float64) float64 { return func(float64) float64 { return seconds } }

var roomy, busy = memory{free: 1 << 30, limit: 1 << 30}, survey{activity: 1, treeBytes: 1e5}

// policyOn returns a policy with one candidate of each pricing.
func (m model) policyOn(first engine.Pricing, hasEdges bool) *policy {
	p := &policy{hasEdges: hasEdges, candidates: []*candidate{
		{Kind: engine.Kind{Pricing: sparse}, cost: engine.Cost{Seconds: m.sparse, Bytes: 1e5}},
		{Kind: engine.Kind{Pricing: dense}, cost: engine.Cost{Seconds: m.dense, Bytes: 1e6}},
		{Kind: engine.Kind{Pricing: tree}, cost: absent.cost},
	}}
	p.on = p.cheapest(first)
	return p
}

// choice returns the pricing that a policy chooses next.
func choice(p *policy, left float64, m memory) engine.Pricing {
	to, _ := p.next(left, m)
	return to.Pricing
}

// run carries out a policy's choices. It returns where they ended and the seconds that they took.
func (m model) run(first engine.Pricing, generations float64) (last engine.Pricing, seconds float64) {
	p := m.policyOn(first, true)
	for done := 0.0; done < generations; {
		if p.wantsSurvey() {
			p.noteSurvey(busy)
		}
		to, patience := p.next(generations-done, roomy)
		if to != p.on {
			p.noteMove(to)
			continue
		}
		n := min(max(done/64, 16), generations-done)
		o := outcome{generations: n, work: n * [...]float64{sparse: m.sparse, tree: m.tree(done), dense: m.dense}[to.Pricing]}
		if most := patience.Seconds + n*patience.PerGeneration; most > 0 && o.work > most {
			o = outcome{work: most}
		}
		p.noteStep(o)
		done, seconds = done+o.generations, seconds+o.work
	}
	return p.on.Pricing, seconds
}

func TestPolicyTakesLittleLongerThanTheBestEngine(t *testing.T) {
	settles := func(at, before float64) func(float64) float64 {
		return func(generation float64) float64 {
			if generation < at {
				return before
			}
			return 1e-9
		}
	}
	for name, c := range map[string]struct {
		model
		generations, most float64
		ends              []engine.Pricing
	}{
		"chaos":              {model{1e-4, never, steady(1e-3)}, 1e6, 1.2 * 100, []engine.Pricing{sparse, tree}},
		"order":              {model{1e-4, never, steady(1e-8)}, 1e9, 1.1 * 10, []engine.Pricing{tree}},
		"chaos that settles": {model{1e-4, never, settles(1e5, 1e-3)}, 1e9, 3 * 11, []engine.Pricing{tree}},
		"a methuselah":       {model{1e-6, never, settles(3e4, 3e-6)}, 2e5, 0.12, []engine.Pricing{tree}},
		"an empty board":     {model{1e-5, 1e-3, steady(1e-4)}, 1e6, 1.2 * 10, []engine.Pricing{sparse, tree}},
		"a full board":       {model{1e-4, 1e-5, steady(1e-3)}, 1e6, 1.2 * 10, []engine.Pricing{dense}},
	} {
		for _, first := range []engine.Pricing{sparse, tree} {
			if last, seconds := c.run(first, c.generations); seconds > c.most || !slices.Contains(c.ends, last) {
				t.Errorf("%s, from pricing %d: it ended in pricing %d after %g s, want %v and %g at most", name, first, last, seconds, c.ends, c.most)
			}
		}
	}
}

// A player that is made faster step by step shows no long way ahead until the puffer has left much behind.
func TestAPufferDoesNotOutgrowItsTrial(t *testing.T) {
	const price, bytesPerGeneration = 2e-6, 60
	p := model{dense: never}.policyOn(sparse, false)
	for generation, stride := 0.0, 1.0; generation < 1e6; generation, stride = generation+stride, min(stride+1, 600) {
		p.sparse().cost = engine.Cost{Seconds: price + generation*1e-9, Bytes: bytesPerGeneration * generation}
		p.noteSurvey(busy)
		if choice(p, stride, roomy) == tree {
			return
		}
		p.noteStep(outcome{generations: stride, work: stride * price})
	}
	t.Error("it never gets to a tree")
}

func TestPolicyChoices(t *testing.T) {
	for name, c := range map[string]struct {
		on          engine.Pricing
		isChaotic   bool
		bytes, left float64
		memory      memory
		want        engine.Pricing
	}{
		"a short run is not worth a move":   {sparse, false, 1e5, 100, roomy, sparse},
		"a long run gets a trial":           {sparse, false, 1e5, 1e9, roomy, tree},
		"a soup leaves a tree at once":      {tree, true, 1e5, 100, roomy, sparse},
		"unless the tiles have no room":     {tree, true, 1e12, 100, roomy, tree},
		"large tiles stay while there is":   {sparse, false, 6e8, 100, roomy, sparse},
		"and leave before the memory is up": {sparse, false, 6e8, 100, memory{free: 2e8, limit: 1e9}, tree},
		"a board is dense for good":         {dense, false, 1e5, 1e9, roomy, dense},
	} {
		p := model{sparse: 1e-6, dense: never}.policyOn(c.on, true)
		p.sparse().cost.Bytes = c.bytes
		p.noteSurvey(survey{activity: 1, isChaotic: c.isChaotic})
		if got := choice(p, c.left, c.memory); got != c.want {
			t.Errorf("%s: got pricing %d", name, got)
		}
	}
}

func TestPolicyTriesEachEngineOnceForMemory(t *testing.T) {
	for first, second := range map[engine.Pricing]engine.Pricing{sparse: tree, tree: sparse} {
		p := model{sparse: 1e-6, dense: never}.policyOn(first, false)
		p.noteSurvey(busy)
		if !p.noteStep(outcome{outOfMemory: true}) || choice(p, 10, roomy) != second {
			t.Fatalf("it did not fall back from pricing %d", first)
		}
		p.noteMove(p.cheapest(second))
		p.noteStep(outcome{outOfMemory: true})
		if choice(p, 1e12, roomy) != second || p.noteStep(outcome{outOfMemory: true}) {
			t.Errorf("it would go back to pricing %d", first)
		}
	}
}

func TestATreeGetsTimeToLearnATable(t *testing.T) {
	circuit := busy
	circuit.isChaotic = true // as a computer in WireWorld looks
	for isTable, want := range map[bool]engine.Pricing{false: sparse, true: tree} {
		p := model{sparse: 1e-5, dense: never}.policyOn(tree, false)
		p.isTable = isTable
		p.noteSurvey(circuit)
		p.noteStep(outcome{generations: 1000, work: 0.1})
		if got := choice(p, 1e6, roomy); got != want {
			t.Errorf("for a table (%v) it goes to pricing %d", isTable, got)
		}
	}
}
