//go:build js

package main

import (
	"context"
	"slices"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/turns"
	"github.com/life/life/internal/ui/player"
)

// A shelf gives drafts to the page, which keeps them in the browser.
type shelf struct{}

// draftID stands for a request's in the pieces of a draft. Those of requests start at 1.
const draftID = 0

// Wanted implements [host.Shelf]. A reload must also find a pattern that was only opened.
func (shelf) Wanted(p *player.Player) []player.Draft {
	drafts := p.Drafts()
	if origin, ok := p.Origin(); ok && !slices.Contains(drafts, origin) {
		drafts = append(drafts, origin)
	}
	return drafts
}

// Put implements [host.Shelf].
func (shelf) Put(d player.Draft, s state.State) error {
	const smallEnough = 1 << 20
	f := format.Compact(s, smallEnough)
	err := f.Write(&answer{ctx: turns.Taking(context.Background()), id: draftID}, s)
	post("draft", map[string]any{
		"id": draftID, "isWhole": err == nil, "pattern": d.Pattern, "name": s.FileStem() + f.Extension,
		"generation": s.Generation.String(), "isEdited": d.Version > 0 && !s.Cells.Bounds().Empty(),
	}, nil)
	return err
}

// Remove implements [host.Shelf].
func (shelf) Remove(pattern int) { post("noDraft", map[string]any{"pattern": pattern}, nil) }

// SetBehind implements [host.Shelf].
func (shelf) SetBehind(isBehind bool) { post("behind", map[string]any{"isBehind": isBehind}, nil) }
