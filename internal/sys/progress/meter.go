package progress

import (
	"fmt"
	"math"
	"math/big"
	"sync"
	"time"

	"github.com/life/life/internal/sys/spell"
)

// A Meter works out how far a run has got, how fast it goes and how long it has left.
type Meter struct {
	first, last *big.Int

	mutex    sync.Mutex
	stage    string
	now      reading
	marks    [2]reading // the rate is measured from the older one
	doubling bool       // the engine's steps may double, so the bar measures digits
}

type reading struct {
	generation *big.Int
	at         time.Time
}

// NewMeter returns the meter of a run from generation first to generation last.
func NewMeter(first, last *big.Int) *Meter {
	start := reading{first, time.Now()}
	return &Meter{first: first, last: last, now: start, marks: [2]reading{start, start}}
}

// Note takes an update.
func (m *Meter) Note(u Update) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.now, m.doubling = reading{u.Done, time.Now()}, u.IsDoubling
	if u.Stage != m.stage {
		m.stage, m.marks = u.Stage, [2]reading{m.now, m.now}
	} else if m.now.at.Sub(m.marks[1].at) > 2*time.Second {
		m.marks = [2]reading{m.marks[1], m.now}
	}
}

// Poll returns the share that is done, and a line about it. Another goroutine may call it.
func (m *Meter) Poll() (done float64, text string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	between := func(from, to *big.Int) *big.Int { return new(big.Int).Sub(to, from) }
	run, all := between(m.first, m.now.generation), between(m.first, m.last)
	done = Share(run, all, m.doubling)
	text = "generation " + spell.Count(m.now.generation)
	if m.stage != "" {
		text = m.stage + ": " + text
	}
	if seconds := m.now.at.Sub(m.marks[0].at).Seconds(); seconds > 0 && run.Cmp(all) < 0 {
		rate := spell.Approximately(between(m.marks[0].generation, m.now.generation)) / seconds
		text += Pace(rate, spell.Approximately(between(m.now.generation, m.last)))
	}
	return done, text
}

// Share returns how much of a run is done, from 0 to 1. If the steps may double, a long run is measured by its digits.
func Share(done, all *big.Int, isDoubling bool) float64 {
	if isDoubling && all.BitLen() > 32 {
		return float64(done.BitLen()) / float64(all.BitLen())
	}
	return spell.Approximately(done) / max(spell.Approximately(all), 1)
}

// Pace tells a rate, and how long the work that is left will take at it.
func Pace(rate, work float64) string {
	text := fmt.Sprintf(", %s/s", spell.Rate(rate))
	if left := work / rate; left < 1e4*3600 {
		text += fmt.Sprintf(", %v left", time.Duration(math.Ceil(left))*time.Second)
	}
	return text
}
