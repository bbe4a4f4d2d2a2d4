// Calls take their turns in streams, hold no worker while they wait, proceed together in a group, and can be captured.
// flags: -lrccl -pthread
// env: ROSEHIP_DEVICES=cpu:4 ROSEHIP_THREADS=1
// env: ROSEHIP_DEVICES=cpu:4 ROSEHIP_LIBRARIES=portable
#include <atomic>

#include "support/ranks.h"

constexpr int N = 256;
// A send of this many has to wait for its receive.
constexpr size_t LARGE = 600'000;

__global__ void add(int* numbers, int value) { numbers[threadIdx.x] += value; }

// Holds a stream back until it is opened.
struct Gate {
  std::atomic<bool> is_open = false;
  explicit Gate(hipStream_t stream) {
    const auto wait = [](void* gate) {
      while (!static_cast<Gate*>(gate)->is_open) usleep(100);
    };
    OK(hipLaunchHostFunc(stream, wait, this));
  }
};

static ncclResult_t sum(int* numbers, ncclComm_t comm, hipStream_t stream, size_t count = N) {
  return ncclAllReduce(numbers, numbers, count, ncclInt, ncclSum, comm, stream);
}

static bool stays_busy(hipStream_t stream) {
  usleep(20'000);
  return hipStreamQuery(stream) == hipErrorNotReady;
}

static std::vector<int*> filled(const Team& team, size_t count, int value) {
  std::vector<int*> buffers;
  team.each([&](Rank& me) { buffers.push_back(me.filled(count, value)); });
  return buffers;
}

static void waiting_ranks_hold_nothing_up(const Team& team) {
  const auto numbers = filled(team, N, 1), others = filled(team, N, 0);
  Gate gate(team[3]->stream);
  team.in_group([&](Rank& me) {
    me.make_current();
    add<<<1, N, 0, me.stream>>>(numbers[me.rank], me.rank);
    NCCL(sum(numbers[me.rank], me.comm, me.stream));
  });
  team.each([&](Rank& me) {
    const hipStream_t other = me.new_stream();
    add<<<1, N, 0, me.stream>>>(numbers[me.rank], 100);
    add<<<1, N, 0, other>>>(others[me.rank], 1);
    OK(hipStreamSynchronize(other));
    MUST(stays_busy(me.stream));
  });
  gate.is_open = true;
  team.each([&](Rank& me) { MUST(me.holds(numbers[me.rank], N, 110)); });
}

// The stream's work between a call and the end of its group comes first.
static void a_group_starts_at_its_outermost_end(const Team& team) {
  const auto numbers = filled(team, N, 1);
  NCCL(ncclGroupStart());
  team.in_group([&](Rank& me) { NCCL(sum(numbers[me.rank], me.comm, me.stream)); });
  team.each([&](Rank& me) { me.upload(numbers[me.rank], std::vector<int>(N, 2)); });
  NCCL(ncclGroupEnd());
  team.each([&](Rank& me) { MUST(me.holds(numbers[me.rank], N, 8)); });
}

static void the_null_stream_is_that_of_the_communicators_device(const Team& team) {
  if (device_of(3) != 3) return void(puts("Skipped: the null streams, since ranks share a device."));
  const auto numbers = filled(team, N, 1);
  OK(hipSetDevice(2));
  for (const hipStream_t stream : {hipStream_t(nullptr), hipStreamPerThread})
    team.in_group([&](Rank& me) { NCCL(sum(numbers[me.rank], me.comm, stream)); });
  int current;
  MUST(hipGetDevice(&current) == hipSuccess && current == 2);
  team.each([&](Rank& me) {
    me.make_current();
    OK(hipStreamSynchronize(nullptr));
    MUST(me.holds(numbers[me.rank], N, 16));
  });
}

static void a_communicators_calls_keep_their_order_across_streams(const Team& team) {
  const auto numbers = filled(team, N, 1);
  const hipStream_t late = team[0]->new_stream();
  Gate gate(late);
  team.in_group([&](Rank& me) { NCCL(sum(numbers[me.rank], me.comm, me.rank == 0 ? late : me.stream)); });
  team.in_group([&](Rank& me) { NCCL(ncclAllReduce(numbers[me.rank], numbers[me.rank], N, ncclInt, ncclProd, me.comm, me.stream)); });
  MUST(stays_busy(team[0]->stream));
  gate.is_open = true;
  team.each([&](Rank& me) { MUST(me.holds(numbers[me.rank], N, 256)); });
}

static void a_group_joins_its_streams(const Team& team) {
  const auto first = filled(team, N, 1), second = filled(team, N, 0);
  std::vector<hipStream_t> others;
  team.each([&](Rank& me) { others.push_back(me.new_stream()); });
  Gate gate(others[1]);
  team.in_group([&](Rank& me) {
    me.make_current();
    add<<<1, N, 0, others[me.rank]>>>(second[me.rank], 2);
    NCCL(sum(first[me.rank], me.comm, me.stream));
    NCCL(sum(second[me.rank], me.comm, others[me.rank]));
  });
  MUST(stays_busy(team[1]->stream) && stays_busy(others[0]));
  gate.is_open = true;
  team.each([&](Rank& me) { MUST(me.holds(first[me.rank], N, 4) && me.holds(second[me.rank], N, 8)); });
}

static void a_group_may_name_its_communicators_in_any_order(const Team& team) {
  const auto first = filled(team, N, 1), second = filled(team, N, 2);
  const std::vector<ncclComm_t> others = team.new_comms();
  team.each([&](Rank& me) {
    NCCL(ncclGroupStart());
    for (const int which : {me.rank % 2, 1 - me.rank % 2})
      NCCL(which ? sum(first[me.rank], me.comm, me.stream) : sum(second[me.rank], others[me.rank], me.stream));
    NCCL(ncclGroupEnd());
  });
  team.each([&](Rank& me) {
    MUST(me.holds(first[me.rank], N, 4) && me.holds(second[me.rank], N, 8));
    NCCL(ncclCommDestroy(others[me.rank]));
  });
}

// Every rank sends before it receives, and only some have their collective first.
static void a_groups_calls_proceed_together(Rank& me) {
  const int next = (me.rank + 1) % me.size, last = (me.rank + me.size - 1) % me.size;
  int *large = me.filled(LARGE, me.rank), *small = me.filled(N, -me.rank), *total = me.filled(N, 1);
  int *large_copy = me.allocate<int>(LARGE), *small_copy = me.allocate<int>(N), *own_copy = me.allocate<int>(N);
  NCCL(ncclGroupStart());
  if (me.rank % 2) NCCL(sum(total, me.comm, me.stream));
  NCCL(ncclSend(large, LARGE, ncclInt, next, me.comm, me.stream));
  NCCL(ncclSend(nullptr, 0, ncclInt, next, me.comm, me.stream));
  NCCL(ncclSend(small, N, ncclInt, next, me.comm, me.stream));
  NCCL(ncclRecv(own_copy, N, ncclInt, me.rank, me.comm, me.stream));
  NCCL(ncclSend(small, N, ncclInt, me.rank, me.comm, me.stream));
  NCCL(ncclRecv(large_copy, LARGE, ncclInt, last, me.comm, me.stream));
  NCCL(ncclRecv(nullptr, 0, ncclInt, last, me.comm, me.stream));
  NCCL(ncclRecv(small_copy, N * sizeof(int), ncclChar, last, me.comm, me.stream));
  if (me.rank % 2 == 0) NCCL(sum(total, me.comm, me.stream));
  NCCL(ncclGroupEnd());
  MUST(me.holds(large_copy, LARGE, last) && me.holds(small_copy, N, -last) && me.holds(own_copy, N, -me.rank));
  MUST(me.holds(total, N, me.size));

  // A small send ends by itself, so it may even be received after a collective.
  NCCL(ncclSend(total, N, ncclInt, next, me.comm, me.stream));
  NCCL(sum(total, me.comm, me.stream));
  NCCL(ncclRecv(small_copy, N, ncclInt, last, me.comm, me.stream));
  MUST(me.holds(small_copy, N, me.size));
}

// The last rank makes its calls directly. The others launch a graph, in another stream than that of their last call.
static void graphs_repeat_their_calls(Rank& me) {
  int *numbers = me.filled(N, 0), *total = me.allocate<int>(N);
  const hipStream_t other = me.new_stream();
  const auto step = [&](hipStream_t stream) {
    add<<<1, N, 0, stream>>>(numbers, 1);
    NCCL(ncclAllReduce(numbers, total, N, ncclInt, ncclSum, me.comm, stream));
  };
  hipGraphExec_t executable = nullptr;
  if (me.rank < me.size - 1) {
    hipGraph_t graph;
    OK(hipStreamBeginCapture(other, hipStreamCaptureModeThreadLocal));
    step(other);
    OK(hipStreamEndCapture(other, &graph));
    OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    OK(hipGraphDestroy(graph));
  }
  for (int round = 1; round <= 20; ++round) {
    if (executable) OK(hipGraphLaunch(executable, other));
    else step(other);
    NCCL(sum(total, me.comm, me.stream));
    MUST(me.holds(total, N, round * me.size * me.size));
  }
  if (executable) OK(hipGraphExecDestroy(executable));
}

int main() {
  in_child([] {
    const Team team(4);
    waiting_ranks_hold_nothing_up(team);
    a_group_starts_at_its_outermost_end(team);
    the_null_stream_is_that_of_the_communicators_device(team);
    a_communicators_calls_keep_their_order_across_streams(team);
    a_group_joins_its_streams(team);
    a_group_may_name_its_communicators_in_any_order(team);
  });
  both_ways(4, [](Rank& me) {
    a_groups_calls_proceed_together(me);
    graphs_repeat_their_calls(me);
  });
  puts("ok");
}
