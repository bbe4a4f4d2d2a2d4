#include <hiprand/hiprand.h>
#include <rocrand/rocrand.h>

#include <type_traits>

namespace rust {
using Half = __half;
}

// Rust may take any pointer as `void*`, and does not tell `unsigned long` from `unsigned long long`.
template <class Rust, class C> constexpr bool is_alike() {
    using namespace std;
    if constexpr (is_pointer_v<Rust> && is_pointer_v<C>) {
        using Target = remove_const_t<remove_pointer_t<Rust>>;
        return is_void_v<Target> || is_alike<Target, remove_const_t<remove_pointer_t<C>>>();
    } else if constexpr (is_integral_v<Rust> && is_integral_v<C>) {
        return sizeof(Rust) == sizeof(C) && is_signed_v<Rust> == is_signed_v<C>;
    } else {
        return is_same_v<Rust, C>;
    }
}

template <class RustResult, class... Rust, class CResult, class... C>
constexpr bool is_called_alike(RustResult (*)(Rust...), CResult (*)(C...)) {
    return is_alike<RustResult, CResult>() && (is_alike<Rust, C>() && ...);
}
