// Runs a test on several ranks, as threads or as processes. The program's own process never starts the runtime, since
// its children could then not use a GPU.
//
// Ranks share devices if there are too few. A wait for a whole device would then be a wait for the other ranks too, so a
// rank uses only its own stream until its last call of RCCL's.
#pragma once

#include <rccl/rccl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <functional>
#include <thread>
#include <vector>

#include "../../../programs/support/must.h"

#define NCCL(call) MUST((call) == ncclSuccess)

inline pid_t start_child(const std::function<void()>& body) {
  fflush(stdout);
  const pid_t child = fork();
  MUST(child >= 0);
  if (child != 0) return child;
  alarm(250);
  body();
  exit(0);
}

inline int status_of(pid_t child) {
  int status;
  MUST(waitpid(child, &status, 0) == child);
  return status;
}

inline void in_child(const std::function<void()>& body) { MUST(status_of(start_child(body)) == 0); }

inline ncclUniqueId new_id() {
  ncclUniqueId id;
  NCCL(ncclGetUniqueId(&id));
  return id;
}

inline int device_of(int rank) {
  int count;
  OK(hipGetDeviceCount(&count));
  return rank % count;
}

inline void allow_shared_devices() { setenv("NCCL_MULTI_RANK_GPU_ENABLE", "1", 1); }

inline ncclResult_t state_of(ncclComm_t comm) {
  ncclResult_t state;
  NCCL(ncclCommGetAsyncError(comm, &state));
  return state;
}

inline ncclResult_t settled_state_of(ncclComm_t comm) {
  while (state_of(comm) == ncclInProgress) usleep(100);
  return state_of(comm);
}

struct Rank {
  int rank, size;
  ncclComm_t comm = nullptr;
  hipStream_t stream = nullptr;
  std::vector<void*> allocations;

  Rank(int rank, int size) : rank(rank), size(size) { stream = new_stream(); }
  Rank(const Rank&) = delete;
  ~Rank() {
    NCCL(ncclCommDestroy(comm));
    for (void* allocation : allocations) OK(hipFree(allocation));
  }

  void make_current() const { OK(hipSetDevice(device_of(rank))); }

  hipStream_t new_stream() const {
    hipStream_t made;
    make_current();
    OK(hipStreamCreateWithFlags(&made, hipStreamNonBlocking));
    return made;
  }

  void join(ncclUniqueId id) {
    make_current();
    NCCL(ncclCommInitRank(&comm, size, id, rank));
  }

  void abort() {
    NCCL(ncclCommAbort(comm));
    comm = nullptr;
  }

  template <class T> T* allocate(size_t count) {
    make_current();
    OK(hipMalloc(&allocations.emplace_back(), count * sizeof(T)));
    return static_cast<T*>(allocations.back());
  }

  template <class T> void upload(void* to, const std::vector<T>& values) const {
    OK(hipMemcpyAsync(to, values.data(), values.size() * sizeof(T), hipMemcpyHostToDevice, stream));
    wait();
  }

  template <class T> std::vector<T> download(const T* from, size_t count) const {
    std::vector<T> values(count);
    OK(hipMemcpyAsync(values.data(), from, count * sizeof(T), hipMemcpyDeviceToHost, stream));
    wait();
    return values;
  }

  int* filled(size_t count, int value) {
    int* numbers = allocate<int>(count);
    upload(numbers, std::vector<int>(count, value));
    return numbers;
  }

  bool holds(const int* numbers, size_t count, int value) const {
    return download(numbers, count) == std::vector<int>(count, value);
  }

  void wait() const { OK(hipStreamSynchronize(stream)); }
};

using Body = std::function<void(Rank&)>;

inline void run_rank(int number, int size, ncclUniqueId id, const Body& body) {
  Rank rank(number, size);
  rank.join(id);
  body(rank);
}

inline void as_threads(int size, const Body& body) {
  in_child([&] {
    allow_shared_devices();
    const ncclUniqueId id = new_id();
    std::vector<std::thread> threads;
    for (int rank = 0; rank < size; ++rank) threads.emplace_back(run_rank, rank, size, id, body);
    for (std::thread& thread : threads) thread.join();
  });
}

// The rank that is named must kill itself.
inline void as_processes(int size, const Body& body, int victim = -1) {
  const ncclUniqueId id = new_id();
  std::vector<pid_t> children;
  for (int rank = 0; rank < size; ++rank)
    children.push_back(start_child([&] {
      allow_shared_devices();
      run_rank(rank, size, id, body);
    }));
  // The victim is waited for last, so that the others meet it as a zombie.
  for (int rank = 0; rank < size; ++rank) MUST(rank == victim || status_of(children[rank]) == 0);
  if (victim >= 0) MUST(WTERMSIG(status_of(children[victim])) == SIGKILL);
}

inline void both_ways(int size, const Body& body) {
  as_threads(size, body);
  as_processes(size, body);
}

// All ranks, for one thread to drive.
struct Team : std::vector<Rank*> {
  explicit Team(int size) {
    allow_shared_devices();
    for (int rank = 0; rank < size; ++rank) push_back(new Rank(rank, size));
    const std::vector<ncclComm_t> comms = new_comms();
    for (Rank* member : *this) member->comm = comms[member->rank];
  }
  ~Team() {
    for (Rank* member : *this) delete member;
  }

  std::vector<ncclComm_t> new_comms() const {
    std::vector<int> devices;
    for (Rank* member : *this) devices.push_back(device_of(member->rank));
    std::vector<ncclComm_t> comms(size());
    NCCL(ncclCommInitAll(comms.data(), size(), devices.data()));
    return comms;
  }

  void each(const Body& body) const {
    for (Rank* member : *this) body(*member);
  }

  void in_group(const Body& body) const {
    NCCL(ncclGroupStart());
    each(body);
    NCCL(ncclGroupEnd());
  }
};
