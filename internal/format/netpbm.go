package format

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// maxImageSide bounds the sides of an image, and of any other board that a header declares.
const maxImageSide = 1 << 40

// pieceCells is the most pixels of a row that are turned into cells at a time.
const pieceCells = 1 << 16

// Our PBM files keep the rest of the state in header comments, between these two.
const (
	pbmVersion  = "life 1"
	pbmChecksum = "checksum "
)

// pbmSeal is the checksum of a whole file: of its cells, and of the header comments before the checksum's own.
func pbmSeal(comments string, cells field.Sum) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(comments)) // a hash never fails
	return fmt.Sprintf("%016x", hash.Sum64()^uint64(cells))
}

// A netpbm is a PBM, PGM or PPM image that is being read.
type netpbm struct {
	*scan.Reader
	kind         byte
	maxGrey      int64
	channels     int64 // 3 for red, green and blue, and else 1
	shades       shades
	comments     []string
	count        scan.CommentCount
	err          error // the comments are past a limit
	bytes        []byte
	colours      []Colour
	packer       kernel.Packer
	sealed, seal string // of a state that we saved: the comments that its checksum covers, and that checksum
}

// ReadNetpbm reads a PBM, PGM or PPM image.
func (d *Decoder) ReadNetpbm() (err error) {
	p := &netpbm{Reader: d.Reader, maxGrey: 1, channels: 1}
	for char := byte(1); char != 'P' && char != 0; { // blanks may come first
		char = p.token()
	}
	p.kind, _ = d.ReadByte() // it was recognised
	if !strings.ContainsAny(string(p.kind), "123456") {
		return d.Errorf("this is a P%c image; expected PBM, PGM, PPM or PNG", p.kind)
	}
	hasCRLF := d.StartsWith("\r\n") // as after a C program's fopen(name, "w") on Windows
	header := []*int64{&d.Width, &d.Height}
	if p.kind != '1' && p.kind != '4' {
		header = append(header, &p.maxGrey)
	}
	if p.kind == '3' || p.kind == '6' {
		p.channels = 3
	}
	for _, number := range header {
		if *number, err = p.number("a size"); err != nil {
			return err
		}
	}
	if d.Width == 0 || d.Height == 0 || p.maxGrey == 0 || p.maxGrey > 0xffff {
		return d.Errorf("an image cannot have %dx%d pixels and %d shades", d.Width, d.Height, p.maxGrey+1)
	}
	if p.kind >= '4' {
		if char, _ := d.ReadByte(); char == '#' { // else it is the one white-space character that ends the header
			p.comment()
		} else if char == '\r' && hasCRLF && d.StartsWith("\n") {
			_, _ = d.ReadByte()
		}
	}
	d.Matrix, d.File.Streams = true, true
	p.sealed, p.seal, err = d.pbmState(p.comments)
	if err != nil {
		return err
	}
	d.Image = newImage(d.Invert)
	d.SetSpans(func(out *Spanner) error { return p.readCells(d, out) })
	if p.kind == '4' && d.Disk != nil {
		d.File.Share = func(r rule.Rule, board state.Sharer, rect field.Rect) (bool, error) {
			return p.share(d, r, board, rect)
		}
	}
	return nil
}

// chooseShades settles which pixels are live cells. A state that we saved says that itself.
func (p *netpbm) chooseShades(d *Decoder) {
	p.shades.isAlive = d.Image.IsAlive
	if p.seal != "" {
		p.shades.isAlive = newImage(false).IsAlive
	}
}

func (p *netpbm) readCells(d *Decoder, out *Spanner) error {
	p.chooseShades(d)
	var summer field.Summer
	piece := make([]uint64, field.Words(min(d.Width, pieceCells)))
	for y := range d.Height {
		for x := int64(0); x < d.Width; x += 64 * int64(len(piece)) {
			count := min(d.Width-x, 64*int64(len(piece)))
			span := field.Span{X: x, Y: y, Bits: piece[:field.Words(count)]}
			if ok, err := p.pixels(span.Bits, count); err != nil {
				return err
			} else if !ok {
				return d.Errorf("the file ends after %d of %d rows; is it cut short?", y, d.Height)
			}
			field.Trim(span.Bits, count)
			if p.seal != "" {
				summer.Add(span)
			}
			out.emit(span)
			if out.stopped {
				return nil
			}
		}
	}
	return p.finishCells(d, summer.Sum())
}

// finishCells follows the last pixel. It takes the sum of the cells, as if the image's corner were the origin.
func (p *netpbm) finishCells(d *Decoder, sum field.Sum) error {
	if p.seal != "" && p.seal != pbmSeal(p.sealed, sum.Times(field.Weight(d.Corner()))) {
		return d.Errorf("the file is damaged: it does not match its checksum")
	}
	p.shades.noteLoss(d)
	next := p.token()
	d.More, d.Image.HasSurplus = next == 'P', next != 0
	return nil
}

// raster describes the pixels of a raw PBM, whose header has just been read. It reports false if they are not all there.
func (p *netpbm) raster(d *Decoder, rect field.Rect) (r state.Raster, ok bool) {
	const markBytes = 256 // the end of the header, with the checksum if it has one, and the first pixels
	path, pathErr := filepath.Abs(d.Disk.Name())
	fetched, seekErr := d.Disk.Seek(0, io.SeekCurrent)
	r = state.Raster{
		Path: path, Offset: fetched - int64(d.Buffered()), Rect: rect, Inverted: p.shades.isAlive(White),
		Mark: make([]byte, markBytes), Modified: d.File.Info.ModTime().UnixNano(),
	}
	r.MarkAt = max(r.Offset-markBytes/2, 0)
	_, readErr := d.Disk.ReadAt(r.Mark, r.MarkAt)
	return r, cmp.Or(pathErr, seekErr, readErr) == nil && r.Offset+state.RasterBytes(rect) <= d.File.Info.Size()
}

// share is [state.File].Share for a raw PBM.
func (p *netpbm) share(d *Decoder, r rule.Rule, board state.Sharer, rect field.Rect) (bool, error) {
	p.chooseShades(d)
	raster, ok := p.raster(d, rect)
	if !ok {
		return false, nil
	}
	sum, ok := board.ReadRaster(raster)
	if !ok {
		return false, nil
	}
	end := raster.Offset + state.RasterBytes(rect)
	d.Layer(io.NewSectionReader(d.Disk, end, d.File.Info.Size()-end))
	return true, d.finish(r, p.finishCells(d, sum))
}

// pbmState reads the header comments. If they are ours, it returns the text that the checksum covers and the checksum.
func (d *Decoder) pbmState(comments []string) (sealed, seal string, err error) {
	first := slices.Index(comments, "# "+pbmVersion)
	last := slices.IndexFunc(comments, func(line string) bool {
		return strings.HasPrefix(line, "# "+pbmChecksum) && len(line) == len("# "+pbmChecksum)+16
	})
	has := func(prefix string) bool {
		return slices.ContainsFunc(comments, func(line string) bool { return strings.HasPrefix(line, prefix) })
	}
	if first < 0 && (last < 0 || !has("# generation ")) {
		for _, line := range comments { // of someone else's image
			err = cmp.Or(err, d.note('C', line[1:]))
		}
		return "", "", err
	}
	if first < 0 || last < first {
		return "", "", d.Errorf("the header is damaged, or was written by a later version of life")
	}
	d.Matrix = false
	for _, line := range comments[first+1 : last] {
		if text, ok := strings.CutPrefix(line, ruleTag); ok {
			d.addRuleLine(text)
			continue
		}
		switch key, value, _ := strings.Cut(strings.TrimPrefix(line, "# "), " "); key {
		case "rule":
			d.nameRule(value)
		case "generation":
			err = d.setGeneration(value)
		case "position":
			err = d.setPosition(value)
		default:
			err = d.note(map[string]byte{"name": 'N', "author": 'O'}[key], " "+value)
		}
		if err != nil {
			return "", "", err
		}
	}
	return strings.Join(comments[first:last], "\n") + "\n", comments[last][len("# "+pbmChecksum):], nil
}

// token returns the next character that is not white space or in a comment, or 0 at the end.
func (p *netpbm) token() byte {
	for p.err == nil {
		switch char, err := p.ReadByte(); {
		case err != nil:
			return 0
		case char == '#':
			text := p.comment()
			p.comments, p.err = append(p.comments, text), p.count.Add(p.Reader, text)
		case char != ' ' && (char < '\t' || char > '\r'):
			return max(char, 1)
		}
	}
	return 0
}

// comment reads the rest of a comment, which CR or LF ends.
func (p *netpbm) comment() string {
	text := []byte("#")
	for len(text) <= scan.MaxCommentBytes {
		char, err := p.ReadByte()
		if err != nil || char == '\r' || char == '\n' {
			break
		}
		text = append(text, char)
	}
	return string(text)
}

func (p *netpbm) number(what string) (n int64, err error) {
	char := p.token()
	if char == 0 {
		return 0, cmp.Or(p.err, p.Errorf("expected %s, but the file ends; is it cut short?", what))
	} else if !scan.IsDigit(char) {
		return 0, p.Errorf("expected %s, found %q", what, []byte{char})
	}
	for ; err == nil && scan.IsDigit(char); char, err = p.ReadByte() {
		if n = 10*n + int64(char-'0'); n > maxImageSide {
			return 0, p.Errorf("expected %s, found a number above 2^40", what)
		}
	}
	if err == nil {
		_ = p.UnreadByte()
	}
	return n, nil
}

// pixels reads the next count pixels of a row as cells. It reports false if the file ends first.
func (p *netpbm) pixels(words []uint64, count int64) (ok bool, err error) {
	greyBytes := 1 + min(p.maxGrey>>8, 1)
	if p.kind >= '4' {
		size := count * p.channels * greyBytes
		if p.kind == '4' {
			size = (count + 7) / 8
		}
		p.bytes = mem.Resized(p.bytes, int(size))
		if _, err := io.ReadFull(p.Reader, p.bytes); err != nil {
			return false, p.Failed()
		}
	}
	switch {
	case p.kind == '4':
		black, white := -p.shades.cellOf(Black), -p.shades.cellOf(White)
		p.packer.Unpack(words, p.bytes)
		for i, isBlack := range words {
			words[i] = isBlack&black | ^isBlack&white
		}
		return true, nil
	case p.kind == '5' && greyBytes == 1:
		p.shades.packBytes(words, p.bytes[:count], func(grey byte) Colour { return p.colour(int64(grey), int64(grey), int64(grey)) })
		return true, nil
	}
	p.colours = mem.Resized(p.colours, int(count))
	if p.kind == '6' && p.maxGrey == 0xff { // the usual PPM, at speed
		for x := range p.colours {
			rgb := p.bytes[3*x : 3*x+3]
			p.colours[x] = 0x101 * colourOf(uint32(rgb[0]), uint32(rgb[1]), uint32(rgb[2]), 0xff)
		}
	} else if ok, err := p.readColours(); !ok {
		return false, err
	}
	p.shades.packColours(words, p.colours)
	return true, nil
}

// readColours fills p.colours with the next pixels, one sample at a time. It reports false if the file ends first.
func (p *netpbm) readColours() (ok bool, err error) {
	for x := range p.colours {
		var rgb [3]int64
		for channel := range p.channels {
			if rgb[channel], ok, err = p.sample(int64(x)*p.channels + channel); !ok {
				return false, err
			}
		}
		if p.channels == 1 {
			rgb[1], rgb[2] = rgb[0], rgb[0]
		}
		p.colours[x] = p.colour(rgb[0], rgb[1], rgb[2])
	}
	return true, nil
}

// colour returns the colour of three samples. It rounds up, so that half of the greatest sample is not dark.
func (p *netpbm) colour(red, green, blue int64) Colour {
	white := uint32(p.maxGrey)
	widen := func(sample int64) uint32 { return (uint32(min(sample, p.maxGrey))*0xffff + white - 1) / white }
	return colourOf(widen(red), widen(green), widen(blue), 0xffff)
}

// sample returns the next shade of grey, or of red, green or blue. In a raw image it has some index in p.bytes.
func (p *netpbm) sample(index int64) (shade int64, ok bool, err error) {
	switch {
	case p.kind == '1':
		char := p.token()
		if char == 0 {
			return 0, false, p.err
		}
		if char != '0' && char != '1' {
			return 0, false, p.Errorf("expected a pixel, 0 or 1, found %q", []byte{char})
		}
		return '1' - int64(char), true, nil
	case p.kind < '4':
		shade, err = p.number("a pixel")
		return shade, err == nil, err
	case p.maxGrey > 0xff:
		return int64(binary.BigEndian.Uint16(p.bytes[2*index:])), true, nil
	}
	return int64(p.bytes[index]), true, nil
}
