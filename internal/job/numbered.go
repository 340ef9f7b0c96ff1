package job

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
)

// A numbering is a name with %d or %05d in it.
type numbering struct {
	before, after string
	digits        int
}

func parseNumbering(name string) (n numbering, ok bool) {
	for at := 0; at < len(name)-1; at++ {
		if name[at] != '%' {
			continue
		}
		rest := strings.TrimLeft(name[at+1:], "0123456789")
		if width := name[at+1 : len(name)-len(rest)]; strings.HasPrefix(rest, "d") && len(width) <= 3 {
			n.digits, _ = strconv.Atoi("0" + width) // it is digits
			n.before, n.after = strings.ReplaceAll(name[:at], "%%", "%"), strings.ReplaceAll(rest[1:], "%%", "%")
			return n, true
		} else if name[at+1] == '%' {
			at++
		}
	}
	return n, false
}

func (n numbering) name(number *big.Int) string {
	return fmt.Sprintf("%s%0*d%s", n.before, n.digits, number, n.after)
}

func (n numbering) exists(number *big.Int) bool {
	_, err := os.Lstat(n.name(number))
	return err == nil
}

// beyond counts the files whose numbers are greater than last, and returns the least of those numbers.
func (n numbering) beyond(last *big.Int) (count int, least *big.Int) {
	path, prefix := filepath.Split(n.before)
	folder, err := os.Open(filepath.Clean(path))
	if err != nil {
		return 0, nil
	}
	defer folder.Close()
	for err == nil {
		var entries []string
		entries, err = folder.Readdirnames(1024)
		for _, entry := range entries {
			rest, ok := strings.CutPrefix(entry, prefix)
			suffix, _, _ := strings.Cut(filepath.ToSlash(n.after), "/")
			number, isNumber := new(big.Int).SetString(strings.TrimSuffix(rest, suffix), 10)
			if !ok || !isNumber || number.Cmp(last) <= 0 || !strings.HasPrefix(n.name(number), path+entry) || !n.exists(number) {
				continue
			}
			count++
			if least == nil || number.Cmp(least) < 0 {
				least = number
			}
		}
	}
	return count, least
}

// numberedFiles names one file for each sample, and sees what else is in their folder.
type numberedFiles struct {
	numbering
	latest *big.Int // nil before the first
}

// next returns the name for the present generation, or "" if its file is to stay as it is: that is so if the run has been
// stopped before its first. Rounding up gives a last generation that is no multiple the number of the next multiple,
// which a run that goes on from it then replaces.
func (f *numberedFiles) next(ctx context.Context, p *pass) string {
	number := new(big.Int).Add(p.world.Generation, field.Plus(p.Every, -1))
	number.Div(number, p.Every)
	if f.latest == nil && ctx.Err() != nil && f.exists(number) {
		return ""
	}
	if before := field.Plus(number, -1); f.latest == nil && p.Continues && before.Sign() >= 0 && !f.exists(before) {
		p.Warn(fmt.Sprintf("%s is missing, and this run starts after it", f.name(before)))
	}
	f.latest = number
	return f.name(number)
}

// warnOfStrangers tells of files that a video made from the folder would show after this run's.
func (f *numberedFiles) warnOfStrangers(p *pass) {
	if f.latest == nil {
		return
	}
	if count, least := f.beyond(f.latest); count > 0 {
		p.Warn(fmt.Sprintf("an earlier run left %s after this run's last, from %s on; nothing was deleted, so a video of the folder would mix the two",
			spell.Plural(count, "frame"), f.name(least)))
	}
}
