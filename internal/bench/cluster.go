package main

import (
	"fmt"
	"os"
	"path/filepath"
)

const mpirun = "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader -n "

// A costs is the model of docs/cluster.md, in seconds.
type costs struct {
	cell          float64 // to step one cell
	message, byte float64
	packed        float64 // to take one cell out of a column and put it into another
}

// exchange returns the cost of one exchange of halos for a part of w×h cells, with neighbours on all four sides.
func (c costs) exchange(w, h, halo float64) float64 {
	return 4*c.message + c.byte*2*(8*h+(w+2*halo)*halo/8) + c.packed*2*halo*h
}

func (c costs) generation(w, h, halo float64) float64 {
	return c.cell*(w+2*halo)*(h+2*halo) + c.exchange(w, h, halo)/halo
}

// cluster measures two ranks, fits the model to boards that each stress one of its terms, and projects it.
func (b *bench) cluster() {
	const run = soupRun + "--engine dense --threads 1 "
	var cell float64 // the seconds that it takes to step one, on the last and largest board
	heading("Torus", "One process, s", "One above the other", "Communicating", "Side by side", "Communicating")
	for _, side := range []int{1024, 2048, 4096, 16384} {
		const cells int64 = 1 << 36
		strong := fmt.Sprintf("%s--torus %dx%[2]d -n %d", run, side, cells/int64(side*side))
		m := b.race(strong, mpirun+"2 "+strong, mpirun+"2 "+strong+" --process-grid 2x1")
		fmt.Printf("| %d² | %.2f |", side, m[0].StepSeconds)
		for _, two := range m[1:] {
			fmt.Printf(" %.2f | %.0f%% |", m[0].StepSeconds/two.StepSeconds, 100*two.CommunicateSeconds/two.StepSeconds)
		}
		fmt.Println()
		cell = m[0].StepSeconds / float64(cells)
	}
	large := b.once(mpirun + "4 " + soupRun + "--torus 65536x65536 -n 4 -o big.pbm -o big.png")
	fmt.Printf("\nFour ranks fill, step, save and draw 65536² in %.1f s; the largest takes %.0f MiB.\n\n", large.seconds, large.peakMiB)

	const two = mpirun + "2 " + run
	fit := b.race(two+"--torus 256x4 --process-grid 1x2 --halo 1 -n 100000", two+"--torus 65536x128 --process-grid 1x2 --halo 64 -n 12800",
		two+"--torus 256x8192 --process-grid 2x1 --halo 64 -n 12800")
	c := costs{cell: cell, message: fit[0].CommunicateSeconds / 100000 / 2}
	c.byte = (fit[1].CommunicateSeconds/200 - 2*c.message) / (2 * 65536 * 64 / 8)
	c.packed = (fit[2].CommunicateSeconds/200 - 2*c.message - c.byte*2*8*8192) / (2 * 64 * 8192)
	fmt.Printf("Fitted: c = %.1f ps, α = %.1f µs, β = %.2f ns, γ = %.1f ns.\n\n", c.cell*1e12, c.message*1e6, c.byte*1e9, c.packed*1e9)

	heading("Board", "Part", "These costs", "100 Gb/s, 2 µs", "1 Gb/s, 50 µs")
	for _, side := range []float64{1 << 16, 1 << 18, 1 << 20} {
		part := side / 32
		fmt.Printf("| %.0f² | %.0f² |", side, part)
		for _, link := range []costs{{}, {message: 2e-6, byte: 8 / 100e9}, {message: 50e-6, byte: 8 / 1e9}} {
			projected := costs{c.cell, c.message + link.message, c.byte + link.byte, c.packed}
			fmt.Printf(" %.0f |", c.cell*side*side/projected.generation(part, part, 64))
		}
		fmt.Println()
	}
	fmt.Println()
	b.clusterFiles()
}

// clusterFiles measures a large file on two ranks, fits the model's terms for files, and projects them.
func (b *bench) clusterFiles() {
	const bytes = 32768 * 32768 / 8
	b.once(soupRun + "--torus 32768x32768 -n 0 -o start.pbm")
	if err := os.Symlink(os.DevNull, filepath.Join(b.folder, "null.pbm")); err != nil { // a stream, which rank 0 writes alone
		b.fail("%v", err)
	}
	const run = "./life run --json start.pbm -n 0 --threads 1 -o "
	m := b.race(run+"out/a.pbm", mpirun+"2 "+run+"out/a.pbm", run+"null.pbm", mpirun+"2 "+run+"null.pbm",
		"dd if=start.pbm of=out/a bs=1M conv=fsync")
	saving := func(m measure) float64 { return m.Encode + m.Write }
	heading("32768², as 128 MiB of PBM", "Loading s", "Saving s", "Speed-up")
	for i, what := range []string{"one process of one thread", "two ranks"} {
		fmt.Printf("| %s | %.2f | %.2f | %.2f |\n", what, m[i].Load, saving(m[i]), (m[0].Load+saving(m[0]))/(m[i].Load+saving(m[i])))
	}
	fmt.Printf("| `dd conv=fsync` | | %.2f | |\n", m[4].seconds)
	packing := saving(m[2]) / bytes
	relaying := saving(m[3])/bytes - packing/2
	fmt.Printf("\nFitted: φ = %.2f ns, ρ = %.2f ns, δ = %.2f ns.\n\n", packing*1e9, relaying*1e9, m[4].seconds/bytes*1e9)

	const checkpoint = 1 << 37
	heading("128 GiB on 1,024 ranks, s", "Shared", "Through rank 0")
	for _, rate := range []float64{1, 10, 100} {
		shared := checkpoint * (packing/1024 + 1e-9/rate)
		fmt.Printf("| a file system of %v GB/s | %.0f | %.0f |\n", rate, shared, shared+checkpoint*relaying)
	}
}
