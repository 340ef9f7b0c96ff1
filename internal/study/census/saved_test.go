package census

import (
	"encoding/csv"
	"fmt"
	"html"
	"io"
	"math/big"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/fate"
	"github.com/life/life/internal/input"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func written(t testing.TB, write func(io.Writer) error) string {
	var text strings.Builder
	NoError(t, write(&text))
	return text.String()
}

func savedFile(t testing.TB, name string) []byte {
	return Must(os.ReadFile("../../../testdata/saved/" + name))(t)
}

func sample(t testing.TB) string { return string(savedFile(t, "2-census.json")) }

// The totals are those that the release which saved the file gave for 60 soups.
func TestACensusOfTheFormerC22KeepsItsSoups(t *testing.T) {
	c := Must(Read(savedFile(t, "2-census-c2.json")))(t)
	NoError(t, c.Continues(Search{Rule: rule.MustParse("Life"), Symmetry: Must(input.ParseSymmetry("C2_2"))(t), Seed: "kept_"}))
	c = Must(Read([]byte(written(t, c.WriteJSON))))(t)
	NoError(t, NewScheduler(c, 60).Take(t.Context(), Resources{}))
	if c.Objects() != 1446 || c.Counts["xs4_33"].Objects != 452 || c.SoupName(7) != "soup:C2_2_wide:kept_7" {
		t.Errorf("%d objects, of which %d blocks, from soups like %s", c.Objects(), c.Counts["xs4_33"].Objects, c.SoupName(7))
	}
}

// The rule file is another way to write 23/3/3.
func TestASavedCensusBringsItsRuleFile(t *testing.T) {
	c := Must(Read(savedFile(t, "6-census-rule.json")))(t)
	scheduler, helper := NewScheduler(c, 60), new(Helper)
	for task := scheduler.First(Resources{Threads: 1}); task != nil; {
		task = scheduler.Next(helper.Do(task))
	}
	if want := take(t, Search{Rule: rule.MustParse("23/3/3"), Seed: "kept_"}, 60, Resources{}); !reflect.DeepEqual(c.Counts, want.Counts) {
		t.Errorf("got %v, want %v", c.Counts, want.Counts)
	}
	other := c.Search
	other.Rule = Must(rule.Read(strings.NewReader(strings.Replace(c.Rule.Source(), "\n0,1,1,1,", "\n0,1,1,2,", 1)), "Embers"))(t)
	if err := c.Continues(other); err == nil || !strings.Contains(err.Error(), "rule file") {
		t.Errorf("with another file of that name: %v", err)
	}
}

// The first soup settles with 3,312 cells, and the second dies at generation 652.
func TestRecordsAreInTheHaulAndAreNoObjects(t *testing.T) {
	huge := take(t, Search{Rule: rule.MustParse("Life"), Symmetry: Must(input.ParseSymmetry("C4_4"))(t), Seed: "r_", From: 1296}, 1, Resources{})
	late := take(t, Search{Symmetry: Must(input.ParseSymmetry("D8_1"))(t), Seed: "m_", From: 584643}, 1, Resources{})
	for c, want := range map[*Census]string{huge: "\nmegasized_33h 1\n", late: "@NUM_OBJECTS 1\n\n@CENSUS TABLE\nmessless_6h 1\n"} {
		if haul := written(t, func(w io.Writer) error { return c.WriteHaul(w, "1") }); !strings.Contains(haul, want) {
			t.Errorf("the haul lacks %q:\n%s", want, haul)
		}
	}
	if late.Objects() != 0 || len(late.Entries()) != 0 {
		t.Errorf("a soup that dies leaves %v", late.Entries())
	}
	if saved := Must(Read(savedFile(t, "6-census-records.json")))(t); !reflect.DeepEqual(saved.Counts, huge.Counts) {
		t.Errorf("the file has %v", saved.Counts)
	}

	w := workerOf(t, Search{})
	w.addRecords(fate.Identity{Kind: fate.Settles, Generation: big.NewInt(47_575), Population: big.NewInt(2999)})
	if got := countFound(w); len(got) != 1 || got["methuselah_47k"] != 1 || !w.mayBeRecord(25_000) {
		t.Errorf("a long life is noted as %v", got)
	}
}

func TestSavedCensusGoesOn(t *testing.T) {
	want := take(t, Search{Rule: rule.MustParse("HighLife"), Symmetry: Must(input.ParseSymmetry("C2_4"))(t), Seed: "kept_", From: 5}, 60, Resources{})
	for _, text := range []string{sample(t), "\ufeff" + strings.ReplaceAll(sample(t), "\n", "\r\n")} {
		c := Must(Read([]byte(text)))(t)
		NoError(t, c.Continues(want.Search))
		if c.Soups != 40 {
			t.Errorf("it has %d soups", c.Soups)
		}
		NoError(t, NewScheduler(c, 60).Take(t.Context(), Resources{}))
		if !reflect.DeepEqual(c.Counts, want.Counts) {
			t.Errorf("got %v, want %v", c.Counts, want.Counts)
		}
	}
}

func TestDamagedCensusIsRefused(t *testing.T) {
	for _, change := range [][3]string{
		{"\n}", "", "cut short"}, {"life census", "other", "not a census"}, {`"version": "1"`, `"version": "3"`, "version 3"},
		{`"objects": "`, `"objects": "1`, "do not add up"}, {"xs4_33", "<b>_33", "cannot be right"}, {"xs4_33", "xp2_7", "cannot be right"},
		{`"soups": "40"`, `"soups": "4"`, "not one of its soups"}, {"B36/S23", "B3/S23:T9,9", "edges"}, {`"from": "5"`, `"from": "x"`, "damaged"},
	} {
		if _, err := Read([]byte(strings.Replace(sample(t), change[0], change[1], 1))); err == nil || !strings.Contains(err.Error(), change[2]) {
			t.Errorf("%q: %v", change, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"2-census.json", "2-census-c2.json", "6-census-rule.json", "6-census-records.json"} {
		f.Add(savedFile(f, name))
	}
	f.Add([]byte(written(f, new(Census).WriteJSON)))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := Read(text)
		if err != nil {
			return
		}
		if again := Must(Read([]byte(written(t, c.WriteJSON))))(t); !reflect.DeepEqual(again, c) {
			t.Errorf("%+v came back as %+v", c, again)
		}
	})
}

func TestSeedStaysText(t *testing.T) {
	for seed, inCSV := range map[string]string{
		`=1+1,"<script>' $(echo x) %s`: `=1+1,"<script>' $(echo x) %s`,
		"a\nb\x1b[2J\u202e'":           `a\u000ab\u001b[2J\u202e'`,
		"a;=1,\"@b\t+":                 `a;\u003d1,"\u0040b\u0009+`,
	} {
		c := take(t, Search{Seed: seed}, 1, Resources{})
		name := "soup:C1:" + seed + "0"
		if rows := Must(csv.NewReader(strings.NewReader(written(t, c.WriteCSV))).ReadAll())(t); rows[1][4] != "soup:C1:"+inCSV+"0" {
			t.Errorf("the CSV has %q", rows[1])
		}
		saved, page := written(t, c.WriteJSON), written(t, c.WriteHTML)
		haul := written(t, func(w io.Writer) error { return c.WriteHaul(w, "1") })
		if Must(Read([]byte(saved)))(t).Seed != seed || strings.ContainsAny(saved+page+haul, "\x1b\u202e") ||
			strings.Contains(page, "<script") || !strings.HasPrefix(strings.Split(haul, "\n")[3], "@RULE b3s23") {
			t.Errorf("%q gave\n%s\n%s\n%s", seed, saved, page, haul)
		}
		commands := regexp.MustCompile(`<code>(life play .*)</code>`).FindAllStringSubmatch(page, -1)
		line := `life() { printf %s "$2"; }; ` + html.UnescapeString(commands[len(commands)-1][1])
		if got := Must(exec.Command(Program(t, "bash"), "-c", line).Output())(t); string(got) != name {
			t.Errorf("%s opens %q", line, got)
		}
	}
}

func TestPageDrawsEachObjectRarestFirst(t *testing.T) {
	c := &Census{Tally: Tally{Soups: 1, Counts: map[string]Count{"xs4_33": {9, []int64{0}}, "xp2_7": {2, []int64{0}}, "zz_LINEAR": {1, []int64{0}}}}}
	pictures := regexp.MustCompile(`class="(\w+)">\n<svg.*aria-label="(.*?)".*<g(.*?)><path d="M.07 .5(.*?)"`).FindAllStringSubmatch(written(t, c.WriteHTML), -1)
	var got []string
	for _, p := range pictures {
		got = append(got, fmt.Sprint(p[1], " ", p[2], p[3]))
	}
	want := []string{"growth soup:C1:0", `p xp2_7 class="film" style="--frames: 2; --length: 40"`, "s xs4_33"}
	const blinker = "m1 0h.86m-0.86 1h.86m-0.86 1h.86" + "m-1.86 19h.86m0.14 0h.86m0.14 0h.86" // upright, and then flat
	if !slices.Equal(got, want) || pictures[1][4] != blinker {
		t.Errorf("%q", pictures)
	}
}
