package input

import (
	"fmt"
	"strings"
	"testing"
)

// array returns a file in version 1 of NumPy's format.
func array(descr string, isFortran bool, shape, data string) string {
	order := map[bool]string{true: "True", false: "False"}[isFortran]
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, order, shape)
	return fmt.Sprintf("\x93NUMPY\x01\x00%c\x00%s%s", len(header), header, data)
}

func TestArrays(t *testing.T) {
	const cells = "\x01\x00\x00\x01\x01\x00"
	row := array("|u1", false, "1, 3", "\x01\x01\x01")
	for content, want := range map[string]string{
		array("|u1", false, "2, 3", cells):                              "o$2o! at 0,0 in 3x2",
		array("|b1", true, "2L, 3L", cells):                             "obo$bo! at 0,0 in 3x2",
		array(">i2", false, "1, 2", "\x00\x00\x00\x01"):                 "o! at 1,0 in 2x1",
		array("<f2", false, "1, 2", "\x00\x80\x00\x3c"):                 "o! at 1,0 in 2x1", // −0 is dead
		array("|b1", false, "1, 2", "\x00\xff"):                         "o! at 1,0 in 2x1",
		gzipped(row):                                                    "3o! at 0,0 in 3x1",
		zipped(t, "arr_0.npy", row):                                     "3o! at 0,0 in 3x1",
		row + row:                                                       "more than one pattern",
		row + "\x01":                                                    "goes on after",
		row[:len(row)-1]:                                                "cut short",
		row[:20]:                                                        "inside its header",
		strings.Replace(row, "shape", "shope", 1):                       "header of the array is damaged",
		strings.Replace(row, "\x01", "\x04", 1):                         "version 4",
		array("|u1", false, "6,", cells):                                "shape (6); a board has two dimensions",
		array("|u1", false, "1, 2, 3", cells):                           "shape (1, 2, 3)",
		array("|u1", false, "0, 3", ""):                                 "0 rows",
		array("|u1", true, "99999999999, 99999999999", ""):              "Fortran's order",
		array("|O", false, "1, 1", "x"):                                 "no plain number",
		array("<U1", false, "1, 1", "1\x00\x00\x00"):                    "no plain number",
		array("|u1", false, "2, 2", "\x00\x00\xff\x00"):                 "255 at [1, 0]",
		array("|i1", true, "2, 2", "\x00\x00\xff\x00"):                  "-1 at [0, 1]",
		array("<f2", false, "1, 1", "\x00\x38"):                         "0.5 at [0, 0]",
		array("<f2", false, "1, 1", "\x00\x7e"):                         "NaN at",
		array(">c8", false, "1, 1", "\x3f\x80\x00\x00\x3f\x80\x00\x00"): "(1+1i) at",
	} {
		d, tree, err := parse(content)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(summary(t, d, tree), d.Warnings)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}
