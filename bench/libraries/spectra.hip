// rocSOLVER's eigenvalues and singular values against OpenBLAS's LAPACK on the host.    make bench-solver
//
// Arguments choose the rows whose names start with any of them. Contenders have the same number of threads, and take
// turns. Each starts from a fresh copy of the matrices, which is not timed, and their values are compared.
#include <hip/hip_runtime.h>
#include <rocsolver/rocsolver.h>
#include <unistd.h>

#include <random>

#include "openblas.h"

constexpr int ROUNDS = 3;

// All vectors are wanted.
struct Problem {
  bool is_svd;
  int n, count;

  std::string name() const {
    return std::string(count > 1 ? "batch " : "") + (is_svd ? "dgesdd " : "dsyevd ") + std::to_string(n);
  }
  size_t length() const { return size_t(n) * n * count; }
};

// The matrices come first, and then room for U, V, the values, the off-diagonals and info.
struct Arrays {
  double *a, *u, *v, *values, *spare;

  static size_t length(const Problem& p) { return 3 * p.length() + size_t(2 * p.n + 1) * p.count; }
  Arrays(const Problem& p, double* start)
      : a(start), u(a + p.length()), v(u + p.length()), values(v + p.length()), spare(values + p.n * p.count) {}
};

static void with_rocsolver(rocblas_handle handle, const Problem& p, Arrays arrays) {
  const auto [a, u, v, values, spare] = arrays;
  const int n = p.n, stride = n * n;
  int* info = (int*)(spare + n * p.count);
  const auto all = rocblas_svect_all;
  MUST(rocblas_status_success ==
       (p.is_svd ? rocsolver_dgesdd_strided_batched(handle, all, all, n, n, a, n, stride, values, n, u, n, stride, v, n,
                                                    stride, info, p.count)
                 : rocsolver_dsyevd_strided_batched(handle, rocblas_evect_original, rocblas_fill_lower, n, a, n, stride,
                                                    values, n, spare, n, info, p.count)));
  MUST(hipDeviceSynchronize() == hipSuccess);
}

// A batch is a loop, which OpenBLAS leaves to one thread.
static void with_openblas(void* library, const Problem& p, Arrays arrays, std::vector<double>& work) {
  const auto function = (void (*)(const void*, ...))dlsym(library, p.is_svd ? "scipy_dgesdd_" : "scipy_dsyevd_");
  const int n = p.n, length = work.size(), integer_count = 8 * n;
  std::vector<int> integers(integer_count);
  for (size_t member = 0; member < size_t(p.count); ++member) {
    double *a = arrays.a + member * n * n, *u = arrays.u + member * n * n, *v = arrays.v + member * n * n;
    double* values = arrays.values + member * n;
    int info;
    if (p.is_svd) function("A", &n, &n, a, &n, values, u, &n, v, &n, work.data(), &length, integers.data(), &info, 1L);
    else function("V", "L", &n, a, &n, values, work.data(), &length, integers.data(), &integer_count, &info, 1L, 1L);
    MUST(info == 0);
  }
}

static void compare(rocblas_handle handle, const Problem& p, const std::vector<void*>& openblases) {
  std::minstd_rand random;
  std::vector<double> original(p.length()), on_host(Arrays::length(p)), ours(p.n * p.count), work(4 * p.n * (p.n + 64));
  for (double& value : original) value = std::uniform_real_distribution(-1.0, 1.0)(random);
  double* on_device;
  MUST(hipMalloc(&on_device, on_host.size() * sizeof(double)) == hipSuccess);
  std::vector<double> best(1 + openblases.size(), INFINITY);
  for (int round = 0; round < ROUNDS; ++round)
    for (size_t who = 0; who < best.size(); ++who) {
      const Arrays arrays(p, who == 0 ? on_device : on_host.data());
      MUST(hipMemcpy(arrays.a, original.data(), p.length() * sizeof(double), hipMemcpyDefault) == hipSuccess);
      // The last contender's threads stop spinning meanwhile.
      usleep(20'000);
      Contender once{
          [&] { who == 0 ? with_rocsolver(handle, p, arrays) : with_openblas(openblases[who - 1], p, arrays, work); }};
      once.run_round();
      best[who] = std::min(best[who], once.seconds);
      if (who == 0)
        MUST(hipMemcpy(ours.data(), arrays.values, ours.size() * sizeof(double), hipMemcpyDefault) == hipSuccess);
      for (size_t i = 0; who > 0 && i < ours.size(); ++i) MUST(std::abs(ours[i] - arrays.values[i]) < 1e-10);
    }
  printf("%-22s %9.2f", p.name().c_str(), best[0] * 1e3);
  for (size_t who = 1; who < best.size(); ++who) printf("  %16.2f %5.2f", best[who] * 1e3, best[who] / best[0]);
  puts("");
  fflush(stdout);
  MUST(hipFree(on_device) == hipSuccess);
}

int main(int count, char** arguments) {
  std::vector<Problem> problems;
  for (bool is_svd : {false, true})
    for (auto [n, members] : {std::pair(200, 1), {1000, 1}, {3, 20'000}, {32, 200}})
      problems.push_back({is_svd, n, members});
  std::erase_if(problems, [&](const Problem& p) {
    return count > 1 && std::none_of(arguments + 1, arguments + count,
                                     [&](const char* start) { return p.name().starts_with(start); });
  });
  if (problems.empty()) return 0;
  rocblas_handle handle;
  MUST(rocblas_create_handle(&handle) == rocblas_status_success);
  printf("\n%-22s %9s", "Times in ms", "rocSOLVER");
  const std::vector<void*> openblases = load_openblases();
  puts("");
  for (const Problem& problem : problems) compare(handle, problem, openblases);
}
