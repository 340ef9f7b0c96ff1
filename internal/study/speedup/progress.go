package speedup

import (
	"fmt"
	"math"
	"sync"
)

// Progress says how far a study is. Any goroutine may poll it.
type Progress struct {
	mutex sync.Mutex
	share float64
	text  string

	// The whole is divided into stages: one for choosing the length of each case, and then the timed runs.
	from, to float64 // the shares between which this stage runs
	trials   int     // that it has started
}

// Poll returns the share of the study that is done, and what is running.
func (p *Progress) Poll() (done float64, text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.share, p.text
}

func (p *Progress) set(shareOfStage float64, text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.share, p.text = p.from+shareOfStage*(p.to-p.from), text
}

func (p *Progress) startStage(from, to float64) { p.from, p.to, p.trials = from, to, 0 }

// startTrial notes a trial run. Nobody knows how many a stage will take, so each covers a part of what is left of it.
func (p *Progress) startTrial(c Config) {
	const left = 0.8
	p.trials++
	p.set(1-math.Pow(left, float64(p.trials)), fmt.Sprintf("trying %s: %s, %s", c.lengthName(), c.subject.label, c.name()))
}

// startRun notes a timed run, after some of all are done.
func (p *Progress) startRun(c Config, done, all int) {
	p.set(float64(done)/float64(all), fmt.Sprintf("run %d of %d: %s, %s", done+1, all, c.subject.label, c.name()))
}
