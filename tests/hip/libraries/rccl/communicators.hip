// Communicators are made, split and ended, with and without blocking, and bad arguments get RCCL's statuses.
// flags: -lrccl -pthread
// env: ROSEHIP_DEVICES=cpu:4
// output: ranks 0 and 1 have the same device
// output: another machine
#include <filesystem>
#include <fstream>
#include <string>

#include "support/ranks.h"

constexpr int N = 64;

static void must_be(ncclComm_t comm, int rank, int size) {
  int found, device;
  MUST(ncclCommUserRank(comm, &found) == ncclSuccess && found == rank);
  MUST(ncclCommCount(comm, &found) == ncclSuccess && found == size);
  MUST(ncclCommCuDevice(comm, &found) == ncclSuccess && hipGetDevice(&device) == hipSuccess && found == device);
}

// The parent's ranks, in the order of the communicator's.
static std::vector<int> members_of(ncclComm_t comm, Rank& me) {
  int size;
  NCCL(ncclCommCount(comm, &size));
  int* all = me.allocate<int>(size);
  NCCL(ncclAllGather(me.filled(1, me.rank), all, 1, ncclInt, comm, me.stream));
  return me.download(all, size);
}

static void splits(Rank& me) {
  must_be(me.comm, me.rank, 4);
  ncclComm_t pair, three, smaller;
  NCCL(ncclGroupStart());
  NCCL(ncclCommSplit(me.comm, me.rank % 2, -me.rank, &pair, nullptr));
  NCCL(ncclCommSplit(me.comm, me.rank == 1 ? NCCL_SPLIT_NOCOLOR : 7, 0, &three, nullptr));
  NCCL(ncclGroupEnd());
  must_be(pair, 1 - me.rank / 2, 2);
  MUST(members_of(pair, me) == std::vector<int>({me.rank % 2 + 2, me.rank % 2}));
  MUST(me.rank == 1 ? three == NCCL_COMM_NULL : members_of(three, me) == std::vector<int>({0, 2, 3}));

  int excluded[] = {2, 0};
  if (me.rank % 2) {
    NCCL(ncclCommShrink(me.comm, excluded, 2, &smaller, nullptr, NCCL_SHRINK_DEFAULT));
    MUST(members_of(smaller, me) == std::vector<int>({1, 3}));
    NCCL(ncclCommDestroy(smaller));
  }
  // The parent still splits, although only some of its ranks took part in the last one.
  NCCL(ncclCommSplit(me.comm, me.rank, 0, &smaller, nullptr));
  must_be(smaller, 0, 1);
  for (const ncclComm_t comm : {pair, three, smaller}) NCCL(ncclCommDestroy(comm));
}

static void without_blocking() {
  allow_shared_devices();
  ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
  config.blocking = 0;
  Rank first(0, 2), second(1, 2);
  const auto start = [&](Rank& me, ncclUniqueId id) {
    me.make_current();
    return ncclCommInitRankConfig(&me.comm, 2, id, me.rank, &config);
  };
  MUST(start(first, new_id()) == ncclInProgress);
  first.abort();

  const ncclUniqueId id = new_id();
  int count;
  MUST(start(first, id) == ncclInProgress && state_of(first.comm) == ncclInProgress);
  MUST(ncclCommCount(first.comm, &count) == ncclInvalidArgument);
  start(second, id);
  for (Rank* me : {&first, &second}) NCCL(settled_state_of(me->comm));

  ncclComm_t children[2];
  MUST(ncclCommSplit(first.comm, 0, 1, &children[0], nullptr) == ncclInProgress && state_of(first.comm) == ncclInProgress);
  ncclCommSplit(second.comm, 0, 0, &children[1], nullptr);
  for (const ncclComm_t comm : {first.comm, second.comm, children[0], children[1]}) NCCL(settled_state_of(comm));
  must_be(children[1], 0, 2);

  int* numbers[] = {first.filled(N, 3), second.filled(N, 4)};
  NCCL(ncclAllReduce(numbers[0], numbers[0], N, ncclInt, ncclSum, children[0], first.stream));
  MUST(ncclCommFinalize(children[0]) == ncclInProgress && state_of(children[0]) == ncclInProgress);
  NCCL(ncclAllReduce(numbers[1], numbers[1], N, ncclInt, ncclSum, children[1], second.stream));
  NCCL(settled_state_of(children[0]));
  MUST(hipStreamQuery(first.stream) == hipSuccess && first.holds(numbers[0], N, 7));
  MUST(ncclCommFinalize(children[0]) == ncclInvalidArgument);
  for (const ncclComm_t child : children) NCCL(ncclCommDestroy(child));
}

// Joins two ranks from one thread.
static ncclResult_t join_pair(std::pair<int, int> sizes, std::pair<int, int> ranks) {
  const ncclUniqueId id = new_id();
  ncclComm_t comms[2];
  NCCL(ncclGroupStart());
  NCCL(ncclCommInitRank(&comms[0], sizes.first, id, ranks.first));
  NCCL(ncclCommInitRank(&comms[1], sizes.second, id, ranks.second));
  const ncclResult_t result = ncclGroupEnd();
  for (const ncclComm_t comm : comms) NCCL(ncclCommAbort(comm));
  return result;
}

static void bad_creations() {
  ncclComm_t comm, comms[2];
  const int twice[] = {0, 0}, absent[] = {0, 99};
  MUST(ncclCommInitAll(comms, 2, twice) == ncclInvalidUsage && join_pair({2, 2}, {0, 1}) == ncclInvalidUsage);
  allow_shared_devices();
  NCCL(join_pair({2, 2}, {1, 0}));
  MUST(join_pair({2, 3}, {0, 1}) == ncclInvalidUsage && join_pair({2, 2}, {1, 1}) == ncclInvalidUsage);
  MUST(ncclCommInitAll(comms, 2, absent) == ncclUnhandledCudaError);
  MUST(ncclCommInitAll(nullptr, 1, nullptr) == ncclInvalidArgument && ncclCommInitAll(comms, -1, nullptr) == ncclInvalidArgument);

  ncclUniqueId id = new_id();
  MUST(ncclGetUniqueId(nullptr) == ncclInvalidArgument && ncclCommInitRank(nullptr, 1, id, 0) == ncclInvalidArgument);
  MUST(ncclCommInitRank(&comm, 0, id, 0) == ncclInvalidArgument && ncclCommInitRank(&comm, 2, id, 2) == ncclInvalidArgument);
  MUST(ncclCommInitRank(&comm, 1, ncclUniqueId{}, 0) == ncclInvalidArgument && comm == nullptr);
  ncclConfig_t unset = {}, odd = NCCL_CONFIG_INITIALIZER;
  odd.blocking = 2;
  for (ncclConfig_t* config : {&unset, &odd}) MUST(ncclCommInitRankConfig(&comm, 1, id, 0, config) == ncclInvalidArgument);
  // These bytes name the machine.
  ncclUniqueId foreign = id;
  foreign.internal[30] ^= 1;
  MUST(ncclCommInitRank(&comm, 1, foreign, 0) == ncclInvalidUsage);

  NCCL(ncclCommInitRankScalable(&comm, 1, 0, 1, &id, nullptr));
  NCCL(ncclCommDestroy(comm));
  MUST(ncclCommDestroy(comm) == ncclInvalidArgument && ncclCommInitRank(&comm, 1, id, 0) == ncclSystemError);
}

static void bad_calls(Rank& me) {
  int *in = me.filled(N, 1), *out = me.filled(N, 0);
  const auto reduce = [&](size_t count, int type, int op, int root, ncclComm_t comm) {
    return ncclReduce(in, out, count, ncclDataType_t(type), ncclRedOp_t(op), root, comm, me.stream);
  };
  ncclRedOp_t scaled;
  float factor = 2;
  NCCL(ncclRedOpCreatePreMulSum(&scaled, &factor, ncclFloat, ncclScalarHostImmediate, me.comm));
  for (const ncclResult_t result : {
           reduce(N, ncclInt, ncclSum, 0, nullptr),
           reduce(N, ncclInt, ncclSum, 2, me.comm),
           reduce(N, ncclNumTypes, ncclSum, 0, me.comm),
           reduce(N, ncclInt, scaled, 0, me.comm),
           reduce(N, ncclInt, 12345, 0, me.comm),
           reduce(SIZE_MAX / 2, ncclInt, ncclSum, 0, me.comm),
           ncclAllGather(in, out, SIZE_MAX / 2 + 1, ncclChar, me.comm, me.stream),
           ncclAllToAll(in, nullptr, 1, ncclInt, me.comm, me.stream),
           ncclAllReduceWithBias(in, out, N, ncclInt, ncclSum, me.comm, me.stream, nullptr),
           ncclSend(in, N, ncclInt, -1, me.comm, me.stream),
           ncclRedOpDestroy(ncclSum, me.comm),
           ncclCommCount(me.comm, nullptr),
       })
    MUST(result == ncclInvalidArgument);
  NCCL(ncclRedOpDestroy(scaled, me.comm));
  MUST(ncclRedOpDestroy(scaled, me.comm) == ncclInvalidArgument && ncclGroupEnd() == ncclInvalidUsage);
  MUST(ncclSend(in, N, ncclInt, me.rank, me.comm, me.stream) == ncclInvalidUsage);

  // Nothing runs of a group that has a bad call, or that is only simulated.
  NCCL(ncclGroupStart());
  NCCL(reduce(N, ncclInt, ncclSum, 0, me.comm));
  MUST(reduce(N, ncclInt, ncclSum, 5, me.comm) == ncclInvalidArgument && ncclGroupEnd() == ncclInvalidArgument);
  MUST(strstr(ncclGetLastError(nullptr), "has no rank 5"));
  ncclSimInfo_t simulation = NCCL_SIM_INFO_INITIALIZER;
  NCCL(ncclGroupStart());
  NCCL(reduce(N, ncclInt, ncclSum, 0, me.comm));
  NCCL(ncclGroupSimulateEnd(&simulation));
  NCCL(ncclAllReduce(nullptr, nullptr, 0, ncclInt, ncclSum, me.comm, me.stream));
  MUST(me.holds(out, N, 0));

  void *memory, *handle;
  NCCL(ncclMemAlloc(&memory, N * sizeof(int)));
  NCCL(ncclCommRegister(me.comm, memory, N * sizeof(int), &handle));
  NCCL(pncclAllReduce(in, memory, N, ncclInt, ncclSum, me.comm, me.stream));
  MUST(me.holds(static_cast<int*>(memory), N, 2));
  NCCL(ncclCommDeregister(me.comm, handle));
  MUST(ncclCommDeregister(me.comm, handle) == ncclInvalidUsage);
  NCCL(ncclMemFree(memory));
}

// The mappings and the descriptors of files that have no name.
static int shared_files() {
  int count = 0;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; getline(maps, line);) count += line.find("rw-s") != line.npos && line.find("memfd:rosehip") != line.npos;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd"))
    count += std::filesystem::read_symlink(entry, ignored).string().find("memfd:rosehip") != std::string::npos;
  return count;
}

static void nothing_is_kept() {
  OK(hipFree(nullptr));
  const int before = shared_files();
  {
    const Team team(3);
    MUST(shared_files() > before);
  }
  MUST(shared_files() == before);
}

int main() {
  int version;
  MUST(ncclGetVersion(&version) == ncclSuccess && version == NCCL_VERSION(2, 27, 7) && version == NCCL_VERSION_CODE);
  MUST(strcmp(ncclGetErrorString(ncclSuccess), "no error") == 0);
  both_ways(4, splits);
  in_child(without_blocking);
  in_child(bad_creations);
  as_processes(2, bad_calls);
  in_child(nothing_is_kept);
  puts("ok");
}
