package automaton

import (
	"testing"

	. "github.com/life/life/internal/testkit"
)

func TestCatagoluesNames(t *testing.T) {
	const mapped = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ"
	for spelling, want := range map[string]string{
		"Life": "b3s23", "B3/S2-i34q": "b3s2-i34q", "B2/S34H": "b2s34h", "345/2/4": "g4b2s345", "/2/3": "g3b2s", "3/2/4H": "g4b2s3h",
		"Bosco": "r5b34t45s34t58", "R2,C4,S0,4-9,B6-7": "g4r2b000060s0001f8z", "R2,C2,S5-10,12,B6-8": "r2b0000e0s000bf0",
		"R2,C0,S6-9,B7-8,NH": "R2,C0,S6-9,B7-8,NH", mapped: mapped,
	} {
		a := Must(Parse(spelling))(t)
		if got := a.CatagolueName(); got != want || Must(Parse(got))(t) != a {
			t.Errorf("%s is %s; want %s", spelling, got, want)
		}
	}
}
