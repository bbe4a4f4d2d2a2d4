// Each way of reaching memory gives what a plain loop over the threads gives, in whole waves and at ragged edges.
// arch: gfx1030 gfx90a
#include "support/compare.h"

struct Triple {
  unsigned a, b, c;
};

int main() {
  compare("reversed and spaced", 128, BODY {
    const auto* bytes = reinterpret_cast<const unsigned char*>(in);
    out[2 * x] = in[width - x] + in[3 * x] + in[2 * (width - x)] + in[7 * x] + bytes[3 * x + 1];
    out[WORDS - 1 - x] = x;
  });
  compare("struct fields", dim3(8, 8), BODY {
    const int i = y * width + x;
    const uint4 quad = reinterpret_cast<const uint4*>(in)[i];
    const Triple triple = reinterpret_cast<const Triple*>(in)[i];
    reinterpret_cast<Triple*>(out)[i] = {quad.w + triple.b, quad.x ^ quad.y, quad.z * triple.a + triple.c};
    reinterpret_cast<uint2*>(out + WORDS / 2)[i] = make_uint2(triple.c, quad.y);
  });
  compare("an index that wraps in an inactive lane", 96, BODY {
    const size_t before = unsigned(x) - 1u;
    if (x > 0) out[before] = in[before] + in[(unsigned char)(x + 250)];
  });
  compare("the low half of a wide key", 64, BODY {
    const unsigned long long key = width + x * 0x100000001ull;
    reinterpret_cast<unsigned long long*>(out)[x] = key + in[unsigned(key)];
    if (x % 2 == 0) out[WORDS / 2 + x] = in[x * 0x80000001u];
  });
  compare("vectors of bits", 64, BODY {
    typedef bool Bits __attribute__((ext_vector_type(8)));
    typedef unsigned Words __attribute__((ext_vector_type(8)));
    const Words words = reinterpret_cast<const Words*>(in)[x] & 1;
    reinterpret_cast<Bits*>(out)[x] = __builtin_convertvector(words, Bits) ^ reinterpret_cast<const Bits*>(in)[x];
  });
  compare("quotients and remainders", 128, BODY {
    const int period = width / 50, row = x / period, column = x % period;
    if (in[x] % 64) out[row * 100 + column] = in[row] + in[(x + 5) % period] + in[x ^ (width & 0x23)];
  });
  compare("clamps", dim3(16, 4), BODY {
    const auto clamp = [](int value, int end) { return value < 0 ? 0 : value < end ? value : end - 1; };
    for (int step = -2; step <= 2; ++step) out[y * width + x] += in[clamp(y + step, HEIGHT) * width + clamp(x + step, width)];
  });
  compare("one value for a row", dim3(4, 16), BODY {
    if (y % 3) out[y * width + x] = in[in[y] % 1000 + x] + in[y];
  });
  compare("private arrays of mixed widths", 64, BODY {
    union {
      unsigned long long longs[40];
      unsigned char bytes[320];
    } cells = {};
    for (int i = 0; i < width % 13 + 20; ++i) cells.longs[i] = in[x + i] * 0x100000001ull;
    cells.bytes[in[x] % 320] = 7;
    out[x] = cells.longs[in[x] % 320 / 8] >> 13 ^ cells.bytes[width % 100];
  });
  compare("division", 128, BODY {
    const unsigned a = in[x], b = (in[x + 1] >> (x % 32)) | 1;
    const unsigned long long wide = a * (x < 2000 ? 1ull : 0x123456789ull);
    out[x] = a / b + a % b + int(a) / int(b | 2) + short(a) % short(b) + wide / b + (long long)wide % -(long long)b;
  });
  return verdict();
}
