package format

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

const maxListed = 20

// unzip returns the one pattern in a zip file, as [input.recognise] leaves it.
func (in *input) unzip() (*input, kind, error) {
	data, err := in.whole()
	if err != nil {
		return nil, unknownKind, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if archive == nil { // with an archive, the error is about names that would be unsafe to unpack
		return nil, unknownKind, in.errorf("%w; is the file cut short?", err)
	}
	in.siblings = archive.File
	switch files := in.patternsAmong(slices.Clone(archive.File)); len(files) {
	case 0:
		return nil, unknownKind, in.errorf("there is no pattern in the zip file")
	case 1:
		return in.member(files[0], in.warn)
	default:
		var names []string
		for _, file := range files[:min(len(files), maxListed)] {
			names = append(names, fmt.Sprintf("%.100q", file.Name))
		}
		if len(files) > maxListed {
			names = append(names, "...")
		}
		return nil, unknownKind, in.errorf("the zip file holds %d patterns; unpack the one to read: %s", len(files), strings.Join(names, ", "))
	}
}

// patternsAmong leaves out what is packed along with patterns: folders, hidden files, notes, scripts, rules, and
// pictures of them.
func (in *input) patternsAmong(files []*zip.File) []*zip.File {
	files = slices.DeleteFunc(files, func(file *zip.File) bool {
		return file.FileInfo().IsDir() || strings.HasPrefix(path.Base(file.Name), ".") ||
			hasExtension(file, ".rule .table .tree .colors .icons .lua .py .pl .html .htm .xml .rels")
	})
	if len(files) == 1 {
		return files // if it is no pattern, its own error says why
	}
	var patterns, doubtful []*zip.File
	for _, file := range files {
		odd := false // such as a note that quotes a pattern
		k := rleKind // a file with such a name is meant as a pattern, even if it is damaged
		if !hasExtension(file, ".rle .mc .lif .life .cells .mcl") {
			_, k, _ = in.member(file, func(string) { odd = true })
		}
		switch {
		case k == unknownKind, hasPrefixFold(path.Base(file.Name), "readme"):
		case k == pngKind, odd:
			doubtful = append(doubtful, file)
		default:
			patterns = append(patterns, file)
		}
	}
	if len(patterns) == 0 {
		return doubtful
	}
	return patterns
}

func hasExtension(file *zip.File, extensions string) bool {
	return slices.Contains(strings.Fields(extensions), path.Ext(strings.TrimSuffix(strings.ToLower(file.Name), ".gz")))
}

// member opens a file of the archive, which is in memory and needs no closing.
func (in *input) member(file *zip.File, warn func(string)) (*input, kind, error) {
	const encrypted = 1
	if file.Flags&encrypted != 0 {
		return nil, unknownKind, in.errorf("%.100q has a password; unpack it first", file.Name)
	}
	content, err := file.Open()
	if err != nil {
		return nil, unknownKind, in.errorf("%.100q: %w", file.Name, err)
	}
	member := newInput(content, fmt.Sprintf("%s: %.100s", in.source, file.Name), in.ReadOptions, warn)
	member.packed, member.siblings = true, in.siblings
	if len(in.siblings) > 1 {
		member.skipped = "other files"
	}
	member.again = func() io.Reader {
		content, _ := file.Open() // it has been opened before
		return content
	}
	k, err := member.recognise()
	if k == zipKind {
		return nil, unknownKind, member.errorf("this is a zip file within another; unpack it first")
	}
	return member, k, err
}
