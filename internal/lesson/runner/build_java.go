package runner

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/life/life/internal/sys/lazy"
)

// javaImports are those of an online judge.
const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; "

var (
	javaPackage    = lazy.Regexp(`^(?:\s*package\s([^;]*);)?`)
	javaHeader     = lazy.Regexp(`^(?:\s*(?:package|import)\s[^;]*;)*`)
	javaPublicType = lazy.Regexp(`\bpublic\s+(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\b`)
	javaBoard      = lazy.Regexp(`\bint\b[^,]*\][^,]*\]`)
)

func (s *source) buildJava(ctx context.Context) ([]string, error) {
	javac, err := s.tool("javac")
	if err != nil {
		return nil, err
	}
	java, err := s.tool("java")
	if err != nil {
		return nil, err
	}
	code := codeOf(s.text)
	f, found := findFunction(code, func(f function) bool { return !f.lacksBody && javaBoard().MatchString(f.parameters) })
	if !found {
		return nil, s.noFunction()
	}
	var classes []string
	for _, outer := range f.scopes {
		classes = append(classes, outer.name)
	}
	class, root := cmp.Or(strings.Join(classes, "$"), "Solution"), s.home
	if name := strings.TrimSpace(javaPackage().FindStringSubmatch(code)[1]); name != "" {
		class, root = name+"."+class, filepath.Join(root, strings.Repeat("../", strings.Count(name, ".")+1))
	}

	s.copy = "LifeSource.java"
	text := completeJava(s.text, len(classes) == 0)
	if err := errors.Join(s.write(s.copy, text), s.write("LifeHarness.java", harness("LifeHarness.java"))); err != nil {
		return nil, err
	}
	// These options start Java sooner, and keep it from leaving a file in /tmp.
	const quickStart, smallCollector, noFile = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"
	const deepStack = "-Xss16m" // a call for each cell of the largest board
	err = s.compile(ctx, javac, "-J"+quickStart, "-J"+smallCollector, "-J"+noFile, "-encoding", "UTF-8", "-g", "-nowarn", "-proc:none",
		"-sourcepath", root, "-d", ".", s.copy, "LifeHarness.java")
	return []string{java, quickStart, smallCollector, noFile, deepStack, "-cp", ".", "LifeHarness", class, f.name, orderOf(f.parameters)}, err
}

// completeJava gives a text its imports, and a class if it has only methods. It makes no class
// public, so that the file's name does not matter. Each line keeps its number.
func completeJava(text string, needsClass bool) string {
	code := codeOf(text)
	for _, at := range javaPublicType().FindAllStringIndex(code, -1) {
		if len(scopesAt(code, at[0])) == 0 {
			text = text[:at[0]] + strings.Repeat(" ", len("public")) + text[at[0]+len("public"):]
		}
	}
	if needsClass {
		end := len(javaHeader().FindString(code))
		text = text[:end] + "class Solution { " + text[end:] + "}\n"
	}
	end := len(javaPackage().FindString(code))
	return text[:end] + javaImports + text[end:]
}
