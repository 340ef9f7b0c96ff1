package hashlife

import (
	"context"
	"iter"
	"math/big"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/quad"
)

// A magnified engine steps a fine tree, and after each step brings the plain one up to date, which is all that others see.
type magnified struct {
	*Engine // of the plain tree, which it never steps
	fine    *Engine
	reducer reducer
	agree   bool  // the two trees hold the same cells
	tidyAt  int64 // the size at which to collect the plain tree's store
}

func newMagnified(k *kernel.Kernel, s engine.Spec, b fineBase) (*magnified, error) {
	plain, err := New(k, s)
	if err != nil {
		return nil, err
	}
	fine, err := newEngine(k, s, 1, zoom, func() base { return b })
	if err != nil {
		plain.Close()
		return nil, err
	}
	return &magnified{Engine: plain, fine: fine}, nil
}

func (m *magnified) Close() {
	m.Engine.Close()
	m.fine.Close()
}

func (m *magnified) Status() engine.Status { return m.fine.Status() }

func (m *magnified) Restore(from field.Field) error {
	m.agree, m.fine.pace = false, pace{}
	return m.Engine.Restore(from)
}

func (m *magnified) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	m.agree = false
	return m.Engine.Write(op, x, y, spans)
}

func (m *magnified) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	for {
		if !m.agree {
			if err := m.convert(magnify, m.fine.tree, m.tree); err != nil {
				return nil, err
			}
			m.agree = true
		}
		n, err := m.fine.Advance(ctx, r)
		if err != nil {
			return nil, err
		}
		if m.tree.Bytes() > m.tidyAt {
			m.tidyAt = 2*m.tree.Collect(nil, 0) + 1<<20
		}
		if err = m.convert(m.reducer.reduce, m.tree, m.fine.tree); err == nil {
			return n, nil
		}
		m.agree = false
		if !mayShorten(err, n, r.Limit) {
			return nil, err
		}
		m.fine.pace.failed(n) // the pattern may still fit after a shorter step
	}
}

// convert makes one tree from the other, and counts that as work.
func (m *magnified) convert(how func(to, from *quad.Tree) (leaves int, err error), to, from *quad.Tree) error {
	const secondsPerLeaf = 1.5e-6
	return m.spec.Budget.Retry(func() error {
		leaves, err := how(to, from)
		m.fine.status.Work += secondsPerLeaf * float64(leaves)
		return err
	})
}
