/* Workspace from a rocBLAS handle, for libraries that build on it. */
#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include <rocblas/rocblas.h>

template <class... Conditions> struct rocblas_conjunction : std::true_type {};
template <class First, class... Rest>
struct rocblas_conjunction<First, Rest...>
    : std::conditional_t<bool(First::value), rocblas_conjunction<Rest...>, std::false_type> {};

/* Owns one piece of device memory for each size. It tests false if there was no room. */
class [[nodiscard]] rocblas_device_malloc {
  rocblas_handle handle;
  rocblas_device_malloc_base* pieces = nullptr;

  void release() {
    if (pieces) rocblas_device_malloc_free(std::exchange(pieces, nullptr));
  }

 public:
  template <class... Sizes,
            std::enable_if_t<rocblas_conjunction<std::is_convertible<Sizes, size_t>...>::value, int> = 0>
  explicit rocblas_device_malloc(rocblas_handle owner, Sizes... sizes) : handle(owner) {
    if (sizeof...(sizes) == 0) return;
    const rocblas_status status = rocblas_device_malloc_alloc(handle, &pieces, sizeof...(sizes), size_t(sizes)...);
    if (status != rocblas_status_success && status != rocblas_status_memory_error) throw std::bad_alloc();
  }

  rocblas_device_malloc(rocblas_device_malloc&& other) noexcept
      : handle(other.handle), pieces(std::exchange(other.pieces, nullptr)) {}

  rocblas_device_malloc& operator=(rocblas_device_malloc&& other) {
    if (this == &other) return *this;
    release();
    handle = other.handle;
    pieces = std::exchange(other.pieces, nullptr);
    return *this;
  }

  ~rocblas_device_malloc() { release(); }

  explicit operator bool() & { return rocblas_device_malloc_success(pieces); }
  operator rocblas_device_malloc_base&() & { return *pieces; }

  /* The only piece. */
  template <class T> explicit operator T*() & {
    void* address = nullptr;
    rocblas_device_malloc_ptr(pieces, &address);
    return static_cast<T*>(address);
  }

  void* operator[](size_t index) & {
    void* address = nullptr;
    rocblas_device_malloc_get(pieces, index, &address);
    return address;
  }
};

/* Tells a size query how much a call would take. */
template <class... Sizes,
          std::enable_if_t<(sizeof...(Sizes) > 0) && rocblas_conjunction<std::is_convertible<Sizes, size_t>...>::value,
                           int> = 0>
inline rocblas_status rocblas_set_optimal_device_memory_size(rocblas_handle handle, Sizes... sizes) {
  return rocblas_set_optimal_device_memory_size_impl(handle, sizeof...(sizes), size_t(sizes)...);
}
