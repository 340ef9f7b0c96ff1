package scan

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Blanks may stand around a line. The last is the mark with which DOS ended a file.
const Blanks = " \t\f\v\u00a0\ufeff\x1a"

// Quotes may stand around a word.
const Quotes = `"'`

// Padding is all that a spreadsheet's row may have if it has no cells.
const Padding = ",;" + Quotes + Blanks

// Trim returns line without the blanks around it.
func Trim(line string) string { return strings.Trim(line, Blanks) }

// Only reports whether text has no characters but the given ones.
func Only(text, characters string) bool { return strings.TrimLeft(text, characters) == "" }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// HasPrefixFold is [strings.HasPrefix] in any case.
func HasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// Indent returns the number of blanks at the start of line.
func Indent(line string) int {
	return utf8.RuneCountInString(strings.TrimSuffix(line, strings.TrimLeft(line, Blanks)))
}

// IsComment reports whether line starts with # or !.
func IsComment(line string) bool { return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "!") }

// IsSpreadsheetError reports whether text starts with a formula's error, which would pass for a comment.
func IsSpreadsheetError(text string) bool {
	marks := []string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(text, mark) })
}

// WithoutComment returns a line up to its comment, if it has one.
func WithoutComment(line string) (cells string, commented bool) {
	if at := strings.IndexAny(line, "#!"); at >= 0 && !IsSpreadsheetError(line[at:]) {
		return line[:at], true
	}
	return line, false
}

// Words returns the cells of a line that are not empty, whatever separates them.
func Words(line string) []string {
	line, _ = WithoutComment(line)
	return strings.FieldsFunc(line, func(char rune) bool { return char == '|' || strings.ContainsRune(Padding, char) })
}
