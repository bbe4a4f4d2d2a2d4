// What a reduction must give, worked out with the host's arithmetic and the conversions of HIP's headers.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>

#include <cmath>
#include <cstdint>
#include <random>

#include "ranks.h"

using Bytes = std::vector<unsigned char>;

// It stands for PreMulSum.
constexpr ncclRedOp_t SCALED = ncclNumOps;

struct Type {
  ncclDataType_t code;
  size_t size;
  std::function<Bytes(size_t count, unsigned seed)> random;
  // Each input is multiplied by the first element of its factor, under SCALED.
  std::function<Bytes(const std::vector<Bytes>& inputs, const std::vector<Bytes>& factors, ncclRedOp_t op)> reduce;
  // All NaNs are alike, and so are both zeros.
  std::function<bool(const Bytes&, const Bytes&)> are_equal;
};

template <class Stored> Stored element(const Bytes& bytes, size_t index) {
  Stored value;
  memcpy(&value, &bytes[index * sizeof value], sizeof value);
  return value;
}

template <class Stored, class Make> Bytes array_of(size_t count, Make make) {
  Bytes bytes(count * sizeof(Stored));
  for (size_t index = 0; index < count; ++index) {
    const Stored value = make(index);
    memcpy(&bytes[index * sizeof value], &value, sizeof value);
  }
  return bytes;
}

template <class Wide> Wide combine(Wide a, Wide b, ncclRedOp_t op) {
  if constexpr (std::is_integral_v<Wide>) {
    if (op == ncclMax || op == ncclMin) return (a < b) == (op == ncclMax) ? b : a;
    return op == ncclProd ? uint64_t(a) * uint64_t(b) : uint64_t(a) + uint64_t(b);
  } else {
    return op == ncclMax ? std::fmax(a, b) : op == ncclMin ? std::fmin(a, b) : op == ncclProd ? a * b : a + b;
  }
}

// Floats are mostly near one. Some are as far from it as two to the power of `reach`, and a few are not finite.
template <class Wide> Wide random_value(std::mt19937_64& generator, int reach) {
  const uint64_t bits = generator();
  if constexpr (std::is_integral_v<Wide>) {
    return bits;
  } else {
    if (bits % 97 < 2) return bits % 97 ? NAN : -INFINITY;
    const int spread = bits % 5 ? 2 : reach;
    return std::ldexp(Wide(int32_t(bits >> 32)) * Wide(0x1p-31), int(uint32_t(bits) % (2 * spread + 1)) - spread);
  }
}

template <class Stored, class Wide, class Widen, class Narrow>
Type make_type(ncclDataType_t code, int reach, Widen widen, Narrow narrow) {
  const auto at = [=](const Bytes& bytes, size_t index) -> Wide { return widen(element<Stored>(bytes, index)); };
  const auto random = [=](size_t count, unsigned seed) {
    std::mt19937_64 generator(seed);
    return array_of<Stored>(count, [&](size_t) { return narrow(random_value<Wide>(generator, reach)); });
  };
  const auto reduce = [=](const std::vector<Bytes>& inputs, const std::vector<Bytes>& factors, ncclRedOp_t op) {
    const Wide ranks = inputs.size();
    return array_of<Stored>(inputs[0].size() / sizeof(Stored), [&](size_t index) {
      Wide total = 0;
      for (size_t rank = 0; rank < inputs.size(); ++rank) {
        Wide term = at(inputs[rank], index);
        if (op == SCALED) term = combine(term, at(factors[rank], 0), ncclProd);
        if (op == ncclAvg && !std::is_integral_v<Wide>) term *= 1 / ranks;
        total = rank == 0 ? term : combine(total, term, op);
      }
      return narrow(op == ncclAvg && std::is_integral_v<Wide> ? Wide(total / ranks) : total);
    });
  };
  const auto are_equal = [=](const Bytes& first, const Bytes& second) {
    for (size_t index = 0; index < first.size() / sizeof(Stored); ++index) {
      const Wide a = at(first, index), b = at(second, index);
      if (a != b && (a == a || b == b)) return false;
    }
    return true;
  };
  return {code, sizeof(Stored), random, reduce, are_equal};
}

template <class Stored, class Wide = Stored> Type plain_type(ncclDataType_t code, int reach = 0) {
  return make_type<Stored, Wide>(code, reach, [](Stored x) { return Wide(x); }, [](Wide x) { return Stored(x); });
}

inline Type float8_type(ncclDataType_t code, int reach, __hip_fp8_interpretation_t format) {
  const auto widen = [=](uint8_t bits) { return __half2float(__hip_cvt_fp8_to_halfraw(bits, format)); };
  const auto narrow = [=](float x) { return __hip_cvt_float_to_fp8(x, __HIP_SATFINITE, format); };
  return make_type<uint8_t, float>(code, reach, widen, narrow);
}

// They are in the order of their codes.
inline std::vector<Type> all_types() {
  hipDeviceProp_t device;
  OK(hipGetDeviceProperties(&device, 0));
  const bool has_fnuz = strncmp(device.gcnArchName, "gfx942", 6) == 0;
  return {plain_type<int8_t>(ncclInt8),
          plain_type<uint8_t>(ncclUint8),
          plain_type<int32_t>(ncclInt32),
          plain_type<uint32_t>(ncclUint32),
          plain_type<int64_t>(ncclInt64),
          plain_type<uint64_t>(ncclUint64),
          plain_type<__half, float>(ncclFloat16, 20),
          plain_type<float>(ncclFloat32, 130),
          plain_type<double>(ncclFloat64, 1030),
          plain_type<__hip_bfloat16, float>(ncclBfloat16, 130),
          float8_type(ncclFloat8e4m3, 10, has_fnuz ? __HIP_E4M3_FNUZ : __HIP_E4M3),
          float8_type(ncclFloat8e5m2, 18, has_fnuz ? __HIP_E5M2_FNUZ : __HIP_E5M2)};
}
