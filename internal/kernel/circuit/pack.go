package circuit

import "slices"

// pack merges each gate into the only one that reads it, wherever one gate of a set can do the work of both.
// The merged gates stay, with no reader.
func (c *Circuit) pack(set GateSet) {
	readers := c.readers()
	for i := range c.Gates {
		g := &c.Gates[i]
		for at := 0; at < len(g.In); at++ {
			inner := c.Gate(g.In[at])
			if inner == nil || readers[g.In[at]] != 1 {
				continue
			}
			merged, fits := merge(*g, at, *inner)
			if fits {
				merged, fits = set.equivalent(merged)
			}
			if !fits {
				continue
			}
			for k := range merged.In {
				readers[g.In[k]]--
				readers[inner.In[k]]--
				readers[merged.In[k]]++
			}
			*g, at = merged, -1 // and look at all its inputs again
		}
	}
}

// merge returns one gate that does the work of two, of which the inner drives input at of the outer.
func merge(outer Gate, at int, inner Gate) (merged Gate, fits bool) {
	var inputs []Wire
	for _, w := range slices.Concat(outer.In[:at], inner.In[:], outer.In[at+1:]) {
		if w != 0 && !slices.Contains(inputs, w) {
			inputs = append(inputs, w)
		}
	}
	if len(inputs) > len(merged.In) {
		return merged, false
	}
	copy(merged.In[:], inputs)
	tables := func(g Gate) (t [3]Table) {
		for k, w := range g.In {
			if place := slices.Index(inputs, w); place >= 0 {
				t[k] = [3]Table{A, B, C}[place]
			}
		}
		return t
	}
	in, out := tables(inner), tables(outer)
	out[at] = Apply(inner.Table, in[0], in[1], in[2])
	merged.Table = Apply(outer.Table, out[0], out[1], out[2])
	return merged, true
}
