package main

import "fmt"

// census measures soups a second.
func (b *bench) census() {
	const soups = 100_000
	line := fmt.Sprintf("./life census --seed bench_ -n %d --threads ", soups)
	heading("Census of 100,000 soups", "Soups a second", "MiB")
	for _, c := range [][2]string{
		{"Life, 1 thread", line + "1"},
		{"Life, 2 threads", line + "2"},
		{"Life, 2 ranks of 1 thread", mpirun + "2 " + line + "1"},
		{"Life, D8_1, 1 thread", line + "1 --symmetry D8_1"},
		{"HighLife, 1 thread", line + "1 --rule B36/S23"},
		{"B3/S2-i34q, 1 thread", line + "1 --rule B3/S2-i34q"},
		{"Generations 23/3/3, 1 thread", line + "1 --rule 23/3/3"},
		{"hexagonal B2/S34H, 1 thread", line + "1 --rule B2/S34H"},
	} {
		m := b.race(c[1])[0]
		fmt.Printf("| %s | %.0f | %.0f |\n", c[0], soups/m.seconds, m.peakMiB)
	}
}
