package film

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// A Quality says how a video trades its time against its size. The empty one is [Fast].
type Quality string

// The qualities. The first two keep cells sharp, and play in Chromium and Firefox.
const (
	Fast     Quality = "fast"
	Small    Quality = "small"
	Lossless Quality = "lossless" // every pixel is that of the picture
)

// Qualities lists the names of the qualities. The first is the default.
func Qualities() []string { return []string{string(Fast), string(Small), string(Lossless)} }

// An encoder is one of FFmpeg's.
type encoder struct {
	name     string
	settings map[Quality]string // it cannot make any other
	forRGB   string             // the name and the options that make it take colours as they are
	maxSide  int64              // in pixels
	maxArea  int64
}

// A codec is how FFmpeg is to make a kind of film.
type codec struct {
	container string
	encoders  []encoder // the best first
	quality   Quality
}

const maxVideoSide, maxVideoArea = 16382, maxFilmArea / 2

func mp4() *codec {
	// Cells do not move, so a search for motion is wasted. What pays is small blocks, and a look at the frame before last,
	// which has most oscillators in the same phase.
	x264 := encoder{name: "libx264", forRGB: "libx264rgb", maxSide: maxVideoSide, maxArea: maxVideoArea, settings: map[Quality]string{
		Fast:     "-preset ultrafast -qp 28 -x264-params cabac=1:ref=2:partitions=i4x4,p8x8",
		Small:    "-preset medium -tune psnr -qp 33",
		Lossless: "-preset veryfast -qp 0",
	}}
	// It takes no picture under 16 pixels a side, or over the 36,864 blocks of H.264's level 5.2.
	const padded = ` -b:v 200M -vf pad=max(iw\,16):max(ih\,16):color=gray`
	openH264 := encoder{name: "libopenh264", maxSide: 4096, maxArea: 4096 * 2304, settings: map[Quality]string{
		Fast:  "-qmin 12 -qmax 20" + padded,
		Small: "-qmin 26 -qmax 30" + padded,
	}}
	return &codec{container: "mp4", encoders: []encoder{x264, openH264}}
}

func webM() *codec {
	const common = " -b:v 0 -deadline realtime -tune-content screen -lag-in-frames 0 -row-mt 1"
	vp9 := encoder{name: "libvpx-vp9", forRGB: "libvpx-vp9 -pix_fmt gbrp", maxSide: maxVideoSide, maxArea: maxVideoArea}
	vp9.settings = map[Quality]string{
		Fast:     "-cpu-used 8 -crf 32" + common,
		Small:    "-cpu-used 5 -crf 40" + common,
		Lossless: "-cpu-used 8 -lossless 1" + common,
	}
	return &codec{container: "webm", encoders: []encoder{vp9}}
}

// installed returns the codec with the best encoder for a quality that the FFmpeg on the PATH has.
func (c *codec) installed(kind string, q Quality) (*codec, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, fmt.Errorf("%s needs the program ffmpeg, which is not on the PATH; install FFmpeg, or write a .gif", kind)
	}
	// If it cannot even list its encoders, its own message will come when it is run in earnest.
	list, _ := exec.Command(path, "-hide_banner", "-encoders").Output()
	var names []string
	for _, e := range c.encoders {
		if e.settings[q] == "" {
			continue
		}
		if len(list) == 0 || bytes.Contains(list, []byte(" "+e.name+" ")) {
			return &codec{c.container, []encoder{e}, q}, nil
		}
		names = append(names, e.name)
	}
	if q == Lossless {
		kind = "lossless " + kind
	}
	return nil, fmt.Errorf("%s needs the encoder %s, which this ffmpeg was built without", kind, strings.Join(names, " or "))
}

// arguments returns FFmpeg's command line for a film at a path, or with none, on its standard output.
func (c *codec) arguments(path string, l layout, width, height int, fps float64) []string {
	e := c.encoders[0]
	if l == packedRGB {
		e.name = e.forRGB
	}
	// The colours are stated for the input too: else FFmpeg 7.1 and later convert them. Without -xerror, some versions
	// report success when the disk fills at the film's end.
	pixelFormat, colours := l.flags()
	input := fmt.Sprintf("-hide_banner -v error -xerror -y -f rawvideo -pixel_format %s -video_size %dx%d -framerate %g %s -i pipe:0",
		pixelFormat, even(width), even(height), fps, colours)
	output := fmt.Sprintf("-c:v %s %s %s -f %s", e.name, e.settings[c.quality], colours, c.container)
	flags, target := "+faststart", "file:"+path // so that no name is taken for an option or a protocol
	if path == "" {
		flags, target = "frag_keyframe+empty_moov", "pipe:1"
	}
	if c.container == "mp4" {
		output += " -movflags " + flags
	}
	return slices.Concat(strings.Fields(input), strings.Fields(output), []string{target})
}
