// A rank that dies, leaves or makes the wrong call gives the others an error, where RCCL would hang or corrupt.
// flags: -lrccl -pthread
// env: ROSEHIP_DEVICES=cpu:4
// output: rank 2 has died
// output: rank 0 calls ncclAllReduce of 64 ncclInt32 by ncclSum, and rank 1 calls ncclAllReduce of 64 ncclInt32 by ncclMax
// output: ncclRecv on rank 1 expects 128 bytes from rank 0, which sends 256
// output: deadlocked: rank 0 waits in ncclRecv for rank 1; rank 1 waits in ncclAllReduce for rank 0
#include <csignal>

#include "support/ranks.h"

constexpr size_t N = 64, LARGE = 1 << 20;

static ncclResult_t sum(int* numbers, Rank& me, size_t count = N) {
  return ncclAllReduce(numbers, numbers, count, ncclInt, ncclSum, me.comm, me.stream);
}

// A program that asks only HIP must not take the output for a result. One that asks RCCL learns why.
static void must_fail(Rank& me, ncclResult_t expected) {
  MUST(hipStreamSynchronize(me.stream) == hipErrorLaunchFailure);
  me.wait();
  MUST(state_of(me.comm) == expected && sum(me.filled(N, 0), me) == expected && ncclCommDestroy(me.comm) == expected);
}

static void survivors_shrink_and_go_on(Rank& me) {
  int* numbers = me.filled(N, 1);
  NCCL(sum(numbers, me));
  MUST(me.holds(numbers, N, 3));
  if (me.rank == 2) raise(SIGKILL);
  NCCL(sum(numbers, me));
  must_fail(me, ncclRemoteError);

  int dead = 2;
  ncclComm_t smaller;
  NCCL(ncclCommShrink(me.comm, &dead, 1, &smaller, nullptr, NCCL_SHRINK_ABORT));
  me.abort();
  me.comm = smaller;
  numbers = me.filled(N, 5);
  NCCL(sum(numbers, me));
  MUST(me.holds(numbers, N, 10));
}

// This is how RCCL's own users watch for a failure, and they expect no error from the stream afterwards.
static void a_rank_dies_amid_its_work(Rank& me) {
  int* numbers = me.filled(LARGE, 0);
  for (int round = 0; round < 200 && sum(numbers, me, LARGE) == ncclSuccess; ++round)
    if (me.rank == 2 && round == 100) raise(SIGKILL);
  while (state_of(me.comm) == ncclSuccess) usleep(1000);
  MUST(state_of(me.comm) == ncclRemoteError);
  me.abort();
  me.wait();
}

static void a_rank_that_has_done_its_part_may_die(Rank& me) {
  int* numbers = me.filled(N, me.rank);
  if (me.rank == 0) {
    NCCL(ncclSend(numbers, N, ncclInt, 1, me.comm, me.stream));
    me.wait();
    raise(SIGKILL);
  }
  usleep(150'000);
  NCCL(ncclRecv(numbers, N, ncclInt, 0, me.comm, me.stream));
  MUST(me.holds(numbers, N, 0) && state_of(me.comm) == ncclSuccess);
}

static void a_rank_dies_while_joining() {
  const ncclUniqueId id = new_id();
  ncclComm_t comm;
  in_child([&] {
    ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
    config.blocking = 0;
    MUST(ncclCommInitRankConfig(&comm, 3, id, 1, &config) == ncclInProgress);
    _exit(0);
  });
  in_child([&] { MUST(ncclCommInitRank(&comm, 3, id, 0) == ncclRemoteError); });
}

static void a_rank_leaves_early(Rank& me) {
  if (me.rank == 1) return;
  NCCL(sum(me.filled(N, 0), me));
  must_fail(me, ncclRemoteError);
  me.abort();
}

// The failure comes only after the event is recorded and the other stream has been told to follow it.
static void events_and_their_followers_learn_of_it() {
  const Team team(2);
  Rank &stays = *team[0], &leaves = *team[1];
  hipEvent_t done;
  hipStream_t follower;
  OK(hipSetDevice(0));
  OK(hipEventCreate(&done));
  OK(hipStreamCreateWithFlags(&follower, hipStreamNonBlocking));
  NCCL(sum(stays.filled(N, 0), stays));
  OK(hipEventRecord(done, stays.stream));
  OK(hipStreamWaitEvent(follower, done, 0));
  leaves.abort();
  MUST(hipEventSynchronize(done) == hipErrorLaunchFailure && hipStreamSynchronize(follower) == hipErrorLaunchFailure);
  must_fail(stays, ncclRemoteError);
  OK(hipEventSynchronize(done));
  OK(hipStreamSynchronize(follower));
  stays.abort();
}

// The receiver must not read what an aborted send has lent.
static void an_abort_frees_the_stream() {
  const Team team(2);
  Rank &sender = *team[0], &receiver = *team[1];
  int *sent = sender.filled(LARGE, 1), *received = receiver.filled(LARGE, 0);
  NCCL(ncclSend(sent, LARGE, ncclInt, 1, sender.comm, sender.stream));
  NCCL(sum(sent, sender));
  // A slow peer is no deadlock.
  usleep(250'000);
  MUST(hipStreamQuery(sender.stream) == hipErrorNotReady && state_of(sender.comm) == ncclSuccess);
  sender.abort();
  sender.upload(sent, std::vector<int>(LARGE, 2));
  NCCL(ncclRecv(received, LARGE, ncclInt, 0, receiver.comm, receiver.stream));
  must_fail(receiver, ncclRemoteError);
  MUST(receiver.download(received, 1)[0] != 2);
  receiver.abort();
}

static void a_device_faults() {
  const Team team(2);
  hipDeviceProp_t device;
  OK(hipGetDeviceProperties(&device, 0));
  if (!strstr(device.name, "rosehip CPU") || getenv("ROSEHIP_LIBRARIES"))
    return void(puts("Skipped: a wild buffer, which only the CPU device can survive."));
  int* buffers[] = {reinterpret_cast<int*>(4096), team[1]->filled(N, 0)};
  team.in_group([&](Rank& me) { NCCL(sum(buffers[me.rank], me)); });
  MUST(hipStreamSynchronize(team[0]->stream) == hipErrorIllegalAddress && state_of(team[0]->comm) == ncclUnhandledCudaError);
  must_fail(*team[1], ncclRemoteError);
  _exit(0);
}

// Each rank makes its own call, and none may change its buffer.
static void must_mismatch(const std::function<ncclResult_t(Rank&, int*)>& call) {
  both_ways(2, [&](Rank& me) {
    int* numbers = me.filled(LARGE, me.rank + 1);
    NCCL(call(me, numbers));
    must_fail(me, ncclInvalidUsage);
    MUST(me.holds(numbers, LARGE, me.rank + 1));
    me.abort();
  });
}

static void mismatches() {
  must_mismatch([](Rank& me, int* x) { return sum(x, me, me.rank ? N : LARGE); });
  must_mismatch([](Rank& me, int* x) { return ncclAllReduce(x, x, N, ncclInt, me.rank ? ncclMax : ncclSum, me.comm, me.stream); });
  must_mismatch([](Rank& me, int* x) { return ncclAllReduce(x, x, N, me.rank ? ncclFloat : ncclInt, ncclSum, me.comm, me.stream); });
  must_mismatch([](Rank& me, int* x) { return ncclBcast(x, N, ncclInt, me.rank, me.comm, me.stream); });
  must_mismatch([](Rank& me, int* x) { return me.rank ? sum(x, me) : ncclAllGather(x, x, N, ncclInt, me.comm, me.stream); });
  must_mismatch([](Rank& me, int* x) { return me.rank ? sum(x, me) : ncclRecv(x, N, ncclInt, 1, me.comm, me.stream); });
  must_mismatch([](Rank& me, int* x) { return ncclSend(x, LARGE, ncclInt, 1 - me.rank, me.comm, me.stream); });
  must_mismatch([](Rank& me, int* x) {
    if (me.rank == 1) return ncclRecv(x, N / 2, ncclInt, 0, me.comm, me.stream);
    NCCL(ncclGroupStart());
    NCCL(ncclSend(x, N, ncclInt, 1, me.comm, me.stream));
    NCCL(ncclRecv(x + N, N, ncclInt, 1, me.comm, me.stream));
    return ncclGroupEnd();
  });
}

static void two_ranks_cannot_share_a_graph() {
  const Team team(2);
  int* buffers[] = {team[0]->filled(N, 0), team[1]->filled(N, 0)};
  hipEvent_t fork;
  team[0]->make_current();
  OK(hipEventCreate(&fork));
  OK(hipStreamBeginCapture(team[0]->stream, hipStreamCaptureModeGlobal));
  OK(hipEventRecord(fork, team[0]->stream));
  OK(hipStreamWaitEvent(team[1]->stream, fork));
  NCCL(sum(buffers[0], *team[0]));
  MUST(sum(buffers[1], *team[1]) == ncclInvalidUsage);
  hipGraph_t graph;
  OK(hipStreamEndCapture(team[0]->stream, &graph));
}

int main() {
  as_processes(3, survivors_shrink_and_go_on, 2);
  as_processes(3, a_rank_dies_amid_its_work, 2);
  as_processes(2, a_rank_that_has_done_its_part_may_die, 0);
  a_rank_dies_while_joining();
  both_ways(3, a_rank_leaves_early);
  in_child(an_abort_frees_the_stream);
  in_child(events_and_their_followers_learn_of_it);
  in_child(a_device_faults);
  mismatches();
  in_child(two_ranks_cannot_share_a_graph);
  puts("ok");
}
