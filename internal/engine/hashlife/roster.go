package hashlife

import "errors"

// A roster decides whether threads help. Each reads the nodes that the others have just made, and between cores that
// share no cache this can cost more than it gains. Only a clock can tell, and the system may move threads at any time.
//
// So the work is done in shifts, either by all the threads or by one alone. A long shift of the faster kind is followed
// by a short trial of the other, unless the threads are clearly ahead. The zero roster starts with all of them.
type roster struct {
	isAlone, isTrial bool    // the present shift
	work, seconds    float64 // of it so far
	lastRate         float64 // of the shift before, in work a second
	aloneRate        float64 // of the last shift of one thread, or 0
	earlier          float64 // the seconds of all shifts before
}

// errShiftOver ends an attempt, so that the next can have another number of threads.
var errShiftOver = errors.New("the shift is over")

// left returns the seconds that the present shift still has.
func (r *roster) left() float64 {
	const shortestShift, trialsPerShift = 40e-3, 12
	length := max(shortestShift, r.earlier/2)
	if r.isTrial {
		length /= trialsPerShift
	}
	return length - r.seconds
}

// note follows an attempt that could have used several threads. It did some work in some seconds.
func (r *roster) note(work, seconds float64, endedShift bool) {
	const clearlyAhead = 1.25
	r.work, r.seconds = r.work+work, r.seconds+seconds
	if !endedShift && r.left() > 0 {
		return
	}
	rate := r.work / r.seconds
	if r.isAlone {
		r.aloneRate = rate
	}
	switch {
	case r.isTrial && rate > r.lastRate: // it has won, and goes on
		r.isTrial = false
	case r.isTrial:
		r.isAlone, r.isTrial = !r.isAlone, false
	case r.isAlone || r.aloneRate == 0 || rate < clearlyAhead*r.aloneRate:
		r.isAlone, r.isTrial = !r.isAlone, true
	}
	r.earlier += r.seconds
	r.work, r.seconds, r.lastRate = 0, 0, rate
}
