// The check of a `_sync` function's mask: it must name exactly the active lanes that pass the same mask.
#pragma once

#include "folds.h"

// Each lane compares its mask with that of the next lane in it, and the last with the first. Where the whole ring
// agrees, all its lanes are active, since an inactive lane reads as 0.
static bool ring_agrees(u64 mask) {
  const u64 later = mask & ~1ull << self();
  const u32 next = __builtin_ctzg(choose(later != 0, later, mask), 0);
  return has_bit(mask, self()) & (next < __rosehip_wave_size()) & (from_lane<__rosehip_shuffle>(mask, next) == mask);
}

// The usual mask is a constant that names the whole wave, and then this is one ballot and a branch that all lanes take
// alike. A mask that names all active lanes is wrong only if another differs, and then that lane's ballot tells.
EXPORT bool __rosehip_is_right_lane_mask(u64 mask) {
  const u64 active = __rosehip_ballot(true);
  if (mask == active) [[likely]]
    return true;
  return ring_agrees(mask) & (__rosehip_ballot(true) == active);
}

EXPORT void __rosehip_refuse_lane_mask(u64 mask) {
  hardware::trap_with_message(
      "The mask 0x%llx of a _sync function is not the set of lanes that call it with that mask. ROCm 7.2 traps here "
      "too, unless NDEBUG is defined. `rosehip check` shows the line.\n",
      &mask, sizeof mask);
}
