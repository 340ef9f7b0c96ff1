package pattern

import (
	"math/big"
	"strings"

	"github.com/life/life/cells"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/sys/spell"
)

// MarshalText returns the pattern as RLE, or as a macrocell file if it is large. So in JSON a pattern is one string,
// which keeps the cells, the rule with its file, the generation and the notes.
func (p Pattern) MarshalText() ([]byte, error) {
	const mostCells = 1 << 20 // beyond which RLE may be far longer than the tree that it spells out
	s, extension := p.state(), ".rle"
	if source := p.value().Source(); source.X == nil {
		s.Frame, s.IsUnplaced = cells.Rect(0, 0, source.Width, source.Height), true
	}
	if rle, _ := format.ForName(extension); rle.Check(s) != nil || !s.IsUnplaced && p.Population().Cmp(big.NewInt(mostCells)) > 0 {
		extension = ".mc"
	}
	var text strings.Builder
	f, _ := format.ForName(extension)
	err := f.Write(&text, s)
	return []byte(spell.Valid(text.String())), err
}

// UnmarshalText is the reverse of [Pattern.MarshalText], and takes any other text that [Parse] does.
// It is the only method that changes a pattern, so no other goroutine may be using p.
func (p *Pattern) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*p = *parsed
	}
	return err
}
