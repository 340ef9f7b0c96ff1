// Package mpi is the little of MPI that package cluster needs. It loads the system's library at run time, so the
// binary is built without MPI or cgo, and works with both binary interfaces in use: Open MPI's and MPICH's.
package mpi

import (
	"os"
	"strconv"
)

// LibraryVariable names the library to load, where the launcher does not tell.
const LibraryVariable = "LIFE_MPI_LIBRARY"

// A Launch is what a launcher such as mpirun says about this process.
type Launch struct {
	Rank, Size int
	libraries  []string // to try, in order
}

// Launched reports whether this process is one of several that a launcher started.
func Launched() (Launch, bool) {
	openMPI := []string{"libmpi.so.40", "libmpi.40.dylib", "/opt/homebrew/lib/libmpi.40.dylib"}
	mpich := []string{"libmpich.so.12", "libmpi.so.12", "libmpi.12.dylib", "/opt/homebrew/lib/libmpi.12.dylib"}
	for _, launcher := range []struct {
		size, rank string
		libraries  []string
	}{
		{"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", openMPI},
		{"PMI_SIZE", "PMI_RANK", mpich},
		{"SLURM_STEP_NUM_TASKS", "SLURM_PROCID", nil},
	} {
		size, err := strconv.Atoi(os.Getenv(launcher.size))
		if err != nil {
			continue
		}
		l := Launch{Size: size, libraries: launcher.libraries}
		l.Rank, _ = strconv.Atoi(os.Getenv(launcher.rank)) // without it, every rank reports its errors
		if named := os.Getenv(LibraryVariable); named != "" {
			l.libraries = []string{named}
		}
		return l, size > 1
	}
	return Launch{}, false
}
