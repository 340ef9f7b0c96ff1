package circuit

import "slices"

// A Signal is a wire or its inverse. Inverting costs nothing: the next gate makes up for it.
type Signal int32

// The constant signals.
const (
	False Signal = iota
	True
)

func signalOf(w Wire) Signal { return Signal(w) << 1 }

func (s Signal) wire() Wire     { return Wire(s >> 1) }
func (s Signal) inverted() bool { return s&1 != 0 }

// Not returns the inverse.
func (s Signal) Not() Signal { return s ^ 1 }

// A Builder makes a circuit gate by gate.
type Builder struct {
	Circuit
	set GateSet
}

// NewBuilder starts a circuit for a processor with a set of gates.
func NewBuilder(set GateSet, inputs []Input) *Builder {
	return &Builder{Circuit{Inputs: inputs}, set}
}

// Input returns the signal of one of the builder's inputs.
func (b *Builder) Input(in Input) Signal { return signalOf(Wire(1 + slices.Index(b.Inputs, in))) }

func (b *Builder) add(t Table, x, y, z Wire) Signal {
	b.Gates = append(b.Gates, Gate{t, [3]Wire{x, y, z}})
	return signalOf(Wire(b.Wires() - 1))
}

// And returns x and y.
func (b *Builder) And(x, y Signal) Signal {
	x, y = min(x, y), max(x, y)
	switch {
	case x == False || x == y.Not():
		return False
	case x == True || x == y:
		return y
	case x.inverted() && y.inverted():
		return b.add(Or, x.wire(), y.wire(), 0).Not()
	case x.inverted():
		return b.add(AndNot, y.wire(), x.wire(), 0)
	case y.inverted():
		return b.add(AndNot, x.wire(), y.wire(), 0)
	}
	return b.add(And, x.wire(), y.wire(), 0)
}

// Or returns x or y.
func (b *Builder) Or(x, y Signal) Signal { return b.And(x.Not(), y.Not()).Not() }

// Choose returns one where by is 1, and else zero.
func (b *Builder) Choose(by, one, zero Signal) Signal {
	if one == zero.Not() {
		return b.Xor(by, zero)
	} else if one == True || zero == True {
		return b.Choose(by, one.Not(), zero.Not()).Not()
	}
	return b.Or(b.And(by, one), b.And(by.Not(), zero))
}

// Any returns whether any of some signals is 1.
func (b *Builder) Any(signals []Signal) (some Signal) {
	for _, s := range signals {
		some = b.Or(some, s)
	}
	return some
}

// Include adds the gates of another circuit, whose inputs get signals that are not inverted. It returns its outputs.
func (b *Builder) Include(c *Circuit, input func(Input) Signal) (outputs []Signal) {
	signals := []Signal{False}
	for _, in := range c.Inputs {
		signals = append(signals, input(in))
	}
	for _, g := range c.Gates {
		signals = append(signals, b.gate(g.Table, signals[g.In[0]], signals[g.In[1]], signals[g.In[2]]))
	}
	for _, w := range c.Outputs {
		outputs = append(outputs, signals[w])
	}
	return outputs
}

// Xor returns whether x and y differ.
func (b *Builder) Xor(x, y Signal) Signal {
	if x.wire() == 0 || y.wire() == 0 || x.wire() == y.wire() {
		return x ^ y
	}
	return b.add(Xor, x.wire(), y.wire(), 0) ^ (x^y)&1
}

// gate returns any function of three signals that are not inverted, for a processor that has it.
func (b *Builder) gate(t Table, x, y, z Signal) Signal { return b.add(t, x.wire(), y.wire(), z.wire()) }

// Add returns the two digits of the sum of three signals that are not inverted. Where that takes more than two gates, it
// takes two terms together first, so another sum of the same two shares that work: x and y, or with [Select], y and z.
func (b *Builder) Add(x, y, z Signal) (ones, twos Signal) {
	switch b.set {
	case AllOfThree: // the twos are told from the ones and two terms, so that each gate can overwrite an input
		ones = b.gate(Xor3, x, y, z)
		return ones, b.gate(A&B|(A|B)&^C, z, y, ones)
	case SomeOfThree:
		odd := b.Xor(y, z)
		return b.Xor(odd, x), b.gate(Select, odd, x, z)
	}
	odd, both := b.Xor(x, y), b.And(x, y)
	return b.Xor(odd, z), b.Or(both, b.And(odd, z))
}

// Finish returns the circuit of some outputs, without the gates that they do not need.
func (b *Builder) Finish(outputs ...Signal) *Circuit {
	for _, s := range outputs {
		if s.inverted() {
			s = b.add(Not, s.wire(), 0, 0)
		}
		b.Outputs = append(b.Outputs, s.wire())
	}
	c := b.pruned()
	if b.set != TwoInputs {
		c.pack(b.set)
		c = c.pruned()
	}
	return c
}

// readers returns, for each wire, how many outputs and needed gates read it.
func (c *Circuit) readers() []int {
	readers := make([]int, c.Wires())
	for _, w := range c.Outputs {
		readers[w]++
	}
	for w := Wire(c.Wires() - 1); c.Gate(w) != nil; w-- {
		for _, in := range c.Gate(w).In {
			readers[in] += min(readers[w], 1)
		}
	}
	return readers
}

func (c *Circuit) pruned() *Circuit {
	kept, renamed := &Circuit{Inputs: c.Inputs}, make([]Wire, c.Wires())
	for w, readers := range c.readers() {
		g := c.Gate(Wire(w))
		switch {
		case g == nil:
			renamed[w] = Wire(w)
		case readers > 0:
			renamed[w] = Wire(kept.Wires())
			kept.Gates = append(kept.Gates, Gate{g.Table, [3]Wire{renamed[g.In[0]], renamed[g.In[1]], renamed[g.In[2]]}})
		}
	}
	for _, w := range c.Outputs {
		kept.Outputs = append(kept.Outputs, renamed[w])
	}
	return kept
}
