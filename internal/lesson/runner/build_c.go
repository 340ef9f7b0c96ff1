package runner

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/child"
	"github.com/life/life/internal/sys/lazy"
)

// A dialect is C or C++.
type dialect struct {
	ending    string
	compilers []string
	flags     []string
}

func (s *source) buildC(ctx context.Context) ([]string, error) {
	return s.buildIn(ctx, dialect{
		ending: ".c", compilers: []string{"gcc", "clang", "cc"},
		flags: []string{"-fgnu89-inline"}, // without optimisation, a function that is only inline would not link
	})
}

func (s *source) buildCPP(ctx context.Context) ([]string, error) {
	return s.buildIn(ctx, dialect{
		ending: ".cpp", compilers: []string{"g++", "clang++", "c++"},
		flags: []string{"-std=gnu++2a", "-D_GLIBCXX_ASSERTIONS"},
	})
}

// buildIn compiles the source and the harness as one file, so that the harness can call any function.
func (s *source) buildIn(ctx context.Context, d dialect) ([]string, error) {
	compiler, err := s.tool(d.compilers...)
	if err != nil {
		return nil, err
	}
	code := codeOf(s.text)
	f, found := findFunction(code, func(f function) bool {
		_, canCall := f.macros()
		return canCall
	})
	if !found {
		return nil, s.noFunction()
	}
	macros, _ := f.macros()
	s.copy = "life_source" + d.ending
	if err := s.write(s.copy, s.text); err != nil {
		return nil, err
	}
	if err := s.write("life_harness"+d.ending, macros+harness("harness.c")); err != nil {
		return nil, err
	}
	line := slices.Concat([]string{compiler, "-g", "-w", "-iquote", s.home}, d.flags, s.sanitizer(ctx, compiler),
		[]string{"life_harness" + d.ending, "-DLIFE_SOURCE=\"" + s.copy + "\"", "-o", s.executable(), "-lm"})

	// A file may need the judge's headers, or have names that clash with theirs. The likelier way is tried first.
	ways := [][]string{slices.Concat(line, []string{"-DLIFE_JUDGE_HEADERS"}), line}
	hasIncludes := strings.Contains(code, "#include")
	if hasIncludes {
		slices.Reverse(ways)
	}
	if err = s.compile(ctx, ways[0]...); err != nil {
		if second := s.compile(ctx, ways[1]...); second == nil || hasIncludes { // with the headers, errors are the learner's
			err = second
		}
	}
	return []string{s.executable()}, err
}

// sanitizer returns the flags for AddressSanitizer, if that works here. With it, a read beyond the board is a crash
// with a line number, as it is at an online judge.
func (s *source) sanitizer(ctx context.Context, compiler string) []string {
	flags := []string{"-fsanitize=address"}
	if runtime.GOOS == "linux" {
		flags = append(flags, "-no-pie") // older sanitizers crash at random where the kernel spreads addresses widely
	}
	if s.write("empty.c", "int main(void) { return 0; }\n") != nil ||
		s.compile(ctx, append([]string{compiler, "empty.c", "-o", s.executable()}, flags...)...) != nil {
		return nil
	}
	trial := s.command(s.executable())
	trial.TimeLimit = firstStartup
	if _, err := child.Run(ctx, trial); err != nil {
		return nil
	}
	return flags
}

// The kinds of parameter that the harness can fill.
var (
	rowsParameter    = lazy.Regexp(`^(?:const\s+)?int\s*\*\s*(?:\*\s*\w*|\w*\s*\[\s*\])$`)
	pointerParameter = lazy.Regexp(`^(?:const\s+)?int\s*(?:\*\s*\w*|\s\w+\s*\[\s*\])$`)
	arrayParameter   = lazy.Regexp(`^int\s*\w*\s*\[\s*\w*\s*\]\s*\[\s*(\w+)\s*\]$`) // with its number of columns
	sizeParameter    = lazy.Regexp(`^(?:const\s+)?(?:int|unsigned|unsigned int|long|size_t)\b\s*(\w*)$`)
)

// macros returns the definitions with which harness.c calls the function. It reports false if the parameters are not
// a board, and then perhaps its rows and its columns, in any place.
func (f function) macros() (_ string, ok bool) {
	var arguments, sizeNames []string
	sizes, layout := []string{"life_rows", "life_columns"}, ""
	for parameter := range strings.SplitSeq(f.parameters, ",") {
		if strings.Contains(parameter, "=") { // it has a default, as have all after it
			break
		}
		parameter = strings.TrimSpace(parameter)
		size, array := sizeParameter().FindStringSubmatch(parameter), arrayParameter().FindStringSubmatch(parameter)
		argument := "life_board"
		switch {
		case size != nil && len(sizes) == 2 && columnsName().MatchString(size[1]):
			argument, sizes, sizeNames = sizes[1], sizes[:1], append(sizeNames, size[1])
		case size != nil && len(sizes) > 0:
			argument, sizes, sizeNames = sizes[0], sizes[1:], append(sizeNames, size[1])
		case layout != "" && pointerParameter().MatchString(parameter):
			argument = "life_widths"
		case layout != "":
			return "", false
		case rowsParameter().MatchString(parameter):
			layout = "LIFE_ROWS"
		case pointerParameter().MatchString(parameter), array != nil && slices.Contains(sizeNames, array[1]):
			argument, layout = "LIFE_CELLS", "LIFE_ONE_BLOCK"
		case strings.ContainsAny(parameter, "*["): // such as an array of a fixed size
			return "", false
		default:
			layout = "LIFE_VECTORS"
		}
		arguments = append(arguments, argument)
	}

	var path []string
	isMethod := false
	for _, outer := range f.scopes {
		if outer.name != "" {
			path, isMethod = append(path, outer.name), outer.keyword != "namespace"
		}
	}
	name := strings.Join(append(path, f.name), "::")
	callee := name
	if isMethod {
		callee = strings.Join(path, "::") + "()." + f.name
	}
	return fmt.Sprintf("#define %s\n#define LIFE_NAME %q\n#define LIFE_CALL %s(%s)\n", layout, name, callee, strings.Join(arguments, ", ")), layout != ""
}
