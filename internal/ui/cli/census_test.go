//go:build linux && !nompi

package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"syscall"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// checkUnbroken compares a checkpoint with that of one thread which ran as many soups in one go.
func checkUnbroken(t *testing.T, name string) {
	t.Helper()
	got := Must(os.ReadFile(name))(t)
	var saved struct{ Soups, Seed string }
	NoError(t, json.Unmarshal(got, &saved))
	call(t, "life", "census", "--seed", saved.Seed, "-n", saved.Soups, "--threads", "1", "-o", "whole.json")
	if saved.Soups == "0" || !bytes.Equal(got, Must(os.ReadFile("whole.json"))(t)) {
		t.Errorf("%s is not the census of %s soups", name, saved.Soups)
	}
}

func TestStoppedCensusIsThatOfItsFirstSoups(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGKILL: -1} {
		t.Chdir(t.TempDir())
		command, wait := start(t, strings.Fields("life census -n 1e15 --threads 3 --checkpoint c.json --checkpoint-every 20ms")...)
		Eventually(t, func() error {
			_, err := os.Stat("c.json")
			return err
		})
		NoError(t, command.Process.Signal(signal))
		if done := wait(); done.status != status {
			t.Errorf("%+v", done)
		}
		checkUnbroken(t, "c.json")
	}
}

func TestRanksShareACensus(t *testing.T) {
	eachMPI(t, systemMPIs, func(t *testing.T, launch launcher) {
		done := call(t, launch.on(3, strings.Fields("life census -n 2000 --threads 2 -o c.json")...)...)
		if done.status != 0 || strings.Count(done.stdout, "of 3 ranks") != 1 {
			t.Errorf("%+v", done)
		}
		checkUnbroken(t, "c.json")
		for flags, want := range map[string]string{"--rule B2/S": "the rule explodes", "--memory 1MiB": "of memory"} {
			if done := call(t, launch.on(2, strings.Fields("life census "+flags)...)...); done.status == 0 || strings.Count(done.stderr, want) != 1 {
				t.Errorf("%s: %+v", flags, done)
			}
		}
	})
}
