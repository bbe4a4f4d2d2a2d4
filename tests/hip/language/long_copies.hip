// Copies and fills of any length and alignment, in every kind of memory, touch exactly their bytes.
// variant: -O0
#include "support/check.h"

constexpr int ROOM = 320, THREADS = 640;

template <int BYTES, int ALIGNMENT> struct alignas(ALIGNMENT) Bytes {
  unsigned char at[BYTES];
};

template <class Record> __global__ void pass_around(Record* out, Record argument, int index) {
  __shared__ Record shared;
  Record own = argument;
  own.at[index] += 1;
  shared = own;
  __syncthreads();
  out[0] = shared;
  out[1] = Record{};
}

template <class Record> void check_record() {
  Record argument, *out = managed<Record>(3);
  std::memset(out, 9, 3 * sizeof(Record));
  for (int i = 0; i < sizeof(Record); ++i) argument.at[i] = i * 7;
  pass_around<<<1, 1>>>(out, argument, 5);
  must(hipDeviceSynchronize());
  for (int i = 0; i < sizeof(Record); ++i)
    EXPECT(out[0].at[i] == (i * 7 + (i == 5)) % 256 && out[1].at[i] == 0 && out[2].at[i] == 9, "at %d", i);
}

__host__ __device__ void copy_and_fill(unsigned char* all, const unsigned char* from, int thread) {
  unsigned char* to = all + thread * 3 * ROOM + thread % 5;
  memcpy(to, from + thread / 5 % 5, thread * 11 % 300);
  memset(to + ROOM, thread, thread * 13 % 300);
  memcpy(to + 2 * ROOM, from + thread / 5 % 5, 131);
}

int main() {
  check_record<Bytes<131, 1>>();
  check_record<Bytes<132, 4>>();
  check_record<Bytes<136, 8>>();
  check_record<Bytes<1024, 32>>();

  unsigned char *got = managed<unsigned char>(THREADS * 3 * ROOM), *from = managed<unsigned char>(ROOM);
  unsigned char* wanted = managed<unsigned char>(THREADS * 3 * ROOM);
  for (int i = 0; i < ROOM; ++i) from[i] = i % 255 + 1;
  for_each(THREADS, [=] __device__(int thread) { copy_and_fill(got, from, thread); });
  for (int thread = 0; thread < THREADS; ++thread) copy_and_fill(wanted, from, thread);
  for (int i = 0; i < THREADS * 3 * ROOM; ++i) EXPECT(got[i] == wanted[i], "at %d", i);
  return verdict();
}
