// Package progress lets a long call tell its caller how far it has got, through the call's context.
package progress

import (
	"context"
	"math/big"
)

type key struct{}

// With returns a context for which [Report] calls report. With nil it calls nothing.
func With(ctx context.Context, report func(done *big.Int)) context.Context {
	return context.WithValue(ctx, key{}, report)
}

// Report gives a copy of done to the function that ctx carries, if there is one.
func Report(ctx context.Context, done *big.Int) {
	if report, _ := ctx.Value(key{}).(func(*big.Int)); report != nil {
		report(new(big.Int).Set(done))
	}
}
