package speedup

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/life/life/internal/sys/spell"
)

// table returns a case's results for people, with the headings first.
func (r *Report) table(c Case) [][]string {
	headings := []string{"ranks", "threads"}
	if r.Weak {
		headings = append(headings, "height")
	}
	headings = append(headings, "seconds", "min", "max", "cells/s", "speed-up", "efficiency", "serial fraction")
	if c.baseline().subject.program != nil {
		headings = append(headings, "start-up")
	}
	if c.timesCommunication() {
		headings = append(headings, "grid", "halo", "communicating")
	}
	if len(r.doubtsOf(c.Rows...)) > 0 {
		headings = append(headings, "notes")
	}
	table := [][]string{headings}
	for _, row := range c.Rows {
		cells, line := r.cells(row), make([]string, len(headings))
		for i, heading := range headings {
			line[i] = cells[heading]
		}
		table = append(table, line)
	}
	return table
}

// cells returns all that a table can say of a row, by heading.
func (r *Report) cells(row Row) map[string]string {
	cells := map[string]string{
		"ranks": strconv.Itoa(row.Ranks), "threads": strconv.Itoa(row.Threads), "height": fmt.Sprint(row.board().H),
		"seconds": threeDigits(row.Seconds), "min": threeDigits(row.MinSeconds), "max": threeDigits(row.MaxSeconds),
		"cells/s": fmt.Sprintf("%.2e", row.CellsPerSecond()), "speed-up": fmt.Sprintf("%.2f", row.Speedup), "efficiency": percent(row.Efficiency()),
		"serial fraction": "-", "grid": "-", "halo": "-", "communicating": "-", "notes": r.marks(row),
	}
	if row.StartUpSeconds > 0 {
		cells["start-up"] = threeDigits(row.StartUpSeconds)
	}
	if !row.subject.usesThreads() {
		cells["threads"] = "-"
	}
	if row.lacksThreads() {
		cells["threads"] = fmt.Sprintf("%d of %d", row.ThreadsUsed, row.Threads)
	}
	if fraction, ok := row.SerialFraction(); ok {
		cells["serial fraction"] = fmt.Sprintf("%.3f", fraction)
	}
	if row.timesCommunication() {
		cells["grid"], cells["halo"], cells["communicating"] = row.ProcessGrid, strconv.Itoa(row.Halo), percent(row.communicating())
	}
	return cells
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// threeDigits spells a positive number without an exponent.
func threeDigits(x float64) string {
	return strconv.FormatFloat(x, 'f', max(2-int(math.Floor(math.Log10(x))), 0), 64)
}

// WriteText writes the tables and the findings for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	for i, c := range r.Cases {
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintln(&text, spell.Printable(r.heading(c)))
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
		for _, line := range r.table(c) {
			fmt.Fprintln(columns, strings.Join(line, "\t")+"\t")
		}
		_ = columns.Flush() // a string takes everything
	}
	for _, note := range r.footnotes(r.rows()) {
		fmt.Fprintln(&text, note)
	}
	for _, sentence := range slices.Concat(remarks(r.rows()), []string{""}, r.findings()) {
		fmt.Fprintln(&text, spell.Printable(sentence))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// WriteCSV writes the rows that were asked for, for programs. They rely on the columns: new ones go last.
func (r *Report) WriteCSV(w io.Writer) error {
	number := func(x float64) string { return strconv.FormatFloat(x, 'g', 4, 64) }
	records := [][]string{{
		"rule", "ranks", "threads", "seconds", "cells_per_second", "speedup", "efficiency", "serial_fraction", "checksum",
		"width", "height", "generations", "process_grid", "compute_seconds", "communicate_seconds", "seconds_min", "seconds_max",
		"threads_used", "grid", "repeats", "partial", "program",
	}}
	for _, row := range r.rows() {
		if r.isOnlyBaseline(row) {
			continue
		}
		var fraction, used, compute, communicate string
		if row.Ranks == 1 || row.timesCommunication() {
			compute, communicate = number(row.ComputeSeconds), number(row.CommunicateSeconds)
		}
		if f, ok := row.SerialFraction(); ok {
			fraction = number(f)
		}
		if row.ThreadsUsed > 0 {
			used = strconv.Itoa(row.ThreadsUsed)
		}
		records = append(records, []string{
			row.ruleSpelling(), strconv.Itoa(row.Ranks), strconv.Itoa(row.Threads), number(row.Seconds), number(row.CellsPerSecond()),
			number(row.Speedup), number(row.Efficiency()), fraction, row.Checksum,
			fmt.Sprint(row.board().W), fmt.Sprint(row.board().H), fmt.Sprint(row.Generations), row.ProcessGrid,
			compute, communicate, number(row.MinSeconds), number(row.MaxSeconds),
			used, row.gridName(), strconv.Itoa(row.Repeats), strconv.FormatBool(r.isPartial()), spell.Cell(row.subject.name),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}

// isOnlyBaseline reports whether a row is a serial run that nobody has asked for, and not all that there is to show.
func (r *Report) isOnlyBaseline(row Row) bool {
	isAll := r.Done == 1 || row.subject.isYardstick
	return row.Crew == serial && r.askedCrews(row.subject)[0] != serial && !isAll
}
