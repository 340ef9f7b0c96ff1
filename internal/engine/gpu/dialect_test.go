package gpu

import (
	"regexp"
	"strings"
	"testing"

	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/sys/opencl"
)

// chips returns some GPUs as their drivers describe them, by the compilers' names for them.
func chips() map[string]opencl.Device {
	return map[string]opencl.Device{
		"sm_90":   {Type: opencl.GPU, Units: 132, Capability: 9},
		"gfx950":  {Type: opencl.GPU, Units: 256, Wavefront: 64, Chip: "gfx950:sramecc+:xnack-"},
		"gfx942":  {Type: opencl.GPU, Units: 304, Wavefront: 64, Chip: "gfx942:sramecc+:xnack-"},
		"gfx1030": {Type: opencl.GPU, Units: 30, Wavefront: 32, Chip: "gfx1030"},
	}
}

// models is what the makers' instructions do, in plain OpenCL C.
const models = `
INLINE uint model_gate(uint table, uint a, uint b, uint c) {
	uint result = 0;
	for (int i = 0; i < 8; i++) result |= table >> i & 1 ? (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c) : 0;
	return result;
}

INLINE uint model_move(int from, uint value, local Cells *posted) {
	barrier(CLK_LOCAL_MEM_FENCE);
	posted[get_local_id(0)].plane[0].x = value;
	barrier(CLK_LOCAL_MEM_FENCE);
	return from < 0 || from >= LANES ? 0xdeadbeef : posted[from].plane[0].x;
}

#define MOVE(step, a) model_move((int)get_local_id(0) + (step), a, posted[0])
#define STEP_up -1
#define STEP_down 1
#define __builtin_amdgcn_bitop3_b32(a, b, c, table) model_gate(table, a, b, c)
#define __builtin_amdgcn_mov_dpp(a, control, rows, banks, bound) MOVE((control) == 0x138 ? -1 : 1, a)
#define __builtin_amdgcn_ds_bpermute(address, a) model_move((address) / 4, a, posted[0])
`

// modelled returns a chip's own dialect as any device can run it, with a model in the place of each instruction.
func modelled(chip string) dialect {
	d := dialectsOf(chips()[chip])[0]
	for statement, model := range map[string]string{
		`__asm__\("lop3.*?\)\);`:          "r_ = model_gate(table, a, b, c);",
		`__asm__ volatile\("shfl.*?\)\);`: "r_ = MOVE(STEP_##way, a);",
		`__asm__\(name.*?\)\);`:           "r_ = sizeof name == sizeof \"v_bfi_b32\" ? ((a) & (b)) | (~(a) & (c)) : (a) ^ (b) ^ (c);",
		`__asm__\("".*?\)\);`:             "",
	} {
		d.source = regexp.MustCompile(statement).ReplaceAllString(d.source, model)
	}
	d.source = models + d.source
	d.unrolls, d.keptWords = false, 10 // which PoCL builds far sooner
	return d
}

func TestEachMakersDialectFollowsTheRule(t *testing.T) {
	t.Parallel()
	for chip := range chips() {
		t.Run(chip, func(t *testing.T) {
			t.Parallel()
			d := firstDevice(t)
			d.dialects = []dialect{modelled(chip)}
			// Life has circuits of its own. The other is not the same in a mirror, and has two planes.
			for _, r := range []string{"Life:T9,9", "B24/S235/3H:P9,9"} {
				enginetest.Start(t, d.Kind(), specOf(t, r), nil) // whose trial does the work
			}
		})
	}
}

func TestADialectThatFailsGivesWayToTheNext(t *testing.T) {
	t.Parallel()
	d := firstDevice(t)
	portable := d.dialects[len(d.dialects)-1]
	unbuilt, wrong := portable, portable
	unbuilt.name, unbuilt.source = "unbuilt", "no code"
	wrong.name, wrong.source = "wrong", strings.Replace(portable.source, "lane + 1", "lane + 2", 1)
	d.dialects = []dialect{unbuilt, wrong, portable}
	e := enginetest.Start(t, d.Kind(), specOf(t, "Life:T30,30"), naive.Glider())
	e.Step(t, 120)
	naive.Glider().Check(t, e.Cells())
	if got := e.Status().Kernel; got != "opencl" {
		t.Errorf("it runs the kernel %s", got)
	}
}
