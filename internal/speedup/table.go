package speedup

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"text/tabwriter"
)

// WriteTable writes the rows for people.
func (s Study) WriteTable(w io.Writer, rows []Row) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "rule\tranks\tthreads\tseconds\tcells/s\tspeed-up\tefficiency\tserial fraction\t")
	for _, r := range rows {
		fraction, mark := "-", ""
		if f, ok := r.SerialFraction(); ok {
			fraction = fmt.Sprintf("%.3f", f)
		}
		if r.Oversubscribed {
			mark = " *"
		}
		fmt.Fprintf(table, "%.30s\t%d\t%d\t%.4f\t%.3g\t%.2f\t%.0f%%\t%s\t%s\n",
			r.Name(), r.Ranks, r.Threads, r.Seconds, r.CellsPerSecond, r.Speedup, 100*r.Efficiency(), fraction, mark)
	}
	if slices.ContainsFunc(rows, func(r Row) bool { return r.Oversubscribed }) {
		fmt.Fprintf(table, "* oversubscribed: more workers than this machine's %d cores\n", s.Cores)
	}
	return table.Flush()
}

// WriteCSV writes the rows for programs.
func (Study) WriteCSV(w io.Writer, rows []Row) error {
	number := func(x float64) string { return strconv.FormatFloat(x, 'g', 4, 64) }
	records := [][]string{{"rule", "ranks", "threads", "seconds", "cells_per_second", "speedup", "efficiency", "serial_fraction", "checksum"}}
	for _, r := range rows {
		fraction := ""
		if f, ok := r.SerialFraction(); ok {
			fraction = number(f)
		}
		records = append(records, []string{
			r.Name(), strconv.Itoa(r.Ranks), strconv.Itoa(r.Threads), number(r.Seconds), number(r.CellsPerSecond),
			number(r.Speedup), number(r.Efficiency()), fraction, r.Checksum,
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}
