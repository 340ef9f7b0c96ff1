package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/identify"
)

// An identity is what identify reports of one pattern. Programs rely on its JSON: fields may be added, but not changed.
type identity struct {
	File              string  `json:"file"`
	Error             string  `json:"error,omitzero"`
	Kind              string  `json:"kind,omitzero"`
	Period            decimal `json:"period,omitzero"`
	DX                decimal `json:"dx,omitzero"`
	DY                decimal `json:"dy,omitzero"`
	Speed             string  `json:"speed,omitzero"`
	Apgcode           string  `json:"apgcode,omitzero"`
	Generation        decimal `json:"generation,omitzero"`
	Population        decimal `json:"population,omitzero"`
	Inferred          bool    `json:"inferred,omitzero"`
	Reason            string  `json:"reason,omitzero"`
	Name              string  `json:"name,omitzero"`
	Author            string  `json:"author,omitzero"`
	Rule              string  `json:"rule,omitzero"`
	InitialPopulation decimal `json:"initial_population,omitzero"`
	Width             decimal `json:"width,omitzero"`
	Height            decimal `json:"height,omitzero"`
}

type identifyFlags struct {
	*source
	limit *big.Int
	json  bool
}

func (p *program) identifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "identify PATTERN...",
		Short: "Tell what a pattern is, or how it ends",
		Long: `Tell whether each pattern is a still life, an oscillator or a spaceship, or when it dies or settles.

` + aboutPatterns,
		Example: `  life identify r-pentomino
  life identify xq4_153 pulsar
  life identify --json -n 1e6 *.rle`,
	}
	f := new(identifyFlags)
	addFlag(command, &f.limit, parseCount, "generations,n", "50,000", "answer 'unknown' beyond `N` generations")
	command.Flags().BoolVar(&f.json, "json", false, "print one line of JSON for each pattern")
	f.source = newSource(command)
	f.addRuleFlag()
	f.addSoupFlags()
	f.addEngineFlags()
	command.RunE = func(_ *cobra.Command, arguments []string) error { return p.identify(f, arguments) }
	return command
}

func (p *program) identify(f *identifyFlags, names []string) (failure error) {
	if err := f.check(names); err != nil {
		return err
	}
	for i := range max(len(names), 1) {
		found, err := p.identifyOne(f, names[i:min(i+1, len(names))])
		if err != nil {
			p.say(err.Error())
			found.Error, failure = err.Error(), errReported
		}
		switch {
		case f.json:
			err = writeJSON(stdout{}, found)
		case err == nil:
			err = found.write(stdout{}, i < len(names)-1)
		default:
			continue
		}
		if err != nil {
			return errors.Join(failure, err)
		}
	}
	return failure
}

// identifyOne takes one name, or none for a soup.
func (p *program) identifyOne(f *identifyFlags, name []string) (*identity, error) {
	found := &identity{File: fmt.Sprint("soup ", f.seed)}
	if len(name) > 0 {
		found.File = name[0]
	}
	w, err := f.open(&p.console, name)
	if err != nil {
		return found, err
	}
	defer w.Close()
	found.Name, found.Author, found.Rule = w.Name, w.Author, w.Rule.String()
	found.InitialPopulation, found.Width, found.Height = decimal{w.Cells().Population()}, decimal{new(big.Int)}, decimal{new(big.Int)}
	if box := w.Cells().Bounds(); !box.Empty() {
		found.Width, found.Height = decimal{box.Width}, decimal{box.Height}
	}

	meter := newMeter(w.Generation, new(big.Int).Add(w.Generation, new(big.Int).Lsh(f.limit, 1))) // a period must be seen twice
	stop := p.showProgress(meter.poll)
	r, err := identify.Identify(context.Background(), w, f.limit, func() { meter.note("", w) })
	stop()
	if err != nil {
		return found, fmt.Errorf("%s: %w", found.File, err)
	}
	found.Kind, found.Speed, found.Apgcode, found.Reason, found.Population = r.Kind, r.Speed, r.Apgcode, r.Reason, found.InitialPopulation
	if r.Kind == identify.Dies || r.Kind == identify.Settles {
		found.Generation, found.Population, found.Inferred = decimal{r.From}, decimal{r.Population}, r.Inferred
	}
	if r.Kind == identify.Spaceship {
		found.DX, found.DY = decimal{r.DX}, decimal{r.DY}
	}
	if r.Kind != identify.Dies && r.Kind != identify.Unknown {
		found.Period = decimal{r.Period}
	}
	return found, nil
}

func (id *identity) write(w io.Writer, more bool) error {
	var text sheet
	text.add("pattern", "%s", id.File)
	if id.Name != id.File {
		text.add("name", "%s", id.Name)
	}
	text.add("author", "%s", id.Author)
	text.add("rule", "%s", id.Rule)
	text.add("population", "%v", id.InitialPopulation)
	text.add("size", "%vx%v", id.Width.n, id.Height.n)
	switch id.Kind {
	case identify.Oscillator:
		text.add("kind", "oscillator, period %v", id.Period)
	case identify.Spaceship:
		text.add("kind", "spaceship, %s: it moves (%v, %v) in a period of %v", id.Speed, id.DX, id.DY, id.Period)
	case identify.Dies:
		text.add("kind", "dies at generation %v", id.Generation)
	case identify.Settles:
		text.add("kind", "settles at generation %v, with population %v and period %v%s", id.Generation, id.Population, id.Period, inferredNote(id.Inferred))
	case identify.Unknown:
		text.add("kind", "unknown: %s", id.Reason)
	default:
		text.add("kind", "%s", id.Kind)
	}
	if text.add("apgcode", "%s", id.Apgcode); more {
		text.WriteByte('\n')
	}
	_, err := io.WriteString(w, text.String())
	return err
}
