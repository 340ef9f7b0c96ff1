package web

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/player"
	"github.com/life/life/internal/spell"
	"github.com/life/life/rule"
)

const (
	maxCommandBytes = 32 << 10
	maxScreenSide   = 1 << 13
)

// socket is one page's link: commands come as JSON, and a frame goes each time the page says that it is ready for one.
func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // it has answered
	}
	defer conn.CloseNow()
	conn.SetReadLimit(maxCommandBytes)
	viewer := s.Player.NewViewer(s.Theme)
	defer viewer.Close()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	ready := make(chan struct{}, 1)
	go func() {
		defer cancel()
		for sendFrame(ctx, conn, viewer) == nil {
			select {
			case <-ready:
			case <-ctx.Done():
			}
		}
	}()

	for {
		_, text, err := conn.Read(ctx)
		if err != nil {
			return
		}
		var c command
		if err = json.Unmarshal(text, &c); err == nil && c.Do == "ready" {
			select {
			case ready <- struct{}{}:
			default:
			}
		} else if err != nil || !c.apply(viewer) {
			_ = conn.Close(websocket.StatusUnsupportedData, "that is not a command") // the link ends either way
			return
		}
	}
}

// A command is what a page asks for. Its numbers are small by their types.
type command struct {
	Do    string
	X, Y  int16 // a pixel, a distance or a size
	By    int8
	Text  string
	Cells [][2]int16
}

// apply reports whether the command made sense.
func (c command) apply(v *player.Viewer) bool {
	point := image.Pt(int(c.X), int(c.Y))
	action, ok := map[string]func(){
		"toggle": v.Toggle, "step": v.Step, "reset": v.Reset, "clear": v.Clear, "soup": v.Soup, "fit": v.Fit, "follow": v.ToggleFollow,
		"faster": func() { v.Faster(int(c.By)) },
		"rule":   func() { v.SetRule(c.Text) },
		"pan":    func() { v.Pan(point) },
		"zoom":   func() { v.Zoom(int(c.By), point) },
		"draw":   func() { v.Press(point, player.Flip) },
		"erase":  func() { v.Press(point, player.Erase) },
		"drag":   func() { v.Drag(point) },
		"screen": func() {
			side := func(pixels int) int { return min(max(pixels, 1), maxScreenSide) }
			v.SetScreen(player.Screen{Size: image.Pt(side(point.X), side(point.Y)), FitZoom: 4})
		},
		"theme": func() {
			if theme, err := picture.ThemeNamed(c.Text); err == nil {
				v.SetTheme(theme)
			}
		},
		"stamp": func() {
			cells := make([]image.Point, len(c.Cells))
			for i, cell := range c.Cells {
				cells[i] = image.Pt(int(cell[0]), int(cell[1]))
			}
			v.Stamp(point, cells)
		},
	}[c.Do]
	if ok {
		action()
	}
	return ok
}

// A header is all of a frame but its shades, with the numbers ready to show.
type header struct {
	Columns int             `json:"columns"`
	Rows    int             `json:"rows"`
	Corner  [2]int          `json:"corner"`
	Pixels  int             `json:"pixels"` // the side of a sample
	Board   [4]int          `json:"board"`
	Theme   string          `json:"theme"`
	Running bool            `json:"running"`
	Follows bool            `json:"follows"`
	History int             `json:"history"`
	Level   float64         `json:"level"` // the population, for the graph
	Rule    string          `json:"rule"`
	Notices []player.Notice `json:"notices"`
	// Labels are texts, by the ID of the element that shows each.
	Labels map[string]string `json:"labels"`
}

func headerOf(f *player.Frame) header {
	power := func(exponent int) string { return spell.Count(field.Pow2(exponent)) }
	labels := map[string]string{
		"generation": spell.Count(f.Generation), "population": spell.Count(f.Population), "engine": f.Engine, "rate": "–",
		"speed": power(f.Speed) + "/s", "scale": power(max(f.Zoom, 0)) + ":" + power(max(-f.Zoom, 0)), "grid": "plane",
		"name": fmt.Sprintf("%.200s", f.Name), "author": fmt.Sprintf("%.200s", f.Author), "comments": "",
	}
	for _, comment := range f.Comments[:min(len(f.Comments), 40)] {
		labels["comments"] += fmt.Sprintf("%.300s\n", comment)
	}
	if f.Rate > 0 {
		labels["rate"] = spell.Rate(f.Rate) + "/s"
	}
	if grid := f.Rule.Grid().String(); grid != "" {
		labels["grid"] = strings.TrimPrefix(grid, ":")
	}
	if f.Inverted {
		labels["grid"] += ", inverted"
	}
	return header{
		f.Columns, f.Rows, [2]int{f.Corner.X, f.Corner.Y}, f.SamplePixels(), [4]int{f.Board.Min.X, f.Board.Min.Y, f.Board.Dx(), f.Board.Dy()},
		f.Theme.Name, f.Running, f.Follows, f.History, spell.Approximately(f.Population), f.Rule.On(rule.Plane()).String(), f.Notices, labels,
	}
}

// sendFrame waits for a frame, and sends its palette of 256 RGBA colours, its header behind a length, and its shades.
func sendFrame(ctx context.Context, conn *websocket.Conn, viewer *player.Viewer) error {
	frame, err := viewer.Next(ctx)
	if err != nil {
		return err
	}
	text, err := json.Marshal(headerOf(frame))
	if err != nil {
		return err
	}
	message := make([]byte, 0, 4*len(frame.Theme.Palette)+4+len(text)+len(frame.Shades))
	for _, c := range frame.Theme.Palette {
		message = append(message, c.R, c.G, c.B, c.A)
	}
	message = append(binary.LittleEndian.AppendUint32(message, uint32(len(text))), text...)
	return conn.Write(ctx, websocket.MessageBinary, append(message, frame.Shades...))
}
