// Package film encodes pictures: PNG and PGM images, GIF films, and through FFmpeg, MP4 and WebM.
// Frames are encoded on all cores while the next ones are being stepped, and only a few are in memory at a time.
package film

import (
	"cmp"
	"context"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/stopwatch"
)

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
	video := func(name string, c *codec) Kind {
		return Kind{Medium: picture.Medium{Name: name, Watched: 1280, MaxSide: maxVideoSide, MaxArea: maxVideoArea}, video: c}
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		return Kind{Medium: picture.Medium{Name: "PNG", Watched: 1024, MaxSide: 1 << 24, MaxArea: 1 << 38}, Still: newPNGEncoder().write}, true
	case ".pgm":
		return Kind{Medium: picture.Medium{Name: "PGM", MaxSide: 1 << 24, MaxArea: 1 << 36}, Still: writePGM}, true
	case ".gif":
		return Kind{Medium: picture.Medium{Name: "GIF", Watched: 640, MaxSide: math.MaxUint16, MaxArea: maxFilmArea}}, true
	case ".mp4":
		return video("MP4", mp4()), true
	case ".webm":
		return video("WebM", webM()), true
	}
	return Kind{}, false
}

// IsVideo reports whether FFmpeg makes the kind, so that it has a [Quality].
func (k Kind) IsVideo() bool { return k.video != nil }

// Installed returns the kind as this machine can write it at some quality, or says which program is missing.
func (k Kind) Installed(q Quality) (_ Kind, err error) {
	if k.video == nil {
		return k, nil
	}
	k.video, err = k.video.installed(k.Name, cmp.Or(q, Fast))
	if err != nil {
		return k, err
	}
	k.MaxSide, k.MaxArea = k.video.encoders[0].maxSide, k.video.encoders[0].maxArea
	return k, nil
}

// Save replaces a file by one picture, as [safefile.WriteContext] does.
func (k Kind) Save(ctx context.Context, name string, f Frame) error {
	return k.save(ctx, name, true, f.timed(stopwatch.Of(ctx)))
}

func (k Kind) save(ctx context.Context, name string, durable bool, f Frame) error {
	return safefile.WriteContext(ctx, name, durable, func(w io.Writer) error { return k.Still(w, f) })
}
