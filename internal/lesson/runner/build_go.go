package runner

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/life/life/internal/sys/lazy"
)

var (
	goPackage  = lazy.Regexp(`^\s*(package\s+\w+)`)
	goMain     = lazy.Regexp(`\bfunc\s+(main)\s*\(`)
	goFunction = lazy.Regexp(`\bfunc\s*(?:\([^()]*?(\w+)\s*\))?\s*` + functionName + `\s*\(`) // with its receiver's type
)

func (s *source) buildGo(ctx context.Context) ([]string, error) {
	compiler, err := s.tool("go")
	if err != nil {
		return nil, err
	}
	found := goFunction().FindStringSubmatch(codeOf(s.text))
	if found == nil {
		return nil, s.noFunction()
	}
	callee := found[2]
	if receiver := found[1]; receiver != "" {
		callee = fmt.Sprintf("new(%s).%s", receiver, callee)
	}
	s.copy = "life_source.go"
	driver := strings.NewReplacer("LIFE_NAME", found[2], "LIFE_FUNCTION", callee).Replace(harness("harness.go.txt"))
	if err := errors.Join(s.write(s.copy, completeGo(s.text)), s.write("life_harness.go", driver)); err != nil {
		return nil, err
	}
	return []string{s.executable()}, s.compile(ctx, compiler, "build", "-o", s.executable(), s.copy, "life_harness.go")
}

// completeGo puts a text into package main, renames its own main, and imports the common packages that it uses
// without saying so. Each line keeps its number.
func completeGo(text string) string {
	text = strings.ReplaceAll(text, "//go:build", "// build") // which is allowed only above the package clause
	code := codeOf(text)
	if at := goMain().FindStringSubmatchIndex(code); at != nil {
		text = text[:at[2]] + "lifeOwnMain" + text[at[3]:]
	}
	if at := goPackage().FindStringSubmatchIndex(code); at != nil {
		text = text[:at[2]] + text[at[3]:]
	}
	header := "package main\n"
	for _, imported := range []string{"cmp", "fmt", "maps", "math", "math/bits", "slices", "sort", "strconv", "strings"} {
		isUsed := regexp.MustCompile(`[^\w.]` + path.Base(imported) + `\.[A-Z]`).MatchString(code)
		if isUsed && !strings.Contains(text, `"`+imported+`"`) {
			header += fmt.Sprintf("import %q\n", imported)
		}
	}
	return header + "//line life_source.go:1\n" + text
}
