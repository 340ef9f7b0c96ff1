package kernel

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	. "github.com/life/life/internal/testkit"
)

func TestLifeKernelNamesAnInstructionSet(t *testing.T) {
	x86 := runtime.GOARCH == "amd64"
	runs := map[string]bool{
		"avx512": x86 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2,
		"avx2":   x86 && cpu.X86.HasAVX2, "neon": runtime.GOARCH == "arm64", "wasm": runtime.GOARCH == "wasm", "go": true,
	}
	names := []string{"avx512", "avx2", "neon", "wasm", "go", "mmx"} // the fastest first
	for _, name := range names {
		t.Setenv("LIFE_KERNEL", name)
		m, err := Choose()
		if runs[name] && (err != nil || m.Name != name) {
			t.Errorf("%s gives %q, %v", name, m.Name, err)
		}
		if !runs[name] && (err == nil || !strings.Contains(err.Error(), name) || !strings.HasSuffix(err.Error(), " go")) {
			t.Errorf("%s gives %q and %v, want an error that lists the choices", name, m.Name, err)
		}
	}
	t.Setenv("LIFE_KERNEL", "")
	if got, want := Must(Choose())(t).Name, names[slices.IndexFunc(names, func(name string) bool { return runs[name] })]; got != want {
		t.Errorf("the default is %s, want %s", got, want)
	}
}
