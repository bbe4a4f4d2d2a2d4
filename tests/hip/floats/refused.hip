// What ROCm 7.2 refuses of small floats is refused here.
// arch: gfx1201
// build-error: use of undeclared identifier '__double2half'
// build-error: use of undeclared identifier '__float2bfloat16_rz'
// build-error: use of undeclared identifier 'make_bfloat162'
// build-error: '__x' is a protected member of '__half'
// build-error: no matching function for call to '__hfma'
// build-error: no matching function for call to 'atomicAdd'
// build-error: no matching function for call to '__shfl'
// build-error: no matching constructor for initialization of '__hip_fp8_e4m3_fnuz'
// build-error: ROCm 7.2 refuses hip_fp4.h and hip_fp6.h in one source
#include <hip/hip_runtime.h>

#include <hip/hip_fp4.h>
#include <hip/hip_fp6.h>

__device__ void absent_names(double x, __hip_bfloat16 y) {
  __double2half(x);
  __float2bfloat16_rz(x);
  make_bfloat162(y, y);
}
__device__ unsigned short bits(__half x) { return x.__x; }
__half on_the_host(__half x) { return __hfma(x, x, x); }
__device__ void add(__half* total, __half x) { atomicAdd(total, x); }
__device__ void shuffle(__hip_bfloat162 pair) { __shfl(pair, 0); }
__device__ void of_another_architecture(float x) { __hip_fp8_e4m3_fnuz byte(x); }

int main() {}
