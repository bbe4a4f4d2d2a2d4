// A finding in a collective is its caller's, even in a group, and a collective orders the ranks as RCCL's does.
// flags: -lrccl
#include <rccl/rccl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../support/host.h"

#define NCCL(call) MUST((call) == ncclSuccess)

QUIET int choose_device(int device) {
  setenv("ROSEHIP_DEVICES", "cpu:2", 1);
  OK(hipSetDevice(device));
  return device;
}

struct Rank {
  int number;
  Stream stream, other;
  Ints in, out;
  ncclComm_t comm = nullptr;
  QUIET explicit Rank(int number) : number(choose_device(number)) {}
  QUIET ~Rank() { NCCL(ncclCommAbort(comm)); }
};

struct Pair {
  Rank ranks[2];
  QUIET Pair() : ranks{Rank(0), Rank(1)} {
    ncclComm_t comms[2];
    NCCL(ncclCommInitAll(comms, 2, nullptr));
    for (Rank& me : ranks) me.comm = comms[me.number];
    OK(hipSetDevice(0));
  }
  QUIET ~Pair() {
    for (Rank& me : ranks) OK(hipStreamSynchronize(me.stream));
  }
  QUIET void all_reduce() {
    for (Rank& me : ranks) NCCL(ncclAllReduce(me.in, me.out, N, ncclInt, ncclSum, me.comm, me.stream));
  }
};

BUG(all_reduce_does_not_wait_for_its_input) {
  Pair pair;
  Rank& first = pair.ranks[0];
  assign<<<1, N, 0, first.other>>>(first.in, 1);
  linger();
  if (fixed) order(first.other, first.stream);
  NCCL(ncclGroupStart());
  for (Rank& me : pair.ranks) NCCL(ncclAllReduce(me.in, me.out, N, ncclInt, ncclSum, me.comm, me.stream));
  NCCL(ncclGroupEnd());
  EXPECT(fetch(first.out) == 1);
}

// A rank reads its input when it begins, which may be before its peer has.
BUG(input_is_filled_in_the_peers_stream) {
  Pair pair;
  auto& [first, second] = pair.ranks;
  OK(hipMemcpyPeerAsync(second.in, 1, first.in, 0, BYTES, first.stream));
  linger();
  if (fixed) order(first.stream, second.stream);
  pair.all_reduce();
}

BUG(peers_output_is_read_after_waiting_for_ones_own) {
  Pair pair;
  auto& [first, second] = pair.ranks;
  pair.all_reduce();
  linger();
  if (fixed) OK(hipStreamSynchronize(second.stream));
  add<<<1, N, 0, first.stream>>>(first.in, second.out);
}

BUG(output_of_an_all_gather_is_too_small) {
  Pair pair;
  auto& [first, second] = pair.ranks;
  Ints whole(ON_DEVICE, 2 * N), other(ON_DEVICE, fixed ? 2 * N : N);
  NCCL(ncclGroupStart());
  NCCL(ncclAllGather(first.in, whole, N, ncclInt, first.comm, first.stream));
  NCCL(ncclAllGather(second.in, other, N, ncclInt, second.comm, second.stream));
  NCCL(ncclGroupEnd());
  for (Rank& me : pair.ranks) EXPECT(hipStreamSynchronize(me.stream) == hipSuccess);
}

// The root of a broadcast needs nothing of the others, so it may be done before they begin.
BUG(broadcast_is_no_barrier_for_its_root) {
  Pair pair;
  auto& [first, second] = pair.ranks;
  Ints shared;
  assign<<<1, N, 0, first.stream>>>(shared, 1);
  for (Rank& me : pair.ranks) NCCL(ncclBcast(me.in, N, ncclInt, fixed ? 0 : 1, me.comm, me.stream));
  OK(hipMemsetAsync(shared, 0, BYTES, second.stream));
  OK(hipStreamSynchronize(second.stream));
}

CORRECT(all_reduce_is_a_barrier_for_kernels_and_the_host) {
  Pair pair;
  auto& [first, second] = pair.ranks;
  Ints shared, pinned(PINNED);
  for (int round = 1; round <= 3; ++round) {
    OK(hipMemsetAsync(shared, round, BYTES, second.stream));
    OK(hipMemcpyAsync(pinned, shared, BYTES, hipMemcpyDeviceToHost, second.stream));
    pair.all_reduce();
    add<<<1, N, 0, first.stream>>>(first.in, shared);
    pair.all_reduce();
    OK(hipStreamSynchronize(first.stream));
    MUST(pinned[0] == round * 0x01010101);
  }
}

CORRECT(receive_follows_the_senders_earlier_work) {
  Pair pair;
  auto& [first, second] = pair.ranks;
  assign<<<1, N, 0, first.stream>>>(second.out, 1);
  NCCL(ncclSend(first.in, N, ncclInt, 1, first.comm, first.stream));
  NCCL(ncclRecv(second.out, N, ncclInt, 0, second.comm, second.stream));
}

CORRECT(calls_of_one_communicator_follow_each_other_in_any_streams_and_graphs) {
  Pair pair;
  auto& [first, second] = pair.ranks;
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(first.other, hipStreamCaptureModeGlobal));
  NCCL(ncclAllReduce(first.out, first.in, N, ncclInt, ncclSum, first.comm, first.other));
  OK(hipStreamEndCapture(first.other, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  for (int round = 0; round < 3; ++round) {
    pair.all_reduce();
    OK(hipGraphLaunch(executable, first.other));
    NCCL(ncclAllReduce(second.out, second.in, N, ncclInt, ncclSum, second.comm, second.other));
  }
  for (Rank& me : pair.ranks) NCCL(ncclCommFinalize(me.comm));
  assign<<<1, N>>>(first.in, 1);
}

BUG(process_does_not_wait_for_its_input) {
  ncclUniqueId id;
  NCCL(ncclGetUniqueId(&id));
  const pid_t child = fork();
  {
    Rank me(child == 0);
    NCCL(ncclCommInitRank(&me.comm, 2, id, me.number));
    OK(hipMemsetAsync(me.in, 0, BYTES, me.other));
    linger();
    // An earlier collective makes no difference.
    NCCL(ncclAllReduce(me.out, me.out, N, ncclInt, ncclSum, me.comm, me.stream));
    if (fixed || child == 0) order(me.other, me.stream);
    NCCL(ncclAllReduce(me.in, me.out, N, ncclInt, ncclSum, me.comm, me.stream));
    OK(hipStreamSynchronize(me.stream));
  }
  if (child == 0) _exit(0);
  int status;
  MUST(waitpid(child, &status, 0) == child && status == 0);
}
