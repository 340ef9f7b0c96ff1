package census

import (
	"cmp"
	"context"
	_ "embed" // for the template
	"fmt"
	"html/template"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
)

//go:embed page.html
var pageTemplate string

// A card shows a kind of object, or a soup.
type card struct {
	Entry
	Title, Label      string   // for people, and for a command
	Soups             []string // that the object came from
	Class, View, Path string   // of its picture
}

// WriteHTML writes one page that needs no other file: each kind of object, the rarest first, and the longest-lived soups.
func (c *Census) WriteHTML(w io.Writer) error {
	rarest, objectsErr := c.objectCards()
	longest, soupsErr := c.soupCards()
	if err := cmp.Or(objectsErr, soupsErr); err != nil {
		return err
	}
	page := template.Must(template.New("").Funcs(template.FuncMap{
		"comma": humanize.Comma, "plural": spell.Plural, "printable": spell.Printable,
		"play": func(name string) string { return spell.Printable(c.Command("play", name)) },
	}).Parse(pageTemplate))
	return page.Execute(w, map[string]any{
		"Title":   fmt.Sprintf("A census of %s %v soups under %v", humanize.Comma(c.Soups), c.Symmetry, c.Rule),
		"Objects": c.Objects(), "Kinds": int64(len(rarest)), "Seed": c.Seed, "From": c.From,
		"Rarest": rarest, "LongestLived": longest,
	})
}

// dullness orders objects that are equally rare: growth, spaceships, oscillators and still lifes.
func dullness(code string) int {
	return slices.Index([]string{"xq", "xp", "xs"}, code[:min(len(code), 2)])
}

// objectCards returns a card for each kind of object, the rarest first.
func (c *Census) objectCards() (cards []card, err error) {
	entries := c.Entries()
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Objects, b.Objects), cmp.Compare(dullness(a.Code), dullness(b.Code)), cmp.Compare(len(b.Code), len(a.Code)))
	})
	for _, e := range entries {
		next := card{Entry: e, Title: c.Title(e.Code), Soups: c.SoupNames(e.Samples), Class: "soup"}
		shown := c.Symmetry.Soup(c.id(e.Samples[0]))
		if dullness(e.Code) >= 0 { // any other code does not spell cells
			next.Class = "object"
			shown, err = input.Read(strings.NewReader(e.Code), e.Code, input.Options{})
		}
		if err == nil {
			err = next.draw(shown)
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
func (c *Census) soupCards() (cards []card, _ error) {
	const shown = 10
	var exact []Lifespan
	for _, l := range c.Longest {
		if len(exact) >= shown && l.SettledBy < exact[shown-1].SettledBy {
			break
		}
		w, err := world.New(c.Symmetry.Soup(c.id(l.Soup)).Source, world.Options{Rule: c.Rule, Threads: 1})
		if err != nil {
			return nil, err
		}
		found, err := identify.Identify(context.Background(), w, big.NewInt(l.SettledBy))
		w.Close()
		if err != nil {
			return nil, err
		}
		if found.Ending != nil {
			l.SettledBy = found.From.Int64()
		}
		exact = append(exact, l)
		slices.SortStableFunc(exact, func(a, b Lifespan) int { return cmp.Compare(b.SettledBy, a.SettledBy) })
	}
	for _, l := range exact[:min(len(exact), shown)] {
		next := card{Title: humanize.Comma(l.SettledBy) + " generations", Class: "soup"}
		if err := next.draw(c.Symmetry.Soup(c.id(l.Soup))); err != nil {
			return nil, err
		}
		cards = append(cards, next)
	}
	return cards, nil
}

// draw gives the card its label and its picture, in which each cell is a short stroke. Small patterns all have one scale.
func (c *card) draw(d *input.Document) error {
	const leastSide = 10
	pattern, err := world.NewPattern(d.Source, world.Options{Memory: mostMemory})
	if err != nil {
		return err
	}
	cells := cellsOf(pattern.Tree())
	box := objects.Bounds(cells)
	var path strings.Builder
	at := objects.Cell{X: box.X, Y: box.Y}
	for _, cell := range cells {
		fmt.Fprintf(&path, "m%g %dh.86", float64(100*(cell.X-at.X)-86*int64(at.State))/100, cell.Y-at.Y)
		at = cell
	}
	width, height := max(box.W, leastSide), max(box.H, leastSide)
	c.Label, c.Path = d.Label, path.String()
	c.View = fmt.Sprint(float64(box.W-width)/2, float64(box.H-height)/2, width, height)
	return nil
}
