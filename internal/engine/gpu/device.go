package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/life/life/internal/sys/opencl"
	"github.com/life/life/internal/sys/spell"
)

// Devices lists the devices that OpenCL has. If there is none, the error says what to install.
func Devices() ([]opencl.Device, error) { return devicesOf(opencl.Loader()) }

func devicesOf(library string) ([]opencl.Device, error) {
	devices, err := opencl.Devices(library)
	if err != nil {
		return nil, fmt.Errorf("%w\ninstall your GPU's driver and an OpenCL loader (on Debian, ocl-icd-libopencl1)", err)
	} else if len(devices) == 0 {
		return nil, errors.New("OpenCL has no device\ninstall your GPU's OpenCL driver, or PoCL to try it on the processor")
	}
	return devices, nil
}

// A Choice says which of [Devices] to take.
type Choice struct {
	Number *int // that the user has named, from 0. Only so can it be one that is no GPU
	Turn   int  // without a number, the place of this process among those that share the GPUs
}

func (c Choice) among(devices []opencl.Device) (opencl.Device, error) {
	gpus := slices.DeleteFunc(slices.Clone(devices), func(d opencl.Device) bool { return d.Type != opencl.GPU })
	switch {
	case c.Number != nil && *c.Number < len(devices):
		return devices[*c.Number], nil
	case c.Number != nil:
		return opencl.Device{}, fmt.Errorf("there is no device %d: OpenCL has %s, which 'life devices' lists from 0",
			*c.Number, spell.Plural(len(devices), "device"))
	case len(gpus) == 0:
		return opencl.Device{}, fmt.Errorf("OpenCL has no GPU; install its driver, or give --device 0 to run on %s", devices[0].Name)
	}
	return gpus[c.Turn%len(gpus)], nil
}

// A Device holds boards. It loads no driver until the first is made. Its boards may be used by different goroutines.
type Device struct {
	choice  Choice
	library string                     // by default the system's loader
	edit    func(source string) string // with which tests plant faults

	// building is held while a board is made, for the fields that follow.
	building sync.Mutex
	dialects []dialect
	programs map[programKey]*program

	// mutex is held while the device is given commands, for the fields that follow.
	mutex sync.Mutex
	queue *opencl.Queue
	// These two are made first and never grow, so that a device which is full can still give its cells back.
	parcel opencl.Buffer // what goes to the host or comes from it
	edges  opencl.Buffer // of the bins whose counts are in the parcel
}

// On returns the device of a choice.
func On(c Choice) *Device { return &Device{choice: c, programs: map[programKey]*program{}} }

// open loads the driver, unless that has been done.
func (d *Device) open() error {
	if d.queue != nil {
		return nil
	}
	devices, err := devicesOf(cmp.Or(d.library, opencl.Loader()))
	if err != nil {
		return err
	}
	device, err := d.choice.among(devices)
	if err != nil {
		return err
	}
	queue, err := device.Open()
	if err == nil {
		d.parcel, err = queue.NewBuffer(parcelWords)
	}
	if err == nil {
		d.edges, err = queue.NewBuffer(parcelWords + 3) // the most is for one row: its columns, one more, its top and its bottom
	}
	if err != nil {
		return unusable(device, err)
	}
	d.queue, d.dialects = queue, dialectsOf(device)
	return nil
}

// unusable returns the error for a device that has failed before it had any cells.
func unusable(device opencl.Device, why error) error {
	if lost, ok := errors.AsType[lostError](why); ok {
		why = lost.cause
	}
	return fmt.Errorf("%s cannot be used: %w\nupdate its driver, or choose another --device or --engine", device.Name, why)
}

// use gives the device some commands, while no other goroutine does.
func (d *Device) use(commands func(*opencl.Queue)) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	commands(d.queue)
}

// failure returns why the device is lost, or nil.
func (d *Device) failure() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.queue.Err() == nil {
		return nil
	}
	return lostError{d.queue.Name, d.queue.Err()}
}

// A lostError says that a device has failed a command. It is the same value each time, so it can be reported once.
type lostError struct {
	device string
	cause  error
}

func (e lostError) Error() string {
	return fmt.Sprintf("%s was lost, with its cells: %v\nrun the command again; a run that has a --checkpoint goes on from there",
		e.device, e.cause)
}
