package speedup

import (
	"bufio"
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"slices"

	"github.com/life/life/internal/spell"
)

// The chart's plot area, in pixels.
const left, top, plotWidth, plotHeight, legendWidth = 64.0, 72.0, 480.0, 360.0, 260.0

// A line is the rows that differ only in their threads, or if those do not vary, in their ranks.
type line struct {
	label string
	rows  []Row
}

func (s Study) lines(rows []Row) (lines []line) {
	for _, r := range rows {
		label := fmt.Sprintf("%.20s", r.Name())
		if len(s.Threads) > 1 && len(s.Ranks) > 1 {
			label += ", " + spell.Plural(r.Ranks, "rank")
		}
		i := slices.IndexFunc(lines, func(l line) bool { return l.label == label && l.rows[0].Name() == r.Name() })
		if i < 0 {
			i, lines = len(lines), append(lines, line{label: label})
		}
		lines[i].rows = append(lines[i].rows, r)
	}
	for _, l := range lines {
		slices.SortFunc(l.rows, func(a, b Row) int { return cmp.Compare(a.Workers(), b.Workers()) })
	}
	return lines
}

// tickStep returns a round step that divides a range into about eight.
func tickStep(limit float64) float64 { return math.Exp2(max(math.Ceil(math.Log2(limit/8)), 0)) }

// WriteSVG draws speed-up against workers.
func (s Study) WriteSVG(out io.Writer, rows []Row) error {
	w := bufio.NewWriter(out)
	text := func(x, y float64, attributes, content string) {
		fmt.Fprintf(w, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, html.EscapeString(content))
	}
	stroke := func(x1, y1, x2, y2 float64, attributes string) {
		fmt.Fprintf(w, "<path d=\"M%.1f %.1fL%.1f %.1f\" %s/>\n", x1, y1, x2, y2, attributes)
	}
	dot := func(x, y float64, colour string, hollow bool) {
		fill := colour
		if hollow {
			fill = "white"
		}
		fmt.Fprintf(w, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" stroke=\"%s\" stroke-width=\"2\" fill=\"%s\"/>\n", x, y, colour, fill)
	}
	workers, highest, oversubscribed := 2.0, 2.0, false
	for _, r := range rows {
		workers, highest = max(workers, float64(r.Workers())), max(highest, float64(r.Workers()), math.Ceil(r.Speedup))
		oversubscribed = oversubscribed || r.Oversubscribed
	}
	x := func(n float64) float64 { return left + n/workers*plotWidth }
	y := func(speedup float64) float64 { return top + plotHeight - speedup/highest*plotHeight }
	lines := s.lines(rows)

	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" font-family="sans-serif" font-size="13" fill="#333">`+"\n",
		left+plotWidth+legendWidth, top+max(plotHeight+56, 22*float64(len(lines)+3)))
	fmt.Fprintln(w, `<rect width="100%" height="100%" fill="white"/>`)
	width, height := s.Rules[0].Grid().Size()
	title, board := "Strong scaling", fmt.Sprintf("%d×%d cells", width, height)
	if s.Weak {
		title, board = "Weak scaling", board+" for each worker"
	}
	text(left, 30, `font-size="18" font-weight="bold"`, title)
	text(left, 50, `fill="#666"`, fmt.Sprintf("%s, %.0f generations, median of %d", board, s.Generations, s.Repeat))
	for n := 0.0; n <= workers; n += tickStep(workers) {
		stroke(x(n), y(0), x(n), top, `stroke="#e8e8e8"`)
		text(x(n), y(0)+18, `text-anchor="middle"`, fmt.Sprint(n))
	}
	for n := 0.0; n <= highest; n += tickStep(highest) {
		stroke(left, y(n), x(workers), y(n), `stroke="#e8e8e8"`)
		text(left-8, y(n)+4, `text-anchor="end"`, fmt.Sprint(n))
	}
	text(left+plotWidth/2, y(0)+42, `text-anchor="middle"`, "workers (ranks × threads)")
	text(-top-plotHeight/2, 24, `text-anchor="middle" transform="rotate(-90)"`, "speed-up")

	const ideal, legend = `stroke="#888" stroke-width="1.5" stroke-dasharray="6 4"`, left + plotWidth + 24
	stroke(x(0), y(0), x(workers), y(workers), ideal)
	stroke(legend, top+8, legend+24, top+8, ideal)
	text(legend+32, top+12, "", "ideal")
	colours := []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"} // Okabe and Ito's
	for i, l := range lines {
		colour, row := colours[i%len(colours)], top+8+22*float64(i+1)
		pen := fmt.Sprintf(`stroke="%s" stroke-width="2"`, colour)
		for k, r := range l.rows[1:] {
			stroke(x(float64(l.rows[k].Workers())), y(l.rows[k].Speedup), x(float64(r.Workers())), y(r.Speedup), pen)
		}
		for _, r := range l.rows {
			dot(x(float64(r.Workers())), y(r.Speedup), colour, r.Oversubscribed)
		}
		stroke(legend, row, legend+24, row, pen)
		text(legend+32, row+4, "", l.label)
	}
	if row := top + 8 + 22*float64(len(lines)+1); oversubscribed {
		dot(legend+12, row, "#888", true)
		text(legend+32, row+4, "", fmt.Sprintf("more workers than %d cores", s.Cores))
	}
	fmt.Fprintln(w, "</svg>")
	return w.Flush()
}
