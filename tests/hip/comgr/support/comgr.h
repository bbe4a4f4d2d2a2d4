#pragma once

#include <amd_comgr/amd_comgr.h>

#include "../../hiprtc/support/rtc.h"

#define INVALID(call) MUST((call) == AMD_COMGR_STATUS_ERROR_INVALID_ARGUMENT)

// Calls a getter twice, for the size and then for the bytes.
template <typename Getter, typename... Arguments>
std::string fetch(Getter getter, Arguments... arguments) {
  size_t size;
  OK(getter(arguments..., &size, nullptr));
  std::string bytes(size, 'x');
  OK(getter(arguments..., &size, bytes.data()));
  return bytes;
}

struct Set {
  amd_comgr_data_set_t handle;

  Set() { OK(amd_comgr_create_data_set(&handle)); }
  Set(const Set&) = delete;
  ~Set() { OK(amd_comgr_destroy_data_set(handle)); }

  void add(amd_comgr_data_kind_t kind, const char* name, const std::string& bytes) {
    amd_comgr_data_t data;
    OK(amd_comgr_create_data(kind, &data));
    OK(amd_comgr_set_data(data, bytes.size(), bytes.data()));
    OK(amd_comgr_set_data_name(data, name));
    OK(amd_comgr_data_set_add(handle, data));
    OK(amd_comgr_release_data(data));
  }

  size_t count(amd_comgr_data_kind_t kind) const {
    size_t count;
    OK(amd_comgr_action_data_count(handle, kind, &count));
    return count;
  }

  // The member's bytes, or what another getter gives.
  std::string get(amd_comgr_data_kind_t kind, size_t index = 0, decltype(amd_comgr_get_data)* getter = amd_comgr_get_data) const {
    amd_comgr_data_t data;
    OK(amd_comgr_action_data_get_data(handle, kind, index, &data));
    std::string bytes = fetch(getter, data);
    OK(amd_comgr_release_data(data));
    return bytes;
  }
};
