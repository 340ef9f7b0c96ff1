package player

import (
	"image"

	"github.com/life/life/internal/quad"
)

// A Message is something that the user of a viewer wants.
type Message struct {
	Do    string      // a key of changes or of adjustments
	At    image.Point // a pixel, a distance or a size; X alone may be a state
	By    int         // a number of doublings, which may be negative
	Text  string
	Grain image.Point // of a screen
}

// changes are the messages whose effect every viewer sees.
var changes = map[string]func(v *Viewer, m Message) error{
	"toggle": func(v *Viewer, _ Message) error { return v.player.toggle() },
	"step":   func(v *Viewer, _ Message) error { return v.player.step(1) },
	"back":   func(v *Viewer, _ Message) error { return v.player.step(-1) },
	"goto":   func(v *Viewer, m Message) error { return v.player.goToTyped(m.Text) },
	"faster": func(v *Viewer, m Message) error { return v.player.speedUp(m.By) },
	"undo":   func(v *Viewer, _ Message) error { return v.player.retrace(&v.player.undo, &v.player.redo, "undo") },
	"redo":   func(v *Viewer, _ Message) error { return v.player.retrace(&v.player.redo, &v.player.undo, "redo") },
	"reset":  func(v *Viewer, _ Message) error { return v.player.reset() },
	"clear":  func(v *Viewer, _ Message) error { return v.player.clear() },
	"soup":   func(v *Viewer, _ Message) error { return v.player.soup() },
	"rule":   func(v *Viewer, m Message) error { return v.player.setTypedRule(m.Text) },
	"grid":   func(v *Viewer, m Message) error { return v.player.setTypedGrid(m.Text) },

	"draw":    func(v *Viewer, m Message) error { return v.startLine(m.At, v.usableInk()) },
	"erase":   func(v *Viewer, m Message) error { return v.startLine(m.At, 0) },
	"select":  func(v *Viewer, m Message) error { return v.startSelection(m.At) },
	"drag":    func(v *Viewer, m Message) error { return v.drag(m.At) },
	"release": func(v *Viewer, m Message) error { return v.endStroke(m.At) },
	"place":   func(v *Viewer, m Message) error { return v.placeFloat(m.At) },
	"delete":  func(v *Viewer, _ Message) error { return v.deleteSelection() },
	"scatter": func(v *Viewer, _ Message) error { return v.scatter() },
	"turn":    func(v *Viewer, _ Message) error { return v.orient(quad.Turn90) },
	"flipX":   func(v *Viewer, _ Message) error { return v.orient(quad.FlipX) },
	"flipY":   func(v *Viewer, _ Message) error { return v.orient(quad.FlipY) },
}

// adjustments are the messages that concern only their own viewer.
var adjustments = map[string]func(v *Viewer, m Message){
	"screen":    func(v *Viewer, m Message) { v.setScreen(m.At, m.Grain) },
	"look":      func(v *Viewer, m Message) { v.lookAt(m.Text) },
	"theme":     func(v *Viewer, m Message) { v.setTheme(m.Text) },
	"ink":       func(v *Viewer, m Message) { v.ink = max(uint8(m.At.X), 1) },
	"pan":       func(v *Viewer, m Message) { v.follows = false; v.pan(m.At) },
	"zoom":      func(v *Viewer, m Message) { v.zoomAtPointer(m.By, m.At) },
	"magnify":   func(v *Viewer, m Message) { v.magnify(m.By) },
	"fit":       func(v *Viewer, _ Message) { v.fit() },
	"follow":    func(v *Viewer, _ Message) { v.follows, v.keepsZoom = !v.follows, false },
	"selectAll": func(v *Viewer, _ Message) { v.selection = v.bounds() },
	"dismiss":   func(v *Viewer, _ Message) { v.dropFloat(); v.deselect() },
}

// IsKnown reports whether a viewer understands m.
func (m Message) IsKnown() bool { return changes[m.Do] != nil || adjustments[m.Do] != nil }

// Handle does what m asks for, which must be known. If that fails, the viewer's next frame says why.
func (v *Viewer) Handle(m Message) {
	if change := changes[m.Do]; change != nil {
		if err := change(v, m); err != nil {
			v.note(Notice{err.Error(), true})
		}
		v.player.redrawAll()
	} else {
		adjustments[m.Do](v, m)
	}
	v.hurry()
}
