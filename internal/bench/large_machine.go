package main

import (
	"fmt"
	"math"
	"runtime"
)

// gpu measures the first GPU beside all the cores of its machine.
func (b *bench) gpu() {
	heading("Board", "GPU", "All cores", "Ratio")
	for _, c := range []struct {
		rule, edges string
		side, speed float64 // the GPU's, roughly, in 10^12 cells a second; more makes a longer run
	}{
		{"Life", "torus", 1024, 1}, {"Life", "torus", 4096, 10}, {"Life", "torus", 16384, 30}, {"Life", "torus", 65536, 40},
		{"Life", "torus", 262144, 200}, {"Life", "torus", 65535, 40}, {"Life", "box", 65536, 40}, {"HighLife", "torus", 65536, 30},
		{"StarWars", "torus", 65536, 20}, {"B3/S2-i34q", "torus", 65536, 15}, {"WireWorld", "torus", 65536, 10},
	} {
		line := fmt.Sprintf("%s--rule %s --%s %.0fx%[4]v ", soupRun, c.rule, c.edges, c.side)
		long := math.Round(c.speed * 1e12 / (c.side * c.side))
		short := math.Round(long / 30)
		m := b.race(fmt.Sprintf("%s--engine gpu -n %.0f", line, long), fmt.Sprintf("%s--engine dense -n %.0f", line, short))
		gpu, cores := c.side*c.side*long/m[0].StepSeconds/1e12, c.side*c.side*short/m[1].StepSeconds/1e12
		fmt.Printf("| %s, %v² %s | %.3g | %.3g | %.1f |\n", c.rule, c.side, c.edges, gpu, cores, gpu/cores)
	}

	const large = soupRun + "--torus 65536x65536 -n 12000 --engine gpu"
	m := b.race(soupRun+"--torus 64x64 -n 1 --engine gpu", large, large+" --every 120 --resolution 1024x1024 -o f/%d.png -o rows.csv")
	fmt.Println()
	heading("Whole command", "Seconds", "Peak MiB")
	for i, what := range []string{"one step of a 64² torus", "12,000 generations of 65536²", "the same with 101 frames of 1024² and a CSV"} {
		fmt.Printf("| %s | %.2f | %.0f |\n", what, m[i].seconds, m[i].peakMiB)
	}
}

// cores measures how a board scales over all the cores, as threads and as ranks.
func (b *bench) cores() {
	boards := []struct{ side, generations int }{{4096, 16000}, {32768, 640}}
	heading("Cores", "4096², threads", "4096², ranks", "32768², threads", "32768², ranks")
	var alone []measure
	for cores := 1; cores <= runtime.NumCPU(); cores *= 2 {
		var lines []string
		for _, board := range boards {
			line := fmt.Sprintf("%s--engine dense --torus %dx%[2]d -n %d --threads ", soupRun, board.side, board.generations)
			lines = append(lines, fmt.Sprint(line, cores), fmt.Sprint(mpirun, cores, " ", line, 1))
		}
		measures := b.race(lines...)
		if cores == 1 {
			alone = measures
		}
		fmt.Printf("| %d |", cores)
		for i, m := range measures {
			if m.Population != alone[i].Population {
				b.fail("%s ends with another population", lines[i])
			}
			cells := math.Pow(float64(boards[i/2].side), 2) * float64(boards[i/2].generations)
			fmt.Printf(" %.0f (%.1f) |", cells/m.StepSeconds/1e9, alone[i].StepSeconds/m.StepSeconds)
		}
		fmt.Println()
	}
}
