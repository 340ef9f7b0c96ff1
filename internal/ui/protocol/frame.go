// Package protocol is what the editor's page and a player say to each other, apart from how it travels: messages,
// frames, and requests for what takes long. Package web carries it over HTTP, and package worker within a browser.
package protocol

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"math/big"
	"strings"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
)

// ParseMessage reads the JSON of a page's message. Its numbers are small by their types. It need not be one that a
// player knows.
func ParseMessage(text []byte) (player.Message, error) {
	var m struct {
		Do, Text string
		X, Y     int16
		By       int8
	}
	err := json.Unmarshal(text, &m)
	return player.Message{Do: m.Do, At: image.Pt(int(m.X), int(m.Y)), By: int(m.By), Text: m.Text}, err
}

// A header is all of a frame but its shades, with the numbers ready to show. The page's frame.js describes its fields.
type header struct {
	samples
	Pixels          int               `json:"pixels"`
	Zoom            int               `json:"zoom"`
	Origin          [2]string         `json:"origin"`
	Place           string            `json:"place"`
	Board           [4]int            `json:"board"`
	Selection       [][4]int          `json:"selection"`
	Floats          bool              `json:"floats"`
	Ghosts          []samples         `json:"ghosts"`
	KeepsGhosts     bool              `json:"keepsGhosts"`
	Theme           string            `json:"theme"`
	Colours         []string          `json:"colours"`
	StateNames      []string          `json:"stateNames"`
	Inks            []string          `json:"inks"`
	HasRoomForLines bool              `json:"hasRoomForLines"`
	Running         bool              `json:"running"`
	Seeking         bool              `json:"seeking"`
	Progress        float64           `json:"progress"`
	Follows         bool              `json:"follows"`
	CanUndo         bool              `json:"canUndo"`
	CanRedo         bool              `json:"canRedo"`
	History         int               `json:"history"`
	Generation      string            `json:"generation"`
	Level           float64           `json:"level"`
	Rule            string            `json:"rule"`
	Grid            string            `json:"grid"`
	Notices         []player.Notice   `json:"notices"`
	Labels          map[string]string `json:"labels"`
}

type samples struct {
	Columns int    `json:"columns"`
	Rows    int    `json:"rows"`
	Corner  [2]int `json:"corner"`
}

func samplesOf(s player.Samples) samples {
	return samples{s.Columns, s.Rows, [2]int{s.Corner.X, s.Corner.Y}}
}

func rectangle(r image.Rectangle) [4]int { return [4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

func headerOf(f *player.Frame) header {
	grid := f.Rule.Grid().String()
	h := header{
		samples: samplesOf(f.Samples), Pixels: f.SamplePixels(), Zoom: f.Zoom, Origin: [2]string{f.Left.String(), f.Top.String()},
		Place: f.Place, Board: rectangle(f.Board), Theme: f.Theme.Name, HasRoomForLines: f.SamplePixels() >= host.LinesFrom,
		Selection: [][4]int{}, Floats: f.SelectionFloats, Ghosts: []samples{}, KeepsGhosts: f.KeepsGhosts,
		Progress: f.Progress,
		Running:  f.Running, Seeking: f.Seeking, Follows: f.Follows, CanUndo: f.CanUndo, CanRedo: f.CanRedo,
		History: f.History, Generation: f.Generation.String(), Level: spell.Approximately(f.Population),
		Rule: strings.TrimSuffix(f.Rule.String(), grid), Grid: grid, Notices: f.Notices, Labels: labelsOf(f),
	}
	for _, piece := range f.Selection {
		h.Selection = append(h.Selection, rectangle(piece))
	}
	for _, ghost := range f.Ghosts {
		h.Ghosts = append(h.Ghosts, samplesOf(ghost))
	}
	for state, name := range automaton.Of(f.Rule).StateNames() {
		h.Colours, h.StateNames = append(h.Colours, css(f.Theme.Colour(uint8(state)))), append(h.StateNames, spell.Printable(name))
	}
	for _, ink := range host.Inks(f.Theme) {
		h.Inks = append(h.Inks, css(ink))
	}
	return h
}

// labelsOf returns texts, by the ID of the element that shows each.
func labelsOf(f *player.Frame) map[string]string {
	labels := map[string]string{
		"generation": spell.Count(f.Generation), "generationDigits": digits(f.Generation),
		"population": spell.Count(f.Population), "populationDigits": digits(f.Population), "engine": f.Engine, "rate": "–",
		"speed": power(f.Speed) + "/s", "scale": power(max(f.Zoom, 0)) + ":" + power(max(-f.Zoom, 0)), "extent": "",
		"grid": cmp.Or(strings.TrimPrefix(f.Rule.Grid().String(), ":"), "plane"),
		"name": spell.Valid(fmt.Sprintf("%.200s", f.Name)), "author": spell.Valid(fmt.Sprintf("%.200s", f.Author)), "comments": "",
	}
	for _, comment := range f.Comments[:min(len(f.Comments), 40)] {
		labels["comments"] += spell.Valid(fmt.Sprintf("%.300s\n", comment))
	}
	if f.Rate > 0 {
		labels["rate"] = spell.Rate(f.Rate) + "/s"
	}
	if f.Inverted {
		labels["grid"] += ", inverted"
	}
	if !f.Extent.Empty() {
		labels["extent"] = sizeOf(f.Extent)
	}
	return labels
}

// digits spells a number exactly, or returns "" if [spell.Count] does that.
func digits(n *big.Int) string {
	if exactly := spell.Exactly(n); exactly != spell.Count(n) {
		return exactly
	}
	return ""
}

func sizeOf(b cells.Box) string { return spell.Count(b.Width) + " × " + spell.Count(b.Height) }

// power spells a power of two exactly, in a few characters.
func power(exponent int) string {
	if exponent > 16 {
		return fmt.Sprint("2^", exponent)
	}
	return spell.Count(field.Pow2(exponent))
}

// WriteFrame writes a frame as the page takes it: its palette of 256 RGBA colours, its header behind a length, its
// shades, and those of each ghost, unless the page has them.
func WriteFrame(w io.Writer, frame *player.Frame) error {
	text, err := json.Marshal(headerOf(frame))
	if err != nil {
		return err
	}
	var head []byte
	for _, c := range frame.Theme.Palette {
		head = append(head, c.R, c.G, c.B, c.A)
	}
	head = append(binary.LittleEndian.AppendUint32(head, uint32(len(text))), text...)
	parts := []io.Reader{bytes.NewReader(head), bytes.NewReader(frame.Shades)}
	for _, ghost := range frame.Ghosts {
		if !frame.KeepsGhosts {
			parts = append(parts, bytes.NewReader(ghost.Shades))
		}
	}
	_, err = io.Copy(w, io.MultiReader(parts...))
	return err
}
