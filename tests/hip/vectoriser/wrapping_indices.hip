// A 32-bit index may wrap between neighbouring threads, or between one thread's neighbouring accesses. Only the pages
// at each side of the wrap are touched, in a huge mapping of which the runtime knows nothing.
// arch: gfx1030 gfx90a
// cpu-only: the memory is the host's own
#include "../language/support/check.h"

#include <sys/mman.h>

#include <vector>

constexpr int THREADS = 128, MARGIN = 1024;
constexpr size_t WORDS = size_t(1) << 32;

template <class Body> __global__ void run(unsigned* ring, unsigned* out, unsigned start, Body body) {
  const unsigned x = threadIdx.y * blockDim.x + threadIdx.x;
  body(ring, out[x], start, x);
}

// Returns the words at both ends, and gives them their first values again.
std::vector<unsigned> take_ends(unsigned* ring) {
  std::vector<unsigned> ends;
  for (unsigned index = -MARGIN; index != MARGIN; ++index) {
    ends.push_back(ring[index]);
    ring[index] = index * 2654435761u;
  }
  return ends;
}

template <class Body> void compare(const char* name, dim3 block, Body body) {
  static unsigned* out = managed<unsigned>(THREADS);
  // A wrong access past the end lands in the spare words.
  static unsigned* ring = MARGIN + static_cast<unsigned*>(mmap(nullptr, 4 * (WORDS + 2 * MARGIN), PROT_READ | PROT_WRITE,
                                                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  for (unsigned start : {-1u, -3u, -37u, -64u, -101u, 200u}) {
    std::vector<unsigned> want(THREADS);
    take_ends(ring);
    for (unsigned x = 0; x < THREADS; ++x) body(ring, want[x], start, x);
    const std::vector<unsigned> ends = take_ends(ring);
    std::fill_n(out, THREADS, 0);
    run<<<1, block>>>(ring, out, start, body);
    must(hipDeviceSynchronize());
    EXPECT(std::equal(want.begin(), want.end(), out) && take_ends(ring) == ends, "%s from %d", name, start);
  }
}

#define BODY [] __host__ __device__(unsigned* ring, unsigned& out, unsigned start, unsigned x)

int main() {
  compare("dense", THREADS, BODY { out = ring[start + x]++; });
  compare("rows", dim3(16, 8), BODY { out = ring[start + x]++; });
  compare("masked", THREADS, BODY {
    if (x % 5 != 1) out = ring[start + x]++;
  });
  compare("reversed and spaced", THREADS, BODY { out = ring[-start - x] + ring[start + 2 * x] * ring[start + 7 * x]; });
  compare("signed", THREADS, BODY { out = (ring + WORDS / 2)[int(start + x + 0x80000000)]++; });
  compare("bytes", THREADS, BODY {
    if (x % 3) out = reinterpret_cast<unsigned char*>(ring)[start + x];
  });
  compare("structs", THREADS, BODY {
    const unsigned at = start + 3 * x, a = ring[at], b = ring[at + 1], c = ring[at + 2];
    ring[at] = b, ring[at + 1] = c, ring[at + 2] = a;
  });
  compare("pieces", THREADS, BODY {
    const unsigned at = start + x * x % 127;
    out = ring[at + 1] + 3 * ring[at] + 5 * ring[at + 2];
  });
  compare("a guessed stride", THREADS, BODY { out = ring[start + x % (start | 1024)]; });
  compare("a pointer in a loop", THREADS, BODY {
    for (const unsigned *at = ring + (start + x), *end = at + (start & 7); at < end; ++at) out = out * 3 + *at;
  });
  return verdict();
}
