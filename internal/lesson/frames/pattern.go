package frames

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/life/life/internal/sys/numbered"
)

// PatternFor reports whether an argument is meant as frames, and returns their pattern. That is the argument itself
// if it has %d in it and names no file. It is a suggestion if the argument is one frame, their folder, or has a star or
// another of C's ways to print a number.
func PatternFor(argument string) (pattern string, ok bool) {
	info, err := os.Stat(argument)
	if _, isPattern := numbered.Parse(argument); isPattern && err != nil {
		return argument, true
	}
	otherVerb := regexp.MustCompile(`%(?:[0.](\d))?(?:l|ll|z)?[diu]`) // as C's printf has them
	if err != nil && otherVerb.MatchString(argument) {
		return strings.ReplaceAll(otherVerb.ReplaceAllString(argument, "%0${1}d"), "%0d", "%d"), true
	}
	names, _ := filepath.Glob(argument) // a name with a stray bracket just has no matches
	names = append(names, argument)
	if err == nil && info.IsDir() {
		entries, _ := os.ReadDir(argument) // nor has a folder that cannot be read
		for _, entry := range entries {
			names = append(names, filepath.Join(argument, entry.Name()))
		}
	}
	numberedImage := regexp.MustCompile(`^(.*?)(\d+)([^\d/\\]*\.(?i:p[bgpn]m|png))$`)
	for _, name := range names {
		if parts := numberedImage.FindStringSubmatch(strings.ReplaceAll(name, "%", "%%")); parts != nil {
			verb := "%d"
			if digits := parts[2]; len(digits) > 1 && digits[0] == '0' {
				verb = fmt.Sprintf("%%0%dd", len(digits))
			}
			return parts[1] + verb + parts[3], true
		}
	}
	return "", false
}
