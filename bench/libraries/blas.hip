// hipBLAS against OpenBLAS on the CPU device, and against cuBLAS on NVIDIA.    make bench-blas
//
// Arguments choose the rows whose names start with any of them. The script `blas` says where the peers are. All
// contenders work on the same memory, with the same number of threads, and their results are compared.
#include <hip/hip_runtime.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <random>
#include <span>
#include <vector>

#include "blas_peers.h"
#include "openblas.h"

constexpr int MIN_ROUNDS = 3, MAX_ROUNDS = 15;
constexpr double SECONDS_FOR_EACH = 0.3;

static std::vector<std::string> wanted;

static bool is_wanted(const std::string& name) {
  return wanted.empty() || std::ranges::any_of(wanted, [&](const std::string& start) { return name.starts_with(start); });
}

static std::vector<Problem> problems() {
  std::vector<Problem> all;
  for (int n : {512, 1024, 2048, 4096}) all.push_back({"sgemm " + std::to_string(n), S, n, n, n});
  for (int n : {512, 1024, 2048, 4096}) all.push_back({"dgemm " + std::to_string(n), D, n, n, n});
  all.push_back({"other sgemm 1500 TN", S, 1500, 1500, 1500, 1, true});
  all.push_back({"other sgemm 2048 NT", S, 2048, 2048, 2048, 1, false, true});
  all.push_back({"other cgemm 1024", C, 1024, 1024, 1024});
  all.push_back({"other zgemm 1024", Z, 1024, 1024, 1024});
  all.push_back({"other dsyrk 2048", D, 2048, 2048, 2048, 1, false, false, SYRK});
  all.push_back({"other dtrsm 2048", D, 2048, 2048, 2048, 1, false, false, TRSM});
  for (int n : {8, 64, 512}) all.push_back({"half 4096 x " + std::to_string(n) + " x 4096 TN", HALF, 4096, n, 4096, 1, true});
  all.push_back({"thin sgemm 4096 x 8 x 4096", S, 4096, 8, 4096});
  all.push_back({"thin dgemm 4096 x 4096 x 32", D, 4096, 4096, 32});
  all.push_back({"thin dgemm 32 x 32 x 10^5 TN", D, 32, 32, 100'000, 1, true});
  for (int n : {4, 10, 32, 64}) all.push_back({"batch sgemm " + std::to_string(n), S, n, n, n, 1'000'000 / (n * n)});
  return all;
}

// The numbers are halves, so that they are the same in every type. They are small, so that solving with them is stable.
template <class T> void fill(char* array, long count, int seed) {
  std::minstd_rand random(seed);
  std::vector<T> values(count);
  for (T& value : values) value = T((int(random() % 31) - 15) * 0x1p-12f);
  MUST(hipMemcpy(array, values.data(), count * sizeof(T), hipMemcpyDefault) == hipSuccess);
}

static void fill(const Problem& p, int element_bytes, char* array, long length, int seed) {
  const int bytes = element_bytes / p.type.parts;
  (bytes == 8 ? fill<double> : bytes == 4 ? fill<float> : fill<_Float16>)(array, length * p.count * p.type.parts, seed);
}

// Runs it, and returns the sum of its first result's parts, each with a different weight.
static double measure(const Problem& p, Contender& contender, int input_bytes) {
  fill(p, input_bytes, p.a, p.a_length(), 1);
  fill(p, input_bytes, p.b, p.b_length(), 2);
  fill(p, p.type.output_bytes, p.c, p.c_length(), 3);
  contender.run_round();
  std::vector<char> result(p.c_length() * p.count * p.type.output_bytes);
  MUST(hipMemcpy(result.data(), p.c, result.size(), hipMemcpyDefault) == hipSuccess);
  double sum = 0;
  for (long i = 0; i < p.c_length() * p.count * p.type.parts; ++i)
    sum += (i % 101 + 1) * std::abs(p.type.is_double() ? ((double*)result.data())[i] : ((float*)result.data())[i]);
  for (int round = 1; round < MAX_ROUNDS && (round < MIN_ROUNDS || round * contender.seconds < SECONDS_FOR_EACH); ++round)
    contender.run_round();
  // Its threads stop spinning meanwhile.
  usleep(20'000);
  return sum;
}

// OpenBLAS has no halves, so it gets floats.
static void compare(hipblasHandle_t handle, Problem p, const std::vector<void*>& openblases, bool is_nvidia) {
  for (auto [array, length] : {std::pair(&p.a, p.a_length()), {&p.b, p.b_length()}, {&p.c, p.c_length()}})
    MUST(hipMalloc(array, length * p.count * p.type.output_bytes) == hipSuccess);
  std::vector<Contender> all{with_hipblas(handle, p)};
  if (is_nvidia) all.push_back(with_cublas(p));
  for (void* library : openblases) all.push_back(with_openblas(library, p));
  const double our_sum = measure(p, all[0], p.type.input_bytes);
  for (Contender& peer : std::span(all).subspan(1))
    MUST(std::abs(measure(p, peer, is_nvidia ? p.type.input_bytes : p.type.output_bytes) / our_sum - 1) < 1e-6);
  if (is_nvidia) race(all, GPU_TURNS);
  printf("%-30s %9.1f", p.name.c_str(), p.operations() / all[0].seconds * 1e-9);
  for (Contender& peer : std::span(all).subspan(1))
    printf("  %16.1f %5.2f", p.operations() / peer.seconds * 1e-9, peer.seconds / all[0].seconds);
  puts("");
  fflush(stdout);
  for (char* array : {p.a, p.b, p.c}) MUST(hipFree(array) == hipSuccess);
}

__global__ void twice(float* values) { values[threadIdx.x] *= 2; }

static void small_calls(hipblasHandle_t handle) {
  float* zeros;
  MUST(hipMalloc(&zeros, 30 * sizeof(float)) == hipSuccess && hipMemset(zeros, 0, 30 * sizeof(float)) == hipSuccess);
  float *a = zeros, *b = zeros + 10, *c = zeros + 20;
  const float one = 1;
  const hipblasOperation_t plain = HIPBLAS_OP_N;
  const std::pair<const char*, std::function<int()>> calls[] = {
      {"a kernel", [&] { return twice<<<1, 10>>>(c), 0; }},
      {"axpy", [&] { return hipblasSaxpy(handle, 10, &one, a, 1, c, 1); }},
      {"gemv", [&] { return hipblasSgemv(handle, plain, 2, 5, &one, a, 2, b, 1, &one, c, 1); }},
      {"gemm", [&] { return hipblasSgemm(handle, plain, plain, 2, 5, 2, &one, a, 2, b, 2, &one, c, 2); }},
      {"trsm", [&] { return hipblasStrsm(handle, HIPBLAS_SIDE_LEFT, HIPBLAS_FILL_MODE_LOWER, plain, HIPBLAS_DIAG_UNIT, 2, 5, &one, a, 2, c, 2); }},
  };
  std::vector<Contender> contenders;
  for (const auto& [name, call] : calls) {
    contenders.push_back({[&call] { MUST(call() == 0); }, synchronize});
    contenders.push_back({[&call] { MUST(call() == 0), synchronize(); }});
  }
  race(contenders, 20);
  printf("\n%-30s %9s %9s %16s %9s\n", "A call on ten elements", "queued us", "launches", "with a wait us", "launches");
  for (size_t i = 0; i < contenders.size(); i += 2)
    printf("%-30s %9.2f %9.2f %16.2f %9.2f\n", calls[i / 2].first, contenders[i].seconds * 1e6, contenders[i].seconds / contenders[0].seconds,
           contenders[i + 1].seconds * 1e6, contenders[i + 1].seconds / contenders[1].seconds);
}

static void start_up(char* unlinked, char* linked) {
  std::vector<Contender> contenders;
  for (char* program : {unlinked, linked})
    contenders.push_back({[program] {
      char* arguments[] = {program, nullptr};
      int child, status;
      MUST(posix_spawn(&child, program, nullptr, nullptr, arguments, environ) == 0 && waitpid(child, &status, 0) == child && status == 0);
    }});
  race(contenders, 30);
  printf("\nA program of one kernel takes %.1f ms, and %.1f ms more if it links all the math libraries.\n", contenders[0].seconds * 1e3,
         (contenders[1].seconds - contenders[0].seconds) * 1e3);
}

int main(int count, char** arguments) {
  wanted.assign(arguments + 1, arguments + count);
  hipDeviceProp_t device;
  hipblasHandle_t handle;
  MUST(hipGetDeviceProperties(&device, 0) == hipSuccess && hipblasCreate(&handle) == HIPBLAS_STATUS_SUCCESS);
  const bool is_nvidia = strstr(device.name, "CPU") == nullptr;
  printf("%s. Rates are in GFLOPS, and a speed above 1 is faster than %s.\n", device.name,
         is_nvidia ? "cuBLAS" : "OpenBLAS with the kernels that are named");
  printf("%-30s %9s", "", "hipBLAS");
  std::vector<void*> openblases;
  if (is_nvidia) printf("  %16s %5s", "cuBLAS", "speed");
  if (!is_nvidia) openblases = load_openblases();
  puts("");
  for (const Problem& problem : problems())
    if (is_wanted(problem.name)) compare(handle, problem, openblases, is_nvidia);
  if (is_wanted("calls")) small_calls(handle);
  if (is_wanted("start-up") && getenv("BENCH_LINKED")) start_up(getenv("BENCH_UNLINKED"), getenv("BENCH_LINKED"));
}
