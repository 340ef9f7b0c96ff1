package state

import (
	"fmt"
	"io/fs"
	"os"
)

// A Partial is a file that held more than was read from it. No output may replace it.
type Partial struct {
	File   fs.FileInfo // as it was when it was read
	Unread string      // what else it holds, such as "a second pattern"
}

// Protect returns an error if a name leads to the file. A nil Partial is no file.
func (p *Partial) Protect(name string) error {
	if p == nil {
		return nil
	}
	// A file that has changed is another one, and may only have been given the old one's number.
	if now, err := os.Stat(name); err == nil && os.SameFile(now, p.File) && now.ModTime().Equal(p.File.ModTime()) {
		return fmt.Errorf("%s is not replaced, because it also holds %s, which would be lost; write to another file", name, p.Unread)
	}
	return nil
}
