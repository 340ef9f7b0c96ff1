package protocol

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/url"
	"slices"
	"strconv"

	"github.com/life/life/cells"
	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
)

// A Request asks for something that may take long, or for a file. The player goes on meanwhile.
type Request struct {
	Host    *host.Host
	Library Library
	Session *Session // of the page that asks, or nil if that is not known
	Query   url.Values
	Body    io.Reader
	Answer  Answer
}

// An Answer takes what a request has asked for.
type Answer interface {
	io.Writer
	// Name makes it a file of that name. It comes before any bytes.
	Name(file string)
}

// A Route answers one kind of request, or returns why not. It gives up when ctx ends.
type Route func(ctx context.Context, r Request) error

// Routes returns the routes, by their method and their path as HTTP has them.
func Routes() map[string]Route {
	return map[string]Route{
		"GET /menu":      menu,
		"GET /state":     download,
		"POST /state":    openPattern,
		"GET /share":     share,
		"POST /float":    withSession(floatPattern),
		"GET /formats":   withSession(formats),
		"GET /selection": withSession(copySelection),
		"POST /cut":      withSession(cut),
		"GET /identity":  withSession(identifySubject),
		"GET /picture":   withSession(sendPicture),
	}
}

func withSession(route Route) Route {
	return func(ctx context.Context, r Request) error {
		if r.Session == nil {
			return errors.New("this page is not connected")
		}
		return route(ctx, r)
	}
}

const (
	// MaxTextBytes bounds what is copied, and so what a server must take when it is pasted again.
	MaxTextBytes  = 64 << 20
	maxFilmFrames = 2000
	// linkBytes is the largest file that goes into a link. Spelled out there, it is still within what Safari takes.
	linkBytes = 48_000
)

var errFormat = errors.New("that is not a format")

func (r Request) json(value any) error { return json.NewEncoder(r.Answer).Encode(value) }

func menu(_ context.Context, r Request) error { return r.json(r.Library.Menu()) }

// openPattern starts again with the pattern of the request.
func openPattern(ctx context.Context, r Request) error {
	return r.take(func(from host.Reader) ([]string, error) { return r.Host.Open(ctx, from) })
}

// floatPattern hangs the pattern of the request from the page's pointer.
func floatPattern(ctx context.Context, r Request) error {
	return r.take(func(from host.Reader) ([]string, error) { return r.Session.Float(ctx, from, r.Query.Has("entry")) })
}

// take reads an entry of the library, or else the body, and answers with any warnings, one to a line.
// A body that is "stray" may be any text that was on the clipboard. Any other is meant as a pattern.
func (r Request) take(read func(host.Reader) (warnings []string, err error)) error {
	label := fmt.Sprintf("%.100s", cmp.Or(r.Query.Get("label"), "the upload"))
	warnings, err := read(func(o input.Options) (*input.Document, error) {
		switch {
		case r.Query.Has("entry"):
			return r.Library.Read(r.Query.Get("entry"), o)
		case r.Query.Has("stray"):
			return input.Pasted(r.Body, label, o)
		}
		return input.Read(r.Body, label, o)
	})
	for _, warning := range warnings {
		fmt.Fprintln(r.Answer, warning)
	}
	return err
}

// formats pins the state, and tells what a download of that would be in each format.
func formats(_ context.Context, r Request) error {
	var o offer
	if err := r.Session.Pin(func(s state.State) { o = offerOf(s) }); err != nil {
		return err
	}
	return r.json(o)
}

// download sends the state: the one that the page has pinned, if it has.
func download(_ context.Context, r Request) error {
	extension := "." + r.Query.Get("format")
	if !slices.Contains(format.Extensions(), extension) {
		return errFormat
	}
	f, _ := format.Named(extension)
	send := func(s state.State) error { return r.sendFile(f, s) }
	if r.Session == nil {
		return r.Host.Export((*player.Player).Present, send)
	}
	return r.Session.ExportPinned(send)
}

// share sends all of the state in a small file, which is text if that is small enough for a link.
func share(_ context.Context, r Request) error {
	return r.Host.Export((*player.Player).Present, func(s state.State) error { return r.sendFile(format.Compact(s, linkBytes), s) })
}

func (r Request) sendFile(f format.Format, s state.State) error {
	r.Answer.Name(s.FileStem() + f.Extension)
	return f.Write(r.Answer, s)
}

// copySelection sends the selection as RLE, or else the whole pattern.
func copySelection(_ context.Context, r Request) error {
	return r.Session.BorrowSubject(func(w *world.World, _ cells.Box) error {
		if err := checkForClipboard(w.State()); err != nil {
			return err
		}
		return rle().Write(r.Answer, w.State())
	})
}

// cut kills the cells of the selection, and sends those very cells as RLE.
func cut(_ context.Context, r Request) error {
	taken, err := r.Session.Cut(checkForClipboard)
	if err != nil {
		return err
	}
	return rle().Write(r.Answer, taken)
}

func rle() format.Format {
	f, _ := format.Named(".rle")
	return f
}

func checkForClipboard(s state.State) error {
	outlook, err := rle().Outlook(s)
	if err == nil && outlook.Bytes > MaxTextBytes {
		return fmt.Errorf("about %s of RLE is too much for the clipboard; download the pattern instead", spell.Bytes(outlook.Bytes))
	}
	return err
}

// identifySubject sends what the selection is when it is alone on the plane, or else the whole pattern, as labels and texts.
// The first says which of the two it has looked at.
func identifySubject(ctx context.Context, r Request) error {
	return r.Session.BorrowSubject(func(w *world.World, selected cells.Box) error {
		subject := "the whole pattern, from generation " + spell.Count(w.Generation)
		if !selected.Empty() {
			if w.Cells().Bounds().Empty() {
				return errors.New("the selection has no live cell; put it away to identify the whole pattern")
			}
			subject = "the selection of " + sizeOf(selected) + " cells, alone on the plane"
		}
		result, err := identify.Identify(ctx, w, big.NewInt(identify.DefaultLimit))
		if err != nil {
			return err
		}
		return r.json(append([][2]string{{"looked at", subject}}, result.Lines()...))
	})
}

// sendPicture sends a PNG or a GIF of the page's view.
func sendPicture(ctx context.Context, r Request) (err error) {
	extension, o := "."+r.Query.Get("format"), host.Filming{HasLines: r.Query.Get("lines") == "true"}
	switch extension {
	case ".png":
	case ".gif":
		o.Frames, err = strconv.Atoi(r.Query.Get("frames"))
		if err != nil || o.Frames < 1 || o.Frames > maxFilmFrames {
			return fmt.Errorf("a GIF has from 1 to %d frames", maxFilmFrames)
		}
		o.Stride, err = spell.ParseCount(r.Query.Get("stride"))
		if err != nil {
			return fmt.Errorf("the generations a frame: %w", err)
		}
	default:
		return errFormat
	}
	o.Kind, _ = film.KindOf(extension)
	return r.Session.Film(ctx, o, func(m state.Meta) io.Writer {
		r.Answer.Name(m.FileStem() + extension)
		return r.Answer
	})
}
