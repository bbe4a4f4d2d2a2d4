// rocSOLVER against OpenBLAS's LAPACK on the host.    make bench-solver
//
// Arguments choose the rows whose names start with any of them. Contenders have the same number of threads, and take
// turns. Each starts from a fresh copy of the matrices, which is not timed, and their results are compared.
#include <hip/hip_runtime.h>
#include <rocsolver/rocsolver.h>
#include <unistd.h>

#include <cstring>
#include <random>

#include "openblas.h"

constexpr int ROUNDS = 7;

enum Routine { LU, CHOLESKY_LOWER, CHOLESKY_UPPER, QR };

struct Problem {
  std::string name;
  Routine routine;
  int n, count = 1;

  size_t length() const { return size_t(n) * n * count; }
  double operations() const { return (routine == LU ? 2 : routine == QR ? 4 : 1) / 3.0 * n * length(); }
};

static std::vector<Problem> problems() {
  std::vector<Problem> all;
  for (auto [name, routine] : {std::pair("dgetrf ", LU), {"dpotrf L ", CHOLESKY_LOWER}, {"dpotrf U ", CHOLESKY_UPPER}, {"dgeqrf ", QR}}) {
    for (int n : {256, 1000, 2048, 4096}) all.push_back({name + std::to_string(n), routine, n});
    for (int n : {4, 16, 64}) all.push_back({std::string("batch ") + name + std::to_string(n), routine, n, 500'000 / (n * n)});
  }
  return all;
}

// A heavy diagonal makes either triangle that of a positive definite matrix. LU has none, so that it swaps rows.
static std::vector<double> matrices(const Problem& p) {
  std::minstd_rand random;
  std::vector<double> values(p.length());
  for (double& value : values) value = std::uniform_real_distribution(-1.0, 1.0)(random);
  if (p.routine == CHOLESKY_LOWER || p.routine == CHOLESKY_UPPER)
    for (size_t column = 0; column < size_t(p.n) * p.count; ++column) values[column * p.n + column % p.n] = p.n + 1;
  return values;
}

// `extra` has room for the pivots or tau, and then for info.
static void with_rocsolver(rocblas_handle handle, const Problem& p, double* a, double* extra) {
  const int n = p.n, stride = n * n;
  int* info = (int*)(extra + size_t(n) * p.count);
  const auto fill = p.routine == CHOLESKY_LOWER ? rocblas_fill_lower : rocblas_fill_upper;
  MUST(rocblas_status_success ==
       (p.routine == LU   ? rocsolver_dgetrf_strided_batched(handle, n, n, a, n, stride, (int*)extra, n, info, p.count)
        : p.routine == QR ? rocsolver_dgeqrf_strided_batched(handle, n, n, a, n, stride, extra, n, p.count)
                          : rocsolver_dpotrf_strided_batched(handle, fill, n, a, n, stride, info, p.count)));
  MUST(hipDeviceSynchronize() == hipSuccess);
}

// A batch is a loop, which OpenBLAS leaves to one thread.
static void with_openblas(void* library, const Problem& p, double* a) {
  const char* name = p.routine == LU ? "scipy_dgetrf_" : p.routine == QR ? "scipy_dgeqrf_" : "scipy_dpotrf_";
  const auto function = (void (*)(const void*, ...))dlsym(library, name);
  const int work_length = 128 * p.n;
  std::vector<double> extra(p.n), work(work_length);
  int info;
  for (double* matrix = a; matrix < a + p.length(); matrix += p.n * p.n) {
    if (p.routine == LU) function(&p.n, &p.n, matrix, &p.n, extra.data(), &info);
    else if (p.routine == QR) function(&p.n, &p.n, matrix, &p.n, extra.data(), work.data(), &work_length, &info);
    else function(p.routine == CHOLESKY_LOWER ? "L" : "U", &p.n, matrix, &p.n, &info);
    MUST(info == 0);
  }
}

static double weighted_sum(const std::vector<double>& values) {
  double sum = 0;
  for (size_t i = 0; i < values.size(); ++i) sum += (i % 101 + 1) * std::abs(values[i]);
  return sum;
}

static double seconds_for(const std::function<void()>& work) {
  Contender once{work};
  once.run_round();
  return once.seconds;
}

static void compare(rocblas_handle handle, const Problem& p, const std::vector<void*>& openblases, bool is_nvidia) {
  const std::vector<double> original = matrices(p);
  const size_t bytes = p.length() * sizeof(double);
  std::vector<double> on_host(p.length()), best(1 + openblases.size(), INFINITY);
  double *a, *extra, our_sum = 0;
  MUST(hipMalloc(&a, bytes) == hipSuccess && hipMalloc(&extra, (p.n + 1) * p.count * sizeof(double)) == hipSuccess);
  // Where it can, OpenBLAS works on the same memory.
  double* theirs = is_nvidia ? on_host.data() : a;
  for (int round = 0; round < ROUNDS; ++round)
    for (size_t who = 0; who < best.size(); ++who) {
      // The last contender's threads stop spinning meanwhile.
      usleep(20'000);
      double* used = who == 0 ? a : theirs;
      MUST(hipMemcpy(used, original.data(), bytes, hipMemcpyDefault) == hipSuccess);
      if (who > 0) usleep(2'000);
      const auto work = [&] { who == 0 ? with_rocsolver(handle, p, a, extra) : with_openblas(openblases[who - 1], p, used); };
      best[who] = std::min(best[who], seconds_for(work));
      if (round > 0) continue;
      if (used == a) MUST(hipMemcpy(on_host.data(), a, bytes, hipMemcpyDefault) == hipSuccess);
      if (who == 0) our_sum = weighted_sum(on_host);
      MUST(std::abs(weighted_sum(on_host) / our_sum - 1) < 1e-9);
    }
  printf("%-22s %9.2f", p.name.c_str(), p.operations() / best[0] * 1e-9);
  for (size_t who = 1; who < best.size(); ++who) printf("  %16.2f %5.2f", p.operations() / best[who] * 1e-9, best[who] / best[0]);
  puts("");
  fflush(stdout);
  MUST(hipFree(a) == hipSuccess && hipFree(extra) == hipSuccess);
}

__global__ void keep(double* values) { values[threadIdx.x] *= 1; }

// The identity is its own factor, so it need not be renewed.
static void small_calls(rocblas_handle handle) {
  const double identity[18] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
  double* a;
  MUST(hipMalloc(&a, sizeof identity) == hipSuccess && hipMemcpy(a, identity, sizeof identity, hipMemcpyDefault) == hipSuccess);
  int *pivots = (int*)(a + 12), *info = pivots + 3;
  const std::pair<const char*, std::function<int()>> calls[] = {
      {"a kernel", [&] { return keep<<<1, 9>>>(a), 0; }},
      {"dgetrf", [&] { return rocsolver_dgetrf(handle, 3, 3, a, 3, pivots, info); }},
      {"dgetrs", [&] { return rocsolver_dgetrs(handle, rocblas_operation_none, 3, 1, a, 3, pivots, a + 9, 3); }},
      {"dpotrf", [&] { return rocsolver_dpotrf(handle, rocblas_fill_lower, 3, a, 3, info); }},
      {"dgeqrf", [&] { return rocsolver_dgeqrf(handle, 3, 3, a, 3, a + 9); }},
  };
  std::vector<Contender> contenders;
  for (const auto& entry : calls)
    contenders.push_back({[&entry] { MUST(entry.second() == 0); }, [] { MUST(hipDeviceSynchronize() == hipSuccess); }});
  race(contenders, 20);
  printf("\n%-22s %9s %9s\n", "A call of order 3", "queued us", "launches");
  for (size_t i = 0; i < contenders.size(); ++i)
    printf("%-22s %9.2f %9.2f\n", calls[i].first, contenders[i].seconds * 1e6, contenders[i].seconds / contenders[0].seconds);
}

int main(int count, char** arguments) {
  const auto is_wanted = [&](const std::string& name) {
    return count == 1 || std::any_of(arguments + 1, arguments + count, [&](const char* start) { return name.starts_with(start); });
  };
  hipDeviceProp_t device;
  rocblas_handle handle;
  MUST(hipGetDeviceProperties(&device, 0) == hipSuccess && rocblas_create_handle(&handle) == rocblas_status_success);
  printf("%s. Rates are in GFLOPS, and a speed above 1 is faster than OpenBLAS with the kernels that are named.\n", device.name);
  printf("%-22s %9s", "", "rocSOLVER");
  const std::vector<void*> openblases = load_openblases();
  puts("");
  for (const Problem& problem : problems())
    if (is_wanted(problem.name)) compare(handle, problem, openblases, strstr(device.name, "CPU") == nullptr);
  if (is_wanted("calls")) small_calls(handle);
}
