/* Reductions over a tile or a coalesced group. */
#pragma once

#include <hip/hip_cooperative_groups.h>

#ifdef __HIP__

namespace cooperative_groups {

#define __ROSEHIP_OPERATION(name, result)                                        \
  template <class Value> struct name {                                           \
    __ROSEHIP_DEVICE Value operator()(Value a, Value b) const { return result; } \
  };
__ROSEHIP_OPERATION(plus, a + b)
__ROSEHIP_OPERATION(less, b < a ? b : a)
__ROSEHIP_OPERATION(greater, a < b ? b : a)
__ROSEHIP_OPERATION(bit_and, a& b)
__ROSEHIP_OPERATION(bit_or, a | b)
__ROSEHIP_OPERATION(bit_xor, a ^ b)
#undef __ROSEHIP_OPERATION

template <class Value, class Operation>
__ROSEHIP_DEVICE Value reduce(const coalesced_group& group, Value value, Operation operation) {
  return __rosehip::fold_lanes(group.__self.lanes, value, operation);
}

template <unsigned Size, class Value, class Operation>
__ROSEHIP_DEVICE Value reduce(const thread_block_tile<Size>&, Value value, Operation operation) {
  return __rosehip::fold_sections<Size>(value, operation);
}

}  // namespace cooperative_groups

#endif
