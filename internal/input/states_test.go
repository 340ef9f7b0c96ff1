package input

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func TestStatesAreRead(t *testing.T) {
	const many = "/2/256"
	high := naive.Cells{{}: 24, {X: 1}: 25, {X: 2}: 25, {Y: 1}: 1, {X: 1, Y: 1}: 255}
	low := naive.Cells{{X: 1}: 2, {Y: 1}: 3, {X: 1, Y: 1}: 1}
	for _, c := range []struct {
		content, rule string
		want          naive.Cells
	}{
		{"x = 3, y = 2, rule = /2/256\nX2pA$oyO!", "", high},
		{"x = 3, y = 2, rule = /2/256\nX2p\nA$qyO!", "", high},
		{"x = 3, y = 2, rule = /2/256 X2pA$AyO!", "", high},
		{"X2pA$AyO!", many, high},
		{"x = 3, y = 1, rule = /2/3\nB2p", "", naive.Cells{{}: 2, {X: 1}: 1, {X: 2}: 1}},
		{"#MCell 4.20\n#GAME Generations\n#RULE /2/256\n#L X2aA$\n#L AjO", "", high},
		{"#MCell 4.20\n#RULE 345/2/4\n#GAME Generations\n#L .B$CA", "", low},
		{"#MCell 4.20\n#GAME Rules table\n#RULE " + "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n#RULE 0,3,1,1,3,3,3,3,3,3" + "\n#L .B$CA", "", low},
		{"#MCell 4.20\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L .B$CA", "", low},
		{"#MCell 4.20\n#GAME Life\n#L BaC", many, naive.Cells{{}: 1, {X: 1}: 1}},
		{"[M2]\n#R WireWorld\n1 0 0 0 2\n1 3 1 0 0\n2 0 1 0 2\n", "", low},
		{"[M2]\n#R WireWorld\n1 0 2 3 1\n", "", naive.Cells{{}: 2, {X: -1, Y: 1}: 3, {Y: 1}: 1}},
		{"[[24,25,25],[1,255,0]]", many, high},
		{"24,25,25.0\n1,255,0", many, high},
		{"24\t25\t25\n1\t255\n", many, high},
		{"[[0,2],[3,1]]", "WireWorld", low},
		{"02\n31", "WireWorld", low},
	} {
		t.Run(c.content, func(t *testing.T) {
			_, tree, err := parseUnder(c.content, c.rule)
			NoError(t, err)
			c.want.Check(t, tree)
		})
	}
}

func TestAStateThatTheRuleLacksIsNamed(t *testing.T) {
	for _, c := range []struct{ content, rule, want string }{
		{"x = 2, y = 2, rule = /2/3\nA$\nC!", "", "test:3: the rule /2/3 has no state 3"},
		{"x = 1, y = 1, rule = /2/256\nyP!", "", "no state 256"},
		{"x = 1, y = 1, rule = WireWorld\nC!", "/2/3", "no state 3"},
		{"[M2]\n#R WireWorld\n1 0 4294967295 0 0\n", "", "test:3:"},
		{"#MCell\n#GAME Generations\n#RULE /2/3\n#L C", "", "no state 3"},
		{"[[0,1,1,1,4,1]]", "WireWorld", "column 5"},
		{"n/a,2,1\n3,1,0\n0,0,2", "WireWorld", "row 1, column 1"},
		{"0,1,1.5", "WireWorld", "from 0 to 3"},
	} {
		if _, _, err := parseUnder(c.content, c.rule); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v; want %q", c.content, err, c.want)
		}
	}
}

// scanned hides that cells are a tree, so that they are written as an engine's would be.
type scanned struct{ field.Field }

func TestStatesSurviveSaving(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, states := range []int{3, 4, 10, 25, 256} {
		r := rule.MustParse(fmt.Sprint("345/2/", states))
		soup := naive.Soup(random, field.Rect{W: 150, H: 40}, states)
		soup[naive.Cell{}] = uint8(states - 1)
		for x := range int64(5000) { // longer than a span
			soup[naive.Cell{X: x, Y: 40}] = 2
		}
		x, y := big.NewInt(-77), big.NewInt(-9)
		tree := Must(Must(quad.NewStore(field.MaxPlanes, mem.HeapBudget(1<<30)))(t).Build(x, y, soup.Spans))(t)
		for _, f := range formats() {
			for _, cells := range []field.Field{tree, scanned{tree}} {
				s := state.State{Meta: state.Meta{Rule: r, Generation: new(big.Int)}, Cells: cells}
				var file strings.Builder
				err := f.Write(&file, s)
				if holds := slices.Contains([]string{".rle", ".mc", ".json", ".npy"}, f.Extension) || f.Extension == ".txt" && states <= 10; !holds {
					if !errors.Is(err, format.ErrStates) || file.Len() > 0 {
						t.Errorf("%s takes %d states: %v", f.Extension, states, err)
					}
					continue
				}
				NoError(t, err)
				_, back, err := parseUnder(file.String(), r.String())
				if NoError(t, err); f.Whole && back.Checksum() != tree.Checksum() || !f.Whole && back.Checksum().Times(field.Weight(x, y)) != tree.Checksum() {
					t.Errorf("%d states do not survive %s", states, f.Extension)
				}
			}
		}
	}
}

// paintRule returns the file of a rule under which nothing changes.
func paintRule(name string, states int) string {
	return fmt.Sprintf("@RULE %s\nIt is like\nx = 1, y = 1\n\n@TABLE\n  n_states:%d # or so\nneighborhood:vonNeumann\nsymmetries:none\n", name, states)
}

// piped cannot be read twice.
type piped struct{ io.Reader }

func TestRuleComesWithItsPattern(t *testing.T) {
	const cells = "#C see @RULE Paint\nx = 2, y = 1, rule = Paint:T9,9\nAD!\n"
	paint := paintRule("Paint", 5)
	for name, content := range map[string]string{
		"after the cells": cells + paint,
		"among others":    cells + paintRule("Other", 2) + paint + "@RULE Third\n",
		"CR LF":           strings.ReplaceAll(cells+paint, "\n", "\r\n"),
		"fenced":          "```\n" + cells + paint + "```\nEnjoy",
		"gzip":            gzipped(cells + paint),
		"a long line":     strings.Replace(cells, "AD", "AD"+strings.Repeat(" ", 3*sampleBytes), 1) + paint,
		"zip":             zipped(t, "a/p.rle", cells, "rules/Other.rule", "", "rules/Paint.rule", paint),
		"first in a zip":  zipped(t, "p.rle", cells+paint, "Paint.rule", paintRule("Paint", 2)),
	} {
		for _, r := range []io.Reader{strings.NewReader(content), piped{strings.NewReader(content)}} {
			t.Run(name, func(t *testing.T) {
				d := Must(Read(r, "test", Options{}))(t)
				NoError(t, d.RuleErr)
				naive.Cells{{}: 1, {X: 1}: 4}.Check(t, Must(treeOf(d))(t))
				if d.Rule.String() != "Paint:T9,9" || d.Rule.Source() != paint || len(d.Warnings) > 0 && name != "among others" {
					t.Errorf("%v, %q, %v", d.Rule, d.Rule.Source(), d.Warnings)
				}
			})
		}
	}
}

func TestSavedFilesCarryTheirRule(t *testing.T) {
	for _, name := range []string{"Paint", "WireWorld", "Maze", "Life", "LifeHistory", "b36s23", "W110", "Paint(2)", "v1.", "bob", "23"} {
		d, tree, err := parse("o!")
		NoError(t, err)
		d.Rule = Must(rule.Read(strings.NewReader(paintRule(name, 2)), "test"))(t)
		for _, extension := range []string{".rle", ".mc", ".pbm", ".rle.gz"} {
			back, _, err := parse(written(t, extension, state.State{Meta: d.Meta, Cells: tree}))
			if NoError(t, err); back.Rule != d.Rule || len(back.Comments) > 0 {
				t.Errorf("%s in %s came back as %v, %v, with %q", name, extension, back.Rule, back.RuleErr, back.Comments)
			}
		}
	}
}

func TestARuleFileCountsOverANickname(t *testing.T) {
	d, _, err := parse("x = 1, y = 1, rule = Maze\nB!\n" + paintRule("Maze", 3))
	if NoError(t, err); d.Rule.Source() == "" {
		t.Errorf("got %v", d.Rule)
	}
}

func TestAFaultInACarriedRuleHasItsLine(t *testing.T) {
	broken := paintRule("Paint", 3) + "0,1,0,7,0,1\n"
	for content, want := range map[string]string{
		"#C one\nx = 1, y = 1, rule = Paint\no!\n\n" + broken:                      "test:13:",
		zipped(t, "p.rle", "x = 1, y = 1, rule = Paint\no!", "Paint.rule", broken): "Paint.rule:9:",
	} {
		for _, r := range []io.Reader{strings.NewReader(content), piped{strings.NewReader(content)}} {
			if err := Must(Read(r, "test", Options{}))(t).RuleErr; err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v; want %s", err, want)
			}
		}
	}
}

func TestRuleNamesKeepToTheirFolders(t *testing.T) {
	top := t.TempDir()
	t.Chdir(top)
	for name, states := range map[string]int{"Outside": 3, "here/Near": 3, "rules/Near": 4, "rules/Far": 4} {
		NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		NoError(t, os.WriteFile(name+".rule", []byte(paintRule(filepath.Base(name), states)), 0o666))
	}
	open := func(name string) *Document {
		NoError(t, os.WriteFile("here/p.rle", []byte("x = 1, y = 1, rule = "+name+"\no!"), 0o666))
		d := Must(Open("here/p.rle", Options{Rules: []string{"rules"}}))(t)
		d.Close()
		return d
	}
	if near, far := open("Near"), open("Far"); near.Rule.Source() != paintRule("Near", 3) || far.Rule.Source() != paintRule("Far", 4) {
		t.Errorf("found %q and %q", near.Rule.Source(), far.Rule.Source())
	}
	for _, name := range []string{"Outside", "../Outside", "../Outside.rule", filepath.Join(top, "Outside.rule")} {
		if open(name).RuleErr == nil {
			t.Errorf("%s was found", name)
		}
	}
	if err := open("Outside").RuleErr; !strings.Contains(err.Error(), "here, rules") {
		t.Errorf("the folders are not in %v", err)
	}
	if Must(Read(strings.NewReader("x = 1, y = 1, rule = Outside\no!"), "upload", Options{}))(t).RuleErr == nil {
		t.Error("a text reached the working folder")
	}
}

func TestPatternsTypedInPlace(t *testing.T) {
	for _, text := range []string{"bo$2bo$3o!", "bo$2bo$3o", "x = 3, y = 3 bo$2bo$3o", "[[0,1,0],[0,0,1],[1,1,1]]", ".O\n..O\nOOO"} {
		glider.Check(t, Must(treeOf(Must(Open(text, Options{}))(t)))(t))
	}
	for _, name := range []string{"bob", "100", "gun[1].rle", "[old] gun.rle", "x=1.rle", ""} {
		if _, err := Open(name, Options{}); err == nil || !strings.Contains(err.Error(), "no such file") {
			t.Errorf("%q gives %v", name, err)
		}
	}
}

func TestOnlyTheLastRuleThatAFileNamesIsSought(t *testing.T) {
	d := Must(Read(strings.NewReader("[M2]\n"+strings.Repeat("#R Absent\n", 1e5)+"#R WireWorld\n1 1 0 0 0\n"), "many.mc", Options{}))(t)
	if d.RuleErr != nil || d.Rule.String() != "WireWorld" {
		t.Errorf("got %v, %v", d.Rule, d.RuleErr)
	}
}
