// Package mpi is the little of MPI that a cluster needs. It loads the launcher's library at run time, so the
// binary is built without MPI or cgo, and works with the three binary interfaces in use: Open MPI's, MPICH's, and the
// standard one of MPI 5.
package mpi

import (
	"os"
	"slices"
	"strconv"
	"strings"
)

const (
	// LibraryVariable names the library to load, where the launcher does not tell.
	LibraryVariable = "LIFE_MPI_LIBRARY"
	// SwitchVariable makes a process run alone, whatever started it, if it is "off".
	SwitchVariable = "LIFE_MPI"
)

// A Launch is what a launcher such as mpirun says about this process. Only MPI itself knows the size of the job for
// certain: what the launcher says serves to tell whether the right library was loaded.
type Launch struct {
	Rank int
	// Slurm is set if nothing but Slurm started the process. Its tasks need not be meant to work together.
	Slurm bool

	leastSize int
	libraries []string // the names that the launcher's library may have; none if it does not tell
}

// A launcher is known by the variables that it sets. Those of an mpirun come before Slurm's, which it may inherit.
type launcher struct {
	sign, rank string
	size       string // the ranks in the job, if it says
	localSize  string // or else those on this host
	libraries  []string
	isSlurm    bool // the sign counts only in a step of Slurm's
}

const slurmRank, slurmSize = "SLURM_PROCID", "SLURM_STEP_NUM_TASKS"

func launchers() []launcher {
	const standard = "libmpi_abi.so.1"
	openMPI := []string{"libmpi.so.40", "libmpi.40.dylib", standard}
	mpich := []string{"libmpich.so.12", "libmpi.so.12", "libmpi_cray.so.12", "libmpi.12.dylib", standard}
	// srun tells which protocol it speaks. Each MPI can be built for either, but has one that is usual.
	srun := func(sign string, libraries ...[]string) launcher {
		return launcher{sign: sign, rank: slurmRank, size: slurmSize, libraries: slices.Concat(libraries...), isSlurm: true}
	}
	pmi2 := srun("PMI_JOBID", mpich, openMPI)
	pmi2.rank, pmi2.size = "PMI_RANK", "PMI_SIZE" // an mpirun that srun has started passes on the sign, with numbers of its own
	return []launcher{
		{sign: "OMPI_COMM_WORLD_SIZE", rank: "OMPI_COMM_WORLD_RANK", size: "OMPI_COMM_WORLD_SIZE", libraries: openMPI},
		{sign: "PRTE_LAUNCHED", rank: "PMIX_RANK", libraries: openMPI},
		pmi2,
		{sign: "PMI_SIZE", rank: "PMI_RANK", size: "PMI_SIZE", libraries: mpich},
		{sign: "PMI_PORT", rank: "PMI_ID", localSize: "MPI_LOCALNRANKS", libraries: mpich},
		{sign: "PALS_RANKID", rank: "PALS_RANKID", localSize: "PALS_LOCAL_SIZE", libraries: mpich},
		srun("PMIX_RANK", openMPI, mpich),
		srun("I_MPI_PMI_LIBRARY", mpich), // Intel's, which speaks to Slurm through that library
		srun(slurmSize),
		{sign: "PMIX_RANK", rank: "PMIX_RANK", libraries: openMPI},
	}
}

// Launched reports whether a launcher started this process, and may have started others beside it.
func Launched() (Launch, bool) {
	if strings.EqualFold(os.Getenv(SwitchVariable), "off") {
		return Launch{}, false
	}
	for _, l := range launchers() {
		if os.Getenv(l.sign) == "" || l.isSlurm && os.Getenv(slurmSize) == "" {
			continue
		}
		rank, size := numberIn(l.rank), numberIn(l.size)
		return Launch{Rank: rank, Slurm: l.isSlurm, leastSize: max(size, numberIn(l.localSize), rank+1), libraries: l.libraries}, size != 1
	}
	return Launch{}, false
}

// numberIn returns the number in an environment variable, or 0.
func numberIn(variable string) int {
	n, _ := strconv.Atoi(os.Getenv(variable))
	return n
}
