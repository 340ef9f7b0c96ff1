package census

import (
	"encoding/csv"
	"html"
	"io"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/life/life/internal/input"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func written(t testing.TB, write func(io.Writer) error) string {
	var text strings.Builder
	NoError(t, write(&text))
	return text.String()
}

func sample(t testing.TB) string {
	return string(Must(os.ReadFile("../../../testdata/saved/2-census.json"))(t))
}

func TestSavedCensusGoesOn(t *testing.T) {
	want := take(t, Search{Rule: rule.MustParse("HighLife"), Symmetry: Must(input.ParseSymmetry("C2_4"))(t), Seed: "kept_", From: 5}, 60, Means{})
	for _, text := range []string{sample(t), "\ufeff" + strings.ReplaceAll(sample(t), "\n", "\r\n")} {
		c := Must(Read([]byte(text)))(t)
		NoError(t, c.Continues(want.Search))
		if c.Soups != 40 {
			t.Errorf("it has %d soups", c.Soups)
		}
		NoError(t, NewDesk(c, 60).Take(t.Context(), Means{}))
		if !reflect.DeepEqual(c.Counts, want.Counts) {
			t.Errorf("got %v, want %v", c.Counts, want.Counts)
		}
	}
}

func TestDamagedCensusIsRefused(t *testing.T) {
	for _, change := range [][3]string{
		{"\n}", "", "cut short"}, {"life census", "other", "not a census"}, {`"version": "1"`, `"version": "2"`, "version 2"},
		{`"objects": "`, `"objects": "1`, "do not add up"}, {"xs4_33", "<b>_33", "cannot be right"}, {"xs4_33", "xp2_7", "cannot be right"},
		{`"soups": "40"`, `"soups": "4"`, "not one of its soups"}, {"B36/S23", "B2/S34H", "all directions"}, {`"from": "5"`, `"from": "x"`, "damaged"},
	} {
		if _, err := Read([]byte(strings.Replace(sample(t), change[0], change[1], 1))); err == nil || !strings.Contains(err.Error(), change[2]) {
			t.Errorf("%q: %v", change, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample(f)))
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
		c := take(t, Search{Seed: seed}, 1, Means{})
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
	pictures := regexp.MustCompile(`aria-label="(.*?)".* d="M.07 .5(.*?)"`).FindAllStringSubmatch(written(t, c.WriteHTML), -1)
	if len(pictures) != 3 || pictures[0][1] != "soup:C1:0" || pictures[1][2] != "m0 0h.86m-0.86 1h.86m-0.86 1h.86" || strings.Count(pictures[2][2], "h") != 4 {
		t.Errorf("%q", pictures)
	}
}
