package asm

import "testing"

func TestHardenedProgramNeedsAnEntitlement(t *testing.T) {
	const linkerSigned, notarised = 0x22020201, 0x22011311
	list := func(name, value string) string {
		return "\xfa\xde\x71\x71\x00\x00\x01\x00<plist><dict>\n\t<key>com.apple.security.cs." + name + "</key>\n\t" + value + "\n</dict></plist>\x00"
	}
	for _, c := range []struct {
		flags        uint32
		entitlements string
		want         bool
	}{
		{linkerSigned, "", true},
		{notarised, "", false},
		{notarised, list("allow-jit", "<true/>"), false},
		{notarised, list("allow-unsigned-executable-memory", "<false/>"), false},
		{notarised, list("allow-unsigned-executable-memory", "<true/>"), true},
		{notarised, list("disable-executable-page-protection", "<true />"), true},
	} {
		if got := signatureAllowsCode(c.flags, []byte(c.entitlements)); got != c.want {
			t.Errorf("flags %#x and %q: got %v", c.flags, c.entitlements, got)
		}
	}
}
