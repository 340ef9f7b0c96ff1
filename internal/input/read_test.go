package input

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
)

// zipped returns an archive of files, given as a name and a content in turn.
func zipped(t testing.TB, files ...string) string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		Must(Must(archive.Create(file[0]))(t).Write([]byte(file[1])))(t)
	}
	NoError(t, archive.Close())
	return packed.String()
}

// page returns the start of a page that the editor has saved, with a file inside.
func page(version, file string) string {
	return fmt.Sprintf(`<html><meta id="pattern" data-version="%s" content="%s">`, version, base64.StdEncoding.EncodeToString([]byte(file)))
}

// summary spells what was read as "cells at x,y", with the rule if it is not Life, and the size if it is a matrix.
func summary(t *testing.T, d *Document, tree *quad.Tree) string {
	lines := strings.Fields(written(t, ".rle", state.State{Meta: state.Meta{Generation: new(big.Int)}, Cells: tree}))
	text := lines[len(lines)-1] + " at " + strings.TrimPrefix(lines[1], "Pos=")
	if d.Rule.String() != "B3/S23" {
		text += " under " + d.Rule.String()
	}
	if d.Matrix {
		text += fmt.Sprintf(" in %dx%d", d.Width, d.Height)
	}
	return text
}

func TestOrdinaryInput(t *testing.T) {
	const (
		glider  = "bo$2bo$3o! at 0,0"
		matrix  = glider + " in 3x3"
		row     = "3o! at 0,0"
		high    = row + " under B36/S23"
		another = "more than one pattern"
	)
	for _, c := range []struct{ content, want, warning string }{
		{page("1", gzipped("#r B36/S23\n3o!")), high, ""},

		// Pictures
		{" O\n  O\nOOO", glider, ""},
		{"    #\n     #\n   ###\n", glider, ""},
		{"!Name: gap\nO O\n\nO O\n", "obo2$obo! at 0,0", ""},
		{".O\n  O\nOOO", glider, "dots and blanks"},
		{".O\n    ..O\n    OOO", glider, ""},
		{"##\n##", "2o$2o! at 0,0", ""},
		{"# a boat\n##.\n#.#\n.#.\n", "2o$obo$bo! at 0,0", ""},
		{"#######\n# title\n#######\n.#.\n..#\n###\n", glider, ""},
		{"# title\n#\n.O\n..O\n###\nOOO\n", glider, ""},
		{"...\n###\n...", "3o! at 0,1", ""},
		{". # .\n. . #\n# # #\n", glider, ""},
		{".\tO\n.\t.\tO\nO\tO\tO\n", glider, ""},
		{"! counts\n-4k2h@!\n12.2O\n\n3O!\n", "12b2o2$3o! at 0,1", ""},
		{strings.Repeat(".", 1e5) + "O\nO\n", "100000bo$o! at 0,0", ""},
		{".", "! at 0,0", ""},
		{"...\n...\n", "! at 0,0", ""},
		{"OOO\n\nx = 1, y = 1\no!", row, another},
		{"!Name: a\nOOO\n!Name: b\nOO\n", row, another},
		{strings.Repeat("#"+strings.Repeat(".", 50000)+"\n", 3) + "#\n", "o$o$o$o! at 0,0", ""},

		// Spreadsheets
		{",1,\n,,1\n1,1,1\n", matrix, ""},
		{",1,\n,1,\n,1,\n", "o$o$o! at 1,0 in 3x3", ""},
		{"\t\t\n1\t1\t1\n\t\t\n", "3o! at 0,1 in 3x3", ""},
		{"1;1;\r\n1;1;\r\n", "2o$2o! at 0,0 in 3x2", ""},
		{"\t1\n\t\t1\n1\t1\t1", matrix, ""},
		{"0,1,\n,0,1\n1,1,1\n", matrix, ""},
		{",0,1,0,\n,0,0,1,\n,1,1,1,\n", matrix, "empty columns"},
		{"\t010\n\t001\n\t111\n", matrix, ""},
		{"\"sep=|\"\n0|1|0\n0|0|1\n1|1|1\n", matrix, ""},
		{"Generation 1\n\nA,B,C\n0,1,0\n0,0,1\n1,1,1\n", matrix, "Generation 1 A,B,C"},
		{"'010'\n'001'\n'111'\n", matrix, ""},
		{`"0,0","1,0"`, "o! at 1,0 in 2x1", ""},
		{"Title,,\n,,\n,1,\n,,1\n1,1,1\n", matrix, "Title"},
		{"1 0\n0 1\n", "o$bo! at 0,0 in 2x2", "list of x and y"},
		{"1 1\n1 1\n", "2o$2o! at 0,0 in 2x2", ""},
		{",0,1\n0,0,1\n1,1,0\n", "bo$o! at 0,0 in 2x2", "labels"},
		{"Title\n;0;1;2\r\n0;0;1;0\r\n1;0;0;1\r\n2;1;1;1\r\n", matrix, "labels"},
		{`"","V1","V2","V3"` + "\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n", matrix, "labels"},
		{"   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n", matrix, "labels"},
		{",x,y\n0,5,7\n1,6,7\n2,7,7\n", "3o! at 5,7", "labels"},
		{",1\n1,1\n", "bo$2o! at 0,0 in 2x2", ""},

		// Images
		{"P3 3 1 255\n0 0 255  0 255 0  255 0 0", "obo! at 0,0 in 3x1", ""},
		{"P6 2 1 255\n\xff\xff\x00\x40\x40\x40", "o! at 1,0 in 2x1", ""},
		{"P6 2 1 65535\n\x00\xff\x00\xff\x00\xff\xff\x00\xff\x00\xff\x00", "o! at 0,0 in 2x1", ""},

		// Lists of x and y
		{"x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n", glider, "x,y"},
		{"1.1e+01 -5.0\n", "o! at 11,-5", ""},
		{"# cells\n-1\t5\n0\t5\n1\t5\n", "3o! at -1,5", ""},
		{"#Life 1.06\n0 0\n1 0\n2 0\n#Life 1.06\n5 5\n", row, another},
		{"#Life 1.05\n#P 0 0\n *\n  *\n***\n", glider, ""},
		{"#Life 1.05\n#P 0 0\n***\n#R 23/36\n", high, ""},

		// Brackets
		{`[["0","1","0"],["0","0","1"],["1","1","1"]]`, matrix, ""},
		{"x = np.array([[0., 1., 0.],\n  [0., 0., 1.],\n  [1., 1., 1.]], dtype=float32)", matrix, ""},
		{"[[1,1,1]]\n[[0]]", row + " in 3x1", another},

		// RLE
		{"#R -3 4\n3o!", row, ""},
		{"#R\tHighLife\n3o!", high, ""},
		{"#R remark\nx = 3, y = 1\n3o!", row, ""},
		{"#r LifeHistory\nx = 3, y = 1, rule = B36/S23\n#r 23/3\n3o!", high, ""},
		{"#r Porridge\nx = 3, y = 1, rule = B36/S23\n3o!", high, ""},
		{"x = 3, y = 1\n#r 23/36\n3o!", high, ""},
		{"x = 3, y = 1, rule = b36 / s23 a close relative\n3o!", high, ""},
		{"x = 3, y = 1, rule = B36 S23 nice\n3o!", high, ""},
		{"x = 3, y = 1, rule = B3/S23 nice\n3o!", row, ""},
		{"x = 3, y = 1, rule = B36/S23:T9,9, see below\n3o!", high + ":T9,9", ""},
		{"x = 3, y = 1, rule = Life without death by name\n3o!", row + " under B3/S012345678", ""},
		{"x = 3, y = 3, rule = B3/S23 bo$2bo$\n3o!", glider, ""},
		{"x = 3, y = 1\npp$A!", "2o$o! at 0,0", ""},
		{"3o!\n2o$2o!", row, another},
		{"x = 0, y = 0\n!", "! at 0,0", ""},

		// Macrocell and MCell
		{"[M2]\n#RB36/S23\n#Generated by hand\n***$\n4 0 0 0 1\n", "3o! at 0,1 under B36/S23", ""},
		{"[M2]\n#R\n#G\n***$\n4 0 0 0 1\n[M2]\n*$\n", "3o! at 0,1", another},
		{"#MCell 4.20\n#GAME Rules table\n#GOLLY B36/S23\n#RULE 1,0,0\n#L 3A\n", high, ""},
		{"#MCell 4.20\n#GAME Life\n#L XaBC\n", row, ""},
		{"#MCell 4.20\n#BOARD 9x8\n#L 4A\n", "4o! at -1,0 under B3/S23:P9,8", ""},
		{"xp2_7\nxs4_33\n", "o$o$o! at 0,0", another},

		// Wrappers
		{"Try this:\n\n```rle\nx = 3, y = 1\n3o!\n```\nIt blinks.", row, ""},
		{"# Heading\n~~~\n.O\n..O\nOOO\n~~~\n", glider, ""},
		{"[quote=\"name\"]\n[b]Look[/b]\n[code]3o![/code][/quote]", row, ""},
		{"1. Paste:\n```\n3o!\n```", row, ""},
		{"`3o!`", row, ""},
		{"See [CODE=text]#Life 1.06\n0 0\n1 0\n2 0[/CODE] and [code]o![/code]", row, "second block"},
		{"#C as in [code]\nx = 3, y = 1\n3o!\n```\no$o\n```", row, ""},
		{"Code: Select all\n#CXRLE Pos=4,5\nx = 3, y = 1\n3o!", "3o! at 4,5", "Select all"},
		{"```\nx = 0, y = 0\n" + strings.Repeat("b", 1e5) + "o!```", "o! at 100000,0", ""},
		{zipped(t, "a/", "", "__MACOSX/._p.rle", "x", "README.txt", "Enjoy", "view.png", gliderPNG(t), "a/p.rle.gz", gzipped("3o!")), row, ""},
		{zipped(t, "view.png", gliderPNG(t)), matrix, ""},
	} {
		d, tree, err := parse(c.content)
		if err != nil {
			t.Errorf("%.80q: %v", c.content, err)
			continue
		}
		warnings := strings.Join(d.Warnings, "\n")
		if got := summary(t, d, tree); got != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%.80q gives %s, warning %q; want %s, warning %q", c.content, got, warnings, c.want, c.warning)
		}
	}
}

func TestRefusalsGiveTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"!important: call later":              "no pattern",
		"####\n# a heading\n####\n":           "no pattern",
		"...":                                 "not a pattern",
		"rule = Life":                         "not a pattern",
		"! to do\n...":                        "not a pattern",
		"x = 5":                               "not a pattern",
		"x = 5\nhello world!":                 "test:2:",
		"Wait\n...\n...\n":                    "test:1: this is not a pattern",
		"see note [1]":                        "not a pattern",
		"#R Porridge\n3o!":                    "Porridge",
		"x=1,y=1,rule=WireWorld Super\no!":    "Super",
		"x = 3, y = 1\n2pB!":                  "state 26",
		"x=1,y=1,rule=LifeHistory\npA!":       "state 25",
		"#MCell\n#GAME Vote\n#RULE 4/6\n#L A": "Vote",
		"#MCell\n#L A\n#BOARD 9x9":            "before the cells",
		"#Life 1.05\n*\n#R Porridge":          "Porridge",
		"0,l,0\n0,0,1\n1,1,1":                 "row 1, column 2",
		"0,1\n0,0,1\n":                        "row 2 has 3 cells, but row 1 has 2",
		"Title\n\n0,1,1\n0,1\n":               "test:4: row 2 has 2 cells, but row 1 has 3",
		"```\n.O\n.?\n```":                    "test:3:",
		".O?.\n.OO.\n.OO.":                    "column 3",
		"[[0 1 ... 1 0]]":                     "whole array",
		"[[[0,1]],[[1,0]]]":                   "after the rows",
		"[[0,1]],[1,0]]":                      "after the matrix",
		"{{0,1},{1,0]}":                       "a cell or }",

		"[M2]\n#FRAMES 2 0 2^0\n***$\n4 0 0 0 1\n#FRAME 0 2\n": "cut short",
		"[M2]\n***$\n**$\n4 0 0 0 2\n":                         "cut short",

		zipped(t, "a.rle", "3o!", "b.txt", "11\n11"):           `"a.rle", "b.txt"`,
		zipped(t, "a.txt", "Hello", "b", "you", "b.lua", "o!"): "no pattern in the zip",
		zipped(t, "a.zip", zipped(t, "a", "o!")):               "within another",
		zipped(t, "a.rle", "3o!")[:40]:                         "cut short",

		page("1", ""):                  "a web page",
		page("2", "3o!"):               "a later life",
		page("1", page("1", "3o!")):    "a web page",
		page("1", gzipped("3o!"))[:70]: "cut short",

		strings.Repeat("#C "+strings.Repeat("x", 1000)+"\n", 17<<10) + "o!": "16 MiB of comments",
	} {
		d, _, err := parse(content)
		if err == nil {
			err = d.RuleErr
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "test:") {
			t.Errorf("%.40q gives %v; want %q", content, err, want)
		}
	}
}

func TestManyShortCommentsAreWithinTheLimit(t *testing.T) {
	const lines = 1<<20 + 1000
	d, _, err := parse(strings.Repeat("#C x\n", lines) + "o!")
	if NoError(t, err); len(d.Comments) != lines {
		t.Errorf("%d comments", len(d.Comments))
	}
}

func TestOurMacrocellFileIsRefusedWhereverItIsCut(t *testing.T) {
	for _, cells := range []string{"bo$2bo$3o!", "o40b2o90$3o200bo!"} {
		d, tree, err := parse(cells)
		NoError(t, err)
		whole := strings.TrimSpace(written(t, ".mc", state.State{Meta: d.Meta, Cells: tree}))
		for end := strings.Index(whole, "\n"); end < len(whole); end++ {
			if _, tree, err := parse(whole[:end]); err == nil {
				t.Errorf("%q is read as %v cells", whole[:end], tree.Population())
			}
		}
	}
}

func TestCommentKeepsItsBytesInAnyEncoding(t *testing.T) {
	for _, extension := range []string{".rle", ".mc", ".pbm", ".cells"} {
		d, tree, err := parse("#N Caf\xe9\n#C \x8c\x8e\x1b\no!")
		NoError(t, err)
		again, _, err := parse(written(t, extension, state.State{Meta: d.Meta, Cells: tree}))
		if NoError(t, err); again.Name != "Caf\xe9" || !slices.Equal(again.Comments, []string{"\x8c\x8e\\u001b"}) {
			t.Errorf("through %s: %q, %q", extension, again.Name, again.Comments)
		}
	}
}

func TestSecondPatternGivesNoNotes(t *testing.T) {
	d, _, err := parse("#C mine\n3o!\n#N Block\nx = 2, y = 2\n2o$2o!")
	if NoError(t, err); d.Name != "" || !slices.Equal(d.Comments, []string{"mine"}) {
		t.Errorf("%+v", d.Meta)
	}
}

func TestReadingKeepsTheMemoryLimit(t *testing.T) {
	const limit = 1 << 20
	var picture, pairs strings.Builder
	NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2000, 1000))))
	for i := range 60000 {
		fmt.Fprintln(&pairs, i%300*2, i/300)
	}
	for name, content := range map[string]string{
		"macrocell": "[M2]\n" + strings.Repeat("*$\n", 1e5),
		"Life 1.05": "#Life 1.05\n" + strings.Repeat("*.*.*.\n", 1e5),
		"Life 1.06": "#Life 1.06\n" + pairs.String(),
		"x y":       pairs.String(),
		"MCell":     "#MCell\n" + strings.Repeat("#L A.A.A$\n", 1e5),
		"PNG":       picture.String(),
		"zip":       zipped(t, "a.rle", "o!") + strings.Repeat(" ", limit),
		"comments":  strings.Repeat("#C\n", 1e5) + "o!",
	} {
		d, err := Read(strings.NewReader(content), "test", Options{Memory: limit})
		if err == nil {
			_, err = treeUnder(d, d.Rule, limit)
		}
		if !errors.Is(err, fault.ErrMemory) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestNotesCannotSteerATerminal(t *testing.T) {
	d, tree, err := parse("#N A\x1b[31mB\x07\n#O \u009b2J\n#C näme\tand\u202etab\no!")
	NoError(t, err)
	for _, extension := range []string{".rle", ".mc", ".cells", ".pbm"} {
		back, _, err := parse(written(t, extension, state.State{Meta: d.Meta, Cells: tree}))
		NoError(t, err)
		if got, want := back.Name+back.Author+back.Comments[0], `A\u001b[31mB\u0007\u009b2Jnäme`+"\t"+`and\u202etab`; got != want {
			t.Errorf("%s has %q", extension, got)
		}
	}
}

// reprinted returns the boards of a text, and what they are written as.
func reprinted(t testing.TB, text string) (boards [][][]uint8, printed string, err error) {
	var out strings.Builder
	buffered := bufio.NewWriter(&out)
	for m, err := range Matrices("-", strings.NewReader(text), func(string) {}) {
		if err != nil {
			return nil, "", err
		}
		boards = append(boards, m.Rows)
		NoError(t, m.Write(buffered))
	}
	NoError(t, buffered.Flush())
	return boards, out.String(), nil
}

func TestMatricesKeepTheirNotation(t *testing.T) {
	for text, want := range map[string]string{
		"board = [[0, 1], [1, 1]]":                                "",
		"board: list[list[int]] = [\n    [0, 1],\n    [1, 1],\n]": "",
		"int[][] board = new int[][] {{0,1},{1,1}};":              "",
		"int board[2][2] = { {0, 1}, {1, 1} };":                   "",
		"std::vector<std::vector<int>> b{{0,1},{1,1}};":           "",
		"b := [2][2]int{\n\t{0, 1},\n\t{1, 1},\n}":                "",
		"[][]int{[]int{0, 1}, []int{1, 1}}":                       "",
		"let b = vec![vec![0,1],vec![1,1]];":                      "",
		"{{false,true},{true,true}}":                              "",
		"((0, 1), (1, 1))":                                        "",
		"[[0 1] [1 1]]":                                           "",
		"[[0. 1.]\n [1. 1.]]":                                     "",
		"array([[0, 1],\n       [1, 1]], dtype=int8)":             "",
		"[0, 1]\n[1, 1]":                                          "",
		"[0, 1],\n\n[1, 1],":                                      "",
		"0, 1\n1, 1":                                              "",
		". #\n# #":                                                "",
		"[0 1; 1 1]":                                              "",
		"A = [0,1;1,1];":                                          "",
		"A = [0 1\n     1 1]":                                     "",
		"[\n 0, 1;\n 1, 1;\n]":                                    "",
		"[[0 1]; [1 1]]":                                          "",
		"logical([0 1; 1 1])":                                     "",
		`{"matrix": [[0,1],[1,1]]}`:                               "",
		"{\n  \"board\": [\n    [0, 1],\n    [1, 1]\n  ]\n}":      "",
		".*\n**": "",

		"[[0, 1],\n [true, 1]]": "[[0,1],[1,1]]",
		"Example 1:\nInput:\u00a0board = [[0,1],[1,1]]\nOutput: [[1,1]]":  "[[0,1],[1,1]]",
		"{ // top\n{0,1}, // first\n{1,1}}":                               "{\n{0,1},\n{1,1}}",
		`Input"[[0,1],[1,1]]"`:                                            "[[0,1],[1,1]]",
		"Input\n“[[0,1],[1,1]]”\nOutput\n“[[1,1],[1,1]]”":                 "[[0,1],[1,1]]",
		`Input: "[[0,1],[1,1]]"Output"[[1,1],[1,1]]"`:                     "[[0,1],[1,1]]",
		"[0 1 % top\n1 1]":                                                "[0 1\n1 1]",
		"[0\n 1]\n[1\n 1]":                                                "[0\n 1]\n[1\n 1]",
		`{"size": [2, 2], "matrix": [[0,1],[1,1]], "more": {"a": "}\""}}`: `{"matrix": [[0,1],[1,1]]}`,
		`{"matrix":"[[0,1],[1,1]]"}`:                                      `{"matrix":[[0,1],[1,1]]}`,
		",1\n1,1":                                                         "0,1\n1,1",
	} {
		boards, printed, err := reprinted(t, text)
		if want = cmp.Or(want, text) + "\n"; err != nil || fmt.Sprint(boards) != "[[[0 1] [1 1]]]" || printed != want {
			t.Errorf("%q is read as %v, %v, and written as %q", text, boards, err, printed)
		}
	}
}

func TestBrokenMatricesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"[0 1; 1]":                    "row 2 has 1 cells",
		"[0 1;; 1 1]":                 "row 2 is empty",
		"[0 1; 1 1":                   "cut short",
		"[0 1; 1 2]":                  "row 2, column 2",
		`{"matrix": []}`:              "expected a list of rows",
		`{"matrix": [[0,1]]`:          "cut short",
		`{"matrix": [[0,1]], "a": "}`: "cut short",
	} {
		if _, _, err := reprinted(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, and not %q", text, err, want)
		}
	}
}

func TestAnswersMayHoldCodes(t *testing.T) {
	for _, text := range []string{"[[-1,2,0],[11,1,3]]", "-1 2 0\n11 1 3", "[-1 2 0; 11 1 3]"} {
		var got []Matrix
		for m, err := range Answers(text, nil, func(warning string) { t.Error(warning) }) {
			got = append(got, Must(m, err)(t))
		}
		if len(got) != 1 || fmt.Sprint(got[0].Rows) != "[[255 2 0] [11 1 3]]" {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestRunsOfEveryLength(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	text, want := "x = 0, y = 0\n", naive.Cells{}
	for y := range int64(40) {
		var x int64
		for range 100 {
			length, letter := 1+random.Int64N([]int64{2, 9, 70}[random.IntN(3)]), "bo"[random.IntN(2)]
			text += fmt.Sprintf([]string{"%d%c", "%d\n%c", "%03d%c"}[random.IntN(3)], length, letter)
			for ; length > 0; length, x = length-1, x+1 {
				if letter == 'o' {
					want[naive.Cell{X: x, Y: y}] = 1
				}
			}
		}
		text += "$"
	}
	_, tree, err := parse(text + "!")
	NoError(t, err)
	want.Check(t, tree)
}
