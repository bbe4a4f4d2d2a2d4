// Shows ordering without timing: a gate holds a stream until the test opens it, and flags record what has run.
#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "../../language/support/check.h"

#define RETURNS(call, wanted)                             \
  do {                                                    \
    const hipError_t got = (call);                        \
    EXPECT(got == (wanted), "%s", hipGetErrorName(got));  \
    if (got != hipSuccess) (void)hipGetLastError();       \
  } while (0)
#define OK(call) RETURNS(call, hipSuccess)
#define INVALID(call) RETURNS(call, hipErrorInvalidValue)
#define IS_BUSY(stream) RETURNS(hipStreamQuery(stream), hipErrorNotReady)

class Gate {
  std::atomic<bool> is_open{false}, has_passed{false};

 public:
  explicit Gate(hipStream_t stream) {
    const auto hold = [](void* data) {
      Gate& gate = *static_cast<Gate*>(data);
      while (!gate.is_open) std::this_thread::sleep_for(std::chrono::microseconds(100));
      gate.has_passed = true;
    };
    must(hipLaunchHostFunc(stream, hold, this));
  }
  void open() { is_open = true; }
  // For a call that should block. If it returns too soon, the gate is still shut.
  template <class Call> bool holds_back(Call call) {
    std::thread opener([this] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      open();
    });
    call();
    const bool waited = has_passed;
    opener.join();
    return waited;
  }
  ~Gate() {
    open();
    while (!has_passed) std::this_thread::yield();
  }
};

template <class Element = int> Element* pinned(size_t count = 1) {
  Element* elements;
  must(hipHostMalloc(&elements, count * sizeof(Element)));
  std::memset(elements, 0, count * sizeof(Element));
  return elements;
}

template <class Element = int> Element* on_device(size_t count = 1) {
  Element* elements;
  must(hipMalloc(&elements, count * sizeof(Element)));
  must(hipMemset(elements, 0, count * sizeof(Element)));
  must(hipDeviceSynchronize());
  return elements;
}

template <class Element> Element fetched(const Element* element) {
  Element value;
  must(hipMemcpy(&value, element, sizeof value, hipMemcpyDefault));
  return value;
}

inline hipStream_t new_stream(unsigned flags = hipStreamDefault, int priority = 0) {
  hipStream_t stream;
  must(hipStreamCreateWithPriority(&stream, flags, priority));
  return stream;
}

inline hipEvent_t new_event(unsigned flags = hipEventDefault) {
  hipEvent_t event;
  must(hipEventCreateWithFlags(&event, flags));
  return event;
}

// The number that results spells out the order in which the kernels ran.
static __global__ void append_digit(int* number, int digit) { *number = *number * 10 + digit; }

inline void append(hipStream_t stream, int* number, int digit) {
  append_digit<<<1, 1, 0, stream>>>(number, digit);
  must(hipGetLastError());
}
