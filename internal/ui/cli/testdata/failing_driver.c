// An OpenCL loader that passes each call on to the REAL one, and plays a GPU that is reset: from the command whose number
// is in LOSE_AT on, all fail. With LOSE_ON_RANK, that happens only on one rank of Open MPI.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// No function takes more than nine arguments, and each is a number or a pointer.
#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i
#define CALL(name) ((long (*)(PARAMETERS))dlsym(dlopen(REAL, RTLD_NOW), #name))(a, b, c, d, e, f, g, h, i)
#define PASS(name) long name(PARAMETERS) { return CALL(name); }
#define COMMAND(name) long name(PARAMETERS) { return is_lost() ? OUT_OF_RESOURCES : CALL(name); }

enum { OUT_OF_RESOURCES = -5 };

static int is_lost(void) {
	static long commands;
	const char *rank = getenv("LOSE_ON_RANK");
	return ++commands >= atol(getenv("LOSE_AT")) && (!rank || strcmp(rank, getenv("OMPI_COMM_WORLD_RANK")) == 0);
}

PASS(clGetPlatformIDs)
PASS(clGetDeviceIDs)
PASS(clGetDeviceInfo)
PASS(clCreateContext)
PASS(clCreateCommandQueue)
PASS(clCreateBuffer)
PASS(clReleaseMemObject)
PASS(clCreateProgramWithSource)
PASS(clBuildProgram)
PASS(clGetProgramBuildInfo)
PASS(clReleaseProgram)
PASS(clCreateKernel)
PASS(clSetKernelArg)
PASS(clEnqueueNDRangeKernel)
PASS(clFlush)

// These wait for the device, and so are the first to hear of its loss.
COMMAND(clFinish)
COMMAND(clEnqueueReadBuffer)
COMMAND(clEnqueueWriteBuffer)
