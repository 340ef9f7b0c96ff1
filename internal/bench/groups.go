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

func (b *bench) board() {
	heading("Board", "Rule", "1 thread", "2 threads", "Speed-up")
	for _, c := range []struct {
		edges               string
		width, height, runs float64
		rule                string
	}{
		{"torus", 256, 256, 1e5, "B3/S23"}, {"torus", 4096, 4096, 3000, "B3/S23"}, {"torus", 32768, 32768, 96, "B3/S23"},
		{"torus", 4099, 4093, 3000, "B3/S23"}, {"box", 4096, 4096, 3000, "B3/S23"},
		{"torus", 4096, 4096, 1000, "B36/S125"}, {"torus", 4096, 4096, 100, "B2-a/S12"},
	} {
		line := fmt.Sprintf("%s--engine dense --%s %vx%v -n %.0f --rule %s --threads ", soupRun, c.edges, c.width, c.height, c.runs, c.rule)
		m, cells := b.race(line+"1", line+"2"), c.width*c.height*c.runs/1e9
		fmt.Printf("| %v×%v %s | %s | %.3g | %.3g | %.2f |\n", c.width, c.height, c.edges, c.rule, cells/m[0].StepSeconds, cells/m[1].StepSeconds, m[0].StepSeconds/m[1].StepSeconds)
	}

	b.once(soupRun + "--torus 4096x4096 -n 0 -o torus.rle")
	m := b.race("./life run torus.rle -n 100 --threads 1", bgolly("QuickLife", "torus.rle", 100), soupRun+"--torus 65536x65536 -n 8 -o big.pbm")
	fmt.Println()
	heading("Whole command", "Seconds", "Peak MiB")
	for i, what := range []string{"life, one thread: load a 4096² torus and run 100 generations", "bgolly: the same", "life: fill a 65536² torus, run 8 generations, save as PBM"} {
		fmt.Printf("| %s | %.2f | %.0f |\n", what, m[i].seconds, m[i].peakMiB)
	}
}

func (b *bench) plane() {
	b.once(soupRun + "--size 2048x2048 -n 0 -o soup-2048x2048.rle")
	heading("Pattern", "To", "bgolly s", "life s", "Ratio", "On 1 thread", "bgolly MiB", "life MiB")
	suite := []struct {
		file string
		log2 int
	}{
		{"Patterns/Life/Methuselahs/lidka-predecessor.rle", 18}, {"soup-2048x2048.rle", 12}, {"Patterns/Life/Miscellaneous/twinprimes.rle", 18},
		{"Patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle", 24}, {"Patterns/HashLife/metapixel-galaxy.mc.gz", 20},
		{"Patterns/HashLife/metacatacryst.mc", 29}, {"Patterns/HashLife/gotts-dots.mc", 36},
		{"Patterns/HashLife/linear-propagator-p237228340.mc.gz", 22}, {"Patterns/HashLife/jagged.mc", 20},
		{"Patterns/HashLife/demonoid-c512-hashlife-friendly.mc.gz", 18},
	}
	all, alone := 1.0, 1.0
	for _, c := range suite {
		algorithm := "HashLife"
		if strings.HasPrefix(c.file, "soup") {
			algorithm = "QuickLife"
		}
		ours := fmt.Sprintf("./life run --json %s --to 2^%d", c.file, c.log2)
		m := b.race(bgolly(algorithm, c.file, 1<<c.log2), ours, ours+" --threads 1")
		if !strings.HasSuffix(strings.ReplaceAll(m[0].output, ",", ""), ": "+m[1].Population+"\n") {
			b.fail("%s: life has %s cells, and bgolly says\n%s", c.file, m[1].Population, m[0].output)
		}
		name, _, _ := strings.Cut(path.Base(c.file), ".")
		fmt.Printf("| %s | 2^%d | %.2f | %.2f | %.1f | %.1f | %.0f | %.0f |\n",
			name, c.log2, m[0].seconds, m[1].seconds, m[0].seconds/m[1].seconds, m[0].seconds/m[2].seconds, m[0].peakMiB, m[1].peakMiB)
		all, alone = all*m[0].seconds/m[1].seconds, alone*m[0].seconds/m[2].seconds
	}
	fmt.Printf("| geometric mean | | | | **%.1f** | %.1f | | |\n\n", math.Pow(all, 1/float64(len(suite))), math.Pow(alone, 1/float64(len(suite))))

	const cramped = "Patterns/HashLife/metacatacryst.mc"
	b.compare(contest{"metacatacryst to 2^29 in 48 MiB", "./life run --memory 48MiB --to 2^29 " + cramped, bgolly("HashLife -M 48", cramped, 1<<29)})
}

// A contest is the same work done by life and by another program.
type contest struct{ work, ours, theirs string }

func (b *bench) compare(contests ...contest) {
	heading("Work", strings.Fields(contests[0].theirs)[0]+" s", "life s", "Ratio")
	for _, c := range contests {
		m := b.race(c.theirs, c.ours)
		fmt.Printf("| %s | %.2f | %.2f | %.1f |\n", c.work, m[0].seconds, m[1].seconds, m[0].seconds/m[1].seconds)
	}
}

func (b *bench) files() {
	b.once(soupRun + "--size 4096x4096 -n 0 -o large.rle")
	b.once(soupRun + "--size 2048x2048 -n 0 -o isotropic.rle --rule B2-a/S12")
	b.once(soupRun + "--size 2048x2048 -n 0 -o tlife.rle --rule B3/S2-i34q")
	b.once(soupRun + "--size 2048x2048 -n 0 -o restless.rle --rule B2ck3-ai4ez5y/S1e2-k34tw6n7c")
	b.compare(
		contest{"load a 4096² soup, 12 MB of RLE", "./life run large.rle -n 0", "bgolly -q -q -m 0 large.rle"},
		contest{"load it and save it", "./life convert large.rle out.rle", "bgolly -q -q -m 0 -o out.rle large.rle"},
		contest{"B2-a/S12, 2048² soup, 512 generations", "./life run isotropic.rle -n 512", bgolly("QuickLife", "isotropic.rle", 512)},
		contest{"B3/S2-i34q, the same", "./life run tlife.rle -n 512", bgolly("QuickLife", "tlife.rle", 512)},
		contest{"B2ck3-ai4ez5y/S1e2-k34tw6n7c, the same", "./life run restless.rle -n 512", bgolly("QuickLife", "restless.rle", 512)},
	)
}

func (b *bench) pictures() {
	const ours = soupRun + "--torus 1920x1080 --scale 1 -n 99 -o "
	const theirs = "ffmpeg -v error -y -f lavfi -i life=s=1920x1080:ratio=0.37:seed=1 -frames:v 100 "
	b.compare(
		contest{"100 PNG frames", ours + "ours%05d.png", theirs + "theirs%05d.png"},
		contest{"100 frames of MP4", ours + "ours.mp4", theirs + "-pix_fmt yuv420p -c:v libx264 -preset veryfast -crf 18 theirs.mp4"},
	)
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
