// Times RCCL's calls against a copy of the same buffer on every rank at once, with ranks as threads and as processes.
// On a busy machine only the ratio of processor times means anything.
//
//   ROSEHIP_DEVICES=cpu:4 ./a.out [RANKS [MEBIBYTES [ROUNDS]]]
#include <rccl/rccl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "contest.h"

#define OK(call) MUST((call) == 0)

static int ranks, rounds;
static size_t bytes;
static bool are_processes;

__global__ void nothing() {}

// All processes have the same clock.
static double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

static double processor_time() { return double(clock()) / CLOCKS_PER_SEC; }

struct Case {
  const char* name;
  std::function<void()> start;
  double seconds = INFINITY, seconds_to_enqueue = INFINITY, processor_seconds = INFINITY;
};

struct Rank {
  int number;
  ncclComm_t comm;
  hipStream_t stream;
  char *in, *out;

  Rank(int number, ncclUniqueId id) : number(number) {
    int devices;
    OK(hipGetDeviceCount(&devices));
    OK(hipSetDevice(number % devices));
    OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    for (char** buffer : {&in, &out}) {
      OK(hipMalloc(buffer, bytes));
      OK(hipMemsetAsync(*buffer, 0, bytes, stream));
    }
    OK(ncclCommInitRank(&comm, ranks, id, number));
  }

  void all_reduce(size_t count, ncclDataType_t type) { OK(ncclAllReduce(in, out, count, type, ncclSum, comm, stream)); }

  double over_all_ranks(double value, ncclRedOp_t op) {
    OK(hipMemcpyAsync(out, &value, sizeof value, hipMemcpyHostToDevice, stream));
    OK(ncclAllReduce(out, out, 1, ncclDouble, op, comm, stream));
    OK(hipMemcpyAsync(&value, out, sizeof value, hipMemcpyDeviceToHost, stream));
    OK(hipStreamSynchronize(stream));
    return value;
  }

  // From the first rank's start to the last one's end.
  double span(double began, double ended) {
    const double last_end = over_all_ranks(ended, ncclMax);
    return last_end - over_all_ranks(began, ncclMin);
  }

  // The cases take turns, and the best round counts.
  void race(std::vector<Case>& cases, int repeats) {
    for (int round = 0; round < rounds; ++round)
      for (Case& it : cases) {
        const double began = now(), used_before = processor_time();
        for (int repeat = 0; repeat < repeats; ++repeat) it.start();
        it.seconds_to_enqueue = std::min(it.seconds_to_enqueue, (now() - began) / repeats);
        OK(hipStreamSynchronize(stream));
        const double ended = now(), used_after = processor_time();
        const double used = are_processes ? over_all_ranks(used_after - used_before, ncclSum) : span(used_before, used_after);
        it.seconds = std::min(it.seconds, span(began, ended) / repeats);
        it.processor_seconds = std::min(it.processor_seconds, used / repeats);
      }
  }

  void pass_along() {
    OK(ncclGroupStart());
    OK(ncclSend(in, bytes, ncclChar, (number + 1) % ranks, comm, stream));
    OK(ncclRecv(out, bytes, ncclChar, (number + ranks - 1) % ranks, comm, stream));
    OK(ncclGroupEnd());
  }

  void measure() {
    const size_t block = bytes / ranks / 4;
    std::vector<Case> large = {
        {"copy", [&] { OK(hipMemcpyAsync(out, in, bytes, hipMemcpyDeviceToDevice, stream)); }},
        {"all-reduce", [&] { all_reduce(bytes / 4, ncclFloat); }},
        {"all-reduce of half", [&] { all_reduce(bytes / 2, ncclHalf); }},
        {"all-reduce of bfloat16", [&] { all_reduce(bytes / 2, ncclBfloat16); }},
        {"all-reduce of e4m3", [&] { all_reduce(bytes, ncclFloat8e4m3); }},
        {"reduce-scatter", [&] { OK(ncclReduceScatter(in, out, block, ncclFloat, ncclSum, comm, stream)); }},
        {"all-gather", [&] { OK(ncclAllGather(in, out, block, ncclFloat, comm, stream)); }},
        {"broadcast", [&] { OK(ncclBroadcast(in, out, bytes, ncclChar, 0, comm, stream)); }},
        {"all-to-all", [&] { OK(ncclAllToAll(in, out, block, ncclFloat, comm, stream)); }},
        {"send and receive", [&] { pass_along(); }},
    };
    std::vector<Case> small = {{"kernel", [&] { nothing<<<1, 32, 0, stream>>>(); }},
                               {"all-reduce of ten", [&] { all_reduce(10, ncclFloat); }}};
    race(large, 1);
    race(small, 200);
    OK(ncclCommDestroy(comm));
    if (number != 0) return;
    for (const Case& it : large)
      printf("  %-24s %7.2f GB/s in all   %.2f of the copy's speed, and %.2f by processor time\n", it.name,
             ranks * bytes / it.seconds / 1e9, large[0].seconds / it.seconds, large[0].processor_seconds / it.processor_seconds);
    for (const Case& it : small)
      printf("  %-24s %7.2f us, of which %.2f us to enqueue\n", it.name, it.seconds * 1e6, it.seconds_to_enqueue * 1e6);
  }
};

static void in_children(int count, const std::function<void(int)>& body) {
  fflush(stdout);
  for (int child = 0; child < count; ++child)
    if (fork() == 0) {
      body(child);
      exit(0);
    }
  for (int status; wait(&status) > 0;) MUST(status == 0);
}

int main(int count, char** arguments) {
  ranks = count > 1 ? atoi(arguments[1]) : 4;
  bytes = size_t(count > 2 ? atoi(arguments[2]) : 64) << 20;
  rounds = count > 3 ? atoi(arguments[3]) : 7;
  setenv("NCCL_MULTI_RANK_GPU_ENABLE", "1", 1);
  ncclUniqueId id;
  const auto run = [&](int number) { Rank(number, id).measure(); };

  printf("%d threads, %zu MiB each\n", ranks, bytes >> 20);
  OK(ncclGetUniqueId(&id));
  in_children(1, [&](int) {
    std::vector<std::thread> threads;
    for (int number = 0; number < ranks; ++number) threads.emplace_back(run, number);
    for (std::thread& thread : threads) thread.join();
  });

  printf("%d processes\n", ranks);
  OK(ncclGetUniqueId(&id));
  are_processes = true;
  in_children(ranks, run);
}
