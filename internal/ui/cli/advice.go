package cli

import (
	"errors"
	"fmt"

	"github.com/life/life/fault"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/picture"
)

// withAdvice adds to each of a job's failures the flags that would help, which the library does not know of.
func withAdvice(err error) error {
	var advised []error
	for _, cause := range causes(err) {
		if advice := adviceFor(cause); advice != "" {
			cause = fmt.Errorf("%w; %s", cause, advice)
		}
		advised = append(advised, cause)
	}
	return errors.Join(advised...)
}

func adviceFor(err error) string {
	outgrown, isOutgrown := errors.AsType[*job.OutgrownError](err)
	switch {
	case isOutgrown && outgrown.Saved:
		return "raise --memory to go on from the saved state"
	case isOutgrown:
		return "raise --memory to go on"
	case errors.Is(err, fault.ErrMemory):
		return "raise --memory"
	case errors.Is(err, format.ErrMarkings):
		return "--markings=false takes the live cells alone"
	case errors.Is(err, job.ErrNoLoop):
		return "-n in place of --loop films any pattern"
	case errors.Is(err, picture.ErrTooLarge):
		return "choose a --resolution, a smaller --scale or a --view"
	}
	return ""
}
