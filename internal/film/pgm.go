package film

import (
	"bufio"
	"cmp"
	"fmt"
	"image/color"
	"io"
)

func writePGM(w io.Writer, f Frame) error {
	var grey [256]uint8
	for shade, c := range f.Theme.Palette {
		grey[shade] = color.GrayModel.Convert(c).(color.Gray).Y
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintf(buffered, "P5\n%d %d\n255\n", f.Width, f.Height)
	for row := range f.translated(&grey) {
		if _, err := buffered.Write(row); err != nil {
			return err
		}
	}
	return cmp.Or(f.Err(), buffered.Flush())
}
