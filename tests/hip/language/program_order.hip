// A wave's memory operations happen in program order, all lanes at once, whatever a compiler can prove of one thread.
// arch: gfx1030 gfx90a
// variant: -O0
#include <vector>

#include "support/check.h"

constexpr int waves = 2, room = 256;

struct Holder {
  int* cells;
};

// Each case is written once. On the device a step is just its statement. On the host all lanes read before any writes.
struct OnDevice {
  int* s;
  int t, width;
  template <class Test, class Place, class Value> __device__ void step(Test test, Place place, Value value) {
    if (test(t)) s[place(t)] = value(t);
  }
};

struct OnHost {
  int* s;
  int width;
  template <class Test, class Place, class Value> void step(Test test, Place place, Value value) {
    std::vector<std::pair<int, int>> writes;
    for (int t = 0; t < width; ++t)
      if (test(t)) writes.emplace_back(place(t), value(t));
    for (auto [at, written] : writes) s[at] = written;
  }
};

#define STEP_IF(test, place, value) \
  wave.step([&](int t) { return test; }, [&](int t) { return place; }, [&](int t) { return value; })
#define STEP(place, value) STEP_IF(true, place, value)
#define CASE(name, ...)                                                              \
  struct name {                                                                      \
    template <class Wave> __host__ __device__ static void run(Wave wave, int three) { \
      int* const s = wave.s;                                                         \
      __VA_ARGS__                                                                    \
    }                                                                                \
  }

CASE(Sum, STEP(t, s[t] + s[t + 16]); STEP(t, s[t] + s[t + 8]); STEP(t, s[t] + s[t + 4]); STEP(t, s[t] + s[t + 2]););
CASE(SumInALoop, for (int span = 16; span > 0; span /= 2) STEP(t, s[t] + s[t + span]););
CASE(GuardedSum, for (int span = 16; span > 0; span /= 2) STEP_IF(t < span, t, s[t] + s[t + span]););
CASE(Scan, for (int back = 1; back < 32; back *= 2) STEP_IF(t >= back, t, s[t] + s[t - back]););
CASE(StoreOverStore, STEP(t, t); STEP(t + 1, -t); STEP(128 + t, s[t]););
CASE(ReadAgain, STEP(128 + t, s[t + 1]); STEP(t, 7 * t); STEP(192 + t, s[t + 1]););
CASE(Shift, for (int i = 0; i < three; ++i) STEP(t + 1, s[t]););
CASE(Slide, for (int i = 0; i < 3 * three; ++i) STEP(t + i, 3 * s[t + i] + t););
CASE(Fill, for (int i = 0; i < three; ++i) STEP(t + i * three, 100 * i + t););
CASE(UnevenTrips, for (int i = 0; i < 8; ++i) STEP_IF(i < t % 5 + three, t ^ i, s[t ^ i] * 3 + 1););
CASE(Broadcast, STEP(128 + t, s[t / 8]); STEP_IF(t % 8 == 7, t / 8, 5 * t); STEP(192 + t, s[t / 8]););
CASE(OppositeBranches, STEP_IF(t == 20 + three, 0, -5); STEP_IF(t != 20 + three, 128 + t, s[0]););
CASE(BranchesOfOneSwitch, STEP_IF(t == 31, 0, -1); STEP_IF(t == 17, 1, s[0]); STEP_IF(t == 2, 2, s[1]););
CASE(RowsThatOverlap, for (int j = 0; j <= three; ++j) STEP(t * three + j, s[t * three + j] * 2 + t););
CASE(MembersThatOverlap, for (int k = 0; k < 3; ++k) STEP(2 * t + k, s[2 * t + k] * 2 + k););

enum Where { shared, global, restricted, held, chosen, called };

template <class Case> __device__ __attribute__((noinline)) void call(int* s, int three, int depth) {
  if (depth > 0) return call<Case>(s, three, depth - 1);
  Case::run(OnDevice{s, int(threadIdx.x % warpSize), warpSize}, three);
}

template <class Case, Where where>
__global__ void kernel(int* cells, int* __restrict__ only, const Holder* holder, const int* links, int three) {
  __shared__ int tile[waves][room];
  const int wave = threadIdx.x / warpSize;
  // Scattered reads would otherwise make the CPU run a thread at a time.
  int t = threadIdx.x % warpSize, walked = t;
  for (int i = 0; i < three; ++i) walked = links[links[links[links[walked]]]];
  int* own = cells + wave * room;
  if (where == shared) {
    for (int i = t; i < room; i += warpSize) tile[wave][i] = own[i];
    __syncthreads();
  }
  int* const places[] = {tile[wave], own, only + wave * room, holder->cells + wave * room, three > 3 ? only : own};
  if constexpr (where == called)
    call<Case>(own, three, three);
  else
    Case::run(OnDevice{places[where], t, warpSize}, three);
  if (where == shared) {
    __syncthreads();
    for (int i = t; i < room; i += warpSize) own[i] = tile[wave][i];
  }
  if (walked < 0) __builtin_trap();
}

template <class Case, Where where> void check(int* cells, Holder* holder, const int* links) {
  std::vector<int> expected(waves * room);
  for (int i = 0; i < waves * room; ++i) cells[i] = expected[i] = i * i % 1009;
  int* const unused = nullptr;
  kernel<Case, where><<<1, waves * wave_size()>>>(where == restricted ? unused : cells, where == restricted ? cells : unused,
                                                  holder, links, 3);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  for (int wave = 0; wave < waves; ++wave) Case::run(OnHost{&expected[wave * room], wave_size()}, 3);
  EXPECT(std::equal(expected.begin(), expected.end(), cells), "%s", __PRETTY_FUNCTION__);
}

template <Where where, class... Cases> void check_all() {
  int *cells = managed<int>(waves * room), *links = managed<int>(64);
  Holder* holder = managed<Holder>(1);
  holder->cells = cells;
  (check<Cases, where>(cells, holder, links), ...);
}

// Each wave holds whole rows of the block, and divides each column by its first element.
__global__ void normalise(float* a) {
  float* column = a + threadIdx.y;
  const float first = column[0];
  column[threadIdx.x * 16] /= first;
}

// Atomics are in order whatever their pointers.
__global__ void count_and_read(int* total, int* same_total, int* seen, const int* links) {
  int walked = threadIdx.x;
  for (int i = 0; i < links[0] + 3; ++i) walked = links[links[links[links[walked]]]];
  atomicAdd(total, walked >= 0);
  seen[threadIdx.x] = atomicMax(same_total, 1);
}

// The lanes leave the loop one by one, and must be together again for the stores.
__global__ void store_after_contending(unsigned* product, int* cells) {
  const int t = threadIdx.x + blockDim.x * threadIdx.y;
  for (unsigned seen = 0, expected = 1; seen != expected;) expected = seen, seen = atomicCAS(product, seen, 3 * seen + 1);
  cells[t + 8] = t;
  cells[t] = -t;
}

// The two sides join before the early return's path does.
__global__ void store_after_leaving(int* cells, int* out, const int* links) {
  const int t = threadIdx.x;
  int walked = t;
  if (links[t] + t % 2) {
    for (int i = 0; i < links[t] + 9; ++i) walked += links[walked];
  } else if (links[t] != 0) {
    out[t] = walked;
    return;
  }
  cells[t + 9] = t;
  cells[t] = -t;
  out[t] = walked + 1;
}

// A lane that leaves the loop early must see what its neighbour writes in later trips.
__global__ void read_after_uneven_trips(int* out) {
  __shared__ int cells[66];
  const int t = threadIdx.x;
  cells[t] = t % 4, cells[t + 2] = (t + 2) % 4;
  for (int trip = 0; trip < cells[t + 1] % 4; ++trip) cells[t] += 4;
  out[t] = cells[t + 2];
}

int main() {
  check_all<shared, Sum, SumInALoop, GuardedSum, Scan, StoreOverStore, ReadAgain, Shift, Slide, Fill, UnevenTrips, Broadcast,
            OppositeBranches, BranchesOfOneSwitch, RowsThatOverlap, MembersThatOverlap>();
  check_all<global, Sum, StoreOverStore, Shift, Fill, Broadcast, OppositeBranches, RowsThatOverlap>();
  check_all<restricted, SumInALoop, ReadAgain, Slide>();
  check_all<held, Sum, Shift>();
  check_all<chosen, Sum, Slide>();
  check_all<called, Sum, Broadcast>();

  float* a = managed<float>(256);
  std::fill(a, a + 256, 4);
  normalise<<<1, dim3(16, 16)>>>(a);
  int *total = managed<int>(1), *seen = managed<int>(64);
  count_and_read<<<1, wave_size()>>>(total, total, seen, managed<int>(64));
  int* cells = managed<int>(72);
  store_after_contending<<<1, wave_size()>>>(managed<unsigned>(1), cells);
  int* more = managed<int>(80);
  store_after_leaving<<<1, wave_size()>>>(more, managed<int>(64), managed<int>(64));
  int* neighbours = managed<int>(64);
  read_after_uneven_trips<<<1, wave_size()>>>(neighbours);
  must(hipDeviceSynchronize());
  for (int i = 0; i + 2 < wave_size(); ++i) EXPECT(neighbours[i] == (i + 2) % 4 + (i + 3) % 4 * 4, "at %d", i);
  for (int i = 0; i < wave_size(); ++i) EXPECT(cells[i] == -i && more[i] == -i, "at %d", i);
  for (int i = 0; i < 256; ++i) EXPECT(a[i] == 1, "at %d", i);
  for (int i = 0; i < wave_size(); ++i) EXPECT(seen[i] == wave_size(), "at %d", i);
  return verdict();
}
