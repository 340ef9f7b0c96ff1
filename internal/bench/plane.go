package main

import (
	"fmt"
	"math"
	"path"
	"strings"
)

// A course is a pattern, and the log2 of the generation to run it to.
type course struct {
	file string
	log2 int
}

func (b *bench) plane() {
	b.once(soupRun + "--size 2048x2048 -n 0 -o soup-2048x2048.rle")
	b.against([]course{
		{"Patterns/Life/Methuselahs/lidka-predecessor.rle", 18}, {"soup-2048x2048.rle", 12}, {"Patterns/Life/Miscellaneous/twinprimes.rle", 18},
		{"Patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle", 24}, {"Patterns/HashLife/metapixel-galaxy.mc.gz", 20},
		{"Patterns/HashLife/metacatacryst.mc", 29}, {"Patterns/HashLife/gotts-dots.mc", 36},
		{"Patterns/HashLife/linear-propagator-p237228340.mc.gz", 22}, {"Patterns/HashLife/jagged.mc", 20},
		{"Patterns/HashLife/demonoid-c512-hashlife-friendly.mc.gz", 18},
	}, "HashLife")
	fmt.Println()
	const cramped = "Patterns/HashLife/metacatacryst.mc"
	b.compare(contest{"metacatacryst to 2^29 in 48 MiB", "./life run --memory 48MiB --to 2^29 " + cramped, bgolly("HashLife -M 48", cramped, 1<<29)})
}

// large runs patterns from res/very_large_patterns of the repository das67333/gol_engines.
func (b *bench) large() {
	b.against([]course{
		{"Large/gemini.mc.gz", 14}, {"Large/gemini.mc.gz", 16}, {"Large/centipede.mc.gz", 10}, {"Large/waterbear.mc.gz", 12}, {"Large/pi.mc.gz", 22},
	}, "HashLife")
}

// streams runs patterns that construct themselves, from the same folder as [bench.large]. bgolly would take minutes.
func (b *bench) streams() {
	heading("Pattern", "To", "1 thread, s", "2 threads, s", "MiB")
	for _, c := range []course{
		{"0hd-demonoid-p438852", 19}, {"10hd-demonoid-c12700", 19}, {"linear-propagator-p237228340", 24}, {"gemini", 20},
	} {
		line := fmt.Sprintf("./life run Large/%s.mc.gz --to 2^%d --threads ", c.file, c.log2)
		m := b.race(line+"1", line+"2")
		fmt.Printf("| %s | 2^%d | %.1f | %.1f | %.0f |\n", c.file, c.log2, m[0].seconds, m[1].seconds, m[1].peakMiB)
	}
}

// tables runs patterns of rule tables.
func (b *bench) tables() {
	b.against([]course{
		{"Patterns/WireWorld/primes.mc", 20}, {"Patterns/Loops/Evoloop.rle", 13}, {"Patterns/Loops/Langtons-Loops.rle", 17},
		{"Patterns/Self-Rep/Devore/Devore-rep.rle", 22}, {"Patterns/Turmites/LangtonsAnt_LLRR.rle", 18},
	}, "RuleLoader -s Rules/")
}

// against races bgolly over some courses, with the algorithm that hashes their rules.
func (b *bench) against(courses []course, hashing string) {
	heading("Pattern", "To", "bgolly s", "life s", "Ratio", "On 1 thread", "bgolly MiB", "life MiB")
	all, alone := 1.0, 1.0
	for _, c := range courses {
		algorithm := hashing + " -M 4000"
		if strings.HasPrefix(c.file, "soup") {
			algorithm = "QuickLife"
		}
		ours := fmt.Sprintf("./life run --json --rules Rules %s --to 2^%d", c.file, c.log2)
		m := b.race(bgolly(algorithm, c.file, 1<<c.log2), ours, ours+" --threads 1")
		if !strings.HasSuffix(strings.ReplaceAll(m[0].output, ",", ""), ": "+m[1].Population+"\n") {
			b.fail("%s: life has %s cells, and bgolly says\n%s", c.file, m[1].Population, m[0].output)
		}
		name, _, _ := strings.Cut(path.Base(c.file), ".")
		fmt.Printf("| %s | 2^%d | %.2f | %.2f | %.1f | %.1f | %.0f | %.0f |\n",
			name, c.log2, m[0].seconds, m[1].seconds, m[0].seconds/m[1].seconds, m[0].seconds/m[2].seconds, m[0].peakMiB, m[1].peakMiB)
		all, alone = all*m[0].seconds/m[1].seconds, alone*m[0].seconds/m[2].seconds
	}
	fmt.Printf("| geometric mean | | | | **%.1f** | %.1f | | |\n", math.Pow(all, 1/float64(len(courses))), math.Pow(alone, 1/float64(len(courses))))
}
