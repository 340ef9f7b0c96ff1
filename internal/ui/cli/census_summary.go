package cli

import (
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/life/life/internal/study/census"
	"github.com/life/life/internal/sys/spell"
)

// A censusSummary is what a census reports. Programs rely on its JSON: fields may be added, but not changed.
type censusSummary struct {
	Soups    decimal            `json:"soups"`
	Objects  decimal            `json:"objects"`
	Rule     string             `json:"rule"`
	Symmetry string             `json:"symmetry"`
	Seed     string             `json:"seed"`
	From     decimal            `json:"from"`
	Census   map[string]decimal `json:"census"`

	pace string
}

func (s *censusRun) summarise(resources census.Resources) *censusSummary {
	c, seconds := s.census, time.Since(s.began).Seconds()
	number := func(n int64) decimal { return decimal{big.NewInt(n)} }
	summary := &censusSummary{number(c.Soups), number(c.Objects()), c.Rule.String(), c.Symmetry.String(), c.Seed, number(c.From), map[string]decimal{}, ""}
	for _, e := range c.Entries() {
		summary.Census[e.Code] = number(e.Objects)
	}
	if threads, _, _ := resources.Workers(); s.done.Load() > 0 {
		summary.pace = fmt.Sprintf("%.2f s, %s soups/s, %s", seconds, spell.Rate(float64(s.done.Load())/seconds), spell.Plural(threads, "thread"))
		if s.cluster != nil {
			summary.pace += fmt.Sprintf(" on the first of %d ranks", s.cluster.Ranks())
		}
	}
	return summary
}

func (s *censusSummary) write(w io.Writer, c *census.Census) error {
	const commonest, rarest = 10, 5
	var text labelled
	text.add("soups", "%v of symmetry %s", s.Soups, s.Symmetry)
	text.add("seed", "%s", s.Seed)
	if c.From > 0 {
		text.add("from", "%v", s.From)
	}
	text.add("rule", "%s", s.Rule)
	text.add("objects", "%v of %s", s.Objects, spell.Plural(len(s.Census), "kind"))
	text.add("searching", "%s", s.pace)
	entries := c.Entries()
	for i, e := range entries {
		if i == 0 {
			fmt.Fprintf(&text, "\n%15s  %16s  %s\n", "count", "share", "object")
		}
		if hidden := len(entries) - commonest - rarest; hidden <= 1 || i < commonest || i >= commonest+hidden {
			fmt.Fprintf(&text, "%15s  %16s  %s (%s)\n", humanize.Comma(e.Objects), e.Percent(), e.Code, c.Title(e.Code))
		} else if i == commonest {
			fmt.Fprintf(&text, "%35s%s more, which -o census.html shows\n", "", spell.Plural(hidden, "kind"))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
