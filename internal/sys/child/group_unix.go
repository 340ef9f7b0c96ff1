//go:build unix

package child

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// A group is the processes of one run, as a process group of their own.
//
// Its leader is a guard: a shell that waits for the end of a pipe from this process. So if this process is killed, and
// cannot end the group, the guard does.
type group struct {
	id     int
	guard  *exec.Cmd     // nil on a system with no shell
	tell   io.Writer     // a line tells the guard that the group has been asked to end
	strays []*os.Process // descendants that have left the group, as the ranks of MPI do
}

func newGroup() *group {
	// It does not ask twice: at a second signal, Open MPI's launcher quits and leaves its files.
	script := fmt.Sprintf(`trap "" TERM HUP; read line || kill -TERM 0; read line; sleep %.0f; kill -KILL 0`, grace.Seconds())
	guard := exec.Command("/bin/sh", "-c", script)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := guard.StdinPipe() // which guard keeps open until its Wait
	if err != nil || guard.Start() != nil {
		return new(group)
	}
	return &group{id: guard.Process.Pid, guard: guard, tell: pipe}
}

// start starts a command in the group.
func (g *group) start(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	err := command.Start()
	if err == nil && g.guard == nil {
		g.id = command.Process.Pid
	}
	return err
}

// terminate asks the processes to end. A launcher passes that on to its ranks, also on other hosts.
func (g *group) terminate() {
	g.strays = strays(g.id)
	_ = syscall.Kill(-g.id, syscall.SIGTERM) // it fails only if none is left
	if g.guard != nil {
		_, _ = io.WriteString(g.tell, "\n") // it fails only if the program has killed the guard
	}
}

// endStrays asks the strays to end, and gives them time to tidy up. One may be a daemon with files of its own, as a
// program of Open MPI starts when it has no launcher.
func (g *group) endStrays() {
	for _, stray := range g.strays {
		_ = stray.Signal(syscall.SIGTERM) // it fails only if the process has ended
	}
	isRunning := func(stray *os.Process) bool {
		return stray.Signal(syscall.Signal(0)) == nil && statusOf(fmt.Sprintf("/proc/%d/stat", stray.Pid)).state != "Z"
	}
	for deadline := time.Now().Add(grace); slices.ContainsFunc(g.strays, isRunning) && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
}

// kill ends the processes that are left. It is the last call on a group.
func (g *group) kill() {
	if g.id != 0 {
		_ = syscall.Kill(-g.id, syscall.SIGKILL) // each of these fails only for a process that has ended
	}
	g.endStrays()
	for _, stray := range g.strays {
		_ = stray.Kill()
		_ = stray.Release()
	}
	if g.guard != nil {
		_ = g.guard.Wait()
	}
}

// A status is what /proc says of a process.
type status struct {
	id, parent, group int
	state             string // Z if it has ended, and nobody has waited for it yet
}

func statusOf(file string) (s status) {
	stat, _ := os.ReadFile(file) // "ID (NAME) STATE PARENT GROUP ...", or nothing if the process has ended
	_, _ = fmt.Sscan(string(stat), &s.id)
	_, _ = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &s.state, &s.parent, &s.group)
	return s
}

// strays returns the processes that stem from a group and have left it, on a system that lists them in /proc.
func strays(groupID int) (found []*os.Process) {
	var queue []int
	children := map[int][]int{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		if s := statusOf(file); s.group == groupID {
			queue = append(queue, s.id)
		} else {
			children[s.parent] = append(children[s.parent], s.id)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, id := range children[queue[0]] {
			queue = append(queue, id)
			if process, err := os.FindProcess(id); err == nil { // a handle, which no later process with that ID answers to
				found = append(found, process)
			}
		}
	}
	return found
}
