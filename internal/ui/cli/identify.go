package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/sys/spell"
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

	CommonName    string    `json:"common_name,omitzero"`
	Mod           int64     `json:"mod,omitzero,string"`
	Heat          string    `json:"heat,omitzero"`
	Volatility    string    `json:"volatility,omitzero"`
	MinPopulation decimal   `json:"min_population,omitzero"`
	MaxPopulation decimal   `json:"max_population,omitzero"`
	MinRule       string    `json:"min_rule,omitzero"`
	MaxRule       string    `json:"max_rule,omitzero"`
	Objects       []tally   `json:"objects,omitzero"`
	Evidence      *evidence `json:"evidence,omitzero"`

	lines [][2]string // the same for people
}

type tally struct {
	Apgcode    string             `json:"apgcode"`
	Name       string             `json:"name,omitzero"`
	Count      int64              `json:"count,string"`
	Directions map[string]decimal `json:"directions,omitempty"`
}

type evidence struct {
	Proved   string `json:"proved"`
	Inferred string `json:"inferred"`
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
		Long: `Tell whether each pattern is a still life, an oscillator, a spaceship, a gun or a puffer,
or when it dies or settles, and into which objects.

` + aboutPatterns,
		Example: `  life identify r-pentomino
  life identify xq4_153 pulsar gosper-gun
  life identify --json -n 1e6 *.rle`,
	}
	f := new(identifyFlags)
	addFlag(command, &f.limit, spell.ParseCount, "generations,n", spell.Exactly(big.NewInt(identify.DefaultLimit)), "answer 'unknown' beyond `N` generations")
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
	found.Name, found.Author, found.Rule = spell.Valid(w.Name), spell.Valid(w.Author), w.Rule.String()

	last := new(big.Int).Add(w.Generation, new(big.Int).Lsh(f.limit, 1)) // a period must be seen twice
	ctx, stop := p.showRun(context.Background(), w.Generation, last)
	r, err := identify.Identify(ctx, w, f.limit)
	stop()
	if err != nil {
		return found, withAdvice(fmt.Errorf("%s: %w", found.File, err))
	}
	found.take(r)
	return found, nil
}

func (id *identity) take(r identify.Result) {
	id.Kind, id.Speed, id.Apgcode, id.CommonName, id.Reason, id.lines = r.Kind, r.Speed, r.Apgcode, r.Name, r.Reason, r.Lines()
	id.Width, id.Height = decimal{new(big.Int)}, decimal{new(big.Int)}
	if !r.Bounds.Empty() {
		id.Width, id.Height = decimal{r.Bounds.Width}, decimal{r.Bounds.Height}
	}
	id.InitialPopulation, id.Population = decimal{r.Initial}, decimal{r.Initial}
	if r.Kind == identify.Dies || r.Kind == identify.Settles {
		id.Generation, id.Population = decimal{r.From}, decimal{r.Population}
	}
	if r.Speed != "" {
		id.DX, id.DY = decimal{r.DX}, decimal{r.DY}
	}
	if r.Kind != identify.Dies && r.Kind != identify.Unknown {
		id.Period = decimal{r.Period}
	}
	if proved, inferred := r.Evidence(); inferred != "" {
		id.Inferred, id.Evidence = true, &evidence{proved, inferred}
	}
	if p := r.Profile; p != nil {
		id.Mod, id.Heat, id.MinRule, id.MaxRule = p.Mod, fmt.Sprintf("%.2f", p.Heat), p.MinRule, p.MaxRule
		id.MinPopulation, id.MaxPopulation = decimal{big.NewInt(p.MinPopulation)}, decimal{big.NewInt(p.MaxPopulation)}
		if r.Kind == identify.Oscillator {
			id.Volatility = fmt.Sprintf("%.2f", p.Volatility)
		}
	}
	for _, t := range r.Objects {
		directions := map[string]decimal{}
		for _, h := range t.Headings {
			directions[h.Direction] = decimal{big.NewInt(h.Count)}
		}
		id.Objects = append(id.Objects, tally{t.Code, t.Name, t.Count, directions})
	}
}

func (id *identity) write(w io.Writer, more bool) error {
	var text labelled
	text.add("pattern", "%s", id.File)
	if id.Name != id.File {
		text.add("name", "%s", id.Name)
	}
	text.add("author", "%s", id.Author)
	text.add("rule", "%s", id.Rule)
	text.add("population", "%v", id.InitialPopulation)
	text.add("size", "%vx%v", id.Width.n, id.Height.n)
	for _, line := range id.lines {
		text.add(line[0], "%s", line[1])
	}
	if more {
		text.WriteByte('\n')
	}
	_, err := io.WriteString(w, text.String())
	return err
}
