//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// A terminal is a pseudo-terminal, with tmux to keep its screen.
type terminal struct{ *testing.T }

// newTerminal runs a command, and afterwards reports its status and whether the terminal's settings are as before.
func newTerminal(t *testing.T, command string) terminal {
	Program(t, "tmux")
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", Must(os.Getwd())(t))
	t.Cleanup(func() { _ = exec.Command("tmux", "-S", "socket", "kill-server").Run() })
	term := terminal{t}
	term.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c",
		`trap : INT; before=$(stty -g); `+command+`; echo status $?; [ "$before" = "$(stty -g)" ] && echo restored; sleep 600`)
	return term
}

func (t terminal) tmux(arguments ...string) string {
	t.Helper()
	return string(Must(exec.Command("tmux", append([]string{"-S", "socket", "-f", os.DevNull, "-u"}, arguments...)...).Output())(t))
}

// shows sends some input, and waits for the screen to match a pattern.
func (t terminal) shows(input, pattern string) {
	t.Helper()
	t.tmux("send-keys", "-l", "--", input)
	Eventually(t, func() error {
		if screen := t.tmux("capture-pane", "-p"); !regexp.MustCompile(pattern).MatchString(screen) {
			return fmt.Errorf("after %q the screen does not match %q:\n%s", input, pattern, screen)
		}
		return nil
	})
}

func (t terminal) isRestored(input string, status int) {
	t.Helper()
	t.shows(input, fmt.Sprintf("status %d\nrestored", status))
	if modes := t.tmux("display-message", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"); modes != "0 0 1\n" {
		t.Errorf("the alternate screen, the mouse and the cursor are %s", modes)
	}
}

func TestPlayInATerminal(t *testing.T) {
	term := newTerminal(t, `printf '#N \033[7Bglider\nbo$2bo$3o!' | life play -`)
	term.shows("", `(?s) ██\n +██\n +██████\n.*gen 0  pop 5  B3/S23  paused at 32/s  \\u001b\[7Bglider`)
	term.shows("nnn", "gen 3 ")
	term.shows("?", "braille")
	term.shows("xb", "[⠁-⣿]")
	term.shows("br", "gen 0 ")
	term.shows("\x1b[<0;1;1M\x1b[<32;9;1M\x1b[<0;9;1m", "(?s)^██████████\n.*pop 10 ") // a drag along the top row
	term.shows("\x1b[<0;3;1M\x1b[<0;3;1m", "(?s)^██  ██████\n.*pop 9 ")
	term.shows("s", "saved 7bglider-0.rle")
	if saved := run(t, "7bglider-0.rle -n 0"); saved.Population != "9" {
		t.Errorf("saved %+v", saved)
	}
	term.shows("uu", "pop 5 ")
	term.shows("U", "pop 10 ")
	term.shows("ug8\rN", "gen 7  pop 5 ")
	term.shows("r"+strings.Repeat("]", 60)+"F ", `gen \S+e\+\d+  pop 5 `)
	term.tmux("resize-window", "-x", "120", "-y", "10")
	term.shows(" ", `^(.*\n){9} gen .{107} \? keys\n$`)
	term.isRestored("q", 0)
}

func TestPlayTakesAPastedPatternAndARule(t *testing.T) {
	term := newTerminal(t, "life play glider -o kept.rle")
	paste := func(text, pattern string) {
		t.Helper()
		term.tmux("set-buffer", "--", text, ";", "paste-buffer", "-p")
		term.shows("", pattern)
	}
	term.shows("?", `(?s)N , +one generation back.*u +undo.*q ctrl\+c +quit.*Press a key`)
	paste("10", "not a pattern")
	paste("#N row\nx = 4, y = 1\n4o!\n", "pop 4  B3/S23  paused at 32/s  row")
	term.shows("gabc\r", `generation "abc": expected .*\n .*2\^`) // a long notice is shown whole
	term.shows("RNope", "rule: Nope")
	term.shows("\x15WireWorld\r", "pop 4  WireWorld .* draws 1")
	term.shows("ii\x1b[<0;1;1M\x1b[<0;1;1m", "pop 5 .* draws 3")
	if screen := term.tmux("capture-pane", "-p", "-e"); len(slices.Compact(regexp.MustCompile(`38;[\d;]+m(\x1b\[48;[\d;]+m)?█`).FindAllString(screen, -1))) != 2 {
		t.Errorf("two states are not in two colours:\n%q", screen)
	}
	term.isRestored("crq", 0)
	if kept := run(t, "kept.rle -n 0"); kept.Population != "5" {
		t.Errorf("kept %+v", kept)
	}
}

func TestPlayRestoresTheTerminalWhenKilled(t *testing.T) {
	term := newTerminal(t, `sh -c 'echo $$ >pid; exec life play --box 9x9 -o kept.rle'`)
	term.shows("", "pop 0 ")
	term.shows("\x1b[<0;40;12M", "pop 1 ")
	call(t, "sh", "-c", "kill $(cat pid)")
	if term.isRestored("", 143); run(t, "kept.rle -n 0").Population != "1" {
		t.Error("the drawing is lost")
	}
}

func TestUnsavedDrawingIsKeptAndNamed(t *testing.T) {
	term := newTerminal(t, "life play --box 9x9; life play glider")
	term.shows("", "pop 0 ")
	term.shows("\x1b[<0;40;12M\x1b[<0;40;12m", "pop 1 ")
	term.shows("nq", "unsaved edits from last time are in")
	term.isRestored("q", 0)
	term.shows("", "your unsaved edits are in")
	files := Must(filepath.Glob("life/recovery/*.rle"))(t)
	if len(files) != 1 || run(t, files[0]+" -n 0").Population != "1" {
		t.Errorf("the drawing is not in %v", files)
	}
}

func TestPlayReplacesItsFileOnlyAfterAChange(t *testing.T) {
	term := newTerminal(t, "life convert acorn mine.rle; life play block -o mine.rle; life play -o mine.rle")
	term.shows("", "pop 4 ")
	term.shows("q", "gen 0  pop 7 ")
	term.isRestored("nq", 0)
	if kept := run(t, "mine.rle -n 0"); kept != run(t, "acorn -n 1") {
		t.Errorf("kept %+v", kept)
	}
}

func TestPlayWarnsOfTheRuleAndRescuesAFailedSave(t *testing.T) {
	term := newTerminal(t, "life play glider --rule HighLife -o a.cells; mkdir gone; life play acorn -o gone/a.rle")
	term.shows("", "a.cells cannot hold the rule B36/S23")
	term.shows("q", "pop 7 ")
	NoError(t, os.Mkdir("gone/a.rle", 0o777))
	term.isRestored("nq", statusFailed)
	if rescued := run(t, "gone/rescued.mc -n 0"); rescued != run(t, "acorn -n 1") {
		t.Errorf("rescued %+v", rescued)
	}
}

func TestBytesOfAnotherEncodingAreShownAsEscapes(t *testing.T) {
	term := newTerminal(t, `printf '#N Caf\351\n3o!' >a.rle; life convert a.rle -; life identify a.rle`)
	term.shows("", `(?s)#N Caf\\xe9\n.*name +Caf\\xe9\n`)
}

func TestProgressBar(t *testing.T) {
	term := newTerminal(t, "life run "+restless+"--torus 999x999 -n 1e9")
	term.shows("", `\d% .*generation [\d,]+, \S+/s, \w+ left`)
	term.isRestored("\x03", 130)
}
