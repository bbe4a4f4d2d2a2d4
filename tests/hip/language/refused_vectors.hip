// What ROCm 7.2 refuses of vectors and constants is refused here.
// build-error: no member named 'data'
// build-error: invalid operands to binary expression ('int' and 'int4'
// build-error: constexpr variable 'origin' must be initialized by a constant expression
// build-error: constexpr variable 'doubled' must be initialized by a constant expression
// build-error: no matching function for call to '__int_as_float'
#include <hip/hip_math_constants.h>
#include <hip/hip_runtime.h>

float first(float4 vector) { return vector.data[0]; }
int4 bits(int4 places) { return 1 << places; }
constexpr float2 origin = make_float2(0, 0);
constexpr int2 doubled = int2(1, 2) * 2;
float on_the_host() { return HIP_INF_F; }

int main() {}
