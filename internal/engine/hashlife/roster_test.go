package hashlife

import "testing"

// shareAlone runs a roster for some seconds on a machine whose threads have a speed-up, and returns the share of that time
// in which one worked alone.
func shareAlone(r *roster, seconds, speedUp float64) float64 {
	const tick = 1e-3
	alone := 0.0
	for range int(seconds / tick) {
		if r.isAlone {
			alone += tick
			r.note(tick, tick, false)
		} else {
			r.note(speedUp*tick, tick, false)
		}
	}
	return alone / seconds
}

func TestRosterFollowsWhatIsFaster(t *testing.T) {
	for speedUp, want := range map[float64][2]float64{0.8: {0.9, 1}, 1.1: {0, 0.1}, 6: {0, 0.001}} {
		if got := shareAlone(new(roster), 10, speedUp); got < want[0] || got > want[1] {
			t.Errorf("with a speed-up of %v, one thread worked alone for %.3f of the time", speedUp, got)
		}
	}
	r := new(roster)
	shareAlone(r, 1, 0.8)
	if got := shareAlone(r, 10, 1.6); got > 0.1 {
		t.Errorf("after the threads became faster, one worked alone for %.3f of the time", got)
	}
}
