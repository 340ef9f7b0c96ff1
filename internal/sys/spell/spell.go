// Package spell writes numbers of any size, and text from anywhere, for people to read, and reads the numbers that they type.
package spell

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/life/life/internal/sys/lazy"
)

// Exactly spells all the digits of a number, in groups of three.
func Exactly(n *big.Int) string { return humanize.BigComma(new(big.Int).Set(n)) }

// Rough spells a number in full if it is short, and else by its first digits and its order.
func Rough(n *big.Int) string {
	if n.BitLen() <= 50 {
		return n.String()
	}
	return new(big.Float).SetPrec(32).SetInt(n).Text('g', 3)
}

// Count is [Rough] with the digits of a short number in groups of three.
func Count(n *big.Int) string {
	if n.BitLen() <= 50 {
		return Exactly(n)
	}
	return Rough(n)
}

// Rate spells a measured number to about three digits.
func Rate(x float64) string {
	if 100 <= x && x < 1e6 {
		return humanize.Comma(int64(math.Round(x)))
	}
	return fmt.Sprintf("%.3g", x)
}

// Plural spells a number of things.
func Plural(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

// Approximately returns a count as a float, with room to spare below infinity.
func Approximately(n *big.Int) float64 {
	if n.BitLen() > 900 {
		return 0x1p900
	}
	f, _ := n.Float64()
	return f
}

// Printable returns text for showing to people: it is both [Inert] and [Valid].
func Printable(text string) string { return Valid(Inert(text)) }

// formulaStart matches a sign that starts a formula, also for a spreadsheet that ends a cell at the mark before it.
var formulaStart = lazy.Regexp(`(^|[,;])[\s"']*[=+@-]`)

// Cell returns text for a cell of a CSV. It escapes what could act on a terminal or in a spreadsheet.
func Cell(text string) string {
	return formulaStart().ReplaceAllStringFunc(Printable(text), func(start string) string {
		last := len(start) - 1
		return fmt.Sprintf(`%s\u%04x`, start[:last], start[last])
	})
}

// Inert replaces each character that could act on a terminal by an escape, of the kind that JSON has. It keeps bytes
// that are not UTF-8, so that a comment in another encoding passes from file to file.
func Inert(text string) string {
	return escape(text, func(r rune, _ string) string {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return fmt.Sprintf(`\u%04x`, r)
		}
		return ""
	})
}

// Valid replaces each byte that is not UTF-8 by an escape, such as \xe9.
func Valid(text string) string {
	return escape(text, func(r rune, bytes string) string {
		if r == utf8.RuneError && len(bytes) == 1 {
			return fmt.Sprintf(`\x%02x`, bytes)
		}
		return ""
	})
}

// escape replaces the characters for which a function has an escape.
func escape(text string, escapeOf func(r rune, bytes string) string) string {
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		escaped.WriteString(cmp.Or(escapeOf(r, text[:size]), text[:size]))
		text = text[size:]
	}
	return escaped.String()
}

// Bytes spells an amount of memory.
func Bytes(bytes float64) string {
	if bytes >= 1<<63 {
		return fmt.Sprintf("%.2g bytes", bytes)
	}
	return humanize.IBytes(uint64(bytes))
}
