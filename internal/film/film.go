// Package film encodes pictures: PNG and PGM images, GIF films, and through FFmpeg, MP4 and WebM.
// Frames are encoded on all cores while the next ones are being stepped, and only a few are in memory at a time.
package film

import (
	"io"
	"iter"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/internal/picture"
)

// A Frame is a picture whose rows can be read once, or any number of times if it is [Frame.Detached].
type Frame struct {
	Width, Height int
	Theme         *picture.Theme
	TwoTone       bool // every shade is 0 or 255
	Rows          iter.Seq[[]uint8]
}

// Pixels returns the whole picture, by rows.
func (f Frame) Pixels() []uint8 { return picture.Gather(f.Rows, f.Width, f.Height) }

// Detached returns a copy of the frame that no longer depends on the cells.
func (f Frame) Detached() Frame {
	f.Rows = slices.Chunk(f.Pixels(), f.Width)
	return f
}

// A Kind is a format for pictures.
type Kind struct {
	picture.Medium
	// Still writes one picture. It is nil for a film.
	Still func(io.Writer, Frame) error

	video *codec
}

const maxFilmArea = 1 << 28

// Extensions lists the kinds.
func Extensions() []string { return []string{".png", ".pgm", ".gif", ".mp4", ".webm"} }

// KindOf returns the kind that a file's name asks for.
func KindOf(name string) (Kind, bool) {
	video := func(name string, c codec) Kind {
		return Kind{Medium: picture.Medium{Name: name, Watched: 1280, MaxSide: 16382, MaxArea: maxFilmArea / 2}, video: &c}
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		return Kind{Medium: picture.Medium{Name: "PNG", Watched: 1024, MaxSide: 1 << 24, MaxArea: 1 << 38}, Still: newPNGEncoder().write}, true
	case ".pgm":
		return Kind{Medium: picture.Medium{Name: "PGM", MaxSide: 1 << 24, MaxArea: 1 << 36}, Still: writePGM}, true
	case ".gif":
		return Kind{Medium: picture.Medium{Name: "GIF", Watched: 640, MaxSide: math.MaxUint16, MaxArea: maxFilmArea}}, true
	case ".mp4":
		return video("MP4", codec{"mp4", "libx264", "-preset veryfast -crf 18 -movflags +faststart"}), true
	case ".webm":
		return video("WebM", codec{"webm", "libvpx-vp9", "-crf 24 -b:v 0 -deadline good -cpu-used 4 -row-mt 1"}), true
	}
	return Kind{}, false
}
