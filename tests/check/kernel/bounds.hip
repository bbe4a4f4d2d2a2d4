// Accesses outside an allocation, a variable or an array, and to memory that has been freed.
#include "../support/buffer.h"

__global__ void put(int* out, long index) { out[index] = 7; }

BUG(far_past_the_end) {
  Buffer<int> out(10, 0);
  put<<<1, 1>>>(out, fixed ? 9 : 1L << 33);
  EXPECT(out.at(9) == 7);
}

BUG(into_another_allocation) {
  Buffer<int> out(10, 0), other(10, 0);
  put<<<1, 1>>>(out, fixed ? 0 : other.data - out.data);
  MUST(other.at(0) == 0);
}

__global__ void differences(const float* in, float* out, unsigned first) {
  if (threadIdx.x >= first) out[threadIdx.x] = in[threadIdx.x] - in[int(threadIdx.x) - 1];
}

BUG(before_the_start) {
  Buffer<float> in(64, 1), out(64, 5);
  differences<<<1, 64>>>(in, out, fixed);
  MUST(out.at(1) == 0);
}

__global__ void previous(const int* in, int* out, unsigned back) { out[threadIdx.x] = in[threadIdx.x - back]; }

BUG(unsigned_index_wraps) {
  Buffer<int> in(64, 3), out(64, 0);
  previous<<<1, 64>>>(in, out, !fixed);
  MUST(out.at(1) == 3);
}

__global__ void widen(const float4* in, float* out) {
  const float4 four = in[threadIdx.x];
  out[threadIdx.x] = four.x + four.y + four.z + four.w;
}

BUG(vector_straddles_the_end) {
  Buffer<float> in(fixed ? 32 : 30, 1), out(8);
  widen<<<1, 8>>>(reinterpret_cast<float4*>(in.data), out);
  EXPECT(out.at(7) == 4);
}

struct Image {
  float* pixels;
  int width, height;
  __device__ float& at(int x, int y) const { return pixels[y * width + x]; }
};

template <class Body> __global__ void for_each_pixel(Image image, int last_row, Body body) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < image.width && y <= last_row) body(x, y);
}

BUG(through_a_struct_and_a_lambda) {
  Buffer<float> pixels(10 * 20);
  const Image image{pixels, 10, 20};
  for_each_pixel<<<dim3(1, 2), dim3(16, 16)>>>(image, 20 - fixed, [=] __device__(int x, int y) { image.at(x, y) = x; });
  EXPECT(pixels.at(199) == 9);
}

__global__ void count_in_rows(int** rows, int column) { atomicAdd(&rows[threadIdx.x][column], 1); }

BUG(atomic_through_a_table_of_pointers) {
  Buffer<int> first(8, 0), second(4, 0);
  Buffer<int*> rows(2);
  rows.set({first, second});
  count_in_rows<<<1, 2>>>(rows, fixed ? 3 : 4);
  EXPECT(second.at(3) == 1);
}

__global__ void clear(char* out, size_t bytes) { memset(out + threadIdx.x * 100, 0, bytes); }

BUG(fill_in_a_kernel) {
  Buffer<char> out(fixed ? 300 : 299, 1);
  clear<<<1, 3>>>(out, 100);
  MUST(out.at(199) == 0);
}

__device__ int totals[4], neighbour[4];
__constant__ int weights[3] = {1, 2, 3};

__global__ void weigh() { totals[threadIdx.x] = weights[threadIdx.x % 3]; }
__global__ void weigh_all(int* out) { out[threadIdx.x] = weights[threadIdx.x]; }

BUG(device_variable) {
  weigh<<<1, fixed ? 4 : 5>>>();
  int got[4];
  OK(hipMemcpyFromSymbol(got, neighbour, sizeof got));
  MUST(got[0] == 0);
}

BUG(constant_variable) {
  Buffer<int> out(4);
  weigh_all<<<1, fixed ? 3 : 4>>>(out);
  MUST(out.at(2) == 3);
}

__global__ void two_tiles(int* out, int shift) {
  __shared__ int left[32], right[32];
  const int t = threadIdx.x;
  left[t] = right[t] = t;
  __syncthreads();
  int* tile = t % 2 ? left : right;
  out[t] = tile[t + shift];
}

BUG(shared_into_its_neighbour) {
  Buffer<int> out(32);
  two_tiles<<<1, 32>>>(out, !fixed);
  MUST(out.at(0) == !fixed);
}

__global__ void carved(float* out) {
  extern __shared__ float space[];
  float *keys = space, *values = space + blockDim.x;
  keys[threadIdx.x] = 1;
  values[threadIdx.x] = 2;
  out[threadIdx.x] = keys[threadIdx.x];
}

BUG(dynamic_shared_for_one_of_two_arrays) {
  Buffer<float> out(64);
  carved<<<1, 64, (fixed ? 128 : 64) * sizeof(float)>>>(out);
  MUST(out.at(63) == 1);
}

template <int Count> __device__ void count_up(int* into) {
  for (int i = 0; i < Count; ++i) into[i] = i;
}

template <int Count> __global__ void sum_of_own(int* out) {
  int own[4];
  count_up<Count>(own);
  *out = own[0] + own[1] + own[2] + own[3];
}

BUG(private_array_in_a_function) {
  Buffer<int> out(1);
  (fixed ? sum_of_own<4> : sum_of_own<5>)<<<1, 1>>>(out);
  MUST(out.at(0) == 6);
}

template <int Index> __global__ void constant_index(int* out) {
  int own[2] = {1, 2};
  const auto get = [&](int index) { return own[index]; };
  *out = get(Index);
}

BUG(private_array_at_a_constant_index) {
  Buffer<int> out(1);
  (fixed ? constant_index<1> : constant_index<2>)<<<1, 1>>>(out);
  EXPECT(out.at(0) == 2);
}

__global__ void days(int* out, int month) {
  static const int lengths[] = {31, 28, 31};
  *out = lengths[month];
}

BUG(constant_table) {
  Buffer<int> out(1);
  days<<<1, 1>>>(out, fixed ? 2 : 3);
  EXPECT(out.at(0) == 31);
}

BUG(null_pointer) {
  Buffer<int> out(4);
  put<<<1, 1>>>(fixed ? out.data : nullptr, 3);
  OK(hipDeviceSynchronize());
}

BUG(wild_pointer) {
  int* out;
  OK(hipHostMalloc(&out, sizeof(int)));
  put<<<1, 1>>>(fixed ? out : reinterpret_cast<int*>(0xdead0000beefull << 8), 0);
  MUST(hipDeviceSynchronize() == (fixed ? hipSuccess : hipErrorIllegalAddress));
  (void)hipHostFree(out);
}

__global__ void follow(int* const* holder, int* out) { *out = **holder; }

BUG(freed_and_allocated_again) {
  Buffer<int*> holder(1);
  Buffer<int> out(1);
  int* old;
  OK(hipMalloc(&old, sizeof(int)));
  OK(hipFree(old));
  Buffer<int> successor(1, 4);
  holder.set({fixed ? successor.data : old});
  follow<<<1, 1>>>(holder, out);
  EXPECT(out.at(0) == 4);
}

BUG(freed_under_a_graph) {
  int* out;
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t ready;
  OK(hipMalloc(&out, sizeof(int)));
  OK(hipStreamCreate(&stream));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  put<<<1, 1, 0, stream>>>(out, 0);
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
  if (!fixed) OK(hipFree(out));
  OK(hipGraphLaunch(ready, stream));
  OK(hipStreamSynchronize(stream));
  if (fixed) OK(hipFree(out));
}

enum Misuse { NONE, OVERRUN, AFTER_FREE, TWICE, NEVER, INSIDE };

__global__ void use_heap(int* out, Misuse misuse) {
  int* own = static_cast<int*>(malloc(2 * sizeof(int)));
  for (int round = 0; round < 1 + (misuse == AFTER_FREE); ++round) {
    own[1 + (misuse == OVERRUN)] = 5;
    if (round == 0 && misuse != NEVER) free(own);
  }
  if (misuse == TWICE) free(own);
  if (misuse == INSIDE) free(out);
}

static void try_heap(Misuse misuse) {
  Buffer<int> out(1);
  use_heap<<<1, 1>>>(out, misuse);
}

BUG(heap_overrun) { try_heap(fixed ? NONE : OVERRUN); }
BUG(heap_after_free) { try_heap(fixed ? NONE : AFTER_FREE); }
BUG(heap_freed_twice) { try_heap(fixed ? NONE : TWICE); }
BUG(heap_never_freed) { try_heap(fixed ? NONE : NEVER); }
BUG(heap_frees_other_memory) { try_heap(fixed ? NONE : INSIDE); }

__global__ void from_one(const int* values, const int* end, int* out) { *out = values[1] + end[-1]; }

CORRECT(pointers_just_outside) {
  Buffer<int> values(4, 3), out(1);
  from_one<<<1, 1>>>(values.data - 1, values.data + 4, out);
  MUST(out.at(0) == 6);
}

__device__ int sum_down(const int* end, int count) { return count == 0 ? 0 : end[-1] + sum_down(end - 1, count - 1); }

__global__ void ends(int* out) {
  __shared__ int first[4], second[4];
  int own[4];
  for (int i = 0; i < 4; ++i) first[i] = second[i] = own[i] = i;
  *out = sum_down(first + 4, 4) + sum_down(second + 4, 4) + sum_down(own + 4, 4);
}

CORRECT(end_of_one_variable_is_start_of_the_next) {
  Buffer<int> out(1);
  ends<<<1, 1>>>(out);
  MUST(out.at(0) == 18);
}

__global__ void smooth(int* out, int length) {
  int first[8] = {}, second[8] = {};
  int *from = first, *to = second;
  for (int round = 0; round < length; ++round) {
    for (int i = 0; i < length; ++i) to[i] = from[i % 8] + 1;
    int* const other = from;
    from = to, to = other;
  }
  out[threadIdx.x] = from[threadIdx.x % 8];
}

BUG(private_arrays_that_are_swapped) {
  Buffer<int> out(32);
  smooth<<<1, 32>>>(out, 9 - fixed);
  MUST(out.at(3) == 9 - fixed);
}

struct Queue {
  int items[32];
  int length;
};

__global__ void enqueue(int* out, int threads) {
  __shared__ Queue queue;
  if (threadIdx.x == 0) queue.length = 0;
  __syncthreads();
  if (threadIdx.x < threads) queue.items[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = queue.length;
}

BUG(member_into_the_next) {
  Buffer<int> out(64);
  enqueue<<<1, 64>>>(out, 33 - fixed);
  EXPECT(out.at(0) == 0);
}

struct Packet {
  int grid[2][2];
  int length, words[2];
};

__global__ void number_words(Packet* packet) {
  packet->grid[0][threadIdx.x] = 1;
  packet->words[threadIdx.x] = 1;
}

CORRECT(rows_as_one_and_a_short_last_member) {
  Buffer<int> words(9, 0);
  number_words<<<1, 4>>>(reinterpret_cast<Packet*>(words.data));
  MUST(words.at(8) == 1);
}

BUG(host_pointer_is_a_warning) {
  int on_host = 0;
  Buffer<int> on_device(1, 0);
  put<<<1, 1>>>(fixed ? on_device.data : &on_host, 0);
  hipDeviceProp_t device;
  EXPECT(on_device.at(0) == 7 && !hipGetDeviceProperties(&device, 0) && !device.pageableMemoryAccess);
}

BUG(fill_of_a_negative_length) {
  Buffer<char> out(8, 1);
  clear<<<1, 1>>>(out, fixed ? 8 : -8);
  MUST(out.at(0) == !fixed);
}

__global__ void halo(int* out, unsigned back) {
  __shared__ int tile[65];
  int own[65];
  for (unsigned i = 0; i < 65; ++i) own[i] = i;
  tile[threadIdx.x + 1] = threadIdx.x + 1;
  if (threadIdx.x == 0) tile[0] = 0;
  __syncthreads();
  out[threadIdx.x] = (tile + 1)[threadIdx.x - back] + (own + 1)[threadIdx.x - back];
}

CORRECT(shared_and_private_indices_wrap) {
  Buffer<int> out(64, 0);
  halo<<<1, 64>>>(out, 1);
  MUST(out.at(0) == 0 && out.at(63) == 126);
}
