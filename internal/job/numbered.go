package job

import (
	"context"
	"fmt"
	"math/big"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/numbered"
	"github.com/life/life/internal/sys/spell"
)

// numberedFiles names one file for each sample, and sees what else is in their folder.
type numberedFiles struct {
	numbered.Names
	latest *big.Int // nil before the first
}

// next returns the name for the present generation, or "" if its file is to stay as it is: that is so if the run has been
// stopped before its first. Rounding up gives a last generation that is no multiple the number of the next multiple,
// which a run that goes on from it then replaces.
func (f *numberedFiles) next(ctx context.Context, p *pass) string {
	number := new(big.Int).Add(p.world.Generation, field.Plus(p.Every, -1))
	number.Div(number, p.Every)
	if f.latest == nil && ctx.Err() != nil && f.Exists(number) {
		return ""
	}
	if before := field.Plus(number, -1); f.latest == nil && p.Continues && before.Sign() >= 0 && !f.Exists(before) {
		p.Warn(fmt.Sprintf("%s is missing, and this run starts after it", f.Name(before)))
	}
	f.latest = number
	return f.Name(number)
}

// warnOfStrangers tells of files that a video made from the folder would show after this run's.
func (f *numberedFiles) warnOfStrangers(p *pass) {
	if f.latest == nil {
		return
	}
	count, least := 0, (*big.Int)(nil)
	for file, err := range f.Files() {
		if err != nil || file.Number.Cmp(f.latest) <= 0 || file.Name != f.Name(file.Number) {
			continue
		}
		count++
		if least == nil || file.Number.Cmp(least) < 0 {
			least = file.Number
		}
	}
	if count > 0 {
		p.Warn(fmt.Sprintf("an earlier run left %s after this run's last, from %s on; nothing was deleted, so a video of the folder would mix the two",
			spell.Plural(count, "frame"), f.Name(least)))
	}
}
