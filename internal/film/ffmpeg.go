package film

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os/exec"
	"strings"

	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/safefile"
)

// A codec is how FFmpeg is to make a kind of film.
type codec struct{ container, encoder, settings string }

func (c *codec) check(kind string) error {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return fmt.Errorf("%s needs the program ffmpeg, which is not on the PATH; install FFmpeg, or write a .gif", kind)
	}
	// If it cannot even list its encoders, its own message will come when it is run in earnest.
	if list, err := exec.Command(path, "-hide_banner", "-encoders").Output(); err == nil && !bytes.Contains(list, []byte(" "+c.encoder+" ")) {
		return fmt.Errorf("%s needs the encoder %s, which this ffmpeg was built without", kind, c.encoder)
	}
	return nil
}

// A videoStream feeds FFmpeg. Its frames are already even-sized YUV 4:2:0, so FFmpeg has nothing to convert or pad.
type videoStream struct {
	io.WriteCloser
	name     string
	command  *exec.Cmd
	messages tail
}

// A tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.text = append(t.text, data...)
	t.text = t.text[max(len(t.text)-2000, 0):]
	return len(data), nil
}

func even(n int) int { return n + n%2 }

func (c *codec) start(name string, file *safefile.File, width, height int, fps float64) (stream, error) {
	const colours = " -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
	settings, target := c.settings, "file:"+file.Path() // so that no name is taken for an option or a protocol
	v := &videoStream{name: name}
	if !file.Seekable() {
		settings, target = strings.Replace(settings, "+faststart", "frag_keyframe+empty_moov", 1), "pipe:1"
	}
	arguments := fmt.Sprintf("-hide_banner -v error -y -f rawvideo -pixel_format yuv420p -video_size %dx%d -framerate %g -i pipe:0 -c:v %s %s%s-f %s",
		even(width), even(height), fps, c.encoder, settings, colours, c.container)
	v.command = exec.Command("ffmpeg", append(strings.Fields(arguments), target)...)
	if v.command.Stderr = &v.messages; !file.Seekable() {
		v.command.Stdout = file
	}
	ownProcessGroup(v.command)
	var err error
	if v.WriteCloser, err = v.command.StdinPipe(); err == nil {
		err = v.command.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: cannot start ffmpeg: %w", name, err)
	}
	return v, nil
}

func (v *videoStream) Write(data []byte) (int, error) {
	n, err := v.WriteCloser.Write(data)
	if err != nil {
		err = fmt.Errorf("%s: ffmpeg stopped reading before the film's end", v.name)
	}
	return n, err
}

func (v *videoStream) Close() error {
	_ = v.WriteCloser.Close() // Wait tells whether all went well
	if err := v.command.Wait(); err != nil {
		return fmt.Errorf("%s: ffmpeg failed (%w): %s", v.name, err, bytes.TrimSpace(v.messages.text))
	}
	return nil
}

// yuv returns a theme's colours by the BT.709 standard, in television range.
func yuv(t *picture.Theme) (luma [256]uint8, blue, red [256]uint16) {
	for shade, c := range t.Palette {
		r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
		y := 0.2126*r + 0.7152*g + 0.0722*b
		luma[shade] = uint8(math.Round(16 + 219*y))
		blue[shade], red[shade] = uint16(math.Round(128+224*(b-y)/1.8556)), uint16(math.Round(128+224*(r-y)/1.5748))
	}
	return luma, blue, red
}

func (*videoStream) encode(f Frame, _ int) []byte {
	luma, blue, red := yuv(f.Theme)
	width, height := even(f.Width), even(f.Height)
	data := make([]byte, width*height*3/2)
	lumas, blues, reds := data[:width*height], data[width*height:], data[width*height*5/4:]
	pair, y := [2][]uint8{make([]uint8, width), make([]uint8, width)}, 0
	put := func(row []uint8) {
		copy(pair[y%2], row)
		for x, shade := range pair[y%2] {
			lumas[y*width+x] = luma[shade]
		}
		for x := 0; y%2 == 1 && x < width; x += 2 {
			a, b, c, d, at := pair[0][x], pair[0][x+1], pair[1][x], pair[1][x+1], y/2*(width/2)+x/2
			blues[at], reds[at] = uint8((blue[a]+blue[b]+blue[c]+blue[d]+2)/4), uint8((red[a]+red[b]+red[c]+red[d]+2)/4)
		}
		y++
	}
	for row := range f.Rows {
		put(row)
	}
	if y < height {
		put(make([]uint8, width))
	}
	return data
}
