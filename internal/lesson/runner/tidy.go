package runner

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/lazy"
)

var (
	// harnessLine matches the lines of a message that are about a harness, or say nothing.
	harnessLine = lazy.Regexp(`^main\.main\(\)$|^(\s|In file included).*life_harness|^# command-line|^=+$|DEADLYSIGNAL|Sanitizer: ABRT`)
	// clutter matches registers, process numbers and the full names of C++'s templates.
	clutter = lazy.Regexp(`==\d+==|(?: on (?:unknown )?address| at pc| \(pc) 0x.*| at 0x\w+ thread T0|0x\w+ in |\(.*std::.*\)`)
	// indexAssertion matches what GCC's library says of an index beyond a vector.
	indexAssertion = lazy.Regexp(`.*: (Assertion '__n < this->size\(\)' failed)`)
)

// tidy makes the messages of a compiler or a program speak of the learner's file alone.
func (s *source) tidy(words string) string {
	if before, report, ok := strings.Cut(words, "ERROR: AddressSanitizer"); ok {
		report, _, _ = strings.Cut(report, "\n\n") // its first paragraph has the stack
		lines := slices.DeleteFunc(strings.Split(report, "\n"), func(line string) bool {
			return strings.HasPrefix(line, "    #") && !strings.Contains(line, s.copy) || line == "..."
		})
		before = indexAssertion().ReplaceAllString(before, "An index is out of range: $1")
		words = clutter().ReplaceAllString(before+"AddressSanitizer"+strings.Join(lines, "\n"), "")
	}
	words = strings.NewReplacer(s.folder+string(filepath.Separator), "", javaImports, "").Replace(words)
	if s.copy != "" {
		words = strings.NewReplacer("./"+s.copy, s.path, s.copy, s.path).Replace(words)
	}
	lines := slices.DeleteFunc(strings.Split(words, "\n"), harnessLine().MatchString)
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}
