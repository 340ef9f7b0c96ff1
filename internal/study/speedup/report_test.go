package speedup

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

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
			s.Rules = append(s.Rules, rule.MustParse("HighLife:P200,100"))
		},
	} {
		s := amdahl()
		change(&s)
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
	r.Setting = Setting{Command: "life speedup '<script>\n# x'", Launcher: "run <b> *now* [a](b)"}
	const markdown = "my (1) report#.md"
	NoError(t, errors.Join(r.SaveAll([]string{"r.html", markdown})...))
	if page := string(Must(os.ReadFile("r.html"))(t)); strings.Contains(page, "<script>") || !strings.Contains(page, "run &lt;b&gt; *now*") {
		t.Errorf("got\n%s", page)
	}
	text := string(Must(os.ReadFile(markdown))(t))
	if !strings.Contains(text, "\n    life speedup '<script>\\u000a# x'\n") || !strings.Contains(text, `run \<b\> \*now\* \[a\](b)`) {
		t.Errorf("got\n%s", text)
	}
	links := regexp.MustCompile(`(?m)^!\[.*\]\(([^ ()#]*)\)$`).FindAllStringSubmatch(text, -1)
	if len(links) != 4 {
		t.Errorf("got the links %q", links)
	}
	for _, link := range links {
		Must(os.Stat(Must(url.PathUnescape(link[1]))(t)))(t)
	}
}
