package speedup

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/life/life/internal/sys/spell"
)

// A curve is the rows that one line of a chart joins, by rising workers.
type curve struct {
	name     string
	baseline Row
	from     *Row // the row of another curve that it branches from
	rows     []Row
}

// isHybrid reports whether a case varies both ranks and threads, so that one line cannot hold it.
func (r *Report) isHybrid(c Case) bool {
	s := c.baseline().subject
	return len(r.Ranks) > 1 && len(r.Threads) > 1 && s.usesRanks() && s.usesThreads() && !s.isYardstick
}

// tree returns the curves of a hybrid case. Its trunk starts at the serial run and adds ranks, and from each
// number of ranks a branch adds threads. So no line floats, and each shows one thing changing.
func (r *Report) tree(c Case) []curve {
	fewest := r.Threads[0]
	trunk := curve{name: "more ranks, " + spell.Plural(fewest, "thread") + " each", baseline: c.baseline()}
	var branches []curve
	for _, row := range c.Rows {
		if row.Threads > fewest {
			branch := &branches[len(branches)-1]
			branch.rows = append(branch.rows, row)
			continue
		}
		trunk.rows = append(trunk.rows, row)
		if row.Threads == fewest && slices.Contains(r.Ranks, row.Ranks) {
			branches = append(branches, curve{name: "more threads, " + spell.Plural(row.Ranks, "rank"), baseline: c.baseline(), from: &row})
		}
	}
	return append([]curve{trunk}, branches...)
}

// fastest returns the best row of a case for each number of workers.
func (c Case) fastest() []Row {
	rows := slices.SortedFunc(slices.Values(c.Rows), func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Workers(), b.Workers()), cmp.Compare(b.Speedup, a.Speedup))
	})
	return slices.CompactFunc(rows, func(a, b Row) bool { return a.Workers() == b.Workers() })
}

// comparison returns a curve for each case, named by what tells it from the others, and says what they have in common.
func (r *Report) comparison() (curves []curve, common string) {
	curves = make([]curve, len(r.Cases))
	for i, c := range r.Cases {
		curves[i] = curve{baseline: c.baseline(), rows: c.fastest()}
	}
	aspects := []func(Config) string{r.shortRuleName, Config.boardName}
	if r.namesSubjects() {
		aspects = slices.Insert(aspects, 0, Config.subjectName)
	}
	for _, aspect := range aspects {
		if r.allAlike(aspect) {
			common = list(common, aspect(curves[0].baseline.Config))
			continue
		}
		for i := range curves {
			curves[i].name = list(curves[i].name, aspect(curves[i].baseline.Config))
		}
	}
	if r.allAlike(Config.lengthName) {
		common = list(common, curves[0].baseline.lengthName())
	}
	curves[0].name = cmp.Or(curves[0].name, "measured")
	return curves, common
}

func (r *Report) allAlike(aspect func(Config) string) bool {
	first := aspect(r.Cases[0].baseline().Config)
	return !slices.ContainsFunc(r.Cases, func(c Case) bool { return aspect(c.baseline().Config) != first })
}

// shortRuleName fits a rule into a chart. One that is cut is numbered by the first case that has it.
func (r *Report) shortRuleName(c Config) string {
	const longest = 28
	name := c.ruleName()
	if utf8.RuneCountInString(name) <= longest {
		return name
	}
	first := slices.IndexFunc(r.Cases, func(other Case) bool { return other.baseline().ruleName() == name })
	return fmt.Sprintf("%.*s… (%d)", longest-6, name, first+1)
}
