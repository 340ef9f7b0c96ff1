package format

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/stopwatch"
)

// pbmHeader returns all that comes before the pixels.
func pbmHeader(s state.State, window field.Window) string {
	var notes strings.Builder
	fmt.Fprintln(&notes, "#", pbmVersion)
	writeRuleFile(&notes, s.Rule, ruleTag)
	fmt.Fprintf(&notes, "# rule %v\n# generation %v\n# position %v,%v\n", s.Rule, s.Generation, window.X, window.Y)
	writeNotes(&notes, s.Meta, "# name ", "# author ", "# comment ")
	return fmt.Sprintf("P4\n%s# %s%s\n%d %d\n", &notes, pbmChecksum, pbmSeal(notes.String(), s.Cells.Checksum()), window.W, window.H)
}

func writePBM(w *bufio.Writer, s state.State, window field.Window) error {
	_, _ = w.WriteString(pbmHeader(s, window)) // the writer keeps its error
	var packer kernel.Packer
	var packed []byte
	for _, row := range field.Rows(s.Cells, window) {
		packed = packer.Append(packed[:0], row, window.W)
		if _, err := w.Write(packed); err != nil {
			return err
		}
	}
	return nil
}

// IsShared reports whether the holders of a state's parts will try to save it together.
func (f Format) IsShared(s state.State) bool {
	sharer, ok := s.Cells.(state.Sharer)
	board, _ := field.Board(s.Rule.Grid())
	return ok && f.Extension == ".pbm" && !f.gzipped && sharer.Shares(board) && f.Check(s) == nil
}

// stageShared has the holders of a board's parts write the pixels of a PBM, behind its header. It returns the file, which
// is yet to be committed, or nil if they cannot.
func stageShared(ctx context.Context, name string, durable bool, s state.State) *safefile.File {
	if safefile.IsStream(name) {
		return nil
	}
	board, _ := field.Board(s.Rule.Grid())
	header, mark := pbmHeader(s, board.Window()), rand.Text() // the pixels will cover the mark
	raster := state.Raster{Offset: int64(len(header)), Rect: board, Durable: durable, MarkAt: int64(len(header)), Mark: []byte(mark)}
	watch := stopwatch.Of(ctx)
	defer watch.Enter(watch.Enter(stopwatch.Writing))
	file, err := safefile.Create(ctx, name)
	if err != nil {
		return nil
	}
	writePixels := func(path string) bool {
		raster.Path = path
		return s.Cells.(state.Sharer).WriteRaster(raster)
	}
	if _, err := io.WriteString(file, header+mark); err != nil || !file.Share(writePixels) {
		file.Discard()
		return nil
	}
	return file
}
