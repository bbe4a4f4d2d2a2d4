// hipSPARSE's SpMV against a plain OpenMP loop on the CPU device, and against cuSPARSE on NVIDIA.    make bench-sparse
//
// Arguments choose the rows whose names start with any of them. All contenders work on the same memory, and their
// results are compared. OpenMP is run with a static and a dynamic schedule, and cuSPARSE with and without its
// preprocessing. A GPU needs no -fopenmp.
#include <dlfcn.h>
#include <hipsparse/hipsparse.h>

#include <random>
#include <string>

#include "contest.h"

#ifdef _OPENMP
#include <omp.h>
#endif

constexpr int CPU_ROUNDS = 9;

void synchronize() { MUST(hipDeviceSynchronize() == hipSuccess); }

struct Pattern {
  std::vector<int> offsets{0}, columns;

  int rows() const { return offsets.size() - 1; }
  void end_row() { offsets.push_back(columns.size()); }
};

// The neighbours in a cube of points: those across a face, or all 26.
Pattern stencil(int entries, bool has_corners) {
  const int side = std::cbrt(entries / (has_corners ? 27 : 7));
  Pattern pattern;
  for (int point = 0; point < side * side * side; ++point, pattern.end_row())
    for (int move = 0; move < 27; ++move) {
      const int dx = move % 3 - 1, dy = move / 3 % 3 - 1, dz = move / 9 - 1;
      const int x = point % side + dx, y = point / side % side + dy, z = point / side / side + dz;
      const bool is_inside = std::min({x, y, z}) >= 0 && std::max({x, y, z}) < side;
      if (is_inside && (has_corners || dx * dx + dy * dy + dz * dz <= 1)) pattern.columns.push_back(x + side * (y + side * z));
    }
  return pattern;
}

// A row's columns are spread at random over a window near the diagonal, which grows if the row needs it.
Pattern scattered(int rows, int window, std::function<int(int row, double chance)> length_of) {
  std::mt19937 random(1);
  Pattern pattern;
  for (int row = 0; row < rows; ++row, pattern.end_row()) {
    const int length = std::min(length_of(row, (random() + 1.0) / 0x1p32), rows);
    const int width = std::min(std::max(window, length), rows), gap = width / std::max(length, 1);
    const int first = std::clamp(row - width / 2, 0, rows - width);
    for (int entry = 0; entry < length; ++entry) pattern.columns.push_back(first + entry * gap + random() % gap);
  }
  return pattern;
}

template <class T> T* on_device(const std::vector<T>& elements) {
  T* copy;
  MUST(hipMalloc(&copy, elements.size() * sizeof(T)) == hipSuccess);
  MUST(hipMemcpy(copy, elements.data(), elements.size() * sizeof(T), hipMemcpyHostToDevice) == hipSuccess);
  return copy;
}

// They are small whole numbers, so that every order of summing gives the same result.
template <class T> T* numbers(size_t count, int period) {
  std::vector<T> elements(count);
  for (size_t i = 0; i < count; ++i) elements[i] = int(i % period) - period / 2;
  return on_device(elements);
}

template <class T> struct Problem {
  static constexpr hipDataType TYPE = sizeof(T) == 4 ? HIP_R_32F : HIP_R_64F;
  static constexpr T ONE = 1, ZERO = 0;

  int rows, count, *offsets, *columns;
  T *values = numbers<T>(count, 5), *x = numbers<T>(rows, 7), *y = numbers<T>(rows, 3);
  std::vector<void*> buffers;

  explicit Problem(const Pattern& pattern)
      : rows(pattern.rows()), count(pattern.columns.size()), offsets(on_device(pattern.offsets)),
        columns(on_device(pattern.columns)) {}
  ~Problem() {
    buffers.insert(buffers.end(), {offsets, columns, values, x, y});
    for (void* memory : buffers) MUST(hipFree(memory) == hipSuccess);
  }

  double bytes() const { return double(count) * (sizeof(T) + sizeof(int)) + rows * (2.0 * sizeof(T) + sizeof(int)); }

  std::vector<T> result_of(Contender& contender) const {
    MUST(hipMemset(y, 0x7f, rows * sizeof(T)) == hipSuccess);
    synchronize();
    contender.start(), contender.wait();
    std::vector<T> result(rows);
    MUST(hipMemcpy(result.data(), y, rows * sizeof(T), hipMemcpyDeviceToHost) == hipSuccess);
    return result;
  }
};

// hipSPARSE and cuSPARSE have the same functions, with the same numbers for these options.
struct Library {
  void* file;
  std::string prefix;
  std::function<void()> wait;

  void* find(const char* name) const { return dlsym(file, (prefix + name).c_str()); }
  template <class... Arguments> void call(const char* name, Arguments... arguments) const {
    MUST(find(name) && reinterpret_cast<int (*)(Arguments...)>(find(name))(arguments...) == 0);
  }
};

template <class T> Contender with_library(const Library& library, Problem<T>& p, bool preprocesses) {
  constexpr int PLAIN = 0, INDEX = HIPSPARSE_INDEX_32I, BASE = 0, ALGORITHM = 0;
  const int64_t rows = p.rows, count = p.count;
  void *handle, *a, *x, *y, *buffer;
  size_t bytes;
  library.call("Create", &handle);
  library.call("CreateCsr", &a, rows, rows, count, p.offsets, p.columns, p.values, INDEX, INDEX, BASE, p.TYPE);
  library.call("CreateDnVec", &x, rows, p.x, p.TYPE);
  library.call("CreateDnVec", &y, rows, p.y, p.TYPE);
  library.call("SpMV_bufferSize", handle, PLAIN, &p.ONE, a, x, &p.ZERO, y, p.TYPE, ALGORITHM, &bytes);
  MUST(hipMalloc(&buffer, bytes + 1) == hipSuccess);
  p.buffers.push_back(buffer);
  if (preprocesses && library.find("SpMV_preprocess"))
    library.call("SpMV_preprocess", handle, PLAIN, &p.ONE, a, x, &p.ZERO, y, p.TYPE, ALGORITHM, buffer);
  using SpMV = int (*)(void*, int, const T*, void*, void*, const T*, void*, int, int, void*);
  const auto spmv = reinterpret_cast<SpMV>(library.find("SpMV"));
  return {[=, &p] { MUST(spmv(handle, PLAIN, &p.ONE, a, x, &p.ZERO, y, p.TYPE, ALGORITHM, buffer) == 0); }, library.wait};
}

template <class T> Contender with_openmp(const Problem<T>& p, bool is_dynamic) {
  return {[&p, is_dynamic] {
#ifdef _OPENMP
    const int *offsets = p.offsets, *columns = p.columns;
    const T *values = p.values, *x = p.x;
    T* y = p.y;
    omp_set_schedule(is_dynamic ? omp_sched_dynamic : omp_sched_static, is_dynamic ? 1024 : 0);
#pragma omp parallel for schedule(runtime) num_threads(thread_count())
    for (int row = 0; row < p.rows; ++row) {
      T sum = 0;
      for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) sum += values[entry] * x[columns[entry]];
      y[row] = sum;
    }
#else
    MUST(!"the CPU device needs -fopenmp");
#endif
  }};
}

const Library HIPSPARSE{RTLD_DEFAULT, "hipsparse", synchronize};
bool is_gpu;

const Library& cusparse() {
  static const Library library = [] {
    void* file = dlopen("libcusparse.so.12", RTLD_NOW);
    MUST(file || !fprintf(stderr, "%s\n", dlerror()));
    const auto wait = reinterpret_cast<int (*)()>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxSynchronize"));
    return Library{file, "cusparse", [wait] { MUST(wait() == 0); }};
  }();
  return library;
}

template <class T> void compare(const char* name, const Pattern& pattern) {
  Problem<T> problem(pattern);
  std::vector<Contender> contenders{with_library(HIPSPARSE, problem, true)};
  for (bool second : {false, true})
    contenders.push_back(is_gpu ? with_library(cusparse(), problem, second) : with_openmp(problem, second));
  const std::vector<T> ours = problem.result_of(contenders[0]);
  for (int peer : {1, 2}) MUST(problem.result_of(contenders[peer]) == ours);
  race(contenders, is_gpu ? GPU_TURNS : CPU_ROUNDS);
  const double seconds = contenders[0].seconds;
  printf("%-12s %-6s %9d %9d %9.1f %8.1f %12.2f %12.2f\n", name, sizeof(T) == 4 ? "float" : "double", problem.rows,
         problem.count, seconds * 1e6, problem.bytes() / seconds / 1e9, contenders[1].seconds / seconds,
         contenders[2].seconds / seconds);
  fflush(stdout);
}

__global__ void nothing() {}

void time_a_small_call() {
  Problem<double> problem(scattered(10, 10, [](int, double) { return 1; }));
  std::vector<Contender> contenders{with_library(HIPSPARSE, problem, true), {[] { nothing<<<1, 1>>>(); }, synchronize}};
  race(contenders, GPU_TURNS);
  printf("A call on ten elements takes as long as %.1f kernel launches.\n", contenders[0].seconds / contenders[1].seconds);
}

int main(int count, char** arguments) {
  hipDeviceProp_t device;
  MUST(hipGetDeviceProperties(&device, 0) == hipSuccess);
  is_gpu = std::string(device.name).find("NVIDIA") != std::string::npos;
  // OpenMP's idle threads would otherwise spin through the next contender's turn.
  setenv("KMP_BLOCKTIME", "1", false);
  // This links the library, whose other functions are looked up by name.
  MUST(hipsparseGetErrorName(HIPSPARSE_STATUS_SUCCESS));

  const int size = is_gpu ? 60'000'000 : 10'000'000;
  const auto power_law = [](int, double chance) { return int(3 / std::pow(chance, 0.8)); };
  const std::pair<const char*, std::function<Pattern()>> matrices[] = {
      {"band-3", [=] { return scattered(size / 3, 3, [](int, double) { return 3; }); }},
      {"stencil-7", [=] { return stencil(size, false); }},
      {"stencil-27", [=] { return stencil(size, true); }},
      {"in-cache-27", [=] { return stencil(size / 30, true); }},
      {"long-500", [=] { return scattered(size / 500, 5000, [](int, double) { return 500; }); }},
      {"random-0-32", [=] { return scattered(size / 16, size, [](int, double chance) { return int(33 * chance); }); }},
      {"power-law", [=] { return scattered(size / 14, 10'000, power_law); }},
      {"arrow", [=] { return scattered(size / 8, 100, [=](int row, double) { return row < 4 ? size : 4; }); }},
  };
  const auto is_chosen = [&](std::string name) {
    return count == 1 || std::any_of(arguments + 1, arguments + count, [&](char* start) { return name.starts_with(start); });
  };
  printf("%s. The last two columns are the peer's time over rosehip's.\n", device.name);
  printf("%-12s %-6s %9s %9s %9s %8s %12s %12s\n", "matrix", "type", "rows", "entries", "us", "GB/s",
         is_gpu ? "cuSPARSE" : "static", is_gpu ? "preprocessed" : "dynamic");
  for (const auto& [name, make] : matrices) {
    if (!is_chosen(name)) continue;
    const Pattern pattern = make();
    compare<double>(name, pattern);
    compare<float>(name, pattern);
  }
  if (is_chosen("calls")) time_a_small_call();
}
