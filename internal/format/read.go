package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// ReadOptions are the choices that reading leaves open.
type ReadOptions struct {
	Invert bool      // in an image, light is alive
	Stdin  io.Reader // what the name "-" stands for, if anything
}

// Open reads the header of a pattern that a user named: a file, "-", a built-in pattern or an apgcode.
func Open(name string, options ReadOptions) (*Document, error) {
	if name == "-" && options.Stdin != nil {
		return Read(options.Stdin, "standard input", options)
	}
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		if d, ok := Builtin(name); ok {
			return d, nil
		}
		if isApgcode(name) {
			return Read(strings.NewReader(name), name, options)
		}
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("%s: no such file or built-in pattern%s", name, suggestion(name))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	d, err := Read(file, name, options)
	if err != nil {
		_ = file.Close() // it was only read
		return nil, err
	}
	d.closer = file
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && !d.packed {
		d.Bytes = info.Size()
	}
	return d, nil
}

// Read tells the format of a pattern by its content and reads its header. Errors call it source.
func Read(r io.Reader, source string, options ReadOptions) (*Document, error) {
	in, d := newInput(r, source), newDocument(source)
	d.finish, d.packed = in.finish, in.packed || in.startsWith("\x89PNG")
	var err error
	head, _ := in.Peek(64)
	switch start := bytes.TrimLeft(head, " \t\r\n"); {
	case in.startsWith("\x89PNG"):
		err = d.readPNG(in, options.Invert)
	case len(start) >= 3 && start[0] == 'P' && isDigit(start[1]) && strings.ContainsAny(string(start[2:3]), " \t\r\n#"):
		_, _ = in.Discard(len(head) - len(start)) // they are in the buffer
		err = d.readNetpbm(in, options.Invert)
	default:
		err = d.readText(in)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// preamble reads the comments and blank lines at the start of a text, up to one that names a format, and puts them
// back. It returns that last line if there is one, and else the start of what follows.
func (in *input) preamble() (start string, err error) {
	var lines []string
	defer func() { in.pending, in.line = lines, in.line-len(lines) }()
	for size := 0; size <= maxCommentBytes; {
		head, _ := in.Peek(sniffBytes)
		start = strings.TrimLeft(string(head[:min(len(head), 64)]), blanks)
		if start == "" && len(head) > 64 { // deeply indented
			_, _ = in.Discard(32)
			size += 32
			continue
		}
		if in.afterCR && strings.HasPrefix(string(head[:min(len(head), 1)]), "\n") {
			in.afterCR = false
			_, _ = in.Discard(1)
			continue
		}
		if start == "" || !strings.ContainsAny(start[:1], "#!\r\n") {
			return strings.TrimLeft(string(head), blanks), in.failed()
		}
		line, _ := in.next()
		if line != "" || len(lines) > 0 {
			lines = append(lines, line)
		}
		if size += len(line) + 16; hasPrefixFold(line, "#Life 1.0") || hasPrefixFold(line, "#MCell") {
			return line, nil
		}
	}
	return "", in.errorf("there are more than %d MiB of comments and blank lines", maxCommentBytes>>20)
}

func (d *Document) readText(in *input) error {
	start, err := in.preamble()
	if err != nil {
		return err
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(start, "\r", "\n"), "\n")
	first = strings.TrimRight(first, blanks)
	preambleHas := func(prefix string) bool {
		for _, line := range in.pending {
			if strings.HasPrefix(line, prefix) {
				return true
			}
		}
		return false
	}
	only := func(text, characters string) bool { return strings.Trim(text, characters) == "" }
	cells, _, ended := strings.Cut(start, "!")
	isRLE := only(cells, "bo$0123456789 \t\r\n") && (strings.Contains(cells, "$") || ended && strings.Contains(cells, "o") && !strings.HasSuffix(cells, "\n"))

	switch {
	case hasPrefixFold(first, "#Life 1.06"):
		return d.readLife106(in)
	case hasPrefixFold(first, "#Life 1.0"), first != "" && only(first, ".*") && preambleHas("#P"):
		return d.readLife105(in)
	case hasPrefixFold(first, "#MCell"):
		return d.readMCell(in)
	case strings.HasPrefix(first, "[M2]"):
		return d.readMacrocell(in)
	case isRLEHeader(first), isRLE && start != "":
		return d.readRLE(in)
	case isApgcode(first):
		return d.readApgcode(in)
	case isMatrix(first):
		return d.readMatrix(in, start)
	case first == "" && !preambleHas("!"):
		return in.errorf("there is no pattern in it")
	case only(first, plaintextCells), preambleHas("!") && strings.Contains(plaintextCells, first[:1]):
		return d.readPlaintext(in)
	}
	in.line += len(in.pending) + 1
	if strings.HasPrefix(first, "<") {
		return in.errorf("this is a web page, not a pattern; did a download fail?")
	}
	return in.errorf("this is not a pattern: expected RLE, plaintext, Life 1.05 or 1.06, macrocell, a matrix or an image, found %.30q", first)
}
