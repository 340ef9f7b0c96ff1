package player

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A Source reads the header of a pattern.
type Source func(format.ReadOptions) (*format.Document, error)

// Text returns the source of what the user has pasted or sent. That may be anything, so a line is no pattern unless it
// has the marks of one: a few digits would also do as a matrix.
func Text(r io.Reader, label string) Source {
	return func(o format.ReadOptions) (*format.Document, error) {
		buffered := bufio.NewReader(r)
		head, _ := buffered.Peek(buffered.Size()) // an error comes again
		line := bytes.TrimSpace(head)
		if len(line) > 0 && len(head) < buffered.Size() && !bytes.ContainsAny(line, "\n\r\x00!_=[{(<") {
			return nil, fmt.Errorf("%s: this is not a pattern, but a line of text: %.40q", label, line)
		}
		return format.Read(buffered, label, o)
	}
}

// read has take read the cells of a source within some memory, which the player lends it meanwhile. It returns the
// warnings. It refuses a file that may be cut short.
func (p *Player) read(from Source, take func(d *format.Document, memory int64) error) (warnings []string, err error) {
	options := p.ReadOptions
	var release func()
	if err := p.call(func() error {
		options.Memory, release = p.lend()
		return nil
	}); err != nil {
		return nil, err
	}
	defer p.post(release)
	d, err := from(options)
	if err == nil {
		defer d.Close()
		err = take(d, options.Memory)
	}
	if errors.Is(err, mem.ErrLimit) {
		return nil, fmt.Errorf("%w, which is the part of --memory that the player can spare for reading", err)
	} else if err != nil {
		return nil, err
	}
	return d.Warnings, d.CutShort
}

// lend sets memory aside for reading a pattern. That must then be copied, so it is less than half. Checkpoints give way.
func (p *Player) lend() (bytes int64, release func()) {
	most := p.world.MemoryLimit() / 16 * 7
	for more := true; more && p.world.MemoryLeft() < most; {
		more = p.dropOldest(p.checkpoints, anyKept)
	}
	return p.world.Lend(most)
}

// Open starts again with another pattern, under its own rule and on its own grid. A bad one changes nothing.
func (p *Player) Open(from Source) (warnings []string, err error) {
	p.reading.Lock()
	defer p.reading.Unlock()
	var opened *world.World
	defer func() {
		if opened != nil {
			opened.Close()
		}
	}()
	warnings, err = p.read(from, func(d *format.Document, memory int64) (err error) {
		opened, err = world.New(d, world.Options{Memory: memory})
		return err
	})
	if err != nil {
		return nil, err
	}
	return warnings, p.call(func() error {
		release, err := p.world.Reserve("the new pattern", opened.MemoryLimit()-opened.MemoryLeft())
		if err != nil {
			return err
		}
		defer release()
		defer p.eachViewer((*Viewer).fit)
		return p.begin(func() error { return p.adopt(opened) })
	})
}

// adopt copies a world into the player's memory. If it does not fit beside the present one and the past, those go.
func (p *Player) adopt(w *world.World) error {
	become := func() error { return p.become(w.State(), rule.Rule{}) }
	err := p.withRoom(become)
	if errors.Is(err, mem.ErrLimit) {
		p.vacate()
		err = p.withRoom(become)
	}
	if errors.Is(err, mem.ErrLimit) {
		p.forgetAll()
		p.announce(Notice{Text: "there is no memory to keep the old pattern too, so this cannot be undone"})
		err = become()
	}
	return err
}

// Float hangs a pattern from the pointer by its middle. A stamp stays there when it has been placed.
func (v *Viewer) Float(from Source, isStamp bool) (warnings []string, err error) {
	p := v.player
	p.reading.Lock()
	defer p.reading.Unlock()
	var present rule.Rule
	if err := p.call(func() error { present = p.world.Rule.On(rule.Plane()); return nil }); err != nil {
		return nil, err
	}
	var pattern world.Pattern
	warnings, err = p.read(from, func(d *format.Document, memory int64) (err error) {
		own := automaton.Of(d.Rule).String()
		isForeign := d.Rule != (rule.Rule{}) && own != automaton.Of(present).String()
		advice := fmt.Sprintf("its own rule is %.60s; open it to run it under that", own)
		pattern, err = world.ReadPattern(d, world.Options{Rule: present, Memory: memory})
		switch {
		case err != nil && isForeign:
			return fmt.Errorf("%w; %s", err, advice)
		case err == nil && pattern.State().Cells.Bounds().Empty():
			return fmt.Errorf("%s has no live cell", d.Source)
		case isForeign:
			d.Warn(advice)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	box := pattern.State().Cells.Bounds()
	middle := func(corner, side *big.Int) *big.Int { return new(big.Int).Add(corner, shifted(side, -1)) }
	return warnings, p.call(func() error {
		v.deselect()
		v.stale = true
		return v.lift(pattern, middle(box.X, box.Width), middle(box.Y, box.Height), isStamp)
	})
}
