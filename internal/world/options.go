package world

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/fence"
	"github.com/life/life/internal/engine/hashlife"
	"github.com/life/life/internal/engine/roam"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// Auto is the name of the engine that moves a pattern to whichever kind is fastest.
const Auto = "auto"

// Kinds returns the kinds of engine that run on this processor, with code for machine m.
func Kinds(m asm.Machine) []engine.Kind {
	return []engine.Kind{
		dense.Kind(m),
		roam.Kind(m),
		fence.Around(tiles.Kind(m)),
		fence.Around(hashlife.Kind(m)),
	}
}

// Options say how to run a pattern. The zero value leaves everything to the pattern and the machine.
type Options struct {
	Rule rule.Rule                           // in place of the pattern's
	Grid rule.Grid                           // in place of any other
	Fit  func(width, height int64) rule.Grid // makes the grid from the pattern's size
	// DropMarkings runs a History or Super rule as its plain rule, on the live cells alone.
	DropMarkings bool

	Kinds   []engine.Kind // to choose from; by default those of [Kinds]
	Engine  string        // the name of one of them; by default [Auto]
	Threads int           // by default one for each core
	Memory  int64         // a limit in bytes; by default [mem.Default]
	// Budget, if set, is drawn on in place of a new one of Memory bytes. One goroutine must use all that share it.
	Budget *mem.Budget

	machine asm.Machine    // for the kernels
	origin  engine.Pricing // of the engine that a clone's cells come from
}

// Engines lists the names that o.Engine may have.
func (o Options) Engines() []string {
	names, kinds := []string{Auto}, o.Kinds
	if kinds == nil {
		kinds = Kinds(o.machine)
	}
	for _, kind := range kinds {
		if !slices.Contains(names, kind.Name) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// withDefaults checks the options, and fills in those that were left to the machine.
func (o Options) withDefaults() (_ Options, err error) {
	o.Engine, o.Threads = cmp.Or(o.Engine, Auto), cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	o.Memory = cmp.Or(o.Memory, mem.Default())
	o.machine, err = kernel.Choose()
	if o.Kinds == nil {
		o.Kinds = Kinds(o.machine)
	}
	switch {
	case o.Engine != Auto && !slices.Contains(o.Engines(), o.Engine):
		return o, fmt.Errorf("unknown engine %q; the engines are %s", o.Engine, strings.Join(o.Engines(), ", "))
	case o.Threads < 0 || o.Memory < 0:
		return o, errors.New("threads and memory cannot be negative")
	}
	return o, err
}

// kindsFor returns the kinds that may have a pattern: the one that is named, or else all that can run spec.
// If there is none, the error is that of the first that refused.
func (o Options) kindsFor(spec engine.Spec) (able []engine.Kind, refusal error) {
	for _, kind := range o.Kinds {
		if o.Engine != Auto && o.Engine != kind.Name {
			continue
		}
		if err := kind.Check(spec); err != nil {
			refusal = cmp.Or(refusal, err)
		} else {
			able = append(able, kind)
		}
		if o.Engine != Auto {
			break
		}
	}
	if able == nil {
		return nil, refusal
	}
	return able, nil
}
