package film

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// Rows of noise, of one repeated stripe and of nothing take turns, so that both compressors write into one stream.
func TestEachBandIsDeflatedInTheWayThatSuitsIt(t *testing.T) {
	const rowBytes, rows = 513, 1000
	random := rand.New(rand.NewPCG(1, 2))
	noise := make([]byte, rows*rowBytes)
	for i := range noise {
		noise[i] = byte(random.Uint32() & random.Uint32() & random.Uint32())
	}
	stripes, empty := slices.Repeat(noise[:5*rowBytes], rows/5), make([]byte, rows*rowBytes)
	var d deflater
	for name, c := range map[string]struct {
		data []byte
		most int // bytes. The entropy of the noise is 0.544 of its size
	}{
		"noise": {noise, len(noise) * 56 / 100}, "stripes": {stripes, len(noise) / 50}, "one byte": {noise[:1], 20},
		"all": {slices.Concat(noise, stripes, noise, empty, noise), len(noise) * 2},
	} {
		var packed bytes.Buffer
		NoError(t, d.deflate(&packed, slices.Chunk(c.data, rowBytes)))
		size := packed.Len()
		if back := Must(io.ReadAll(Must(zlib.NewReader(&packed))(t)))(t); !bytes.Equal(back, c.data) || size > c.most {
			t.Errorf("%s: %d bytes came back from %d, of %d", name, len(back), size, len(c.data))
		}
	}
}
