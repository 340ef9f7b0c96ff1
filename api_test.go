package life_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

var recordAPI = flag.Bool("record", false, "write the additions to the API to api/next.txt")

func goTool(t *testing.T, arguments ...string) string {
	return string(Must(exec.Command("go", arguments...).Output())(t))
}

// packages returns the import paths that a program may use, and those that it may not.
func packages(t *testing.T) (public, internal []string) {
	for _, p := range strings.Fields(goTool(t, "list", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...")) {
		if strings.Contains(p, "/internal/") {
			internal = append(internal, p)
		} else {
			public = append(public, p)
		}
	}
	return public, internal
}

// spell writes a type without the names of its parameters, on which no program depends.
func spell(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		unnamed := func(tuple *types.Tuple) *types.Tuple {
			var variables []*types.Var
			for v := range tuple.Variables() {
				variables = append(variables, types.NewParam(0, nil, "", v.Type()))
			}
			return types.NewTuple(variables...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

// facts returns a line for each thing about an exported name that a program may rely on.
func facts(o types.Object) (lines []string) {
	say := func(format string, values ...any) {
		lines = append(lines, o.Pkg().Name()+"."+o.Name()+fmt.Sprintf(format, values...))
	}
	switch o := o.(type) {
	case *types.Const:
		say(" const %s = %s", spell(o.Type()), o.Val().ExactString())
	case *types.Var:
		say(" var %s", spell(o.Type()))
	case *types.Func:
		say(" %s", spell(o.Type()))
	case *types.TypeName:
		if s, ok := o.Type().Underlying().(*types.Struct); ok {
			say(" type struct")
			for field := range s.Fields() {
				if field.Exported() {
					say(".%s field %s", field.Name(), spell(field.Type()))
				}
			}
		} else {
			say(" type %s", spell(o.Type().Underlying()))
		}
		if o.IsAlias() {
			say(" = %s", spell(types.Unalias(o.Type())))
		}
		if types.Comparable(o.Type()) {
			say(" is comparable")
		}
		for method := range types.NewMethodSet(types.NewPointer(o.Type())).Methods() {
			if m := method.Obj(); m.Exported() && types.NewMethodSet(o.Type()).Lookup(nil, m.Name()) != nil {
				say(".%s method %s", m.Name(), spell(m.Type()))
			} else if m.Exported() {
				say(".%s pointer method %s", m.Name(), spell(m.Type()))
			}
		}
	}
	return lines
}

// factsOfAll returns the facts of each exported name of a package. A type that has an alias there goes by that.
func factsOfAll(p *types.Package) (lines []string) {
	var aliases []string
	for _, name := range p.Scope().Names() {
		o := p.Scope().Lookup(name)
		if !o.Exported() {
			continue
		}
		lines = append(lines, facts(o)...)
		if typeName, ok := o.(*types.TypeName); ok && typeName.IsAlias() {
			aliases = append(aliases, spell(types.Unalias(o.Type())), p.Name()+"."+name)
		}
	}
	for i, line := range lines {
		fact, value, _ := strings.Cut(line, " = ")
		lines[i] = strings.TrimSuffix(strings.NewReplacer(aliases...).Replace(fact)+" = "+value, " = ")
	}
	return lines
}

func TestAPIIsAsRecorded(t *testing.T) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(p string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(goTool(t, "list", "-export", "-f", "{{.Export}}", p)))
	})
	var today []string
	public, _ := packages(t)
	for _, p := range public {
		today = append(today, factsOfAll(Must(compiled.Import(p))(t))...)
	}
	for line := range strings.Lines(string(Must(os.ReadFile("api/released.txt"))(t))) {
		if i := slices.Index(today, strings.TrimSpace(line)); i >= 0 {
			today = slices.Delete(today, i, i+1)
		} else {
			t.Errorf("a release promised: %s", line)
		}
	}
	added := strings.Join(append(today, ""), "\n")
	if *recordAPI {
		NoError(t, os.WriteFile("api/next.txt", []byte(added), 0o644))
	}
	if string(Must(os.ReadFile("api/next.txt"))(t)) != added {
		t.Errorf("if these additions are meant for good, run scripts/api record:\n%s", added)
	}
}

func TestAPIShowsNoInternalType(t *testing.T) {
	public, internal := packages(t)
	var names []string
	for _, p := range internal {
		names = append(names, path.Base(p))
	}
	mention := regexp.MustCompile(`(?m)^.*\b(` + strings.Join(names, "|") + `)\.[A-Z].*$`)
	for _, p := range public {
		for _, line := range mention.FindAllString(goTool(t, "doc", "-all", p), -1) {
			t.Errorf("go doc %s shows: %s", p, line)
		}
	}
}
