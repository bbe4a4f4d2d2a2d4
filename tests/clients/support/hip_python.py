"""Allocates, compiles at run time, launches, and uses streams and events, all through hip-python."""

import ctypes
from array import array
from typing import Any

from hip import hip, hiprtc

SOURCE = b"""
extern "C" __global__ void scale(float* values, float factor, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] *= factor;
}
"""
COUNT = 1000


def check(outcome: tuple[Any, ...]) -> Any:  # noqa: ANN401 (hip-python has no type information)
    status, *results = outcome
    assert status == 0, status
    return results[0] if results else None


properties = hip.hipDeviceProp_t()
check(hip.hipGetDeviceProperties(properties, 0))
program = check(hiprtc.hiprtcCreateProgram(SOURCE, b"scale.hip", 0, [], []))
check(hiprtc.hiprtcCompileProgram(program, 1, [b"--offload-arch=" + properties.gcnArchName]))
code = bytearray(check(hiprtc.hiprtcGetCodeSize(program)))
check(hiprtc.hiprtcGetCode(program, code))
module = check(hip.hipModuleLoadData(code))
kernel = check(hip.hipModuleGetFunction(module, b"scale"))

values = array("f", range(COUNT))
size = COUNT * values.itemsize
buffer = check(hip.hipMalloc(size))
stream = check(hip.hipStreamCreate())
start, stop = check(hip.hipEventCreate()), check(hip.hipEventCreate())
check(hip.hipEventRecord(start, stream))
check(hip.hipMemcpyAsync(buffer, values, size, hip.hipMemcpyKind.hipMemcpyHostToDevice, stream))
arguments = (buffer, ctypes.c_float(3), ctypes.c_int(COUNT))
check(hip.hipModuleLaunchKernel(kernel, 8, 1, 1, 128, 1, 1, 0, stream, None, arguments))
check(hip.hipMemcpyAsync(values, buffer, size, hip.hipMemcpyKind.hipMemcpyDeviceToHost, stream))
check(hip.hipEventRecord(stop, stream))
check(hip.hipEventSynchronize(stop))

assert list(values) == [3 * i for i in range(COUNT)]
assert check(hip.hipEventElapsedTime(start, stop)) > 0
check(hip.hipStreamDestroy(stream))
check(hip.hipFree(buffer))
check(hip.hipModuleUnload(module))
print("ok")
