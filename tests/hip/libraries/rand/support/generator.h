// A generator that gives its values in a vector, wherever it makes them.
#pragma once

#include <rocrand/rocrand.h>

#include <vector>

#include "../../../language/support/check.h"

inline void must(rocrand_status status) {
  if (status == ROCRAND_STATUS_SUCCESS) return;
  std::printf("rocRAND's status %d\n", status);
  std::exit(1);
}

using Create = rocrand_status (*)(rocrand_generator*, rocrand_rng_type);

class Generator {
 public:
  explicit Generator(rocrand_rng_type type, Create create = rocrand_create_generator)
      : is_on_host(create != rocrand_create_generator) {
    must(create(&handle, type));
  }
  Generator(const Generator&) = delete;
  ~Generator() { must(rocrand_destroy_generator(handle)); }

  operator rocrand_generator() const { return handle; }

  // The output starts `shift` values past an aligned address. The bytes around it must stay as they were.
  template <class T, class... Parameters>
  std::vector<T> take(rocrand_status (*generate)(rocrand_generator, T*, size_t, Parameters...), size_t count,
                      size_t shift = 0, std::type_identity_t<Parameters>... parameters) const {
    const size_t start = margin + shift * sizeof(T);
    const size_t end = start + count * sizeof(T);
    std::vector<Margin> memory((end + 2 * margin) / margin);
    const size_t bytes = memory.size() * margin;
    unsigned char* const host = memory.data()->bytes;
    std::memset(host, guard, bytes);
    if (is_on_host) {
      must(generate(handle, reinterpret_cast<T*>(host + start), count, parameters...));
      must(hipDeviceSynchronize());
    } else {
      unsigned char* device;
      must(hipMalloc(&device, bytes));
      must(hipMemcpy(device, host, bytes, hipMemcpyHostToDevice));
      must(generate(handle, reinterpret_cast<T*>(device + start), count, parameters...));
      must(hipMemcpy(host, device, bytes, hipMemcpyDeviceToHost));
      must(hipFree(device));
    }
    for (size_t k = 1; k <= margin; ++k) EXPECT(host[start - k] == guard && host[end + k - 1] == guard);
    return {reinterpret_cast<T*>(host + start), reinterpret_cast<T*>(host + end)};
  }

 private:
  static constexpr size_t margin = 64;
  static constexpr unsigned char guard = 0xa5;
  struct alignas(margin) Margin {
    unsigned char bytes[margin];
  };

  rocrand_generator handle;
  bool is_on_host;
};
