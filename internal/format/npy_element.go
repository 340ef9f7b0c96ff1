package format

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An element is the type of the values in a NumPy array.
type element struct {
	kind  byte // b for a truth value, i and u for integers, f for a float and c for a complex number
	size  int  // in bytes
	order binary.ByteOrder
}

// elementOf returns the type that is spelled with a byte order, a letter and a size, if it is a plain number. A long
// double is none, since the file does not say which processor's it is.
func elementOf(order, letter, size string) (e element, ok bool) {
	sizes := map[string]string{"b": "1", "i": "1 2 4 8", "u": "1 2 4 8", "f": "2 4 8", "c": "8 16"}
	if !slices.Contains(strings.Fields(sizes[letter]), size) {
		return e, false
	}
	e.kind, e.order = letter[0], binary.LittleEndian
	e.size, _ = strconv.Atoi(size)
	if order == ">" {
		e.order = binary.BigEndian
	}
	return e, true
}

// toStates fills states with the values in data. It returns the index of the first that is not a whole number below
// limit, or else −1.
func (e element) toStates(states []uint8, data []byte, limit int) int {
	if e.kind == 'b' { // any byte but 0 is true, and Pillow's images have 255
		for i := range states {
			states[i] = min(data[i], 1)
		}
		return -1
	}
	if e.kind == 'u' && e.size == 1 { // the usual type, at speed
		copy(states, data)
		if int(slices.Max(states)) < limit {
			return -1
		}
	}
	for i := range states {
		value := e.value(data[i*e.size:])
		if number := real(value); !(0 <= number && number < float64(limit)) || number != math.Trunc(number) || imag(value) != 0 {
			return i
		}
		states[i] = uint8(real(value))
	}
	return -1
}

// value returns the element at the start of data. A large integer is rounded.
func (e element) value(data []byte) complex128 {
	switch bits := 8 * e.size; e.kind {
	case 'c':
		part := element{'f', e.size / 2, e.order}
		return complex(real(part.value(data)), real(part.value(data[part.size:])))
	case 'f':
		return complex(floatOf(e.unsigned(data), bits), 0)
	case 'i':
		return complex(float64(int64(e.unsigned(data)<<(64-bits))>>(64-bits)), 0)
	}
	return complex(float64(e.unsigned(data)), 0)
}

func (e element) unsigned(data []byte) uint64 {
	switch e.size {
	case 2:
		return uint64(e.order.Uint16(data))
	case 4:
		return uint64(e.order.Uint32(data))
	case 8:
		return e.order.Uint64(data)
	}
	return uint64(data[0])
}

// floatOf returns the value of a floating-point number of 16, 32 or 64 bits.
func floatOf(pattern uint64, bits int) float64 {
	switch bits {
	case 64:
		return math.Float64frombits(pattern)
	case 32:
		return float64(math.Float32frombits(uint32(pattern)))
	}
	// Sign, exponent and fraction go to their places in 32 bits, where the exponent counts from 112 further down.
	const exponent = 0x7c00
	wider := uint32(pattern&0x8000<<16 | pattern&0x7fff<<13)
	if pattern&exponent == exponent { // infinite, or no number
		wider |= 0xff << 23
	}
	return math.Ldexp(float64(math.Float32frombits(wider)), 112)
}
