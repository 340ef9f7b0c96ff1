// Bench measures whole commands, beside bgolly and FFmpeg, and prints the tables of docs/performance.md.
//
//	go run ./internal/bench [-rounds N] [-life FILE] [-patterns FOLDER] [-rules FOLDER] [-large FOLDER] GROUP...
//
// It needs Debian's golly, time, ffmpeg and openmpi-bin, and a machine with nothing else to do.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/life/life/internal/sys/stopwatch"
)

// A bench is a scratch folder with a fresh binary in it.
type bench struct {
	folder string
	rounds int
}

func main() {
	log.SetFlags(0)
	b := new(bench)
	flag.IntVar(&b.rounds, "rounds", 5, "keep the best of this many runs")
	built := flag.String("life", "", "the binary's `file`, on a machine with no Go (default: a fresh build)")
	links := map[string]*string{
		"Patterns": flag.String("patterns", "/usr/share/golly/Patterns", "Golly's pattern `folder`"),
		"Rules":    flag.String("rules", "/usr/share/golly/Rules", "Golly's rule `folder`"),
		"Large":    flag.String("large", "very_large_patterns", "the `folder` of that name in gol_engines"),
	}
	flag.Parse()
	groups := map[string]func(){
		"board": b.board, "rules": b.rules, "plane": b.plane, "large": b.large, "streams": b.streams, "chaos": b.chaos,
		"families": b.families, "tables": b.tables, "census": b.census,
		"files": b.files, "job": b.job, "cluster": b.cluster, "start": b.start,
		"gpu": b.gpu, "cores": b.cores,
	}
	for _, name := range append(flag.Args(), "")[:max(flag.NArg(), 1)] {
		if groups[name] == nil {
			log.Fatal("name one or more of: ", strings.Join(slices.Sorted(maps.Keys(groups)), " "))
		}
	}
	var err error
	if b.folder, err = os.MkdirTemp("", "life-bench-"); err != nil {
		log.Fatal(err)
	}
	if *built != "" {
		links["life"] = built
	} else if output, err := exec.Command("go", "build", "-o", b.folder, "github.com/life/life/cmd/life").CombinedOutput(); err != nil {
		b.fail("%v: %s", err, output)
	}
	for name, folder := range links {
		target, err := filepath.Abs(*folder)
		if err := errors.Join(err, os.Symlink(target, filepath.Join(b.folder, name))); err != nil {
			b.fail("%v", err)
		}
	}
	b.emptyOut()
	for _, name := range flag.Args() {
		groups[name]()
		fmt.Println()
	}
	_ = os.RemoveAll(b.folder) // it is only scratch
}

func (b *bench) fail(format string, arguments ...any) {
	_ = os.RemoveAll(b.folder) // it is only scratch
	log.Fatalf(format, arguments...)
}

// A measure is what one command took. The rest is from life's summary, if it printed one.
type measure struct {
	seconds, peakMiB float64
	output           string
	files            []int64 // the sizes of those that it left in the folder out

	Population         string
	StepSeconds        float64 `json:"step_seconds"`
	CommunicateSeconds float64 `json:"communicate_seconds"`
	stopwatch.Seconds
}

// once runs a command, whose words have blanks between them.
func (b *bench) once(line string) (m measure) {
	command := exec.Command("time", append([]string{"-f", " %M"}, strings.Fields(line)...)...)
	var messages strings.Builder
	command.Dir, command.Stderr = b.folder, &messages
	start := time.Now()
	output, err := command.Output()
	m.seconds, m.output = time.Since(start).Seconds(), string(output)
	if err != nil {
		b.fail("%s: %v\n%s", line, err, &messages)
	}
	m.files = b.emptyOut()
	words := strings.Fields(messages.String())
	kib, err := strconv.ParseFloat(words[len(words)-1], 64)
	m.peakMiB = kib / 1024
	if err == nil && strings.Contains(line, "--json") {
		err = json.Unmarshal(output, &m)
	}
	if err != nil {
		b.fail("%s: %v", line, err)
	}
	return m
}

// race runs some commands in turns, so that a slow spell of the machine hits them all, and keeps each one's best.
func (b *bench) race(lines ...string) []measure {
	best := make([]measure, len(lines))
	for round := range b.rounds {
		for i, line := range lines {
			m := b.once(line)
			if round == 0 || m.seconds < best[i].seconds {
				best[i] = m
			}
		}
	}
	return best
}

func heading(columns ...string) {
	fmt.Printf("| %s |\n|---%s|\n", strings.Join(columns, " | "), strings.Repeat("|--:", len(columns)-1))
}
