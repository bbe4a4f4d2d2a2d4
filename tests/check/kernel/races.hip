// Races between the threads of one launch, and the ways in which correct programs order them.
#include <hip/hip_cooperative_groups.h>

#include "../support/buffer.h"

__global__ void reverse(int* out, bool waits) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  if (waits) __syncthreads();
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

BUG(read_overtakes_write) {
  Buffer<int> out(64);
  reverse<<<1, 64>>>(out, fixed);
}

__global__ void rotate(int* data, bool waits) {
  const int next = data[(threadIdx.x + 1) % 32];
  if (waits) __syncwarp();
  data[threadIdx.x] = next;
}

BUG(within_a_wave) {
  Buffer<int> data(32, 1);
  rotate<<<1, 32>>>(data, fixed);
}

__global__ void tiled(const float* in, float* out, bool waits) {
  __shared__ float tile[16][16];
  float sum = 0;
  for (int step = 0; step < 2; ++step) {
    tile[threadIdx.y][threadIdx.x] = in[step * 256 + threadIdx.y * 16 + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += tile[k][threadIdx.x];
    if (waits) __syncthreads();
  }
  out[threadIdx.y * 16 + threadIdx.x] = sum;
}

BUG(tile_refilled_too_soon) {
  Buffer<float> in(512, 1), out(256);
  tiled<<<1, dim3(16, 16)>>>(in, out, fixed);
  MUST(out.at(255) == 32);
}

__global__ void total(int* sum, bool is_atomic) {
  if (is_atomic) atomicAdd(sum, 1);
  if (!is_atomic) *sum += 1;
}

BUG(increment_by_a_whole_wave) {
  Buffer<int> sum(1, 0);
  total<<<1, 32>>>(sum, fixed);
}

__global__ void number(int* out, int spacing) { out[blockIdx.x * spacing] = blockIdx.x; }

BUG(between_blocks) {
  Buffer<int> out(2);
  number<<<2, 1>>>(out, fixed);
}

__global__ void hand_on(int* data, int* out, int from) {
  if (blockIdx.x == 0) data[0] = 1;
  __syncthreads();
  if (blockIdx.x == 1) *out = data[from];
}

BUG(barrier_does_not_order_blocks) {
  Buffer<int> data(2, 0), out(1);
  hand_on<<<2, 1>>>(data, out, fixed);
}

__global__ void shift(const short* in, short* out) { out[threadIdx.x] = in[threadIdx.x + 32] + 1; }

BUG(arguments_are_one_buffer) {
  Buffer<short> in(96, 0), out(64);
  shift<<<1, 64>>>(in, fixed ? out : in);
}

__global__ void count_votes(int* out, bool waits_to_start, bool waits_to_read) {
  __shared__ int votes;
  if (threadIdx.x == 0) votes = 0;
  if (waits_to_start) __syncthreads();
  if (threadIdx.x == 40) atomicAdd(&votes, 1);
  if (waits_to_read) __syncthreads();
  if (threadIdx.x == 0 && votes > 0) *out = 1;
}

BUG(atomic_overtakes_the_clearing) {
  Buffer<int> out(1);
  count_votes<<<1, 64>>>(out, fixed, true);
}

BUG(read_overtakes_the_atomic) {
  Buffer<int> out(1);
  count_votes<<<1, 64>>>(out, true, fixed);
}

__device__ void finish_in_lockstep(volatile int* part, int t, int lanes) {
  for (int distance = lanes; distance > 0; distance /= 2)
    if (t < distance) part[t] = part[t] + part[t + distance];
}

__global__ void reduce(int* out, int lanes) {
  __shared__ int part[128];
  const int t = threadIdx.x;
  part[t] = 1;
  __syncthreads();
  for (int keep = 64; keep > lanes; keep /= 2) {
    if (t < keep) part[t] += part[t + keep];
    __syncthreads();
  }
  finish_in_lockstep(part, t, lanes);
  if (t == 0) *out = part[0];
}

BUG(lockstep_of_the_other_wave_size) {
  Buffer<int> out(1);
  reduce<<<1, 128>>>(out, fixed ? 32 : 64);
  EXPECT(out.at(0) == 128);
}

__global__ void raise(int* flag, int* out) {
  *flag = 1;
  out[threadIdx.x] = *flag;
}

BUG(same_value_is_a_warning) {
  Buffer<int> flag(1, 0), out(64);
  raise<<<1, fixed ? 1 : 64>>>(flag, out);
}

__global__ void spread(char* out, const char* in, int spacing) { memcpy(out + threadIdx.x * spacing, in, spacing + !(spacing & 1)); }

BUG(copies_overlap_by_a_byte) {
  Buffer<char> out(300), in(101, 0);
  in.set({1});
  spread<<<1, 2>>>(out, in, fixed ? 101 : 100);
}

enum Care { FENCED, UNFENCED, EARLY };

__global__ void last_block_sums(int* parts, unsigned* tickets, int* out, Care care) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    if (care != EARLY) parts[blockIdx.x] = 1;
    if (care != UNFENCED) __threadfence();
    is_last = atomicInc(tickets, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x == 33) {
    for (int block = 0; block < gridDim.x; ++block) *out += parts[block];
    *tickets = 0;
  }
}

CORRECT(last_block_finishes) {
  Buffer<int> parts(500), out(1, 0);
  Buffer<unsigned> tickets(1, 0);
  last_block_sums<<<500, 64>>>(parts, tickets, out, FENCED);
  MUST(out.at(0) == 500);
}

__global__ void message(int* data, volatile int* flag, int* out, Care care) {
  if (blockIdx.x == 0) {
    if (care == EARLY) *flag = 1;
    *data = 42;
    if (care == FENCED) __threadfence();
    if (care != EARLY) *flag = 1;
  } else {
    while (*flag == 0) {}
    __threadfence();
    *out = *data;
  }
}

static void send(Care care) {
  Buffer<int> data(1, 0), flag(1, 0), out(1);
  message<<<2, 1>>>(data, flag, out, care);
}

BUG(flag_before_the_data) { send(fixed ? FENCED : EARLY); }
BUG(volatile_flag_with_no_fence) { send(fixed ? FENCED : UNFENCED); }

__global__ void under_lock(int* lock, int* sum) {
  for (bool is_done = false; !is_done;) {
    if (atomicCAS(lock, 0, 1) == 0) {
      __threadfence();
      *sum += 1;
      __threadfence();
      atomicExch(lock, 0);
      is_done = true;
    }
  }
}

CORRECT(spin_lock) {
  Buffer<int> lock(1, 0), sum(1, 0);
  under_lock<<<8, 96>>>(lock, sum);
  MUST(sum.at(0) == 768);
}

__global__ void over_the_grid(int* data, int* out, bool waits_again) {
  const auto grid = cooperative_groups::this_grid();
  for (int round = 0; round < 600; ++round) {
    if (grid.thread_rank() == 40) *data = round;
    grid.sync();
    if (grid.thread_rank() == 100) *out = *data;
    if (waits_again || round < 598) grid.sync();
  }
}

BUG(one_grid_barrier_too_few) {
  Buffer<int> data(1), out(1);
  void* arguments[] = {&data.data, &out.data, &fixed};
  OK(hipLaunchCooperativeKernel(over_the_grid, 2, 64, arguments, 0, nullptr));
  EXPECT(out.at(0) == 599);
}

__global__ void optimistic(double* sum, int* best, unsigned char* bytes) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  auto* word = reinterpret_cast<unsigned long long*>(sum);
  unsigned long long old = *word, assumed;
  do {
    assumed = old;
    old = atomicCAS(word, assumed, __double_as_longlong(__longlong_as_double(assumed) + 1));
  } while (assumed != old);
  if (best[i % 2] < i) atomicMax(&best[i % 2], i);
  bytes[i] = __syncthreads_count(i % 2);
}

CORRECT(reads_that_an_atomic_confirms) {
  Buffer<double> sum(1, 0);
  Buffer<int> best(2, 0);
  Buffer<unsigned char> bytes(5 * 66);
  optimistic<<<5, 66>>>(sum, best, bytes);
  MUST(sum.at(0) == 330 && best.at(1) == 329 && bytes.at(329) == 33);
}

__device__ void wait_for_all() { __syncthreads(); }

__global__ void either_side(int* out, int limit) {
  if (threadIdx.x < limit) {
    wait_for_all();
    out[threadIdx.x] = 1;
  } else {
    wait_for_all();
  }
}

BUG(barriers_on_both_sides_of_a_branch) {
  Buffer<int> out(32);
  either_side<<<1, 32>>>(out, fixed ? 32 : 8);
}

__global__ void strided(int* out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    out[i] = i;
    __syncthreads();
  }
  __syncthreads();
}

BUG(barrier_in_a_ragged_loop) {
  Buffer<int> out(128);
  strided<<<1, 64>>>(out, fixed ? 128 : 100);
}

__global__ void in_turns(int turns) {
  for (int turn = 0; turn < turns; ++turn)
    if (threadIdx.x % turns == turn) __syncthreads();
}

BUG(one_barrier_at_different_times) {
  in_turns<<<1, 32>>>(fixed ? 1 : 2);
  OK(hipDeviceSynchronize());
}

__global__ void guarded(int* out, int n) {
  if (threadIdx.x >= n) return;
  out[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x == 0) out[0] = out[n - 1];
}

BUG(return_before_a_barrier_is_a_warning) {
  Buffer<int> out(96);
  guarded<<<1, 96>>>(out, fixed ? 96 : 40);
}

__global__ void sum_from(int* out, int first) {
  int sum = 1;
  for (int distance = first; distance > 0; distance /= 2) sum += __shfl_xor(sum, distance);
  out[threadIdx.x] = sum;
}

BUG(shuffle_for_a_wave_of_64) {
  Buffer<int> out(64);
  sum_from<<<1, 64>>>(out, fixed ? 16 : 32);
}

__global__ void hand_over(int* data, int* flags, int* out, bool has_fence) {
  const int block = blockIdx.x;
  while (block > 0 && atomicAdd(flags + block - 1, 0) == 0) {}
  if (block == 0) *data = 42;
  if (block == 2) *out = *data;
  if (has_fence) __threadfence();
  atomicExch(flags + block, 1);
}

BUG(missing_fence_is_a_warning) {
  Buffer<int> data(1, 0), flags(3, 0), out(1);
  hand_over<<<3, 1>>>(data, flags, out, fixed);
}

__global__ void under_one_of(int* locks, int count, int* sum) {
  int* const lock = locks + blockIdx.x % count;
  while (atomicCAS(lock, 0, 1) != 0) {}
  __threadfence();
  *sum = blockIdx.x + 1;
  __threadfence();
  atomicExch(lock, 0);
}

BUG(two_locks_for_one_sum) {
  Buffer<int> locks(2, 0), sum(1, 0);
  under_one_of<<<2, 1>>>(locks, fixed ? 1 : 2, sum);
}

struct Arrays {
  int *from, *to;
};

__device__ int read_next(Arrays arrays) { return arrays.from[(threadIdx.x + 1) % 32]; }

__global__ void rotate_into(Arrays arrays, bool uses_one_pointer, bool waits) {
  const int next = read_next(arrays);
  if (waits) __syncwarp();
  if (uses_one_pointer)
    arrays.from[threadIdx.x] = next;
  else
    arrays.to[threadIdx.x] = next;
}

BUG(lanes_exchange_through_unrelated_pointers) {
  Buffer<int> data(32, 1);
  rotate_into<<<1, 32>>>({data, data}, false, fixed);
}

BUG(copies_of_one_pointer_are_related) {
  Buffer<int> data(32, 1);
  rotate_into<<<1, 32>>>({data, nullptr}, true, fixed);
}

__global__ void on_both_sides(int* data, int from) {
  if (threadIdx.x == 0)
    data[0] = 5;
  else
    data[2 + threadIdx.x] = data[from];
}

BUG(sides_of_a_branch_have_no_order) {
  Buffer<int> data(34, 1);
  on_both_sides<<<1, 32>>>(data, fixed);
}

__global__ void scatter(int* data, const int* places, int turns, bool waits) {
  for (int turn = 0; turn < turns; ++turn) {
    if (threadIdx.x % turns == turn) data[places[threadIdx.x]] = threadIdx.x;
    if (waits) __syncwarp();
  }
}

BUG(lanes_that_store_in_turn_rely_on_lockstep) {
  Buffer<int> data(2, 9), places(2, 1);
  scatter<<<1, 2>>>(data, places, 2, fixed);
}

BUG(lanes_that_store_at_once_race) {
  Buffer<int> data(2, 9), places(2, 1);
  scatter<<<1, 2>>>(data, places, fixed ? 2 : 1, true);
}
