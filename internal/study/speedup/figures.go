package speedup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/internal/study/speedup/chart"
)

// A figure is a chart, and a name for a file of it.
type figure struct {
	name string
	chart.Drawing
}

// overview returns the charts with a line for each case. A single hybrid case is better seen in its own.
func (r *Report) overview() []figure {
	if len(r.Cases) == 1 && r.isHybrid(r.Cases[0]) {
		return nil
	}
	curves, common := r.comparison()
	about := r.method()
	if slices.ContainsFunc(r.Cases, r.isHybrid) {
		about += "; the fastest mix of ranks and threads"
	}
	return r.scaling("all", curves, slices.DeleteFunc([]string{common, about}, isEmpty))
}

// figures returns the charts of the case with some index. The yardstick has only its lines in the overview.
func (r *Report) figures(index int) (figures []figure) {
	c, prefix := r.Cases[index], fmt.Sprint(index+1)
	base := c.baseline().Config
	if base.subject.isYardstick {
		return nil
	}
	subtitles := []string{r.subjectPrefix(base.subject) + list(r.shortRuleName(base), base.boardName(), base.lengthName()), r.method()}
	if r.isHybrid(c) {
		figures = r.scaling(prefix, r.tree(c), subtitles)
	}
	return append(figures, figure{prefix + "-communication", r.division(c, subtitles).Draw()})
}

// method says how the points of a chart came about.
func (r *Report) method() string {
	method := "Median of " + r.repeats()
	if r.Repeat == 1 {
		method = "One run each"
	}
	if r.Weak {
		method += "; sizes are per worker"
	}
	return method
}

// A measure is what a chart shows against the workers.
type measure struct {
	name, title, label string
	axis               chart.Axis
	of                 func(row Row, seconds float64) float64 // had the row's run taken so long
	ideal              func(baseline Row, workers float64) float64
}

func (r *Report) measures(curves []curve) []measure {
	speedup := measure{
		"speedup", "Strong scaling: speed-up", "speed-up", chart.PowersOfTwo,
		func(row Row, seconds float64) float64 { return row.Speedup * row.Seconds / seconds },
		func(_ Row, workers float64) float64 { return workers },
	}
	efficiency := measure{
		"efficiency", "Strong scaling: efficiency", "efficiency (%)", chart.Linear,
		func(row Row, seconds float64) float64 { return 100 * speedup.of(row, seconds) / float64(row.Workers()) },
		func(Row, float64) float64 { return 100 },
	}
	time := measure{name: "time", title: "Strong scaling: time", label: "time (s)", axis: chart.PowersOfTen}
	time.of = func(_ Row, seconds float64) float64 { return seconds }
	if slices.ContainsFunc(curves, func(c curve) bool { return c.baseline.Generations != curves[0].baseline.Generations }) {
		time.label, time.of = "time a generation (ms)", func(row Row, seconds float64) float64 { return 1e3 * seconds / float64(row.Generations) }
	}
	if !r.Weak {
		time.ideal = func(baseline Row, workers float64) float64 { return time.of(baseline, baseline.Seconds) / workers }
		return []measure{speedup, efficiency, time}
	}
	time.name, time.title = "weak", "Weak scaling: time as the board grows with the workers"
	time.ideal = func(baseline Row, _ float64) float64 { return time.of(baseline, baseline.Seconds) }
	efficiency.title, speedup.title, speedup.label = "Weak scaling: efficiency", "Weak scaling: scaled speed-up", "scaled speed-up"
	return []measure{time, efficiency, speedup}
}

// scaling draws each measure of some curves.
func (r *Report) scaling(prefix string, curves []curve, subtitles []string) (figures []figure) {
	for _, m := range r.measures(curves) {
		lines := chart.Lines{
			Title: m.title, Subtitles: subtitles, XLabel: "workers (ranks × threads)", YLabel: m.label, Y: m.axis, Spread: "range of the repeats",
		}
		var rows []Row
		var idealStarts []float64
		for _, c := range curves {
			rows, lines.Series = append(rows, c.rows...), append(lines.Series, r.series(c, m))
			if start := m.ideal(c.baseline, 1); !slices.Contains(idealStarts, start) {
				idealStarts = append(idealStarts, start)
				lines.Ideals = append(lines.Ideals, func(workers float64) float64 { return m.ideal(c.baseline, workers) })
			}
		}
		lines.Doubt = r.hollowMeaning(rows)
		figures = append(figures, figure{prefix + "-" + m.name, lines.Draw()})
	}
	return figures
}

func (r *Report) series(c curve, m measure) chart.Series {
	point := func(row Row) chart.Point {
		a, b := m.of(row, row.MinSeconds), m.of(row, row.MaxSeconds)
		return chart.Point{X: float64(row.Workers()), Y: m.of(row, row.Seconds), Low: min(a, b), High: max(a, b), Doubtful: r.marks(row) != ""}
	}
	s := chart.Series{Name: c.name}
	if c.from != nil {
		s.From = new(point(*c.from))
	}
	for _, row := range c.rows {
		s.Points = append(s.Points, point(row))
	}
	return s
}

// hollowMeaning says in one line why some of the rows are in doubt.
func (r *Report) hollowMeaning(rows []Row) string {
	var reasons []string
	for _, d := range r.doubtsOf(rows...) {
		reasons = append(reasons, d.brief)
	}
	if len(reasons) > 2 {
		reasons = append(reasons[:1], "otherwise in doubt: see the tables")
	}
	return strings.Join(reasons, ", or ")
}

// division shows where the time of each run went. The ranks of life time their own communication. Threads send
// nothing, and a program does not tell, so for those it shows what they lose against the ideal.
func (r *Report) division(c Case, subtitles []string) chart.Shares {
	shares := chart.Shares{
		Title: "Computing against communicating", Subtitles: subtitles, XLabel: "share of the run's time (%)",
		Parts: [2]string{"computing", "communicating or waiting"},
	}
	lost := Row.communicating
	if !c.timesCommunication() {
		shares.Title, shares.Parts = "Computing against overhead", [2]string{"computing, at the serial rate", "time beyond the ideal"}
		lost = func(row Row) float64 { return max(1-row.Efficiency(), 0) }
	}
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(row Row) bool { return c.timesCommunication() && row.Ranks == 1 && row.Threads > 1 })
	for _, row := range rows {
		remark := fmt.Sprintf("%s of %s s", percent(lost(row)), threeDigits(row.Seconds))
		shares.Bars = append(shares.Bars, chart.Bar{Name: row.name(), Remark: remark, Second: lost(row), Doubtful: r.marks(row) != ""})
	}
	shares.Doubt = r.hollowMeaning(rows)
	return shares
}

// sheet returns all the charts as one drawing.
func (r *Report) sheet() chart.Drawing {
	groups := make([][]chart.Drawing, 1)
	add := func(figures []figure) {
		for _, f := range figures {
			groups[len(groups)-1] = append(groups[len(groups)-1], f.Drawing)
		}
	}
	add(r.overview())
	for i, c := range r.Cases {
		if r.isHybrid(c) {
			groups = append(groups, nil)
		}
		add(r.figures(i))
	}
	return chart.Sheet(r.title(), groups)
}
