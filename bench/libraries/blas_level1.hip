// Level 1 against the device's own copy, and a call on ten elements against a kernel launch.
//   hipcc -O2 bench/libraries/blas_level1.hip -lhipblas -o level1 && ./level1 [MEBIBYTES IN EACH VECTOR]
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

template <class Status> void must(Status status) {
    if (status == 0) return;
    std::fprintf(stderr, "a call returned %d\n", int(status));
    std::exit(1);
}

// The best time of one call, over rounds that each end with a wait.
double seconds(int calls, const std::function<void()>& call) {
    double best = 1e9;
    for (int round = 0; round < 20; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < calls; ++i) call();
        must(hipDeviceSynchronize());
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best / calls;
}

__global__ void add(int n, const float* x, float* y) {
    if (threadIdx.x < n) y[threadIdx.x] += x[threadIdx.x];
}

struct Case {
    const char* name;
    // How many vectors it reads, and how many it writes.
    int reads, writes;
    int element_bytes;
    std::function<hipblasStatus_t(int n)> call;
};

int main(int argc, char** argv) {
    const size_t bytes = (argc > 1 ? std::atof(argv[1]) : 256) * (1 << 20);
    float *x, *y;
    must(hipMalloc(&x, bytes));
    must(hipMalloc(&y, bytes));
    must(hipMemset(x, 0x3c, bytes));
    must(hipMemset(y, 0x3c, bytes));
    const auto dx = reinterpret_cast<double*>(x), dy = reinterpret_cast<double*>(y);
    const auto cx = reinterpret_cast<hipComplex*>(x), cy = reinterpret_cast<hipComplex*>(y);
    const auto zx = reinterpret_cast<hipDoubleComplex*>(x), zy = reinterpret_cast<hipDoubleComplex*>(y);
    const auto hx = reinterpret_cast<hipblasHalf*>(x), hy = reinterpret_cast<hipblasHalf*>(y);

    hipblasHandle_t handle;
    must(hipblasCreate(&handle));
    const float minus_one = -1, c = 0.6f, s = 0.8f;
    const hipComplex i = {0, 1};
    const hipblasHalf half_one = 0x3c00;
    float real;
    double wide;
    hipDoubleComplex complex;
    int index;
    const std::vector<Case> cases = {
        {"saxpy", 2, 1, 4, [&](int n) { return hipblasSaxpy(handle, n, &c, x, 1, y, 1); }},
        {"caxpy", 2, 1, 8, [&](int n) { return hipblasCaxpy(handle, n, &i, cx, 1, cy, 1); }},
        {"sscal", 1, 1, 4, [&](int n) { return hipblasSscal(handle, n, &minus_one, x, 1); }},
        {"dcopy", 1, 1, 8, [&](int n) { return hipblasDcopy(handle, n, dx, 1, dy, 1); }},
        {"zswap", 2, 2, 16, [&](int n) { return hipblasZswap(handle, n, zx, 1, zy, 1); }},
        {"sdot", 2, 0, 4, [&](int n) { return hipblasSdot(handle, n, x, 1, y, 1, &real); }},
        {"zdotc", 2, 0, 16, [&](int n) { return hipblasZdotc(handle, n, zx, 1, zy, 1, &complex); }},
        {"dnrm2", 1, 0, 8, [&](int n) { return hipblasDnrm2(handle, n, dx, 1, &wide); }},
        {"scasum", 1, 0, 8, [&](int n) { return hipblasScasum(handle, n, cx, 1, &real); }},
        {"isamax", 1, 0, 4, [&](int n) { return hipblasIsamax(handle, n, x, 1, &index); }},
        {"srot", 2, 2, 4, [&](int n) { return hipblasSrot(handle, n, x, 1, y, 1, &c, &s); }},
        {"haxpy", 2, 1, 2, [&](int n) { return hipblasHaxpy(handle, n, &half_one, hx, 1, hy, 1); }},
    };

    const int calls = std::max<size_t>(1, (16 << 20) / bytes);
    std::printf("%-8s %8s %14s %16s %14s\n", "", "GB/s", "against a copy", "10 elements, us", "in launches");
    for (const Case& test : cases) {
        const double copy =
            2 * bytes / seconds(calls, [&] { must(hipMemcpyAsync(y, x, bytes, hipMemcpyDeviceToDevice)); });
        const double moved = (test.reads + test.writes) * bytes;
        const double rate = moved / seconds(calls, [&] { must(test.call(bytes / test.element_bytes)); });
        // A function that only reads gives its result to the host, so the launch that it is compared with waits too.
        const double launch = seconds(2000, [&] {
            add<<<1, 256>>>(10, x, y);
            if (test.writes == 0) must(hipStreamSynchronize(nullptr));
        });
        const double small = seconds(2000, [&] { must(test.call(10)); });
        std::printf("%-8s %8.1f %14.2f %16.2f %14.1f\n", test.name, rate / 1e9, rate / copy, small * 1e6,
                    small / launch);
    }
}
