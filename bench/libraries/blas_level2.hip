// The BLAS functions that memory bounds, in GB/s, and on the CPU device against OpenBLAS on the same arrays.
//   hipcc -O2 bench/libraries/blas_level2.hip -lhipblas -o level2
//   export ROSEHIP_THREADS=1 OPENBLAS_NUM_THREADS=1 BENCH_OPENBLAS=WHEEL/scipy_openblas32/lib/libscipy_openblas.so
// OpenBLAS takes a processor that it does not know for an old one. OPENBLAS_CORETYPE=SkylakeX tells it to use AVX-512.
//   ./level2 [SIDE OF A SQUARE [PART OF A ROW'S NAME]]
#include <dlfcn.h>
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

// These are CBLAS's numbers, and hipBLAS has the same.
constexpr int BY_COLUMNS = 102;
constexpr auto LOWER = HIPBLAS_FILL_MODE_LOWER;
constexpr auto UNIT = HIPBLAS_DIAG_UNIT;

std::string filter;
void* openblas;
hipblasHandle_t handle;
// They hold zeros, so that no number of calls makes an infinity or a subnormal.
void *matrix, *first, *second;

template <class Status> void require(Status status) {
    if (status == 0) return;
    std::fprintf(stderr, "a call returned %d\n", int(status));
    std::exit(1);
}

template <class... Arguments> void cblas(const std::string& name, Arguments... arguments) {
    static std::string last;
    static void* function;
    if (name != last) function = dlsym(openblas, ("scipy_cblas_" + (last = name)).c_str());
    require(function == nullptr);
    reinterpret_cast<void (*)(Arguments...)>(function)(arguments...);
}

template <class Call> double seconds(int calls, Call call) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) call();
    require(hipDeviceSynchronize());
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
}

// The two take turns, and each keeps its best round.
template <class Ours, class Theirs> void compare(const std::string& name, double bytes, Ours ours, Theirs theirs) {
    if (name.find(filter) == std::string::npos) return;
    const int calls = std::clamp(8e6 / bytes, 1.0, 200.0);
    double our_best = 1e9, their_best = 1e9;
    for (int round = 0; round < 12; ++round) {
        our_best = std::min(our_best, seconds(calls, [&] { require(ours()); }));
        if (openblas) their_best = std::min(their_best, seconds(calls, theirs));
    }
    std::printf("%-26s %10.1f %8.1f", name.c_str(), our_best * 1e6, bytes / our_best / 1e9);
    if (openblas) std::printf(" %17.2f", their_best / our_best);
    std::printf("\n");
}

// CBLAS takes a real scalar by value, and a complex one by its address.
template <class T> auto scalar(const T& value) {
    if constexpr (std::is_floating_point_v<T>) return value;
    else return &value;
}

#define PRECISION(T, letter, CAPITAL, symv, ger)                                                                       \
    level2<T>(#letter, side, hipblas##CAPITAL##gemv, hipblas##CAPITAL##gbmv, hipblas##CAPITAL##trmv,                   \
              hipblas##CAPITAL##trsv, #symv, hipblas##CAPITAL##symv, #ger, hipblas##CAPITAL##ger)

template <class T, class Gemv, class Gbmv, class Triangular, class Symv, class Ger>
void level2(std::string letter, int side, Gemv gemv, Gbmv gbmv, Triangular trmv, Triangular trsv, const char* symv_name,
            Symv symv, const char* ger_name, Ger ger) {
    T *a = static_cast<T*>(matrix), *x = static_cast<T*>(first), *y = static_cast<T*>(second);
    T one;
    if constexpr (std::is_floating_point_v<T>) one = 1;
    else one = {1, 0};
    const int area = side * side;
    const double bytes = double(area) * sizeof(T);
    for (hipblasOperation_t op : {HIPBLAS_OP_N, HIPBLAS_OP_T}) {
        const std::string way = op == HIPBLAS_OP_N ? " N " : " T ";
        for (int m : {side, area / 100, area / 4, 100, 20, 12, 3}) {
            const int n = area / m;
            compare(letter + "gemv" + way + std::to_string(m) + " x " + std::to_string(n), bytes,
                    [&] { return gemv(handle, op, m, n, &one, a, m, x, 1, &one, y, 1); },
                    [&] { cblas(letter + "gemv", BY_COLUMNS, op, m, n, scalar(one), a, m, x, 1, scalar(one), y, 1); });
        }
        for (int k : {2, 50}) {
            const int lda = 2 * k + 1, n = area / lda;
            compare(letter + "gbmv" + way + std::to_string(lda) + " diagonals", bytes,
                    [&] { return gbmv(handle, op, n, n, k, k, &one, a, lda, x, 1, &one, y, 1); },
                    [&] { cblas(letter + "gbmv", BY_COLUMNS, op, n, n, k, k, scalar(one), a, lda, x, 1, scalar(one), y, 1); });
        }
        for (auto [name, function] : {std::pair{"trmv", trmv}, {"trsv", trsv}})
            compare(letter + name + way, bytes / 2,
                    [&, function = function] { return function(handle, LOWER, op, UNIT, side, a, side, x, 1); },
                    [&, name = name] { cblas(letter + name, BY_COLUMNS, LOWER, op, UNIT, side, a, side, x, 1); });
    }
    compare(letter + symv_name, bytes / 2, [&] { return symv(handle, LOWER, side, &one, a, side, x, 1, &one, y, 1); },
            [&] { cblas(letter + symv_name, BY_COLUMNS, LOWER, side, scalar(one), a, side, x, 1, scalar(one), y, 1); });
    compare(letter + ger_name, 2 * bytes, [&] { return ger(handle, side, side, &one, x, 1, y, 1, a, side); },
            [&] { cblas(letter + ger_name, BY_COLUMNS, side, side, scalar(one), x, 1, y, 1, a, side); });
}

void level1(int n) {
    double *x = static_cast<double*>(matrix), *y = x + n;
    const double one = 1;
    double sum;
    compare("daxpy", 3.0 * n * sizeof(double), [&] { return hipblasDaxpy(handle, n, &one, x, 1, y, 1); },
            [&] { cblas("daxpy", n, one, x, 1, y, 1); });
    compare("ddot", 2.0 * n * sizeof(double), [&] { return hipblasDdot(handle, n, x, 1, y, 1, &sum); },
            [&] { cblas("ddot", n, x, 1, y, 1); });
}

__global__ void add(int n, const float* x, float* y) {
    if (threadIdx.x < n) y[threadIdx.x] += x[threadIdx.x];
}

void small_calls() {
    float *a = static_cast<float*>(matrix), *x = static_cast<float*>(first), *y = static_cast<float*>(second);
    const float one = 1;
    const auto report = [&](const std::string& name, auto call) {
        if (name.find(filter) == std::string::npos) return;
        double best = 1e9, launch = 1e9;
        for (int round = 0; round < 20; ++round) {
            best = std::min(best, seconds(500, [&] { require(call()); }));
            launch = std::min(launch, seconds(500, [&] { add<<<1, 256>>>(10, x, y); }));
        }
        std::printf("%-26s %10.2f, which is %.1f launches\n", name.c_str(), best * 1e6, best / launch);
    };
    report("small sgemv", [&] { return hipblasSgemv(handle, HIPBLAS_OP_N, 10, 10, &one, a, 10, x, 1, &one, y, 1); });
    report("small ssymv", [&] { return hipblasSsymv(handle, LOWER, 10, &one, a, 10, x, 1, &one, y, 1); });
    report("small sger", [&] { return hipblasSger(handle, 10, 10, &one, x, 1, y, 1, a, 10); });
    report("small strmv", [&] { return hipblasStrmv(handle, LOWER, HIPBLAS_OP_N, UNIT, 10, a, 10, x, 1); });
    report("small strsv", [&] { return hipblasStrsv(handle, LOWER, HIPBLAS_OP_N, UNIT, 10, a, 10, x, 1); });
}

int main(int argc, char** argv) {
    const int side = std::clamp(argc > 1 ? std::atoi(argv[1]) : 4000, 16, 20'000);
    if (argc > 2) filter = argv[2];
    const char* const peer = std::getenv("BENCH_OPENBLAS");
    if (peer && !(openblas = dlopen(peer, RTLD_NOW))) return std::fprintf(stderr, "%s\n", dlerror()), 1;
    const size_t bytes = size_t(side) * side * sizeof(hipDoubleComplex);
    for (auto [array, size] : {std::pair{&matrix, bytes}, {&first, bytes / 3}, {&second, bytes / 3}}) {
        require(hipMalloc(array, size));
        require(hipMemset(*array, 0, size));
    }
    require(hipblasCreate(&handle));
    std::printf("%-26s %10s %8s %17s\n", "", "us", "GB/s", openblas ? "against OpenBLAS" : "");
    level1(side * side);
    PRECISION(float, s, S, symv, ger);
    PRECISION(double, d, D, symv, ger);
    PRECISION(hipComplex, c, C, hemv, geru);
    PRECISION(hipDoubleComplex, z, Z, hemv, geru);
    small_calls();
}
