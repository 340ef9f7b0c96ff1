package mem

import (
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
)

// Default returns the limit for a user who names none: half of what the process may use.
func Default() int64 { return available() / 2 }

// available returns the memory of the machine, or less in a container or a batch job.
var available = sync.OnceValue(func() int64 {
	total := memory.TotalMemory()
	if total == 0 { // the system does not say
		total = math.MaxInt32
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		total = min(total, limit)
	}
	return int64(min(total, math.MaxInt))
})
