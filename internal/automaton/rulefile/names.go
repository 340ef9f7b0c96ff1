package rulefile

import (
	"fmt"
	"strconv"
	"strings"
)

// readStateNames reads lines of a state and its name, which it cuts short if it is long. It passes over any others.
func readStateNames(s section, states int) []string {
	names := make([]string, states)
	for _, line := range s.lines() {
		words := strings.Fields(line[:min(len(line), maxLineBytes)])
		if state, err := strconv.Atoi(words[0]); err == nil && 0 <= state && state < states {
			names[state] = fmt.Sprintf("%.40s", strings.Join(words[1:], " "))
		}
	}
	return names
}
