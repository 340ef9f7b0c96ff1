package opencl

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"slices"

	"github.com/life/life/internal/sys/native"
)

// A Type is what kind of thing a device is.
type Type string

// The types.
const (
	GPU   Type = "gpu"
	CPU   Type = "cpu"
	Other Type = "other"
)

// A Device is something that runs kernels.
type Device struct {
	Name   string
	Type   Type
	Memory int64 // in bytes
	Units  int64 // compute units, each of which runs some groups of work items at once
	// Capability is the first number of an NVIDIA chip's compute capability. For any other device it is 0.
	Capability int
	// Chip, such as gfx1030, and Wavefront, the work items that step together, are told by AMD's own driver alone.
	Chip      string
	Wavefront int64

	api *api
	id  handle
}

// Devices loads a library, as a rule the [Loader], and returns the devices of all its drivers. GPUs come first.
func Devices(library string) ([]Device, error) {
	defer setUp()()
	a, err := load(library)
	if err != nil {
		return nil, fmt.Errorf("cannot load OpenCL: %w", err)
	}
	platforms := list(a.GetPlatformIDs)
	for _, platform := range nvidiaPlatforms() {
		if !slices.Contains(platforms, platform) {
			platforms = append(platforms, platform)
		}
	}
	var gpus, others []Device
	for _, platform := range platforms {
		const allTypes = 0xffffffff
		devicesOf := func(room uint32, found []handle, count *uint32) status {
			return a.GetDeviceIDs(platform, allTypes, room, found, count)
		}
		for _, id := range list(devicesOf) {
			if d := describe(a, id); d.Type == GPU {
				gpus = append(gpus, d)
			} else {
				others = append(others, d)
			}
		}
	}
	return append(gpus, others...), nil
}

// A lister is a function that finds platforms or devices.
type lister = func(room uint32, found []handle, count *uint32) status

// list returns what a lister finds. To OpenCL it is an error that there is nothing to find.
func list(find lister) []handle {
	const room = 256
	found, count := make([]handle, room), uint32(0)
	if find(room, found, &count) != 0 {
		return nil
	}
	return found[:min(count, room)]
}

// nvidiaPlatforms asks NVIDIA's driver itself. A container often has it, but lacks the file that shows it to the loader.
// A user who has told the loader where to look gets only what is there.
func nvidiaPlatforms() []handle {
	if os.Getenv("OCL_ICD_VENDORS") != "" {
		return nil
	}
	driver, err := native.Open("libnvidia-opencl.so.1")
	if err != nil {
		return nil
	}
	var addressOf func(name string) uintptr
	var platforms lister
	native.Bind(&addressOf, driver.Symbol("clGetExtensionFunctionAddress")) // every driver has these two
	native.Bind(&platforms, addressOf("clIcdGetPlatformIDsKHR"))
	return list(platforms)
}

func describe(a *api, id handle) Device {
	const name, kind, memory, units = 0x102b, 0x1000, 0x101f, 0x1002 // what any device can be asked
	const capability, boardName, wavefront = 0x4000, 0x4038, 0x4043  // and what only NVIDIA's or AMD's know
	ask := func(what uint32) []byte {
		value := make([]byte, 1024)
		a.GetDeviceInfo(id, what, len(value), value, nil) // what a device does not know stays 0
		return value
	}
	number := func(what uint32) int64 { return int64(binary.LittleEndian.Uint64(ask(what))) }
	d := Device{Name: text(ask(name)), Type: Other, Memory: number(memory), Units: max(number(units), 1), api: a, id: id}
	const cpuBit, gpuBit = 2, 4
	switch number(kind) & (cpuBit | gpuBit) {
	case cpuBit:
		d.Type = CPU
	case gpuBit:
		d.Type, d.Capability, d.Wavefront = GPU, int(number(capability)), number(wavefront)
	}
	if d.Wavefront > 0 { // its name is that of its chip, which few users know
		d.Chip, d.Name = d.Name, cmp.Or(text(ask(boardName)), d.Name)
	}
	return d
}
