// What the runtime costs besides running kernels. `overheads` builds it and the three programs that it starts.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <thread>
#include <vector>

#include "harness/hip.h"

template <class Work> double best_ms(Work work, int rounds = 5) {
    double best = 1e30;
    while (rounds--) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

// Runs a program to its end, and gives its peak memory in MB.
double run(const char* program) {
    const pid_t child = fork();
    if (child == 0) _exit(execl(program, program, nullptr));
    int status = -1;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0) std::fprintf(stderr, "%s failed\n", program), std::exit(2);
    return usage.ru_maxrss / 1024.0;
}

void start_up(const char* name, const char* program) {
    const double cold = best_ms([&] { std::filesystem::remove_all(std::getenv("ROSEHIP_CACHE_DIR")), run(program); }, 3);
    const double warm = best_ms([&] { run(program); }, 20);
    std::printf("%-28s %6.1f ms and %4.1f MB; with an empty cache %.0f ms\n", name, warm, run(program), cold);
}

template <class Work> void growth(const char* name, int count, Work work) {
    const auto time = [&](int size) { return best_ms([&] { work(size), device::synchronize(); }); };
    const double small = time(count), large = time(10 * count);
    std::printf("%-28s %6.1f times the time (%d to %d)\n", name, large / small, count, 10 * count);
}

__global__ void churn(unsigned* out, int steps) {
    unsigned value = threadIdx.x;
    while (steps--) value = value * value + 1;
    out[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    start_up("a plain C++ program", argv[1]);
    start_up("one kernel", argv[2]);
    start_up("one kernel of 2,000", argv[3]);

    constexpr size_t BYTES = 512 << 20;
    auto *from = device::allocate<unsigned>(BYTES), *to = device::allocate<unsigned>(BYTES);
    growth("10 times the launches", 20000, [&](int count) {
        while (count--) churn<<<1, 64>>>(to, 0);
    });
    // Fewer would fit in the caches, and so each would cost less.
    growth("10 times the streams", 10000, [&](int count) {
        std::vector<hipStream_t> streams(count);
        for (hipStream_t& stream : streams) CHECK(hipStreamCreate(&stream));
        for (int i = 0; i < count; ++i) churn<<<1, 64, 0, streams[i]>>>(to + 64 * i, 0);
        for (hipStream_t stream : streams) CHECK(hipStreamDestroy(stream));
    });
    growth("10 times the allocations", 30000, [&](int count) {
        std::vector<char*> allocations(count);
        for (char*& allocation : allocations) allocation = device::allocate<char>(1000);
        for (char* allocation : allocations) device::release(allocation);
    });
    growth("10 times the kernel's length", 10000, [&](int steps) { churn<<<64, 256>>>(to, steps); });

    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    std::printf("%-28s %6.1f ms of CPU time\n", "a second of idling", 1e3 * (std::clock() - before) / CLOCKS_PER_SEC);

    std::vector<char> source(BYTES, 1), target(BYTES, 2);
    const auto on_every_core = [&](auto work) {
        const size_t cores = std::thread::hardware_concurrency(), share = BYTES / cores;
        std::vector<std::thread> threads;
        for (size_t core = 0; core < cores; ++core) threads.emplace_back(work, core * share, share);
        for (std::thread& thread : threads) thread.join();
    };
    const auto rate = [&](const char* name, auto ours, auto plain) {
        const double ms = best_ms([&] { CHECK(ours()), device::synchronize(); }), plain_ms = best_ms([&] { on_every_core(plain); });
        std::printf("%-28s %6.2f of the C library's rate on every core (%.1f GB/s)\n", name, plain_ms / ms, BYTES / ms / 1e6);
    };
    rate("a fill of 512 MiB", [&] { return hipMemset(from, 1, BYTES); }, [&](size_t at, size_t bytes) { std::memset(&target[at], 1, bytes); });
    rate("a copy of 512 MiB", [&] { return hipMemcpy(to, from, BYTES, hipMemcpyDefault); },
         [&](size_t at, size_t bytes) { std::memcpy(&target[at], &source[at], bytes); });
}
