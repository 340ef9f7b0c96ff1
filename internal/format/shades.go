package format

import "slices"

// isDark reports whether some red, green and blue are less than half as bright as white.
func isDark(colour [3]int64, white int64) bool {
	return 299*colour[0]+587*colour[1]+114*colour[2] < 500*white
}

// shades are the first three different colours of an image. With a third, it holds more than dead and live cells.
type shades [][3]int64

func (s *shades) add(colour [3]int64) {
	if len(*s) < 3 && !slices.Contains(*s, colour) {
		*s = append(*s, colour)
	}
}

// addGreys is add for many pixels of one byte each.
func (s *shades) addGreys(pixels []byte) {
	var seen [256]bool
	for _, grey := range pixels {
		seen[grey] = true
	}
	for grey := range int64(len(seen)) {
		if seen[grey] {
			s.add([3]int64{grey, grey, grey})
		}
	}
}

// noteLoss tells a decoder if its cells are not all of the image.
func (s shades) noteLoss(d *Decoder) {
	if len(s) > 2 {
		d.LeaveOut("more than two shades")
	}
}
