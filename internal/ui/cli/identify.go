package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/cells"
	"github.com/life/life/fate"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/sys/spell"
)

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
		pattern, id, err := p.identifyOne(f, names[i:min(i+1, len(names))])
		if err != nil {
			p.say(err.Error())
			failure = errReported
		} else if id.Warning != "" {
			p.warn(pattern.file + ": " + id.Warning)
		}
		switch {
		case f.json && err != nil:
			err = writeJSON(stdout{}, recordOf("file", pattern.file, "error", err.Error()))
		case f.json:
			err = writeJSON(stdout{}, pattern.record(id))
		case err == nil:
			err = pattern.write(stdout{}, id, i < len(names)-1)
		default:
			continue
		}
		if err != nil {
			return errors.Join(failure, err)
		}
	}
	return failure
}

// A heading says which pattern was identified.
type heading struct{ file, name, author, rule string }

// identifyOne takes one name, or none for a soup.
func (p *program) identifyOne(f *identifyFlags, name []string) (heading, fate.Identity, error) {
	h := heading{file: fmt.Sprint("soup ", f.Seed)}
	if len(name) > 0 {
		h.file = name[0]
	}
	w, err := f.open(&p.console, name)
	if err != nil {
		return h, fate.Identity{}, err
	}
	defer w.Close()
	h.name, h.author, h.rule = spell.Valid(w.Name), spell.Valid(w.Author), w.Rule.String()

	last := new(big.Int).Add(w.Generation, new(big.Int).Lsh(f.limit, 1)) // a period must be seen twice
	ctx, stop := p.showRun(context.Background(), w.Generation, last)
	id, err := identify.Identify(ctx, w, f.limit)
	stop()
	if err != nil {
		err = withAdvice(fmt.Errorf("%s: %w", h.file, err))
	}
	return h, id, err
}

// A record is the text of a JSON object, whose fields keep their order.
type record = json.RawMessage

// recordOf makes a record of keys and values in turn. A number becomes a string, and an empty value is left out.
func recordOf(pairs ...any) record {
	var fields []string
	for pair := range slices.Chunk(pairs, 2) {
		value := pair[1]
		switch number := value.(type) {
		case int64, *big.Int:
			value = fmt.Sprint(number)
		}
		text, _ := json.Marshal(value) // there are only texts, and lists and records of them
		if !slices.Contains([]string{`""`, "null", "false", "{}"}, string(text)) {
			fields = append(fields, fmt.Sprintf("%q:%s", pair[0], text))
		}
	}
	return record("{" + strings.Join(fields, ",") + "}")
}

// record returns the pattern's line of JSON. Programs rely on it: fields may be added, but not changed.
func (h heading) record(id fate.Identity) record {
	var pairs []any
	addIf := func(applies bool, more ...any) {
		if applies {
			pairs = append(pairs, more...)
		}
	}
	ends := id.Kind == fate.Dies || id.Kind == fate.Settles
	width, height := sizeOf(id.InitialBounds)
	addIf(true, "file", h.file, "kind", id.Kind)
	addIf(id.Kind != fate.Dies && id.Kind != fate.Unknown, "period", id.Period)
	addIf(id.Speed != "", "dx", id.DX, "dy", id.DY, "speed", id.Speed)
	addIf(ends, "generation", id.Generation, "population", id.Population)
	addIf(!ends, "apgcode", id.Apgcode, "population", id.InitialPopulation)
	addIf(true, "inferred", id.Inferred, "reason", id.Reason, "warning", id.Warning, "name", h.name, "author", h.author, "rule", h.rule,
		"initial_population", id.InitialPopulation, "width", width, "height", height, "common_name", id.Name)
	if p := id.Profile; p != nil {
		addIf(p.Mod != 0, "mod", p.Mod)
		addIf(true, "heat", fmt.Sprintf("%.2f", p.Heat))
		addIf(id.Kind == fate.Oscillator, "volatility", fmt.Sprintf("%.2f", p.Volatility))
		addIf(true, "min_population", p.MinPopulation, "max_population", p.MaxPopulation, "min_rule", p.MinRule, "max_rule", p.MaxRule)
	}
	var objects []record
	for _, o := range id.Objects {
		var directions []any
		for _, way := range slices.Sorted(maps.Keys(o.Directions)) {
			directions = append(directions, way, o.Directions[way])
		}
		objects = append(objects, recordOf("apgcode", o.Apgcode, "name", o.Name, "count", o.Count, "directions", recordOf(directions...)))
	}
	proved, inferred := id.Evidence()
	return recordOf(append(pairs, "objects", objects, "evidence", recordOf("proved", proved, "inferred", inferred))...)
}

func sizeOf(b cells.Box) (width, height string) {
	if b.Empty() {
		return "0", "0"
	}
	return b.Width.String(), b.Height.String()
}

// write shows the pattern and its identity to people. If more is set, it ends with an empty line.
func (h heading) write(w io.Writer, id fate.Identity, more bool) error {
	var text labelled
	text.add("pattern", "%s", h.file)
	if h.name != h.file {
		text.add("name", "%s", h.name)
	}
	text.add("author", "%s", h.author)
	text.add("rule", "%s", h.rule)
	text.add("population", "%v", decimal{id.InitialPopulation})
	width, height := sizeOf(id.InitialBounds)
	text.add("size", "%sx%s", width, height)
	for _, line := range id.Lines() {
		text.add(line[0], "%s", line[1])
	}
	if more {
		text.WriteByte('\n')
	}
	_, err := io.WriteString(w, text.String())
	return err
}
