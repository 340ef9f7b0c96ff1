package mpi

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// open loads the library that the user names, or else the launcher's own, or else one that the system finds.
func (l Launch) open() (b *binding, err error) {
	names := l.libraries
	if named := os.Getenv(LibraryVariable); named != "" {
		names = []string{named}
	} else if names == nil {
		return nil, errors.New("srun does not say which MPI to use; give it --mpi=pmix for Open MPI, or --mpi=pmi2 for MPICH")
	} else if own := libraryBeside(launcherPrograms(), names); own != "" {
		names = []string{own}
	}
	for _, name := range names {
		b, failure := bind(name)
		if failure == nil {
			return b, nil
		}
		err = cmp.Or(err, failure)
	}
	return nil, fmt.Errorf("cannot load MPI: %w", err)
}

// libraryBeside returns the first library with one of some names that was installed together with one of some programs.
func libraryBeside(programs, names []string) string {
	for _, program := range programs {
		prefix := filepath.Dir(filepath.Dir(program))
		for _, folder := range []string{"lib", "lib64", "lib/release", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu"} {
			for _, name := range names {
				path := filepath.Join(prefix, folder, name)
				if _, err := os.Stat(path); err == nil {
					return path
				}
			}
		}
	}
	return ""
}

// launcherPrograms returns the files of the launchers and their daemons among this process's ancestors, the nearest
// first. Not every system tells those, so the mpirun on the PATH comes last.
func launcherPrograms() (programs []string) {
	starts := []string{"orte", "prte", "hydra", "pmi_proxy", "mpirun", "mpiexec"}
	for process := os.Getppid(); process > 0; process = parentOf(process) {
		program, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", process)) // another user's process does not tell
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(filepath.Base(program), start) }) {
			programs = append(programs, program)
		}
	}
	if link, err := exec.LookPath("mpirun"); err == nil {
		if program, err := filepath.EvalSymlinks(link); err == nil {
			programs = append(programs, program)
		}
	}
	return programs
}

// parentOf returns 0 if it cannot tell.
func parentOf(process int) (parent int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process))
	_, rest, _ := strings.Cut(string(status), "\nPPid:")
	_, _ = fmt.Sscan(rest, &parent)
	return parent
}
