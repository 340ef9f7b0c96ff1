package mpi

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

func TestLaunchersAreKnownByTheirVariables(t *testing.T) {
	type reading struct {
		launched, slurm bool
		rank, leastSize int
	}
	for variables, want := range map[string]reading{
		"": {},
		"OMPI_COMM_WORLD_SIZE=1 PMIX_RANK=0 PRTE_LAUNCHED=1": {},
		"OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_RANK=2":      {true, false, 2, 4},
		"PRTE_LAUNCHED=1 PMIX_RANK=2 SLURM_STEP_NUM_TASKS=1": {true, false, 2, 3},
		"PMIX_RANK=0": {true, false, 0, 1},
		"PMI_SIZE=8 PMI_RANK=5 SLURM_STEP_NUM_TASKS=2 SLURM_PROCID=1": {true, false, 5, 8},
		"PMI_PORT=here:1 PMI_ID=0 MPI_LOCALNRANKS=2":                  {true, false, 0, 2},
		"PMI_PORT=here:1 PMI_ID=0 MPI_LOCALNRANKS=1":                  {true, false, 0, 1},
		"PALS_RANKID=3": {true, false, 3, 4},
		"SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=1 PMIX_RANK=1":             {true, true, 1, 4},
		"SLURM_STEP_NUM_TASKS=4 PMI_JOBID=7.0 PMI_SIZE=4 PMI_RANK=3":    {true, true, 3, 4},
		"I_MPI_PMI_LIBRARY=/usr/lib/libpmi.so":                          {},
		"SLURM_STEP_NUM_TASKS=1 SLURM_PROCID=0 PMIX_RANK=0":             {},
		"SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=1 PMI_SIZE=4 LIFE_MPI=off": {},
	} {
		t.Run(variables, func(t *testing.T) {
			for variable := range strings.FieldsSeq(variables) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			var got reading
			if l, ok := Launched(); ok {
				got = reading{true, l.Slurm, l.Rank, l.leastSize}
			}
			if got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestLibraryOfTheNearestLauncherThatHasOne(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"other/lib/libmpi.so.40", "own/lib64/libmpi.so.12", "usr/lib/libmpich.so.12"} {
		NoError(t, os.MkdirAll(filepath.Dir(file), 0o777))
		NoError(t, os.WriteFile(file, nil, 0o666))
	}
	got := libraryBeside([]string{"other/bin/mpirun", "own/bin/mpirun", "usr/bin/mpirun"}, []string{"libmpich.so.12", "libmpi.so.12"})
	if got != filepath.FromSlash("own/lib64/libmpi.so.12") {
		t.Errorf("got %q", got)
	}
}
