package input

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/life/life/internal/format/scan"
)

const maxListed = 20

// unzip has the document go on with the one pattern in its zip file, as [Document.recognise] leaves that.
func (d *Document) unzip() error {
	data, err := d.Whole()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if archive == nil { // with an archive, the error is about names that would be unsafe to unpack
		return d.Errorf("%w; is the file cut short?", err)
	}
	d.archive = archive.File
	switch files := d.patternsAmong(slices.Clone(archive.File)); len(files) {
	case 0:
		return d.Errorf("there is no pattern in the zip file")
	case 1:
		return d.enter(files[0])
	default:
		var names []string
		for _, file := range files[:min(len(files), maxListed)] {
			names = append(names, fmt.Sprintf("%.100q", file.Name))
		}
		if len(files) > maxListed {
			names = append(names, "...")
		}
		return d.Errorf("the zip file holds %d patterns; unpack the one to read: %s", len(files), strings.Join(names, ", "))
	}
}

// patternsAmong leaves out what is packed along with patterns: folders, hidden files, notes, scripts, rules, and
// pictures of them.
func (d *Document) patternsAmong(files []*zip.File) []*zip.File {
	files = slices.DeleteFunc(files, func(file *zip.File) bool {
		return file.FileInfo().IsDir() || strings.HasPrefix(path.Base(file.Name), ".") ||
			hasExtension(file, ".rule .table .tree .colors .icons .lua .py .pl .html .htm .xml .rels")
	})
	if len(files) == 1 {
		return files // if it is no pattern, its own error says why
	}
	var patterns, doubtful []*zip.File
	for _, file := range files {
		k, isOdd := rleKind, false // a file with such a name is meant as a pattern, even if it is damaged
		if !hasExtension(file, ".rle .mc .lif .life .cells .mcl") {
			trial := newDocument(strings.NewReader(""), "", d.options)
			_ = trial.enter(file)                          // if it fails, its kind is unknown
			k, isOdd = trial.kind, len(trial.Warnings) > 0 // such as a note that quotes a pattern
		}
		switch {
		case k == unknownKind, k == zipKind, scan.HasPrefixFold(path.Base(file.Name), "readme"):
		case k == pngKind, isOdd:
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

// enter has the document go on with a file of its archive, which is in memory and needs no closing.
func (d *Document) enter(file *zip.File) error {
	const encrypted = 1
	if file.Flags&encrypted != 0 {
		return d.Errorf("%.100q has a password; unpack it first", file.Name)
	}
	content, err := file.Open()
	if err != nil {
		return d.Errorf("%.100q: %w", file.Name, err)
	}
	d.isPacked, d.Disk = true, nil
	d.start(content, fmt.Sprintf("%s: %.100s", d.Origin, file.Name))
	if len(d.archive) > 1 {
		d.LeaveOut("other files")
	}
	d.reread = func() io.Reader {
		content, _ := file.Open() // it has been opened before
		return content
	}
	err = d.recognise()
	if err == nil && d.kind == zipKind {
		return d.Errorf("this is a zip file within another; unpack it first")
	}
	return err
}
