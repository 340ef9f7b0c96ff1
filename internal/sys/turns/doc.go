// Package turns lets long work share a browser's thread.
//
// Under WebAssembly nothing interrupts a goroutine, and the browser delivers no message until all of them wait. But long
// work already asks its context, many times a second, whether it should stop. So that is where it is made to wait for
// a moment, once it has had its turn.
package turns
