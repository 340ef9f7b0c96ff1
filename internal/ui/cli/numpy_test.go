//go:build unix

package cli

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// withNumPy runs a Python program in an empty folder, and returns what it prints.
func withNumPy(t *testing.T, program string) string {
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import numpy").Run() == nil {
			t.Chdir(t.TempDir())
			done := call(t, python, "-c", program)
			if done.status != 0 {
				t.Fatalf("%+v", done)
			}
			return done.stdout
		}
	}
	Lacking(t, "NumPy is not installed")
	return ""
}

func TestTheManualsWayFromPython(t *testing.T) {
	example := regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(contents(t, "../../../docs/formats.md"))[1]
	if got := withNumPy(t, example); !strings.HasSuffix(got, "(101, 200, 300)\n") {
		t.Errorf("it prints %s", got)
	}
}

func TestNumPyAgreesOnEveryTypeAndOnText(t *testing.T) {
	withNumPy(t, `
import subprocess, numpy as np
def life(*words): subprocess.run(["life", *words], check=True)
def step(a):
    n = sum(np.roll(a, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - a
    return ((n == 3) | (n == 2) & (a == 1)).astype("u1")
a = (np.random.default_rng(1).random((37, 70)) < 0.4).astype("u1")
for i, kind in enumerate("? i1 u2 >i4 i8 >u8 f2 >f4 f8 c8 >c16".split()):
    with open("in.npy", "wb") as file:
        np.lib.format.write_array(file, a.astype(kind, order="CF"[i % 2]), version=(1 + i % 3, 0))
    life("run", "in.npy", "--torus", "fit", "-n", "1", "-o", "out.npy", "-o", "out.txt")
    out = np.load("out.npy")
    assert out.dtype == "u1" and (out == step(a)).all() and (np.loadtxt("out.txt") == out).all(), kind

for states, name in [(np.asfortranarray(np.arange(3 * 70001).reshape(3, -1) % 200), "out.npy"), (np.array([[0, 2], [5, 1]]), "out.txt")]:
    np.save("in.npy", states)
    life("convert", "in.npy", name, "--rule", "/2/200")
    life("convert", name, "back.npy", "--rule", "/2/200")
    assert (np.load("back.npy") == states).all(), name
assert (np.loadtxt("out.txt") == states).all()

for generation in range(4):
    np.save(f"{generation}.npy", a)
    a = step(a)
life("check", "%d.npy")
np.save("4.npy", 1 - a)
assert subprocess.run(["life", "check", "%d.npy"]).returncode == 1
`)
}
