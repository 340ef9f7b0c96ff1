// Package opencl is the little of OpenCL 1.2 that the GPU engine needs: devices, buffers, programs and launches.
//
// The library is loaded when [Devices] is called, so a run that asks for no device costs nothing and needs nothing
// installed.
package opencl

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/life/life/internal/sys/native"
)

// A handle stands for one of the driver's objects.
type handle uintptr

// An api is OpenCL's functions, under their names without the "cl". A size is an int, and events are never used.
type api struct {
	GetPlatformIDs func(room uint32, found []handle, count *uint32) status
	GetDeviceIDs   func(platform handle, types uint64, room uint32, found []handle, count *uint32) status
	GetDeviceInfo  func(device handle, what uint32, room int, value []byte, size *int) status

	CreateContext      func(properties uintptr, count uint32, devices *handle, notify, data uintptr, s *status) handle
	CreateCommandQueue func(context, device handle, properties uint64, s *status) handle
	Flush              func(queue handle) status
	Finish             func(queue handle) status

	CreateBuffer       func(context handle, flags uint64, size int, host uintptr, s *status) handle
	ReleaseMemObject   func(buffer handle) status
	EnqueueReadBuffer  func(queue, buffer handle, wait uint32, offset, size int, into []uint64, _, _, _ none) status
	EnqueueWriteBuffer func(queue, buffer handle, wait uint32, offset, size int, from []uint64, _, _, _ none) status

	CreateProgramWithSource func(context handle, count uint32, texts **byte, lengths *int, s *status) handle
	BuildProgram            func(program handle, count uint32, devices *handle, options string, notify, data uintptr) status
	GetProgramBuildInfo     func(program, device handle, what uint32, room int, value []byte, size *int) status
	ReleaseProgram          func(program handle) status

	CreateKernel         func(program handle, name string, s *status) handle
	SetKernelArg         func(kernel handle, index uint32, size int, value *int64) status
	EnqueueNDRangeKernel func(queue, kernel handle, dimensions uint32, offset, items, group *int, _, _, _ none) status
}

// none is an argument that is always 0.
type none uintptr

// Loader returns the name of the system's library, which passes each call on to a device's driver.
func Loader() string {
	switch runtime.GOOS {
	case "windows":
		return "OpenCL.dll"
	case "darwin":
		return "/System/Library/Frameworks/OpenCL.framework/OpenCL"
	}
	return "libOpenCL.so.1"
}

// settingUp stands for what the drivers keep for the whole process. PoCL crashes if two threads start it at once.
var settingUp sync.Mutex

// setUp is for calls that may start a driver or its compiler, until done is called.
func setUp() (done func()) {
	settingUp.Lock()
	restoreSignals := native.SaveSignals()
	return func() {
		restoreSignals()
		settingUp.Unlock()
	}
}

func load(name string) (*api, error) {
	library, err := native.Open(name)
	if err != nil {
		return nil, err
	}
	a := new(api)
	for field, function := range reflect.ValueOf(a).Elem().Fields() {
		address := library.Symbol("cl" + field.Name)
		if address == 0 {
			return nil, fmt.Errorf("%s lacks cl%s", name, field.Name)
		}
		native.Bind(function.Addr().Interface(), address)
	}
	return a, nil
}

// A status is what a call reports. Success is 0.
type status int32

// err returns nil for success, and else an error that says what was being done.
func (s status) err(doing string) error {
	if s == 0 {
		return nil
	}
	meaning := map[status]string{
		-2:  " (the device is not available)",
		-3:  " (the driver has no compiler)",
		-4:  " (the device is out of memory)",
		-5:  " (the device is out of resources, or has been reset)",
		-6:  " (the driver is out of memory)",
		-54: " (the device cannot run groups of this size)",
		-61: " (the device allows no buffer of this size)",
	}
	return fmt.Errorf("%s gave OpenCL's error %d%s", doing, s, meaning[s])
}

// text returns the C string at the start of some bytes.
func text(value []byte) string {
	before, _, _ := strings.Cut(string(value), "\x00")
	return strings.TrimSpace(before)
}
