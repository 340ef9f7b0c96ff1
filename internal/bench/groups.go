package main

import (
	"fmt"
	"math"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const soupRun = "./life run --json --random 0.37 "

func bgolly(algorithm, file string, generations uint64) string {
	return fmt.Sprintf("bgolly -a %s -m %d -i %[2]d %s", algorithm, generations, file)
}

// rate returns the command that steps a board for about a third of a second at some 10^9 cells a second, and its cells.
func rate(edges string, width, height, speed float64, rule string) (line string, cells float64) {
	generations := math.Round(max(speed*1e9/3/(width*height), 96))
	return fmt.Sprintf("%s--engine dense --%s %.0fx%.0f -n %.0f --rule %s --threads ", soupRun, edges, width, height, generations, rule), width * height * generations / 1e9
}

func (b *bench) rules() {
	const randomMap = "MAPTznYZEGZwOW9vPvIWzfOkcveH8Gw6mtE8TBDbdcp/mm9nozrpqB9HewlsbCH7+JsB/8NIdfbCzN3dzilxtN/8Q"
	rules := []string{"B3/S23", "B36/S23", "B3678/S34678", "B2/S34H", "B2/S013V", "B2-a/S12", "B3/S2-i34q", "B2ck3-ai4ez5y/S1e2-k34tw6n7c", randomMap}
	var lines, starts []string
	var cells float64
	for _, rule := range rules {
		var line string
		line, cells = rate("torus", 4096, 4096, 40, rule)
		lines, starts = append(lines, line+"1"), append(starts, "./life run glider -n 4 --rule "+rule)
	}
	m, short := b.race(lines...), b.race(starts...)
	heading("Rule", "10^9 cells/s", "Share of Life", "A short run, ms")
	for i, rule := range rules {
		fmt.Printf("| %s | %.3g | %.2f | %.0f |\n", strings.Replace(rule, randomMap, "A random MAP", 1), cells/m[i].StepSeconds, m[0].StepSeconds/m[i].StepSeconds, 1000*short[i].seconds)
	}
}

func (b *bench) board() {
	heading("Board", "1 thread", "2 threads", "Speed-up")
	for _, c := range []struct {
		edges         string
		width, height float64
	}{
		{"torus", 100, 100}, {"torus", 256, 256}, {"torus", 1000, 1000}, {"torus", 4096, 4096}, {"torus", 32768, 32768}, {"torus", 4099, 4093}, {"box", 4096, 4096},
	} {
		line, cells := rate(c.edges, c.width, c.height, 100, "B3/S23")
		m := b.race(line+"1", line+"2")
		fmt.Printf("| %v×%v %s | %.3g | %.3g | %.2f |\n", c.width, c.height, c.edges, cells/m[0].StepSeconds, cells/m[1].StepSeconds, m[0].StepSeconds/m[1].StepSeconds)
	}

	b.once(soupRun + "--torus 4096x4096 -n 0 -o torus.rle")
	m := b.race("./life run torus.rle -n 100 --threads 1", bgolly("QuickLife", "torus.rle", 100))
	fmt.Println()
	heading("Whole command", "Seconds", "Peak MiB")
	for i, what := range []string{"life, one thread: load a 4096² torus and run 100 generations", "bgolly: the same"} {
		fmt.Printf("| %s | %.2f | %.0f |\n", what, m[i].seconds, m[i].peakMiB)
	}
}

// A contest is the same work done by life and by another program.
type contest struct{ work, ours, theirs string }

func (b *bench) compare(contests ...contest) {
	heading("Work", path.Base(strings.Fields(contests[0].theirs)[0])+" s", "life s", "Ratio")
	for _, c := range contests {
		m := b.race(c.theirs, c.ours)
		fmt.Printf("| %s | %.2f | %.2f | %.1f |\n", c.work, m[0].seconds, m[1].seconds, m[0].seconds/m[1].seconds)
	}
}

func (b *bench) files() {
	b.once(soupRun + "--size 4096x4096 -n 0 -o large.rle")
	b.compare(
		contest{"load a 4096² soup, 12 MB of RLE", "./life run large.rle -n 0", "bgolly -q -q -m 0 large.rle"},
		contest{"load it and save it", "./life convert large.rle out.rle", "bgolly -q -q -m 0 -o out.rle large.rle"},
	)
}

func (b *bench) chaos() {
	var contests []contest
	add := func(work, file string, generations uint64) {
		contests = append(contests, contest{work, fmt.Sprintf("./life run --threads 1 %s --to %d", file, generations), bgolly("QuickLife", file, generations)})
	}
	for i, rule := range []string{"B3/S23", "B3/S2-i34q", "B2-a/S12", "B2ck3-ai4ez5y/S1e2-k34tw6n7c"} {
		file := fmt.Sprint("soup", i, ".rle")
		b.once(soupRun + "--size 2048x2048 -n 0 --rule " + rule + " -o " + file)
		add(rule+", a 2048² soup to 2^11", file, 1<<11)
	}
	add("white-whale to 2^21", "Patterns/Life-Like/white-whale.rle", 1<<21)
	b.compare(contests...)
}

func (b *bench) start() {
	var times []time.Duration
	for range 200 {
		start := time.Now()
		if err := exec.Command(filepath.Join(b.folder, "life"), "step", "[[1]]").Run(); err != nil {
			b.fail("%v", err)
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	fmt.Printf("`life step '[[1]]'` takes %.1f ms, as the median of %d runs.\n", 1000*times[len(times)/2].Seconds(), len(times))
}
