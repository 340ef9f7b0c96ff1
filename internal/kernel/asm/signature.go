package asm

import "github.com/life/life/internal/sys/lazy"

// hardenedRuntime is the flag, among those that macOS keeps about a process's signature, of one that may run signed code
// alone. Every notarised program has it. Such a process is given executable memory, and is killed when it jumps there.
const hardenedRuntime = 0x10000

// unsignedCodeEntitlement finds either of the entitlements that lift that ban. The one for JIT compilers does not, since
// it covers only memory of a special kind.
var unsignedCodeEntitlement = lazy.Regexp(
	`<key>com\.apple\.security\.cs\.(allow-unsigned-executable-memory|disable-executable-page-protection)</key>\s*<true\s*/>`)

// signatureAllowsCode reports whether macOS lets a process run code that it has made. The process has the flags of its
// signature, and a list of entitlements in XML.
func signatureAllowsCode(flags uint32, entitlements []byte) bool {
	return flags&hardenedRuntime == 0 || unsignedCodeEntitlement().Match(entitlements)
}
