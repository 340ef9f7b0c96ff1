package child

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A group is the processes of one run, as a job object. The system ends them when its handle is closed, which it also
// is when this process is killed. Where no job can be made, only the program itself is ended.
type group struct{ job windows.Handle }

func newGroup() *group {
	job, _ := windows.CreateJobObject(nil, nil)
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return &group{job}
}

// start starts a command in the group.
func (g *group) start(command *exec.Cmd) error {
	if err := command.Start(); err != nil {
		return err
	}
	_ = command.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(g.job, windows.Handle(process))
	})
	return nil
}

// terminate ends the processes. Windows has no signal that asks them to.
func (g *group) terminate() { _ = windows.TerminateJobObject(g.job, 1) }

// kill ends the processes that are left. It is the last call on a group.
func (g *group) kill() { _ = windows.CloseHandle(g.job) }
