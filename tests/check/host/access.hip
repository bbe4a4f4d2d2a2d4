// The host's own accesses to device, pinned, managed and registered memory.
#include <fcntl.h>
#include <signal.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "../support/host.h"

BUG(reads_device_memory) {
  Ints data(fixed ? MANAGED : ON_DEVICE);
  EXPECT(data[3] == 0);
}

BUG(c_library_writes_device_memory) {
  Ints data(fixed ? PINNED : ON_DEVICE);
  volatile size_t bytes = 1;
  memset(data, 0, bytes);
}

BUG(reads_freed_pinned_memory) {
  int* data;
  OK(hipHostMalloc(&data, BYTES));
  data[1] = 0;
  if (!fixed) OK(hipHostFree(data));
  EXPECT(data[1] == 0);
  if (fixed) OK(hipHostFree(data));
}

BUG(reads_a_download_early) {
  Ints data, host(PINNED);
  Stream stream;
  OK(hipMemcpyAsync(host, data, BYTES, hipMemcpyDeviceToHost, stream));
  linger();
  if (fixed) OK(hipStreamSynchronize(stream));
  EXPECT(host[5] == 0);
}

BUG(overwrites_an_upload) {
  Ints data, host(PINNED);
  Stream stream;
  OK(hipMemcpyAsync(data, host, BYTES, hipMemcpyHostToDevice, stream));
  EXPECT(host[5] == 0);
  if (fixed) OK(hipStreamSynchronize(stream));
  host[5] = 1;
}

BUG(reads_managed_memory_early) {
  Ints data(MANAGED);
  assign<<<1, N>>>(data, 1);
  if (fixed) OK(hipDeviceSynchronize());
  EXPECT(data[9] == 1);
}

// All but the last of these lie beside the kernel's bytes, in the same page.
BUG(one_element_too_far) {
  Ints data(MANAGED, 2 * N);
  volatile int* own = data;
  assign<<<1, N>>>(data + N, 1);
  for (int i = 0; i < N + !fixed; ++i) own[i] = 2;
}

BUG(wide_access_reaches_in) {
  Ints data(PINNED);
  OK(hipMemsetAsync(data + (fixed ? 4 : 3), 1, 4, 0));
  *reinterpret_cast<volatile int64_t*>(data + 2) = 0;
}

BUG(event_covers_only_the_first) {
  Ints data, host(PINNED, 2 * N);
  Stream stream;
  Event first;
  OK(hipMemcpyAsync(host, data, BYTES, hipMemcpyDeviceToHost, stream));
  OK(hipEventRecord(first, stream));
  OK(hipMemcpyAsync(host + N, data, BYTES, hipMemcpyDeviceToHost, stream));
  OK(hipEventSynchronize(first));
  EXPECT(host[fixed ? N - 1 : N] == 0);
}

__global__ void through(int** pointer) { **pointer = 1; }

BUG(reached_through_a_pointer) {
  Ints data(MANAGED), holder;
  OK(hipMemcpy(holder, &data.data, sizeof(int*), hipMemcpyHostToDevice));
  through<<<1, 1>>>(reinterpret_cast<int**>(holder.data));
  if (fixed) OK(hipDeviceSynchronize());
  EXPECT(data[0] == 1);
}

__managed__ int result;
__global__ void set_result() { result = 4; }

BUG(managed_variable) {
  set_result<<<1, 1>>>();
  if (fixed) OK(hipDeviceSynchronize());
  EXPECT(result == 4);
}

BUG(registered_memory) {
  alignas(65536) static int own[16384];
  Ints data;
  Stream stream;
  OK(hipHostRegister(own, sizeof own, 0));
  OK(hipMemcpyAsync(own, data, BYTES, hipMemcpyDeviceToHost, stream));
  own[N] = 1;
  if (fixed) OK(hipStreamSynchronize(stream));
  EXPECT(own[2] == 0);
  OK(hipHostUnregister(own));
}

BUG(callback_in_the_wrong_stream) {
  Ints host(PINNED);
  Stream a, b;
  OK(hipMemsetAsync(host, 1, BYTES, a));
  OK(hipLaunchHostFunc(fixed ? a : b, [](void* data) { *static_cast<int*>(data) = 2; }, host));
  OK(hipStreamSynchronize(b));
}

BUG(saved_before_it_arrives) {
  Ints host(PINNED);
  const int file = open("saved", O_WRONLY | O_CREAT, 0600);
  OK(hipMemsetAsync(host, 1, BYTES, 0));
  if (fixed) OK(hipStreamSynchronize(0));
  MUST(write(file, host, BYTES) == BYTES);
}

CORRECT(system_calls_beside_busy_bytes) {
  constexpr size_t OWN = 20000;
  Ints host(PINNED, N + OWN);
  char* own = reinterpret_cast<char*>(host + N);
  const auto occupy = [&] { assign<<<1, N>>>(host, 1); };
  const int file = open("beside", O_RDWR | O_CREAT, 0600);
  const iovec vector{own, OWN};
  FILE* stream = fdopen(file, "r+");
  MUST((occupy(), write(file, own, OWN) == OWN));
  MUST((occupy(), pread(file, own, OWN, 0) == OWN));
  MUST((occupy(), writev(file, &vector, 1) == OWN));
  MUST((occupy(), fwrite(own, 1, OWN, stream) == OWN));
  rewind(stream);
  MUST((occupy(), fread(own, 1, OWN, stream) == OWN));
  MUST((occupy(), std::ofstream("beside").write(own, OWN).flush().good()));
}

CORRECT(double_buffering) {
  constexpr int CHUNK = 100000;
  Ints host(PINNED, 2 * CHUNK), data(ON_DEVICE, CHUNK);
  Stream stream;
  Event uploaded[2];
  for (int round = 0; round < 8; ++round) {
    int* chunk = host + round % 2 * CHUNK;
    OK(hipEventSynchronize(uploaded[round % 2]));
    for (int i = 0; i < CHUNK; ++i) chunk[i] = round;
    OK(hipMemcpyAsync(data, chunk, CHUNK * sizeof(int), hipMemcpyHostToDevice, stream));
    count<<<1, 1, 0, stream>>>(data);
    OK(hipEventRecord(uploaded[round % 2], stream));
  }
  EXPECT(fetch(data) == 8);
}

CORRECT(callbacks_feed_and_drain) {
  static int sum;
  Ints host(PINNED), data;
  Stream stream;
  for (int round = 0; round < 50; ++round) {
    OK(hipLaunchHostFunc(stream, [](void* data) { *static_cast<int*>(data) = 1; }, host));
    OK(hipMemcpyAsync(data, host, BYTES, hipMemcpyHostToDevice, stream));
    add<<<1, N, 0, stream>>>(host, data);
    OK(hipLaunchHostFunc(stream, [](void* data) { sum += *static_cast<int*>(data); }, host));
  }
  OK(hipStreamSynchronize(stream));
  EXPECT(sum == 100);
}

__global__ void serve(volatile int* flags, const int* question, int* answer) {
  while (!flags[0]) {}
  __threadfence_system();
  *answer = *question + 1;
  __threadfence_system();
  flags[1] = 1;
}

BUG(conversation_with_a_kernel) {
  Ints flags(PINNED), question(PINNED), answer(MANAGED);
  serve<<<1, 1>>>(flags, question, answer);
  question[0] = 6;
  __atomic_store_n(flags + 0, 1, __ATOMIC_RELEASE);
  while (fixed && !__atomic_load_n(flags + 1, __ATOMIC_ACQUIRE)) std::this_thread::yield();
  EXPECT(answer[0] == 7);
}

__global__ void work_and_count(int* out, int* progress) {
  out[threadIdx.x] = 1;
  atomicAdd(progress, 1);
}

BUG(progress_is_not_completion) {
  Ints out(MANAGED), progress(MANAGED);
  work_and_count<<<1, N>>>(out, progress);
  MUST(__atomic_load_n(progress + 0, __ATOMIC_RELAXED) <= N);
  if (fixed) OK(hipDeviceSynchronize());
  EXPECT(out[0] == 1);
}

CORRECT(words_that_streams_wait_for_and_write) {
  Ints flags(PINNED), host(PINNED, 2 * N);
  Stream stream;
  OK(hipStreamWaitValue32(stream, flags, 1, hipStreamWaitValueEq));
  OK(hipMemcpyAsync(host + N, host, BYTES, hipMemcpyDefault, stream));
  OK(hipStreamWriteValue32(stream, flags + 1, 1, 0));
  host[0] = 8;
  __atomic_store_n(flags + 0, 1, __ATOMIC_RELEASE);
  while (!__atomic_load_n(flags + 1, __ATOMIC_ACQUIRE)) std::this_thread::yield();
  EXPECT(host[N] == 8);
}

CORRECT(own_handler_sees_only_real_faults) {
  static char small_stack[16384];
  static volatile bool is_expected;
  Ints data(MANAGED, 2 * N);
  const stack_t stack{small_stack, 0, sizeof small_stack};
  struct sigaction action{};
  action.sa_flags = SA_ONSTACK;
  action.sa_handler = [](int) { _exit(!is_expected || write(1, "ok\n", 3) != 3); };
  MUST(sigaltstack(&stack, nullptr) == 0 && sigaction(SIGSEGV, &action, nullptr) == 0);
  assign<<<1, N>>>(data, 1);
  static_cast<volatile int*>(data)[N] = 1;
  volatile int* volatile nowhere = nullptr;
  is_expected = true;
  *nowhere = 1;
  MUST(false);
}

CORRECT(forked_child_reads_its_share) {
  Ints data(PINNED, 2 * N);
  assign<<<1, N>>>(data, 1);
  if (fork() == 0) _exit(data[N]);
  int status;
  MUST(wait(&status) > 0 && status == 0);
}

// The load becomes part of the comparison, and takes its line.
BUG(load_merged_into_a_later_line) {
  Ints data(fixed ? MANAGED : ON_DEVICE);
  const int got = data[3];
  EXPECT(got == 0);
}

// Finding it takes a search among much other work that nobody has waited for.
BUG(one_of_many_downloads) {
  Ints data, host(PINNED, 100 * N);
  for (int i = 0; i < 100; ++i) OK(hipMemcpyAsync(host + i * N, data, BYTES - fixed * 4, hipMemcpyDeviceToHost, 0));
  EXPECT(host[37 * N - 1] == 0);
}
