package speedup

import (
	"fmt"
	"slices"

	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/world"
)

// A subject is what a study times: life on one of its engines, or a program of the user's.
type subject struct {
	name  string // in full, as a command
	label string // short, for sentences and charts

	engine      string   // or "", for a program
	program     *program // or nil, for an engine
	isYardstick bool     // it is only there for programs to be compared with
}

// life returns the subject of a study that names none.
func life() *subject { return &subject{name: "life", label: "life", engine: dense.Name} }

func engineSubject(engine string) *subject {
	return &subject{name: "life --engine " + engine, label: "the " + engine + " engine", engine: engine}
}

func programSubject(p *program) *subject { return &subject{name: p.text, label: p.label(), program: p} }

// tellApart numbers the subjects that have one label, by their places in the list.
func tellApart(subjects []*subject) {
	uses := map[string]int{}
	for _, s := range subjects {
		uses[s.label]++
	}
	for i, s := range subjects {
		if uses[s.label] > 1 {
			s.label = fmt.Sprintf("%s #%d", s.label, i+1)
		}
	}
}

// Engines lists the engines that a study can time.
func Engines() []string { return append(world.Options{}.Engines(), gpu.Name) }

func (s *subject) usesThreads() bool { return s.engine != gpu.Name }

func (s *subject) usesRanks() bool {
	return s.program != nil || slices.Contains([]string{dense.Name, gpu.Name, world.Auto}, s.engine)
}

// showsCells reports whether its runs end with a checksum.
func (s *subject) showsCells() bool { return s.program == nil || len(s.program.outputs) > 0 }

// takesStart reports whether its runs start from the study's pattern, and not from one of their own.
func (s *subject) takesStart() bool { return s.program == nil || len(s.program.inputs) > 0 }

// isCheckedBySerialRun reports whether its cells can only be compared with those of its own serial run.
func (s *subject) isCheckedBySerialRun() bool {
	return s.program == nil || s.showsCells() && !s.takesStart()
}
