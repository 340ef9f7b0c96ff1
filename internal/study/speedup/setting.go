package speedup

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/life/life/internal/sys/child"
	"github.com/life/life/internal/sys/spell"
)

// A setting is where and when a study was started. What the system does not tell is empty.
type setting struct {
	processor, system string
	caches            []string
	cores             int
	mpiVersion        string
	date              time.Time
}

// here returns the setting of this machine, now. The launcher may be nil.
func here(launcher []string) setting {
	s := setting{
		processor: processor(), system: runtime.GOOS + "/" + runtime.GOARCH, caches: caches("/sys/devices/system/cpu/cpu0/cache"),
		cores: runtime.GOMAXPROCS(0), date: time.Now(),
	}
	if launcher != nil {
		command := child.Command{Line: append(slices.Clip(launcher), "--version"), TimeLimit: 5 * time.Second}
		if result, err := child.Run(context.Background(), command); err == nil {
			s.mpiVersion = mpiVersion(result.Stdout + "\n" + result.Stderr)
		}
	}
	return s
}

// processor returns the processor's name.
func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return ""
}

// caches describes the caches for data that Linux lists in the folder of one core.
func caches(folder string) (descriptions []string) {
	entries, _ := filepath.Glob(filepath.Join(folder, "index*"))
	for _, entry := range entries {
		read := func(name string) string {
			text, _ := os.ReadFile(filepath.Join(entry, name))
			return strings.TrimSpace(string(text))
		}
		var kibibytes float64
		if _, err := fmt.Sscanf(read("size"), "%fK", &kibibytes); err != nil || read("type") == "Instruction" {
			continue
		}
		description := fmt.Sprintf("L%s %s", read("level"), spell.Bytes(1024*kibibytes))
		if sharers := countListed(read("shared_cpu_list")); sharers > 1 {
			description += fmt.Sprintf(" shared by %d cores", sharers)
		}
		descriptions = append(descriptions, description)
	}
	return descriptions
}

// countListed returns how many numbers a list such as 0-3,8 has.
func countListed(list string) (count int) {
	for item := range strings.SplitSeq(list, ",") {
		var first, last int
		if n, _ := fmt.Sscanf(item, "%d-%d", &first, &last); n == 2 {
			count += last - first
		}
		count++
	}
	return count
}

// mpiVersion returns the name and the version in a launcher's answer to --version, or "".
func mpiVersion(answer string) string {
	if hydra := regexp.MustCompile(`HYDRA build details:\s+Version:\s+(\S+)`).FindStringSubmatch(answer); hydra != nil {
		return "MPICH " + hydra[1]
	}
	if named := regexp.MustCompile(`(?m)^\S+ \(([^)]+)\) (\d\S*)`).FindStringSubmatch(answer); named != nil { // mpirun (Open MPI) 4.1.4
		return strings.Replace(named[1], "OpenRTE", "Open MPI", 1) + " " + named[2] // as it calls itself under another name
	}
	return strings.TrimSpace(regexp.MustCompile(`(?m)^.{0,80}\d\.\d.{0,80}`).FindString(answer))
}
