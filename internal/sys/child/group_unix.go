//go:build unix

package child

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// A group is the processes of one run, as a process group of their own.
//
// Its leader is a guard: a shell that waits for the end of a pipe from this process. So if this process is killed, and
// cannot end the group, the guard does.
type group struct {
	id     int
	guard  *exec.Cmd     // nil on a system with no shell
	strays []*os.Process // descendants that may have left the group, as the ranks of MPI do
}

func newGroup() *group {
	script := fmt.Sprintf(`trap "" TERM HUP; read line; kill -TERM 0; sleep %.0f; kill -KILL 0`, grace.Seconds())
	guard := exec.Command("/bin/sh", "-c", script)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil || guard.Start() != nil { // guard keeps the pipe open until its Wait
		return new(group)
	}
	return &group{id: guard.Process.Pid, guard: guard}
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
	g.strays = descendants(g.id)
	_ = syscall.Kill(-g.id, syscall.SIGTERM) // it fails only if none is left
}

// kill ends the processes at once. It is the last call on a group.
func (g *group) kill() {
	if g.id != 0 {
		_ = syscall.Kill(-g.id, syscall.SIGKILL) // each of these fails only for a process that has ended
	}
	for _, stray := range g.strays {
		_ = stray.Kill()
		_ = stray.Release()
	}
	if g.guard != nil {
		_ = g.guard.Wait()
	}
}

// descendants returns the processes of a group and all that stem from them, on a system that lists them in /proc.
func descendants(groupID int) (found []*os.Process) {
	var queue []int
	children := map[int][]int{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file) // "ID (NAME) STATE PARENT GROUP ...", or nothing if the process has ended
		var id, parent, group int
		var state string
		_, _ = fmt.Sscan(string(stat), &id)
		_, _ = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent, &group)
		if group == groupID {
			queue = append(queue, id)
		} else {
			children[parent] = append(children[parent], id)
		}
	}
	for len(queue) > 0 {
		id := queue[0]
		queue = append(queue[1:], children[id]...)
		if process, err := os.FindProcess(id); err == nil { // a handle, which no later process with that ID answers to
			found = append(found, process)
		}
	}
	return found
}
