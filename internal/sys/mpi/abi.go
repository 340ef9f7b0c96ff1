package mpi

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/life/life/internal/sys/native"
)

// A binding is a library's functions and its binary interface.
type binding struct {
	native.Library
	abi
	name                          string
	isend, irecv, iprobe, testall uintptr
	yield                         func()
	sleep                         func(time.Duration)
	buffers                       buffers
}

// An abi is the constants of mpi.h that differ between the binary interfaces.
type abi struct {
	handleBytes                     int
	world, byteType, ignoreStatuses uintptr
	funneled                        uintptr       // there are other threads, and they make no MPI calls
	quietTime                       time.Duration // see Finalize

	self, noInfo, readOnly, readWrite uintptr // for opening a file
}

func bind(name string) (*binding, error) {
	lib, err := openLibrary(name)
	if err != nil {
		return nil, err
	}
	if lib.Symbol("MPI_Init_thread") == 0 {
		return nil, fmt.Errorf("%s is not an MPI library", name)
	}
	return &binding{
		Library: lib, abi: abiOf(lib), name: name,
		isend: lib.Symbol("MPI_Isend"), irecv: lib.Symbol("MPI_Irecv"), iprobe: lib.Symbol("MPI_Iprobe"),
		testall: lib.Symbol("MPI_Testall"), yield: yielder(), sleep: sleeper(),
	}, nil
}

func abiOf(lib native.Library) abi {
	const mpichQuietTime = 150 * time.Millisecond
	if isStandard(lib) { // behind which MPICH may be
		return abi{
			handleBytes: 8, world: 0x101, byteType: 0x247, funneled: 1024, quietTime: mpichQuietTime,
			self: 0x102, noInfo: 0x130, readOnly: 16, readWrite: 32,
		}
	}
	if world := lib.Symbol("ompi_mpi_comm_world"); world != 0 { // Open MPI's handles are addresses
		return abi{
			handleBytes: 8, world: world, byteType: lib.Symbol("ompi_mpi_byte"), funneled: 1,
			self: lib.Symbol("ompi_mpi_comm_self"), noInfo: lib.Symbol("ompi_mpi_info_null"), readOnly: 2, readWrite: 8,
		}
	}
	return abi{
		handleBytes: 4, world: 0x44000000, byteType: 0x4c00010d, ignoreStatuses: 1, funneled: 1, quietTime: mpichQuietTime,
		self: 0x44000001, noInfo: 0x1c000000, readOnly: 2, readWrite: 8,
	}
}

// isStandard reports whether a library has the interface of the MPI 5 standard. One that knows of it but has its own
// gives its version as -1.
func isStandard(lib native.Library) bool {
	var major, minor int32
	if version := lib.Symbol("MPI_Abi_get_version"); version != 0 {
		native.Call(version, uintptr(unsafe.Pointer(&major)), uintptr(unsafe.Pointer(&minor)))
	}
	return major > 0
}
