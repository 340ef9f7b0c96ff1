package speedup

import (
	"context"
	"encoding/xml"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// amdahl returns a study of a program that is one tenth serial, and whose first run is slow.
func amdahl() Study {
	runs := 0
	return Study{
		Rules: []rule.Rule{rule.MustParse("Life:T100,100")}, Ranks: []int{1, 2}, Threads: []int{2}, Generations: 10, Repeat: 3, Cores: 2,
		Run: func(_ context.Context, c Config) (Timing, error) {
			_, height := c.Rule.Grid().Size()
			if runs++; runs == 1 {
				return Timing{99, c.Rule.String()}, nil
			}
			return Timing{float64(height) / 100 * (0.1 + 0.9/float64(c.Workers())), c.Rule.String()}, nil
		},
	}
}

func TestFigures(t *testing.T) {
	s := amdahl()
	rows := Must(s.Measure(t.Context(), func(int, int) {}))(t)
	var csv, table, svg strings.Builder
	NoError(t, s.WriteCSV(&csv, rows))
	if want := `rule,ranks,threads,seconds,cells_per_second,speedup,efficiency,serial_fraction,checksum
B3/S23,1,2,0.55,1.818e+05,1.818,0.9091,0.1,"B3/S23:T100,100"
B3/S23,2,2,0.325,3.077e+05,3.077,0.7692,0.1,"B3/S23:T100,100"
`; csv.String() != want {
		t.Errorf("got\n%s", &csv)
	}
	if NoError(t, s.WriteTable(&table, rows)); rows[0].Oversubscribed || !rows[1].Oversubscribed || strings.Count(table.String(), "*") != 2 {
		t.Errorf("got\n%s", &table)
	}
	var chart struct{ XMLName xml.Name }
	NoError(t, s.WriteSVG(&svg, rows))
	if NoError(t, xml.Unmarshal([]byte(svg.String()), &chart)); chart.XMLName.Local != "svg" || !strings.Contains(svg.String(), "ideal") {
		t.Errorf("got\n%s", &svg)
	}
}

func TestWeakScalingGrowsTheBoard(t *testing.T) {
	s := amdahl()
	s.Weak = true
	if last := Must(s.Measure(t.Context(), func(int, int) {}))(t)[1]; last.Rule.String() != "B3/S23:T100,400" || last.Seconds != 1.3 {
		t.Errorf("got %v in %v s", last.Rule, last.Seconds)
	}
}

func TestWrongCellsFailTheStudy(t *testing.T) {
	s := amdahl()
	s.Run = func(_ context.Context, c Config) (Timing, error) { return Timing{1, strings.Repeat("a", c.Ranks)}, nil }
	if _, err := s.Measure(t.Context(), func(int, int) {}); err == nil || !strings.Contains(err.Error(), "2 ranks") {
		t.Errorf("got %v", err)
	}
}
