package rulefile

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/life/life/internal/sys/tint"
)

// readColours reads lines of a state and its red, green and blue, or of two colours for the first and the last live
// state. Like Golly, it passes over whatever else it finds.
func readColours(s section, states int) []color.RGBA {
	colours, given := make([]color.RGBA, states), false
	for _, line := range s.lines() {
		var numbers []uint8
		for _, word := range split(line[:min(len(line), maxLineBytes)], ",=") {
			n, err := strconv.ParseUint(word, 10, 8)
			if err != nil {
				break
			}
			numbers = append(numbers, uint8(n))
		}
		colourAt := func(i int) color.RGBA { return color.RGBA{numbers[i], numbers[i+1], numbers[i+2], 255} }
		switch {
		case len(numbers) >= 6:
			copy(colours[1:], tint.Gradient(states-1, colourAt(0), colourAt(3)))
		case len(numbers) >= 4 && int(numbers[0]) < states:
			colours[numbers[0]] = colourAt(1)
		default:
			continue
		}
		given = true
	}
	if !given {
		return nil
	}
	return colours
}

// takeSharedColours gives a rule such as Worm-1040512 the colours of Worm-shared, if there is such a file, as Golly does.
// It returns them as a section for the rule's own text, which must say all.
func (f *file) takeSharedColours() (text string) {
	hyphen := strings.LastIndex(f.name, "-")
	if hyphen < 0 || f.beside == nil {
		return ""
	}
	content, err := f.beside(f.name[:hyphen] + "-shared")
	if err != nil {
		return ""
	}
	defer content.Close()
	shared := file{room: f.room}
	text, _ = shared.textOf(content) // a rule runs without its colours
	_, _ = shared.divide(text, 1)    // and they need no table beside them
	if shared.colours.text == "" {
		return ""
	}
	f.colours = shared.colours
	return "\n@COLORS\n" + strings.TrimSpace(f.colours.text) + "\n"
}
