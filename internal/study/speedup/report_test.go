package speedup

import (
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/life/life/internal/sys/spell"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// expectInPage checks that the report, as a page, has some texts.
func expectInPage(t *testing.T, r *Report, texts ...string) {
	t.Helper()
	var page strings.Builder
	NoError(t, r.WriteHTML(&page))
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(page.String()), text) {
			t.Errorf("%q is not in\n%s", text, regexp.MustCompile(`(?s)<svg.*?</svg>`).ReplaceAllString(page.String(), ""))
		}
	}
}

func TestFindingsNameTheLoss(t *testing.T) {
	for want, seconds := range map[string]func(workers float64) float64{
		"is 0.10 with 8: at that, Amdahl's law bounds the speed-up by 10.0.": func(p float64) float64 { return 0.1 + 0.9/p },
		"rises from 0.04 with 2 workers to 0.16 with 8":                      func(p float64) float64 { return 1/p + 0.02*(p-1) },
		"A serial fraction above 1 is a run that is slower":                  func(p float64) float64 { return p },
		"gains nothing from more workers":                                    func(p float64) float64 { return p },
		"A serial fraction below 0 is a speed-up above the ideal":            func(p float64) float64 { return 10 / p / p },
		"is done too soon to be timed":                                       func(p float64) float64 { return 0.01 / p },
	} {
		s := amdahl()
		s.Ranks, s.Threads, s.Cores = []int{1}, []int{2, 4, 8}, 8
		s.run = always(func(c Config) Timing { return Timing{Seconds: seconds(float64(c.Workers()))} })
		expectInPage(t, measured(t, s), want)
	}
}

func TestFindingsCompareBoardsAndRules(t *testing.T) {
	s := amdahl()
	s.Ranks, s.rules = []int{1}, nil
	for _, text := range []string{"B3/S23:T10,10", "B36/S23:T10,10", "B3/S23:T20,20", "B36/S23:T20,20"} {
		s.rules = append(s.rules, rule.MustParse(text))
	}
	s.run = always(func(c Config) Timing {
		work := c.cells() * map[string]float64{"B3/S23": 1, "B36/S23": 1.5}[c.ruleSpelling()]
		return Timing{Seconds: work/float64(c.Threads) + 50*float64(c.Threads-1)}
	})
	expectInPage(t, measured(t, s), "2. HighLife (B36/S23), 10×10 torus",
		"With Life on the 20×20 torus, life reaches a speed-up of 1.60, with 1 rank × 2 threads: an efficiency of 80%.",
		"With 2 workers, its efficiency is 50% on the 10×10 torus and 80% on the 20×20 torus.",
		"On one worker, it runs Life 1.5 times as fast as HighLife.")
}

func TestRulesGoByTheirNicknames(t *testing.T) {
	for _, name := range []string{"Life", "HighLife", "Day & Night", "Brian's Brain", "Just Friends", "Bosco", "B35/S1"} {
		if got := (Config{Rule: Must(rule.Parse(name))(t)}).ruleName(); got != name {
			t.Errorf("%s is called %s", name, got)
		}
	}
}

func TestSettingIsReadFromTheSystemsWords(t *testing.T) {
	for answer, want := range map[string]string{
		"mpirun (Open MPI) 4.1.4\n\nReport bugs to":                     "Open MPI 4.1.4",
		"HYDRA build details:\n    Version:    4.0.2\n    CC: gcc-12.2": "MPICH 4.0.2",
		"mpirun.openmpi (OpenRTE) 4.1.4":                                "Open MPI 4.1.4",
		"slurm-wlm 22.05.8":                                             "slurm-wlm 22.05.8",
		"usage: launch -n 2":                                            "",
	} {
		if got := mpiVersion(answer); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	folder := t.TempDir()
	for i, cache := range []string{"1 Data 48K 0", "1 Instruction 32K 0", "2 Unified 1280K 0,8", "3 Unified 32768K 0-3,8-11"} {
		entry := filepath.Join(folder, fmt.Sprint("index", i))
		NoError(t, os.Mkdir(entry, 0o700))
		for j, name := range []string{"level", "type", "size", "shared_cpu_list"} {
			NoError(t, os.WriteFile(filepath.Join(entry, name), []byte(strings.Fields(cache)[j]+"\n"), 0o600))
		}
	}
	r := measured(t, amdahl())
	r.setting = setting{caches: caches(folder), mpiVersion: "MPICH 4.0.2"}
	expectInPage(t, r, "L1 48 KiB, L2 1.3 MiB shared by 2 cores, L3 32 MiB shared by 8 cores", "Ranks: MPICH 4.0.2, started by")
}

func TestNoLineFloats(t *testing.T) {
	for want, lists := range map[string][2][]int{
		"1×1 2×1; 1×1 → 1×2; 2×1 → 2×2":             {{1, 2}, {1, 2}},
		"1×1 2×2 4×2; 2×2 → 2×4 2×8; 4×2 → 4×4 4×8": {{2, 4}, {2, 4, 8}},
		"1×1 2×1 4×1; 2×1 → 2×3; 4×1 → 4×3":         {{2, 4}, {1, 3}},
	} {
		s := amdahl()
		s.Ranks, s.Threads = lists[0], lists[1]
		r := measured(t, s)
		var curves []string
		for _, c := range r.tree(r.Cases[0]) {
			var words []string
			if c.from != nil {
				words = append(words, fmt.Sprintf("%d×%d →", c.from.Ranks, c.from.Threads))
			}
			for _, row := range c.rows {
				words = append(words, fmt.Sprintf("%d×%d", row.Ranks, row.Threads))
			}
			curves = append(curves, strings.Join(words, " "))
		}
		if got := strings.Join(curves, "; "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEachKindOfStudyHasItsCharts(t *testing.T) {
	for want, change := range map[string]func(*Study){
		"all-speedup all-efficiency all-time 1-communication": func(s *Study) { s.Ranks, s.Threads = []int{1}, []int{1} },
		"all-weak all-efficiency all-speedup 1-communication": func(s *Study) { s.Weak = true },
		"1-speedup 1-efficiency 1-time 1-communication":       func(s *Study) { s.Threads = []int{1, 2} },
		"all-speedup all-efficiency all-time 1-communication 2-communication": func(s *Study) {
			s.rules = append(s.rules, rule.MustParse("HighLife:P200,100"))
		},
	} {
		s := amdahl()
		change(s)
		r, markdown := measured(t, s), filepath.Join(t.TempDir(), "r.md")
		NoError(t, r.saveMarkdown(markdown))
		var names []string
		for _, link := range regexp.MustCompile(`r-charts/(.*)\.png`).FindAllSubmatch(Must(os.ReadFile(markdown))(t), -1) {
			names = append(names, string(link[1]))
		}
		var page strings.Builder
		NoError(t, r.WriteHTML(&page))
		if strings.Join(names, " ") != want || strings.Count(page.String(), "<svg") != len(names) || strings.Contains(page.String(), "NaN") {
			t.Errorf("got %v, want %s, in\n%s", names, want, &page)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	t.Chdir(t.TempDir())
	r := measured(t, amdahl())
	r.Command, r.Launcher = "life speedup '<script>\n# x'", "run <b> *now* [a](b)"
	r.subjects[0].label, r.stoppedBy = "<script>", errors.New("it said\n<script>\n# y")
	const markdown = "my (1) report#.md"
	r.Outputs = []string{"r.html", markdown}
	NoError(t, r.Save())
	if page := string(Must(os.ReadFile("r.html"))(t)); strings.Contains(page, "<script>") || !strings.Contains(page, "run &lt;b&gt; *now*") {
		t.Errorf("got\n%s", page)
	}
	text := string(Must(os.ReadFile(markdown))(t))
	if !strings.Contains(text, "\n    life speedup '<script>\\u000a# x'\n") || !strings.Contains(text, `run \<b\> \*now\* \[a\](b)`) {
		t.Errorf("got\n%s", text)
	}
	if !strings.Contains(text, "\n    it said\n    <script>\n    # y\n") || !strings.Contains(text, `torus, \<script\> reaches`) {
		t.Errorf("got\n%s", text)
	}
	if got := spell.Cell("=gol\x1b;@a"); got != `\u003dgol\u001b;\u0040a` {
		t.Errorf("got %s", got)
	}
	links := regexp.MustCompile(`(?m)^!\[.*\]\(([^ ()#]*)\)$`).FindAllStringSubmatch(text, -1)
	if len(links) != 4 {
		t.Errorf("got the links %q", links)
	}
	for _, link := range links {
		Must(os.Stat(Must(url.PathUnescape(link[1]))(t)))(t)
	}
}
