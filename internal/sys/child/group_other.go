//go:build !unix && !windows

package child

import "os/exec"

// A group is the program alone, on a system that cannot keep track of what it starts.
type group struct{}

func newGroup() group { return group{} }

func (group) start(command *exec.Cmd) error { return command.Start() }
func (group) terminate()                    {}
func (group) kill()                         {}
