package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// job measures runs that write every generation. Beside them stand FFmpeg's own `life` source, and the disk: the time
// that it takes to write as many files of the same sizes, from memory and on one thread.
func (b *bench) job() {
	const ( // the settings of --quality fast
		x264 = "-pix_fmt yuv420p -preset ultrafast -qp 28 -x264-params cabac=1:ref=2:partitions=i4x4,p8x8"
		vp9  = "-pix_fmt yuv420p -cpu-used 8 -crf 32 -b:v 0 -deadline realtime -tune-content screen -lag-in-frames 0 -row-mt 1"
	)
	heading("Whole command", "life s", "MB", "FFmpeg s", "Disk s")
	for _, c := range []struct {
		work                         string
		width, height, scale, frames int
		name, theirs                 string // FFmpeg's options for its output; "-" if it cannot do the same
	}{
		{"100 PBM frames of 4096²", 4096, 4096, 1, 100, "%d.pbm", ""},
		{"2,000 PBM frames of 512²", 512, 512, 1, 2000, "%d.pbm", ""},
		{"100 PNG frames of 4096²", 4096, 4096, 1, 100, "%d.png", ""},
		{"100 PNG frames of 1920×1080", 1920, 1080, 1, 100, "%d.png", ""},
		{"100 arrays of 2048²", 2048, 2048, 1, 100, "%d.npy", "-"},
		{"2,000 CSV rows of 4096²", 4096, 4096, 1, 2000, "a.csv", "-"},
		{"100 frames of MP4, 1920×1080", 1920, 1080, 1, 100, "a.mp4", x264},
		{"200 frames of MP4, 320×180 at 4 pixels", 320, 180, 4, 200, "a.mp4", "-s 1280x720 -sws_flags neighbor " + x264},
		{"200 frames of WebM, the same", 320, 180, 4, 200, "a.webm", "-s 1280x720 -sws_flags neighbor " + vp9},
	} {
		lines := []string{fmt.Sprintf("%s--torus %dx%d --scale %d -n %d -o out/%s", soupRun, c.width, c.height, c.scale, c.frames-1, c.name)}
		if c.theirs != "-" {
			source := fmt.Sprintf("life=s=%dx%d:ratio=0.37:seed=1", c.width, c.height)
			lines = append(lines, fmt.Sprintf("ffmpeg -v error -f lavfi -i %s -frames:v %d %s out/%s", source, c.frames, c.theirs, c.name))
		}
		m, theirs := b.race(lines...), ""
		if len(m) > 1 {
			theirs = fmt.Sprintf("%.2f", m[1].seconds)
		}
		fmt.Printf("| %s | %.2f | %.3g | %s | %.3f |\n", c.work, m[0].seconds, m[0].megabytes(), theirs, b.diskSeconds(m[0].files))
	}
	fmt.Println()
	b.qualities()
	large := b.race(soupRun + "--torus 65536x65536 -n 8 -o out/a.pbm")[0]
	fmt.Printf("\nTo fill a 65536² torus, run 8 generations and save it as PBM takes %.1f s and %.0f MiB.\n", large.seconds, large.peakMiB)
}

func (b *bench) qualities() {
	heading("`--quality`", "MP4 s", "MB", "WebM s", "MB")
	for _, quality := range []string{"fast", "small", "lossless"} {
		line := soupRun + "--torus 320x180 --scale 4 -n 199 --quality " + quality + " -o out/a."
		m := b.race(line+"mp4", line+"webm")
		fmt.Printf("| %s | %.2f | %.2f | %.2f | %.2f |\n", quality, m[0].seconds, m[0].megabytes(), m[1].seconds, m[1].megabytes())
	}
}

func (m measure) megabytes() (sum float64) {
	for _, size := range m.files {
		sum += float64(size) / 1e6
	}
	return sum
}

// emptyOut makes the folder out anew, and returns the sizes of the files that it had.
func (b *bench) emptyOut() (sizes []int64) {
	out := filepath.Join(b.folder, "out")
	files, _ := os.ReadDir(out) // at first there is none
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			sizes = append(sizes, info.Size())
		}
	}
	if err := errors.Join(os.RemoveAll(out), os.Mkdir(out, 0o777)); err != nil {
		b.fail("%v", err)
	}
	return sizes
}

// diskSeconds returns the best time for writing files of some sizes. As with frames, it does not wait for the disk.
func (b *bench) diskSeconds(sizes []int64) float64 {
	data, best := bytes.Repeat([]byte{1}, int(slices.Max(sizes))), math.Inf(1)
	for range b.rounds {
		start := time.Now()
		for i, size := range sizes {
			if err := os.WriteFile(filepath.Join(b.folder, "out", strconv.Itoa(i)), data[:size], 0o666); err != nil {
				b.fail("%v", err)
			}
		}
		best = min(best, time.Since(start).Seconds())
		b.emptyOut()
	}
	return best
}
