package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/life/life/fate"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/cluster"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/sys/stopwatch"
	"github.com/life/life/internal/world"
)

// A decimal is a number that JSON carries as a string, because it can outgrow a float.
type decimal struct{ n *big.Int }

func (d decimal) MarshalText() ([]byte, error) { return d.n.MarshalText() }
func (d decimal) String() string               { return spell.Exactly(d.n) }

// A summary is what a run reports. Programs rely on its JSON: fields may be added, but not changed.
type summary struct {
	Generation  decimal     `json:"generation"`
	Population  decimal     `json:"population"`
	Bounds      *bounds     `json:"bounds"`
	Rule        string      `json:"rule"`
	States      stateCounts `json:"states,omitzero"`
	Background  string      `json:"background,omitzero"`
	Period      decimal     `json:"period,omitzero"`
	StableFrom  decimal     `json:"stable_from,omitzero"`
	Inferred    bool        `json:"inferred,omitzero"`
	Checksum    string      `json:"checksum,omitzero"`
	Engine      string      `json:"engine"`
	Kernel      string      `json:"kernel"`
	Device      string      `json:"device,omitzero"`
	Threads     int         `json:"threads"`
	ThreadsUsed int         `json:"threads_used"`
	Ranks       int         `json:"ranks"`
	StepSeconds float64     `json:"step_seconds"`
	stopwatch.Seconds
	*ClusterSummary

	times        stopwatch.Times // of a run that has outputs
	boardCells   float64
	threadsAsked bool // by the user
}

// stateCounts are the cells in each state from 1 on.
type stateCounts []*big.Int

// MarshalJSON gives an object from each state to its count, in the order of the states.
func (c stateCounts) MarshalJSON() ([]byte, error) {
	members := make([]string, len(c))
	for i, count := range c {
		members[i] = fmt.Sprintf(`"%d":"%v"`, i+1, count)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// String leaves out the states that no cell is in.
func (c stateCounts) String() string {
	var present []string
	for i, count := range c {
		if count.Sign() > 0 {
			present = append(present, fmt.Sprintf("%d: %v", i+1, decimal{count}))
		}
	}
	return strings.Join(present, "  ")
}

type bounds struct {
	X      decimal `json:"x"`
	Y      decimal `json:"y"`
	Width  decimal `json:"width"`
	Height decimal `json:"height"`
}

// A ClusterSummary is what a run under MPI adds.
type ClusterSummary struct {
	ProcessGrid string `json:"process_grid"`
	Halo        int    `json:"halo"`
	cluster.Times
}

func summarise(w *world.World, ending *fate.Identity, checksum bool) *summary {
	cells, status := w.Cells(), w.Status()
	s := &summary{
		Generation: decimal{w.Generation}, Population: decimal{cells.Population()}, Rule: w.Rule.String(), States: w.StateCounts(),
		Engine: status.Name, Kernel: status.Kernel, Device: status.Device,
		Threads: w.Options().Threads, ThreadsUsed: status.Threads, Ranks: 1, StepSeconds: w.Stepping.Seconds(),
	}
	if b := cells.Bounds(); !b.Empty() {
		s.Bounds = &bounds{decimal{b.X}, decimal{b.Y}, decimal{b.Width}, decimal{b.Height}}
	}
	if w.Inverted() {
		s.Background = "alive"
	}
	if ending != nil {
		s.Period, s.StableFrom, s.Inferred = decimal{ending.Period}, decimal{ending.Generation}, ending.Inferred
	}
	if checksum {
		s.Checksum = cells.Checksum().String()
	}
	if board, _ := field.Board(w.Rule.Grid()); status.Pricing == engine.PerCell {
		s.boardCells = float64(board.W) * float64(board.H)
	}
	return s
}

// writeJSON writes one line, in which nothing can act on a terminal.
func writeJSON(w io.Writer, value any) error {
	line, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintln(w, spell.Printable(string(line)))
	}
	return err
}

// labelled is lines of a label and a value, for people.
type labelled struct{ strings.Builder }

func (l *labelled) add(label, format string, arguments ...any) {
	if value := fmt.Sprintf(format, arguments...); value != "" {
		fmt.Fprintf(l, "%-11s %s\n", label, spell.Printable(value))
	}
}

func (s *summary) write(w io.Writer, generationsRun *big.Int, untilStable bool) error {
	var text labelled
	text.add("generation", "%v", s.Generation)
	text.add("population", "%v", s.Population)
	if s.Background != "" {
		text.add("background", "alive, so the population and the bounds are those of the dead cells")
	}
	text.add("states", "%v", s.States)
	if b := s.Bounds; b != nil {
		text.add("bounds", "%vx%v at %v,%v", b.Width.n, b.Height.n, b.X.n, b.Y.n)
	}
	text.add("rule", "%s", s.Rule)
	if s.Period.n != nil {
		doubt := map[bool]string{true: " (that generation is inferred, not proved)"}[s.Inferred]
		text.add("stable", "from generation %v, with period %v%s", s.StableFrom, s.Period, doubt)
	} else if untilStable {
		text.add("stable", "not yet; a larger -n looks further")
	}
	text.add("checksum", "%s", s.Checksum)
	threads := spell.Plural(s.ThreadsUsed, "thread")
	if s.ThreadsUsed < s.Threads && s.threadsAsked {
		threads = fmt.Sprintf("%s of the %d asked for: there was too little work for more", threads, s.Threads)
	}
	text.add("engine", "%s, %s kernel, %s", s.Engine, s.Kernel, cmp.Or(s.Device, threads))
	if c := s.ClusterSummary; c != nil {
		text.add("ranks", "%d as %s, halo %d: %v", s.Ranks, c.ProcessGrid, c.Halo, c.Times)
	}
	if rate := spell.Approximately(generationsRun) / max(s.StepSeconds, 1e-9); rate > 0 && s.boardCells > 0 {
		text.add("stepping", "%.3f s, %s generations/s, %s cells/s", s.StepSeconds, spell.Rate(rate), spell.Rate(rate*s.boardCells))
	} else if rate > 0 {
		text.add("stepping", "%.3f s, %s generations/s", s.StepSeconds, spell.Rate(rate))
	}
	text.add("time", "%v", s.times)
	_, err := io.WriteString(w, text.String())
	return err
}
