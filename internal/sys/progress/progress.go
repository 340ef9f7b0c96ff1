// Package progress lets a long call tell its caller how far it has got, through the call's context.
package progress

import (
	"cmp"
	"context"
	"math/big"
)

// An Update says how far some work has got.
type Update struct {
	Done       *big.Int // a generation or a count, which must not be changed
	Stage      string   // what is being done, unless it is the work itself
	IsDoubling bool     // each step may be twice as long as the last
}

type key struct{}

// With returns a context for which [Report] calls report. With nil it calls nothing.
func With(ctx context.Context, report func(Update)) context.Context {
	return context.WithValue(ctx, key{}, report)
}

// Report gives u to the function that ctx carries, if there is one.
func Report(ctx context.Context, u Update) {
	if report, _ := ctx.Value(key{}).(func(Update)); report != nil {
		report(u)
	}
}

// InStage returns a context whose updates belong to a stage. Of nested stages the outermost that has a name counts.
func InStage(ctx context.Context, stage string) context.Context {
	if ctx.Value(key{}) == nil { // a search program calls this for single generations
		return ctx
	}
	return With(ctx, func(u Update) {
		u.Stage = cmp.Or(stage, u.Stage)
		Report(ctx, u)
	})
}
