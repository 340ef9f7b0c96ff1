package census

import (
	"cmp"
	"context"
	_ "embed" // for the template
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/life/life/fate"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/sys/spell"
)

//go:embed page.html
var pageTemplate string

// A card shows a kind of object, or a soup.
type card struct {
	Entry
	Title, Label string   // for people, and for a command
	Soups        []string // that the object came from
	Class        string   // of the object, or "" for a soup
	picture
}

// A class is the objects that one of the page's filters shows. Its ID is the letter of their codes, if they have one.
type class struct {
	ID, Title string
	Kinds     int64
}

// classes returns the classes, the most interesting first.
func classes() []class {
	return []class{{ID: "growth", Title: "Growth"}, {ID: "q", Title: "Spaceships"}, {ID: "p", Title: "Oscillators"}, {ID: "s", Title: "Still lifes"}}
}

// classOf returns the index of a code's class.
func classOf(code string) int {
	has := func(c class) bool { return strings.HasPrefix(code, "x"+c.ID) || strings.HasPrefix(code, "ov_"+c.ID) }
	return max(slices.IndexFunc(classes(), has), 0)
}

// WriteHTML writes one page that needs no other file: each kind of object, the rarest first, and the longest-lived soups.
func (c *Census) WriteHTML(w io.Writer) error {
	rarest, objectsErr := c.objectCards()
	longest, soupsErr := c.soupCards()
	if err := cmp.Or(objectsErr, soupsErr); err != nil {
		return err
	}
	filters := classes()
	for _, shown := range rarest {
		filters[classOf(shown.Code)].Kinds++
	}
	page := template.Must(template.New("").Funcs(template.FuncMap{
		"comma": humanize.Comma, "plural": spell.Plural, "printable": spell.Printable,
		"play": func(name string) string { return spell.Printable(c.Command("play", name)) },
	}).Parse(pageTemplate))
	return page.Execute(w, map[string]any{
		"Title":   fmt.Sprintf("A census of %s %v soups under %v", humanize.Comma(c.Soups), c.Symmetry, c.Rule),
		"Objects": c.Objects(), "Kinds": int64(len(rarest)), "Seed": c.Seed, "From": c.From,
		"Filters": filters, "Rarest": rarest, "LongestLived": longest,
	})
}

// objectCards returns a card for each kind of object, the rarest first.
func (c *Census) objectCards() (cards []card, err error) {
	entries, finder := c.Entries(), objects.NewFinder(automaton.Of(c.plainRule()))
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Objects, b.Objects), cmp.Compare(classOf(a.Code), classOf(b.Code)), cmp.Compare(len(b.Code), len(a.Code)))
	})
	for _, e := range entries {
		next := card{Entry: e, Title: c.Title(e.Code), Soups: c.SoupNames(e.Samples), Class: classes()[classOf(e.Code)].ID}
		if format.IsApgcode(e.Code) {
			next.Label = e.Code
			next.picture, err = c.drawObject(finder, e.Code)
		} else { // any other code does not spell cells
			next.Label = next.Soups[0]
			next.picture, err = c.drawSoup(e.Samples[0])
		}
		if err != nil {
			return nil, err
		}
		cards = append(cards, next)
	}
	return cards, nil
}

// soupCards returns cards for the longest-lived soups. It finds the very generation at which each settles, which a
// search has no time for.
func (c *Census) soupCards() (cards []card, err error) {
	const shown = 10
	var exact Tally
	for _, l := range c.Longest {
		if len(exact.Longest) >= shown && l.SettledBy < exact.Longest[shown-1].SettledBy {
			break
		}
		id, err := c.identify(context.Background(), l.Soup, l.SettledBy, maxMemory)
		if err != nil {
			return nil, err
		}
		if id.Kind != fate.Unknown {
			l.SettledBy = id.Generation.Int64()
		}
		exact.noteLifespan(l)
	}
	for _, l := range exact.Longest[:min(len(exact.Longest), shown)] {
		next := card{Title: humanize.Comma(l.SettledBy) + " generations", Label: c.SoupName(l.Soup)}
		if next.picture, err = c.drawSoup(l.Soup); err != nil {
			return nil, err
		}
		cards = append(cards, next)
	}
	return cards, nil
}
