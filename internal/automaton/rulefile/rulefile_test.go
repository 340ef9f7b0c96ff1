package rulefile_test

import (
	"errors"
	"fmt"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

const (
	settings = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
	head     = "@RULE Test\n@TABLE\n" + settings // five lines
	spark    = head + "var a={1,2}\n0,a,0,0,0,a\n100002\n@COLORS\n1 10 20 30\n"
	// A cell takes the state of its northern neighbour.
	falling = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n"
)

func read(text string) (automaton.Automaton, error) {
	return rulefile.Loader{}.Read(strings.NewReader(text), "Test.rule", 1)
}

// randomSquare has few kinds of state, since tables seldom say anything of others.
func randomSquare(random *rand.Rand, states int) []uint8 {
	kinds, square := []int{0, random.IntN(states), random.IntN(states), random.IntN(states)}, make([]uint8, 9)
	for i := range square {
		square[i] = uint8(kinds[random.IntN(len(kinds))])
	}
	return square
}

func TestTablesAreReadAsTheirFirstMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, kind := range slices.Sorted(maps.Keys(generators)) {
		for _, states := range []int{2, 3, 5} {
			table := randomTable(random, kind, states)
			a, list := Must(read(table.String()))(t), rulefile.ListOf(table.String())
			for range 80 {
				square := randomSquare(random, states)
				if got, listed, want := a.Next(square), list.Next(square), table.next(square); got != want || listed != want {
					t.Fatalf("%v gives %d, and %d by the list; want %d, under\n%v", square, got, listed, want, table)
				}
			}
		}
	}
}

func checkGolly(t *testing.T, random *rand.Rand, path string) {
	t.Helper()
	a, soup := Must(rulefile.Loader{}.Load(path))(t), naive.Cells{}
	for block := range int64(144) {
		for i, state := range randomSquare(random, a.States()) {
			if state != 0 {
				soup[naive.Cell{X: block%12*3 + int64(i%3), Y: block/12*3 + int64(i/3)}] = state
			}
		}
	}
	r := naive.Rule{Spelling: a.String(), States: a.States(), Reach: 1, Next: func(at func(dx, dy int) uint8) uint8 {
		return a.Next([]uint8{at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(0, 0), at(1, 0), at(-1, 1), at(0, 1), at(1, 1)})
	}}
	soup.CheckGolly(t, r, 2, soup.Step(r, naive.Grid{}, 0, 2), "-a", "RuleLoader", "-s", filepath.Dir(path)+"/")
}

func TestRandomTablesRunAsInGolly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, kind := range slices.Sorted(maps.Keys(generators)) {
		if kind != "Moore permute" { // Golly would write out millions of arrangements
			t.Run(kind, func(t *testing.T) {
				checkGolly(t, random, write(t, t.TempDir(), "Random.rule", randomTable(random, kind, 4).String()))
			})
		}
	}
}

func gollysRules(t testing.TB) []string {
	paths := Must(filepath.Glob("/usr/share/golly/Rules/*.rule"))(t)
	if paths == nil {
		Lacking(t, "Golly is not installed")
	}
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "-shared.rule") })
}

func TestGollysRulesRunAsInGolly(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, path := range gollysRules(t) {
		t.Run(filepath.Base(path), func(t *testing.T) { checkGolly(t, random, path) })
	}
}

func BenchmarkGollysRules(b *testing.B) {
	paths := gollysRules(b)
	for b.Loop() {
		for _, path := range paths {
			Must(rulefile.Loader{}.Load(path))(b)
		}
	}
}

// wide returns the start of a table with 256 states, and nine variables, a to i, for any of them.
func wide(symmetry string) string {
	const states = 256
	all := "0"
	for state := 1; state < states; state++ {
		all += fmt.Sprint(",", state)
	}
	text := fmt.Sprintf("n_states:%d\nneighborhood:Moore\nsymmetries:%s\n", states, symmetry)
	for _, name := range "abcdefghi" {
		text += fmt.Sprintf("var %c={%s}\n", name, all)
	}
	return text
}

func TestPermuteIsNotWrittenOut(t *testing.T) {
	a := Must(read(wide("permute") + "a,1,2,3,4,5,6,7,8,255\na,200,200,b,c,d,e,f,g,100"))(t)
	for square, want := range map[[9]uint8]uint8{{8, 6, 4, 2, 77, 1, 3, 5, 7}: 255, {8, 6, 4, 2, 77, 1, 3, 5, 5}: 77, {9, 200, 4, 2, 200, 1, 3, 200, 5}: 100} {
		if got := a.Next(square[:]); got != want {
			t.Errorf("%v gives %d, want %d", square, got, want)
		}
	}
}

func TestOlderFilesTakeTheirNameFromTheFile(t *testing.T) {
	folder := t.TempDir()
	table, tree := Must(rulefile.Loader{}.Load(write(t, folder, "Old.table", "# a comment\n"+settings+"010002")))(t), Must(rulefile.Loader{}.Load(write(t, folder, "Fall.tree", falling)))(t)
	if got := fmt.Sprint(table, table.Next([]uint8{3: 1, 8: 0}), tree, tree.Next([]uint8{1: 1, 8: 0}), tree.Next([]uint8{7: 1, 8: 0})); got != "Old 2 Fall 1 0" {
		t.Error(got)
	}
	for _, a := range []automaton.Automaton{table, tree} {
		if again := Must(read(a.Source()))(t); again != a {
			t.Errorf("%v does not come back from its source", a)
		}
	}
	if _, ok := tree.Table(); !ok {
		t.Error("a rule of two states is not a table")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := Must(read(spark))(t)
	utf16 := Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(spark))(t)
	for _, text := range []string{strings.ReplaceAll(spark, "\n", "\r\n"), strings.ReplaceAll(spark, "\n", "\r"), "\ufeff" + spark, utf16, spark + "\n \n", strings.TrimSpace(spark)} {
		if got, err := read(text); got != want {
			t.Errorf("%q gives another rule, or %v", text, err)
		}
	}
	for _, text := range []string{
		strings.NewReplacer(",", " , ", ":", " : ", "=", " = ", "\n", "\t\n  ").Replace(spark),
		strings.NewReplacer("neighborhood:vonNeumann", "Neighbourhood: vonneumann", "0,a,0,0,0,a", "0 a 0 0 0 a # caf\xe9", "100002", "100002 dies").Replace(spark),
		"Saved from a forum:\n\n" + spark + "@ICONS\nXPM\n@TREE\nnonsense\n@COLORS\n1 0 0 0\n",
		strings.NewReplacer("rotate4", "none", "100002", "symmetries:rotate4\n100002").Replace(spark), // as in Golly 5
	} {
		got := Must(read(text))(t)
		if fmt.Sprint(got, got.Family().(automaton.Diagrammed).Diagram(), got.Colours()) != fmt.Sprint(want, want.Family().(automaton.Diagrammed).Diagram(), want.Colours()) {
			t.Errorf("%q gives another rule", text)
		}
	}
}

func TestColours(t *testing.T) {
	for lines, want := range map[string][]color.RGBA{
		"":                                    nil,
		"9 1 2 3\n1 300 0 0\nred":             nil,
		"2 1 2 3 dark 7\n0,9,9,9":             {{9, 9, 9, 255}, {}, {1, 2, 3, 255}, {}},
		"0 0 200 100 0 0 # a ramp\n3 7 7 7\n": {{}, {0, 0, 200, 255}, {50, 0, 100, 255}, {7, 7, 7, 255}},
	} {
		if got := Must(read(strings.Replace(head, ":3", ":4", 1) + "@COLORS\n" + lines))(t).Colours(); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", lines, got, want)
		}
	}
}

func TestStateNames(t *testing.T) {
	for lines, want := range map[string][]string{
		"":                                {"", "", ""},
		"9 far\n-1 below\nplain\n1":       {"", "", ""},
		"0 sea\r\n2\tdry  land # brown\n": {"sea", "", "dry land"},
	} {
		if got := Must(read(head + "@NAMES\n" + lines))(t).StateNames(); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", lines, got, want)
		}
	}
}

func TestIsotropyIsFoundWhateverIsDeclared(t *testing.T) {
	for lines, want := range map[string]bool{
		"010002": true, "012002": false, "012002\n021002": true, "symmetries:none\n010102": false, "symmetries:rotate4reflect\n012002": true,
		"symmetries:permute\nneighborhood:hexagonal\n01000002": false,
	} {
		if got := Must(read(head + lines))(t).Isotropic(); got != want {
			t.Errorf("%q: isotropic is %v", lines, got)
		}
	}
}

var faults = []struct {
	text string
	line int
	says string
}{
	{"", 1, "no @TABLE"},
	{"@RULE Test\n@COLORS\n1 2 3 4", 1, "no @TABLE"},
	{"\n@RULE ../Test\n@TABLE\n" + settings, 2, "cannot name"},
	{"@RULE Test\n@TABLE\nn_states:3\n010002", 2, "needs n_states, neighborhood and symmetries"},
	{"n_states:257", 1, "2 to 256"},
	{"n_states:3\nneighborhood:Margolus", 2, "Margolus"},
	{"neighborhood:vonNeumann\nsymmetries:rotate8", 2, "rotate4reflect"},
	{head + "colour:red", 6, "colour"},
	{head + "\n0,1,0,7,0,1", 7, `0 to 2, not "7"`},
	{head + "0,1,0,0,1", 6, "6 entries, not 5"},
	{head + "0,x,0,0,0,1\nvar x={1}", 6, `"x" is neither`},
	{head + strings.Repeat("1,", 40_000), 6, "64 KiB"},
	{head + "var x={}", 6, "var a={0,1}"},
	{head + "var x={1,2}\n0,1,0,0,0,x", 7, "no one value"},
	{wide("none") + "a,a,b,b,c,c,d,d,0,1", 13, "limit"},
	{"num_states=2\nnum_neighbors=6", 2, "4 or 8"},
	{"num_states=2\n1 0 0", 1, "needs num_states"},
	{strings.Replace(falling, "1 1 1", "1 1 2", 1), 5, "0 to 1"},
	{strings.Replace(falling, "2 1 1", "2 1", 1), 7, "2 more numbers"},
	{strings.Replace(falling, "3 2 2", "3 2 4", 1), 8, "earlier node"},
	{strings.Replace(falling, "3 2 2", "3 2 1", 1), 8, "depth 2"},
	{strings.TrimSuffix(falling, "5 6 7\n"), 11, "8 nodes"},
	{strings.Replace(falling, "5 6 7", "1 0 1", 1), 12, "root"},
}

func TestFaultsAreNamedByFileAndLine(t *testing.T) {
	for _, c := range faults {
		_, err := rulefile.Loader{}.Read(strings.NewReader(c.text), "in.rle", 101)
		if f, ok := errors.AsType[*fault.File](err); !ok || f.Name != "in.rle" || f.Line != 100+c.line || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.200q gives %v; want line %d and %q", c.text, err, 100+c.line, c.says)
		}
	}
}

// To compare opposite neighbours, a diagram would have to remember 256⁴ halves of the ring.
func TestTableWithNoSmallDiagramIsListed(t *testing.T) {
	a := Must(read(wide("none") + "0,a,b,c,d,a,f,g,h,1\n0,a,b,c,d,e,b,g,h,2\n0,a,b,c,d,e,f,c,h,3\n0,a,b,c,d,e,f,g,d,d\n"))(t)
	for square, want := range map[[9]uint8]uint8{{1, 2, 3, 4, 0, 4, 6, 7, 8}: 3, {200, 2, 3, 4, 0, 5, 6, 7, 200}: 200, {1, 2, 3, 4, 0, 5, 6, 7, 8}: 0, {4: 9}: 9} {
		if got := a.Next(square[:]); got != want {
			t.Errorf("%v gives %d, want %d", square, got, want)
		}
	}
}

func TestListTakesManyCellsAtOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	table := randomTable(random, "hexagonal rotate6", 4)
	var around [9][]uint8
	var square, want []uint8
	for i := range automaton.Batch {
		if i%3 != 2 { // some come twice in a row
			square = randomSquare(random, table.states)
		}
		for cell, state := range square {
			around[cell] = append(around[cell], state)
		}
		want = append(want, table.next(square))
	}
	got := make([]uint8, len(want))
	rulefile.ListOf(table.String()).NextAll(got, &around)
	if !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func overlapping() string {
	text := wide("permute")
	for first := range 30 {
		text += fmt.Sprintf("0,%d,%d,%d,%d,%d,%d,a,b,1\n", first, first+30, first+60, first+90, first+120, first+150)
	}
	return text
}

func TestTableTooLargeForAListTooIsRefused(t *testing.T) {
	if _, err := read(overlapping()); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Error(err)
	}
}

// All that is ever allocated bounds what is held at any time.
func TestReadingStaysWithinTheMemoryLimit(t *testing.T) {
	const limit, margin = 8 << 20, 32 << 20
	for what, text := range map[string]string{
		"diagram":     overlapping(),
		"text":        head + strings.Repeat("# remark\n", 1<<20),
		"transitions": head + strings.Repeat("010002\n", 100_000),
		"variables":   head + strings.Repeat("var a={1}\n", 50_000),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := rulefile.Loader{Memory: limit}.Read(strings.NewReader(text), "Test.rule", 1)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, fault.ErrMemory) || used > limit+margin {
			t.Errorf("%s: %v, after %d bytes", what, err, used)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(spark)
	f.Add(falling)
	f.Add(head + "@NAMES\n1 live")
	for _, c := range faults {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := read(text)
		if err != nil {
			return
		}
		if again, err := read(a.Source()); again != a {
			t.Errorf("its source gives %v, %v", again, err)
		}
		if next := a.Next(randomSquare(rand.New(rand.NewPCG(7, uint64(len(text)))), a.States())); int(next) >= a.States() {
			t.Errorf("it leads to state %d", next)
		}
	})
}

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestWireWorldIsGollysFile(t *testing.T) {
	paths, random := gollysRules(t), rand.New(rand.NewPCG(9, 10))
	ours, theirs := Must(automaton.Parse("WireWorld"))(t), Must(rulefile.Loader{}.Load(filepath.Join(filepath.Dir(paths[0]), "WireWorld.rule")))(t)
	d := ours.Family().(automaton.Diagrammed).Diagram()
	for range 2000 {
		if square := randomSquare(random, 4); ours.Next(square) != theirs.Next(square) || d.Next(square) != theirs.Next(square) {
			t.Fatalf("they differ on %v", square)
		}
	}
	if !slices.Equal(ours.Colours()[1:], theirs.Colours()[1:]) {
		t.Errorf("the colours are %v, and Golly's %v", ours.Colours(), theirs.Colours())
	}
}
