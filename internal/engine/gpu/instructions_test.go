package gpu

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/sys/opencl"
	. "github.com/life/life/internal/testkit"
)

// tool runs one of the compilers in a folder, and returns all that it prints.
func tool(t *testing.T, folder, line string) string {
	t.Helper()
	words := strings.Fields(line)
	path := Program(t, filepath.Join(os.Getenv("LIFE_TEST_GPU_TOOLS"), "bin", words[0]), words[0])
	command := exec.CommandContext(t.Context(), path, words[1:]...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%.3000s", line, err, output)
	}
	return string(output)
}

// builtIns stands in for the few functions of a driver's library that the stepping kernels call.
const builtIns = `
#ifdef __NVPTX__
#define get_local_id(dimension) (size_t)__nvvm_read_ptx_sreg_tid_x()
#define get_group_id(dimension) (size_t)__nvvm_read_ptx_sreg_ctaid_x()
#else
#define get_local_id(dimension) (size_t)__builtin_amdgcn_workitem_id_x()
#define get_group_id(dimension) (size_t)__builtin_amdgcn_workgroup_id_x()
#endif
#define min(a, b) ((a) < (b) ? (a) : (b))
#define clamp(a, least, most) ((a) < (least) ? (least) : min(a, most))
`

// A listing is what a compiler has made of the deepest kernel.
type listing struct {
	lines              []string // of assembly
	registers, spilled int
}

// compile lints all of some code for a chip, and compiles its stepping kernels.
func compile(t *testing.T, chip string, c code) listing {
	folder, kernel := t.TempDir(), stepKernel(c.depths[0])
	clang := "clang-20 -cl-std=CL1.2 -target amdgcn-amd-amdhsa -nogpulib -mcpu=" + chip
	if c.dialect.name == "ptx" {
		clang = "clang-20 -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -march=" + chip + " --cuda-feature=+ptx80"
	}
	NoError(t, os.WriteFile(filepath.Join(folder, "all.cl"), []byte(c.text), 0o666))
	tool(t, folder, clang+" -Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter -Wno-missing-braces -fsyntax-only all.cl")
	stepping := builtIns + strings.Replace(c.text, cellsSource+reduceSource, "", 1)
	NoError(t, os.WriteFile(filepath.Join(folder, "step.cl"), []byte(stepping), 0o666))
	assembly := tool(t, folder, clang+" -O3 -S -o - step.cl")

	number := func(text, pattern string) int {
		return Must(strconv.Atoi(regexp.MustCompile(pattern).FindStringSubmatch(text)[1]))(t)
	}
	if c.dialect.name == "ptx" {
		NoError(t, os.WriteFile(filepath.Join(folder, "step.ptx"), []byte(assembly), 0o666))
		said := tool(t, folder, "ptxas -v -o step.cubin step.ptx -arch "+chip+" -e "+kernel)
		sass := regexp.MustCompile(`/\*.*?\*/`).ReplaceAllString(tool(t, folder, "nvdisasm -c step.cubin"), "")
		return listing{strings.Split(sass, "\n"), number(said, `Used (\d+) registers`), number(said, `(\d+) bytes stack frame`)}
	}
	_, assembly, _ = strings.Cut(assembly, "\n"+kernel+":")
	body, remarks, _ := strings.Cut(assembly, "s_endpgm")
	body = regexp.MustCompile(`;.*`).ReplaceAllString(body, "")
	return listing{strings.Split(body, "\n"), number(remarks, `NumVgprs: (\d+)`), number(remarks, `ScratchSize: (\d+)`)}
}

// loop returns the instructions of the longest loop.
func (l listing) loop() (longest []string) {
	var instructions []string
	labels, label := map[string]int{}, regexp.MustCompile(`\.L\w+`)
	for _, line := range l.lines {
		switch line = strings.TrimSpace(line); {
		case strings.HasSuffix(line, ":"):
			labels[strings.TrimSuffix(line, ":")] = len(instructions)
		case line != "" && line[0] != '.' && line[0] != '/':
			instructions = append(instructions, line)
			if start, goesBack := labels[label.FindString(line)]; goesBack && len(instructions)-start > len(longest) {
				longest = instructions[start:]
			}
		}
	}
	return longest
}

// boardOn returns a board that has no memory, and knows only how it would be launched on a chip.
func boardOn(t *testing.T, chip opencl.Device, r string) *Board {
	s := specOf(t, r)
	shape := dense.Whole(s)
	c := Must(writeCode(dialectsOf(chip)[0], s.Automaton(), !shape.WrapX))(t)
	p := &program{code: c, device: &Device{queue: &opencl.Queue{Device: chip}}}
	return &Board{bitmap: &bitmap{program: p, Shape: shape}}
}

// With -v, this prints the counts that docs/performance.md has. A word there is a register of 32 cells.
func TestInstructionsForEachWord(t *testing.T) {
	t.Parallel()
	// An AMD chip runs these beside its vector arithmetic: scalar instructions, and those of memory and of exchanges.
	notArithmetic := regexp.MustCompile(`^(@\S+ )?(s_|ds_|global_|U[A-Z]|BRA|LDG|STG|SHFL)`)
	most := map[string]struct{ all, vector float64 }{"sm_90": {12, 12}, "gfx950": {12, 12}, "gfx1030": {14, 12}, "gfx942": {16, 15}}
	for chip, device := range chips() {
		t.Run(chip, func(t *testing.T) {
			t.Parallel()
			b := boardOn(t, device, "Life:T65536,65536")
			depth, l := b.depths[0], compile(t, chip, b.code)
			loop, words := l.loop(), float64(depth*4*2) // a round of the loop has four rows, of two registers each
			all := float64(len(loop)) / words
			vector := float64(len(slices.DeleteFunc(loop, notArithmetic.MatchString))) / words
			rows := b.patchRows(depth)
			computed := b.patchesAcross() * b.dialect.lanes * pieces(b.Held.H, rows) * (rows + 2*depth)
			useful := float64(rowWords(b.Shape)*b.Held.H) / float64(computed)
			fmt.Fprintf(t.Output(), "| %s | %.1f | %.1f | %d | %.0f%% |\n", chip, all, vector, l.registers, 100*useful)
			if all < 8 || all > most[chip].all || vector > most[chip].vector || l.spilled > 0 || useful < 0.8 {
				t.Errorf("want from 8 instructions up to %+v, no spills (%d bytes), and 80%% outside the halo", most[chip], l.spilled)
			}
		})
	}
}

// A launch has a fixed number of groups for each compute unit, so a lane's work is what a display's watchdog sees.
func TestALaunchIsShortOnAnyBoard(t *testing.T) {
	for _, chip := range []opencl.Device{{Type: opencl.GPU, Units: 2}, chips()["sm_90"]} {
		for _, r := range []string{"Life:T64,1000000000", "Life:P500000,500000", "LifeInvestigator:T200000,200000"} {
			b := boardOn(t, chip, r)
			for _, depth := range b.depths {
				if gates := (b.patchRows(depth) + 2*depth) * depth * b.gates; gates > 250_000 {
					t.Errorf("%s: a lane has %d gates in a launch of %d generations", r, gates, depth)
				}
			}
		}
	}
}

func TestOtherSmallRulesDoNotSpill(t *testing.T) {
	t.Parallel()
	for chip, device := range chips() {
		t.Run(chip, func(t *testing.T) {
			t.Parallel()
			for _, r := range []string{"Life:P9,9", "HighLife:T9,9", "345/2/4:P9,9", "B3/S2-i34q:T9,9", "WireWorld:P9,9"} {
				if l := compile(t, chip, boardOn(t, device, r).code); l.spilled > 0 {
					t.Errorf("%s spills %d bytes", r, l.spilled)
				}
			}
		})
	}
}
