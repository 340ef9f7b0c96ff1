package runner

import (
	"slices"
	"strings"

	"github.com/life/life/internal/sys/lazy"
)

// The languages with braces are read just far enough to find a function and the classes around it.

// commentOrLiteral matches the comments, strings and characters of C, C++, Java and Go, and code under #if 0.
var commentOrLiteral = lazy.Regexp(`(?s)#if\s+0\b.*?#e(?:lse|ndif)|//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'|` + "`[^`]*`")

// codeOf returns a text with blanks in place of its comments and literals. All else keeps its offset.
func codeOf(text string) string {
	return commentOrLiteral().ReplaceAllStringFunc(text, func(match string) string { return strings.Repeat(" ", len(match)) })
}

// functionName matches gameOfLife, game_of_life and the like.
const functionName = `((?i:game_?of_?life))`

var (
	braceOrEnd = lazy.Regexp(`[{};]`)
	scopeHead  = lazy.Regexp(`\b(class|struct|namespace|interface|enum|record)\s+(\w+(?:::\w+)*)[^()]*$`)
)

// A scope is a pair of braces. Unless they are those of a class or a namespace, its fields are empty.
type scope struct{ keyword, name string }

// scopesAt returns the scopes that are open at an offset in some code, from the outermost.
func scopesAt(code string, offset int) (open []scope) {
	start := 0
	for _, mark := range braceOrEnd().FindAllStringIndex(code[:offset], -1) {
		switch code[mark[0]] {
		case '{':
			var opened scope
			if head := scopeHead().FindStringSubmatch(code[start:mark[0]]); head != nil {
				opened = scope{head[1], head[2]}
			}
			open = append(open, opened)
		case '}':
			open = open[:max(len(open)-1, 0)]
		}
		start = mark[1]
	}
	return open
}

// A function is a declaration of gameOfLife in C, C++ or Java.
type function struct {
	name, parameters string
	scopes           []scope
	lacksBody        bool // it is a prototype, or abstract
}

// declaration matches the end of a type, the name, and the parameters.
var declaration = lazy.Regexp(`(\w+\s|[*&>\]])\s*` + functionName + `\s*\(([^()]+)\)`)

// findFunction returns the function to check among those that fit: that of the class Solution, or else the first.
func findFunction(code string, fits func(function) bool) (_ function, ok bool) {
	var found []function
	for _, at := range declaration().FindAllStringSubmatchIndex(code, -1) {
		before := strings.TrimSpace(code[at[2]:at[3]])
		isCall := slices.Contains([]string{"return", "else", "new"}, before) || strings.HasSuffix(code[:at[3]], "->")
		isConstructor := before == "explicit" || before == "public" && code[at[4]] == 'G'
		f := function{code[at[4]:at[5]], code[at[6]:at[7]], scopesAt(code, at[0]), strings.HasPrefix(strings.TrimSpace(code[at[1]:]), ";")}
		if !isCall && !isConstructor && fits(f) {
			found = append(found, f)
		}
	}
	if len(found) == 0 {
		return function{}, false
	}
	inSolution := slices.IndexFunc(found, func(f function) bool { return len(f.scopes) > 0 && f.scopes[0].name == "Solution" })
	return found[max(inSolution, 0)], true
}
