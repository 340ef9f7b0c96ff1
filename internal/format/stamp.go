package format

import (
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/state"
)

// A checkpoint has its [state.Stamp] in a comment, which every format that keeps a whole state can hold.
const (
	stampPrefix = "life checkpoint "
	stampLayout = stampPrefix + "1 start=%016x state=%016x" // 1 is the version
)

// Fingerprint tells states apart by their cells, rule, grid and generation. Saved files hold it, so it is fixed.
func Fingerprint(s state.State) uint64 {
	hash := fnv.New64a()
	fmt.Fprintln(hash, s.Rule, s.Generation, s.Cells.Checksum())
	fmt.Fprint(hash, printable(s.Rule.Source())) // as a file gives it back
	return hash.Sum64()
}

// Stamped returns a state with the stamp of a run from some start, as its first comment.
func Stamped(s state.State, start uint64) state.State {
	s.Comments = append([]string{fmt.Sprintf(stampLayout, start, Fingerprint(s))}, s.Comments...)
	return s
}

func parseStamp(comment string) (s state.Stamp, ok bool) {
	if comment = scan.Trim(comment); !strings.HasPrefix(comment, stampPrefix) {
		return s, false
	}
	_, err := fmt.Sscanf(comment, stampLayout, &s.Start, &s.State)
	return s, err == nil
}
