package player

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/world"
)

func TestPausedPlayerSendsNothing(t *testing.T) {
	v := watch(t, builtin("glider"), world.Options{}, image.Pt(9, 9))
	v.do("step")
	v.do("step")
	v.until(func(f *Frame) bool { return f.Generation.Int64() == 2 })
	if frame := v.next(); frame != nil {
		t.Errorf("got %+v", frame)
	}
}

func TestPlayerKeepsItsSpeed(t *testing.T) {
	for faster, perSecond := range map[int]int64{-5: 1, 0: 32, 5: 1024, 15: 1 << 20} {
		v := watch(t, builtin("glider"), world.Options{}, image.Pt(9, 9))
		v.by("faster", faster)
		v.do("toggle")
		end := v.clock.now.Add(10 * time.Second)
		f := v.until(func(*Frame) bool { return !v.clock.now.Before(end) })
		if got, want := f.Generation.Int64(), 10*perSecond; got < want*99/100 || got > want*101/100+1 {
			t.Errorf("at %d a second, it ran %d generations in ten", perSecond, got)
		}
	}
}

func TestLongWayIsShownAndCanBeStopped(t *testing.T) {
	v := watch(t, builtin("acorn"), world.Options{Engine: "tiles"}, image.Pt(9, 9))
	v.clock.isHurried = true
	v.typed("goto", "1e12")
	if f := v.next(); !f.Seeking || !v.player.IsChanged() {
		t.Errorf("at generation %v it is not on its way", f.Generation)
	}
	v.do("toggle")
	if f := v.settled(); f.Running || f.Generation.Sign() == 0 || f.Generation.Int64() >= 1e12 {
		t.Errorf("it stopped at generation %v", f.Generation)
	}
}

func TestLongWayTellsItsProgress(t *testing.T) {
	v := watch(t, builtin("acorn"), world.Options{Engine: "tiles"}, image.Pt(9, 9))
	v.clock.isHurried = true
	v.typed("goto", "1e9")
	v.next()
	v.hurry()
	v.clock.now = v.clock.now.Add(time.Second)
	if f := v.next(); f.Progress == 0 || f.Progress != float64(f.Generation.Int64())/1e9 {
		t.Errorf("at generation %v its progress is %v", f.Generation, f.Progress)
	}
}

func TestAnswerComesBeforeTheSnapshotOfALargeBoard(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	v.do("toggle")
	v.settled()
	p := v.player
	v.at("draw", pixel(0, 0))
	v.at("release", pixel(0, 0))
	p.snapshotTime = time.Hour
	v.clock.now = v.clock.now.Add(answerTime / 2) // by which a step is due
	if p.Tick(t.Context()); p.run.first != nil {
		t.Error("it took a snapshot while the frame was owed")
	}
	owed := v.settled().Generation
	v.until(func(f *Frame) bool { return f.Generation.Cmp(owed) > 0 })
}

func TestJumpLeavesNoTrail(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	v.drawCells(naive.Glider())
	v.settled()
	v.typed("goto", "40")
	if f := v.settled(); f.At(51, 50) != 0 || f.At(61, 60) == 0 {
		t.Errorf("the glider's old place has the shade %d, and its new one %d", f.At(51, 50), f.At(61, 60))
	}
}

func TestSavedStateGoesStaleWithAnyChange(t *testing.T) {
	for name, change := range map[string]func(*rig){
		"the same stroke": func(v *rig) { v.at("drag", pixel(3, 0)) },
		"another stroke":  func(v *rig) { v.at("draw", pixel(9, 9)) },
		"a step":          func(v *rig) { v.do("step") },
		"undo":            func(v *rig) { v.do("undo") },
		"a rule":          func(v *rig) { v.typed("rule", "HighLife") },
	} {
		v := watchOrigin(t, world.Options{})
		v.at("draw", pixel(0, 0))
		v.player.MarkSaved()
		if v.player.IsChanged() || v.player.Drafts() != nil {
			t.Fatal("what was just saved is not")
		}
		change(v)
		isEdit := strings.Contains(name, "stroke") || name == "a rule"
		if !v.player.IsChanged() || (v.player.Drafts() != nil) != isEdit {
			t.Errorf("after %s, changed is %t and the drafts are %v", name, v.player.IsChanged(), v.player.Drafts())
		}
	}
}
