// Reads of memory that nothing wrote.
#include "../support/buffer.h"

__global__ void twice(const int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }
__global__ void copy(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x]; }

BUG(upload_counts_elements) {
  Buffer<int> in(64), out(64);
  in.set(std::vector<int>(fixed ? 64 : 63, 1));
  twice<<<1, 64>>>(in, out);
  MUST(out.at(0) == 2);
}

BUG(copied_to_the_host) {
  Buffer<int> in(64), out(64, 0);
  in.set(std::vector<int>(fixed ? 64 : 63, 1));
  copy<<<1, 64>>>(in, out);
  EXPECT(out.at(63) == 1);
}

BUG(copied_and_used_later) {
  Buffer<int> in(64), middle(64), last(64), out(64);
  in.set(std::vector<int>(fixed ? 64 : 63, 1));
  copy<<<1, 64>>>(in, middle);
  OK(hipMemcpy(last, middle, 64 * sizeof(int), hipMemcpyDeviceToDevice));
  twice<<<1, 64>>>(last, out);
}

CORRECT(copied_and_never_used) {
  Buffer<int> in(64), out(64);
  in.set(std::vector<int>(40, 1));
  copy<<<1, 64>>>(in, out);
  MUST(out.at(39) == 1);
}

__global__ void copy_vectors(const float4* in, float4* out) { out[threadIdx.x] = in[threadIdx.x]; }

BUG(whole_vector_copied_to_the_host) {
  Buffer<float4> in(2), out(2);
  in.set(std::vector<float4>(1 + fixed, make_float4(1, 2, 3, 4)));
  copy_vectors<<<1, 2>>>(in, out);
  EXPECT(out.at(1).w == 4);
}

__global__ void count(unsigned* total) { atomicAdd(total, 1); }

BUG(counter_never_cleared) {
  Buffer<unsigned> total(1);
  if (fixed) total.set({0});
  count<<<1, 1>>>(total);
  EXPECT(total.at(0) == 1);
}

__global__ void histogram(int* out, int cleared) {
  __shared__ int bins[64];
  if (threadIdx.x < cleared) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}

BUG(shared_bins_half_cleared) {
  Buffer<int> out(64);
  histogram<<<1, 64>>>(out, fixed ? 64 : 63);
}

__global__ void ragged_sum(const float* in, float* out, int n, bool pads) {
  extern __shared__ float part[];
  const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  if (i < n) part[t] = in[i];
  if (i >= n && pads) part[t] = 0;
  for (int keep = blockDim.x / 2; keep > 0; keep /= 2) {
    __syncthreads();
    if (t < keep) part[t] += part[t + keep];
  }
  if (t == 0) out[blockIdx.x] = part[0];
}

BUG(last_block_keeps_nothing_of_the_one_before) {
  Buffer<float> in(255, 1), out(4);
  ragged_sum<<<4, 64, 64 * sizeof(float)>>>(in, out, 255, fixed);
  EXPECT(out.at(3) == 63);
}

__global__ void staged_in_private(const int* in, int* out, int n) {
  int own[40];
  for (int i = 0; i < 40; ++i) own[i] = in[i];
  for (int i = 0; i < n; ++i)
    if (own[i] > 0) ++*out;
}

BUG(through_a_private_array) {
  Buffer<int> in(40), out(1, 0);
  in.set(std::vector<int>(39, 1));
  staged_in_private<<<1, 1>>>(in, out, fixed ? 39 : 40);
}

__global__ void wave_sum(const int* in, int* out, int lanes) {
  int value = in[threadIdx.x];
  for (int distance = lanes / 2; distance > 0; distance /= 2) value += __shfl_down(value, distance);
  if (threadIdx.x == 0) *out = value;
}

BUG(through_shuffles) {
  Buffer<int> in(32), out(1);
  in.set(std::vector<int>(31, 1));
  wave_sum<<<1, 32>>>(in, out, fixed ? 16 : 32);
  EXPECT(out.at(0) == 16);
}

__global__ void gather(const int* indices, const int* in, int* out) { *out = in[*indices]; }

BUG(as_an_index) {
  Buffer<int> indices(1), in(4, 1), out(1);
  if (fixed) indices.set({2});
  gather<<<1, 1>>>(indices, in, out);
}

struct Particle {
  char kind;
  double mass;
  short spare[7];
  unsigned charge : 3, spin : 2;
};

struct Large {
  char tag;
  double values[40];
};

__global__ void create(Particle* particles, Large* large) {
  Particle& own = particles[threadIdx.x];
  own.kind = 1, own.mass = 2, own.charge = 3;
  large[threadIdx.x].tag = 4;
}

__device__ double weight(Particle particle) { return particle.kind * particle.mass * particle.charge; }

__global__ void shuffle_about(Particle* particles, Large* large, double* out, bool reads_spare) {
  __shared__ Particle tile[32];
  const int t = threadIdx.x;
  tile[t] = particles[t];
  __syncthreads();
  Particle own = tile[31 - t];
  own.mass += 1;
  particles[32 + t] = own;
  large[32 + t] = large[t];
  const Large copy = large[32 + t];
  out[t] = weight(own) + copy.tag;
  if (reads_spare && t == 0) out[t] += particles[32].spare[1];
}

BUG(member_that_was_never_set) {
  Buffer<Particle> particles(64);
  Buffer<Large> large(64);
  Buffer<double> out(32);
  create<<<1, 32>>>(particles, large);
  shuffle_about<<<1, 32>>>(particles, large, out, !fixed);
  MUST(out.at(5) == 13 && particles.at(40).mass == 3 && large.at(40).tag == 4);
}

__global__ void idle_lanes_add_garbage(int* out) {
  __shared__ volatile int part[48];
  __shared__ int sums[32];
  const int t = threadIdx.x;
  part[t] = 1;
  for (int distance = 16; distance > 0; distance /= 2) part[t] = part[t] + part[t + distance];
  if (t < 4) sums[t] = part[0];
  __syncthreads();
  const int any = sums[t];
  out[t] = t < 4 ? any : 0;
}

CORRECT(garbage_that_is_never_used) {
  Buffer<int> out(32);
  idle_lanes_add_garbage<<<1, 32>>>(out);
  MUST(out.at(3) == 32 && out.at(4) == 0);
}

__global__ void add_one(int* numbers) { numbers[blockIdx.x * blockDim.x + threadIdx.x] += 1; }
__global__ void zero(int* numbers) { numbers[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

BUG(managed_memory_half_cleared) {
  constexpr int BLOCKS = 256;
  int* numbers;
  OK(hipMallocManaged(&numbers, BLOCKS * 256 * sizeof(int)));
  zero<<<BLOCKS / 2, 256>>>(numbers);
  OK(hipDeviceSynchronize());
  for (int i = BLOCKS * 128; fixed && i < BLOCKS * 256; ++i) numbers[i] = 0;
  add_one<<<BLOCKS / 2 + 1, 256>>>(numbers);
  OK(hipFree(numbers));
}

BUG(copy_in_the_wrong_direction) {
  Buffer<int> old(32, 1), fresh(32);
  OK(hipMemcpy(fixed ? fresh : old, fixed ? old : fresh, 32 * sizeof(int), hipMemcpyDeviceToDevice));
  add_one<<<1, 32>>>(old);
}
