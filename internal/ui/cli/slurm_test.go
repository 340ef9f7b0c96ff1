//go:build linux && !nompi

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// slurmExamples returns those of the manual, cut down to the size of testdata/slurm.sh's cluster.
func slurmExamples(t *testing.T) (batch, separateTasks string) {
	_, section, _ := strings.Cut(contents(t, "../../../docs/cluster.md"), "\n## Slurm\n")
	smaller := strings.NewReplacer("--nodes=16", "--nodes=2", "--cpus-per-task=64", "--cpus-per-task=2", "-n 16", "-n 4",
		"1048576x1048576", "8200x4200", "4096x4096", "64x64")
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, 2)
	return smaller.Replace(blocks[0][1]), smaller.Replace(blocks[1][1])
}

// underSlurm runs a script on the login node of a new cluster, in an empty folder that has some files.
func underSlurm(t *testing.T, script string, files map[string]string) result {
	for _, program := range []string{"slurmctld", "slurmd", "sbatch", "ip"} {
		Program(t, program)
	}
	line := []string{Program(t, "unshare"), "--net", "--uts", "--pid", "--fork", "--mount-proc", "--kill-child"}
	if err := exec.Command(line[0], append(line[1:], "ip", "link", "add", "type", "veth")...).Run(); err != nil {
		Lacking(t, "Slurm's daemons need root, and namespaces of their own: "+err.Error())
	}
	cluster := Must(filepath.Abs("testdata/slurm.sh"))(t)
	t.Chdir(t.TempDir())
	for name, text := range files {
		NoError(t, os.WriteFile(name, []byte(text), 0o666))
	}
	return call(t, append(line, "timeout", "120", "sh", cluster, script)...)
}

// The job first runs towards a goal that it cannot reach. While it is held in the queue, the goal is brought near.
// Slurm would then wait two minutes, and refuses a job that starts again in the second in which it was stopped.
const requeue = `
echo 1e12 >goal
job=$(sbatch --parsable --output=log --open-mode=append job.sh)
is() { [ "$(squeue --noheader --states=all --jobs=$job --format=%T)" = $1 ]; }
await() { until "$@"; do is FAILED && tail -n 20 slurm/*.log && exit 1; sleep 0.1; done; }
await test -e state.pbm
scontrol requeuehold $job
await is PENDING
echo $(($(life run state.pbm -n 0 | awk '$1 == "generation" { print $2 }' | tr -d ,) + 50)) >goal
scontrol release $job
scontrol update JobId=$job StartTime=now+2
await is COMPLETED
`

func TestARequeuedSlurmJobGoesOnFromItsCheckpoint(t *testing.T) {
	batch, _ := slurmExamples(t)
	for protocol, launcher := range map[string]string{"pmix": "mpirun.openmpi", "pmi2": "mpirun.mpich"} {
		t.Run(protocol, func(t *testing.T) {
			Program(t, launcher)
			job := strings.NewReplacer("pmix", protocol, "--to 1e5", `--to "$(cat goal)" --checkpoint-every 50ms --threads 1`).Replace(batch)
			done := underSlurm(t, requeue, map[string]string{"job.sh": job})
			log := contents(t, "log")
			stopped := regexp.MustCompile(`stopped at generation ([\d,]+)`).FindStringSubmatch(log)
			if done.status != 0 || stopped == nil || !strings.Contains(log, "from the checkpoint state.pbm, at generation "+stopped[1]+"\n") ||
				strings.Count(log, "ranks       2 as") != 2 {
				t.Fatalf("%+v, with the log\n%s", done, log)
			}
			if got, want := run(t, "state.pbm -n 0"), run(t, "--random 0.37 --torus 8200x4200 -n "+contents(t, "goal")); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestSlurmTasksRunAloneOnlyWhenTheyAreTold(t *testing.T) {
	_, separateTasks := slurmExamples(t)
	done := underSlurm(t, separateTasks+"! srun --mpi=none -n 2 life run glider --torus 9x9", nil)
	if done.status != 0 || !strings.Contains(done.stderr, "--mpi=pmix") {
		t.Fatalf("%+v", done)
	}
	for task := range 4 {
		if got, want := run(t, fmt.Sprintf("end%d.rle -n 0", task)), run(t, fmt.Sprint("--random 0.37 --torus 64x64 --seed ", task)); got != want {
			t.Errorf("task %d: got %+v, want %+v", task, got, want)
		}
	}
}
