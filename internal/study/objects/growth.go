package objects

import (
	"crypto/md5"
	"fmt"
	"math"
)

// Pathological is the code of what neither repeats nor grows.
const Pathological = "PATHOLOGICAL"

// MaxRhythm is the longest period of linear growth that Catagolue has a code for.
const MaxRhythm = 4800

// Rhythm returns the least lag over which the change in a series repeats with that same period, or 0. The series must
// hold three such periods. A population has a rhythm if it repeats, or grows along a line.
func Rhythm(series []int64) int {
	for lag := 1; 3*lag <= len(series); lag++ {
		if changeRepeats(series, lag, lag) {
			return lag
		}
	}
	return 0
}

// changeRepeats reports whether the change over a lag has a period.
func changeRepeats(series []int64, lag, period int) bool {
	for i := range len(series) - lag - period {
		if series[i+lag]-series[i] != series[i+period+lag]-series[i+period] {
			return false
		}
	}
	return true
}

// LinearCode returns the code, "yl…", of a pattern with these populations in successive generations, or "" if they do
// not grow along a line with a [Rhythm].
func LinearCode(populations []int64) string {
	p := Rhythm(populations)
	if p == 0 {
		return ""
	}
	q := 1
	for !changeRepeats(populations, p, q) {
		q++
	}
	var sum, squares, cubes int64
	for i := range p {
		change := populations[i+q] - populations[i]
		sum, squares, cubes = sum+change, squares+change*change, cubes+change*change*change
	}
	if sum <= 0 {
		return ""
	}
	return fmt.Sprintf("yl%d_%d_%d_%x", p, q, sum, md5.Sum(fmt.Appendf(nil, "%d#%d", squares, cubes)))
}

// GrowthCode returns "zz_…" or [Pathological], for a pattern that neither repeats nor has a [LinearCode]. It goes by the
// power of the time that the sum of the populations follows. They are a stride apart, from some generation after 0.
func GrowthCode(populations []int64, first, stride int64) string {
	switch power := powerOf(populations, float64(first)/float64(stride)); {
	case !(powerOf(populations, 1) >= 1.15): // a steady population gives 1, and too short a series no number
		return Pathological
	case power < 1.65:
		return "zz_REPLICATOR"
	case power < 2.1:
		return "zz_LINEAR"
	case power < 2.9:
		return "zz_EXPLOSIVE"
	}
	return "zz_QUADRATIC"
}

// powerOf returns the slope of the running sum of a series against the time, both in logarithms, by least squares.
func powerOf(series []int64, start float64) float64 {
	var sumX, sumY, sumXX, sumXY float64
	total, n := 1.0, float64(len(series))
	for i, value := range series {
		total += float64(value)
		x, y := math.Log(start+float64(i)), math.Log(total)
		sumX, sumY, sumXX, sumXY = sumX+x, sumY+y, sumXX+x*x, sumXY+x*y
	}
	return (n*sumXY - sumX*sumY) / (n*sumXX - sumX*sumX)
}
