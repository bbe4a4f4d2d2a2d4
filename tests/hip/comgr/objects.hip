// Data objects, sets and action infos keep what they are given, and bad arguments get comgr's statuses.
// flags: -lamd_comgr
// output: amd_comgr_get_data_metadata is not supported
#include "support/comgr.h"

using namespace std::string_literals;

constexpr auto SOURCE = AMD_COMGR_DATA_KIND_SOURCE;
constexpr auto BYTES = AMD_COMGR_DATA_KIND_BYTES;

void data_objects() {
  amd_comgr_data_t data;
  amd_comgr_data_kind_t kind;
  size_t size;
  INVALID(amd_comgr_create_data(AMD_COMGR_DATA_KIND_UNDEF, &data));
  INVALID(amd_comgr_create_data(amd_comgr_data_kind_t(AMD_COMGR_DATA_KIND_LAST + 1), &data));
  INVALID(amd_comgr_create_data(SOURCE, nullptr));
  OK(amd_comgr_create_data(BYTES, &data));
  OK(amd_comgr_get_data_kind(data, &kind));
  MUST(kind == BYTES);
  INVALID(amd_comgr_get_data(data, &size, nullptr));
  INVALID(amd_comgr_set_data(data, 0, "a"));
  INVALID(amd_comgr_set_data(data, 1, nullptr));
  OK(amd_comgr_set_data(data, 4, "a\0bc"));
  MUST(fetch(amd_comgr_get_data, data) == "a\0bc"s);
  INVALID(amd_comgr_get_data(data, nullptr, nullptr));

  std::string buffer = "xxxxxx";
  OK(amd_comgr_get_data(data, &(size = 3), buffer.data()));
  MUST(buffer == "a\0bxxx"s);
  OK(amd_comgr_get_data(data, &(size = 5), buffer.data()));
  MUST(buffer == "a\0bc\0x"s);

  amd_comgr_metadata_node_t node;
  MUST(amd_comgr_get_data_metadata(data, &node) == AMD_COMGR_STATUS_ERROR);
  OK(amd_comgr_release_data(data));
  INVALID(amd_comgr_release_data(data));
  INVALID(amd_comgr_get_data_kind(data, &kind));
  MUST(kind == AMD_COMGR_DATA_KIND_UNDEF);
}

void sets() {
  amd_comgr_data_t data, found;
  {
    Set set;
    OK(amd_comgr_create_data(SOURCE, &data));
    INVALID(amd_comgr_data_set_add(set.handle, data));
    OK(amd_comgr_set_data_name(data, "first"));
    OK(amd_comgr_data_set_add(set.handle, data));
    OK(amd_comgr_data_set_add(set.handle, data));
    set.add(BYTES, "other", "1");
    set.add(SOURCE, "second", "2");
    MUST(set.count(SOURCE) == 2 && set.count(BYTES) == 1 && set.count(AMD_COMGR_DATA_KIND_LOG) == 0);
    MUST(set.get(SOURCE, 1) == "2");
    INVALID(amd_comgr_action_data_get_data(set.handle, SOURCE, 2, &found));
    INVALID(amd_comgr_action_data_count(set.handle, SOURCE, nullptr));
    INVALID(amd_comgr_data_set_remove(set.handle, AMD_COMGR_DATA_KIND_UNDEF));
    INVALID(amd_comgr_destroy_data_set({data.handle}));

    // The set holds the object itself, and keeps it alive.
    OK(amd_comgr_release_data(data));
    OK(amd_comgr_set_data(data, 4, "late"));
    MUST(set.get(SOURCE) == "late");
    OK(amd_comgr_action_data_get_data(set.handle, SOURCE, 0, &found));
    MUST(found.handle == data.handle);
    OK(amd_comgr_data_set_remove(set.handle, BYTES));
    MUST(set.count(SOURCE) == 2 && set.count(BYTES) == 0);
  }
  MUST(fetch(amd_comgr_get_data_name, found) == "first\0"s);
  OK(amd_comgr_release_data(found));
  INVALID(amd_comgr_release_data(found));
}

void action_infos() {
  amd_comgr_action_info_t info;
  amd_comgr_language_t language;
  bool logging;
  size_t count;
  OK(amd_comgr_create_action_info(&info));
  OK(amd_comgr_action_info_get_logging(info, &logging));
  OK(amd_comgr_action_info_get_language(info, &language));
  MUST(!logging && language == AMD_COMGR_LANGUAGE_NONE);
  INVALID(amd_comgr_action_info_set_language(info, amd_comgr_language_t(AMD_COMGR_LANGUAGE_LAST + 1)));

  const char* listed;
  OK(amd_comgr_get_isa_count(&count));
  INVALID(amd_comgr_get_isa_name(count, &listed));
  OK(amd_comgr_get_isa_name(count - 1, &listed));
  OK(amd_comgr_action_info_set_isa_name(info, listed));
  OK(amd_comgr_action_info_set_isa_name(info, "amdgcn-amd-amdhsa--gfx90a:xnack-"));
  for (const char* name : {"gfx90a", "amdgcn-amd-amdhsa--gfx1", "amdgcn-amd-amdhsa--gfx1030:xnack+"})
    INVALID(amd_comgr_action_info_set_isa_name(info, name));
  MUST(fetch(amd_comgr_action_info_get_isa_name, info) == "amdgcn-amd-amdhsa--gfx90a:xnack-\0"s);

  const char* options[] = {"-O1", "-DA=b c"};
  INVALID(amd_comgr_action_info_set_option_list(info, nullptr, 1));
  OK(amd_comgr_action_info_set_option_list(info, options, 2));
  MUST(fetch(amd_comgr_action_info_get_option_list_item, info, 1) == "-DA=b c\0"s);
  INVALID(amd_comgr_action_info_get_option_list_item(info, 2, &count, nullptr));
  OK(amd_comgr_action_info_set_option_list(info, nullptr, 0));
  OK(amd_comgr_action_info_get_option_list_count(info, &count));
  MUST(count == 0);
  OK(amd_comgr_action_info_set_working_directory_path(info, "/a b"));
  MUST(fetch(amd_comgr_action_info_get_working_directory_path, info) == "/a b\0"s);

  OK(amd_comgr_destroy_action_info(info));
  INVALID(amd_comgr_action_info_set_logging(info, true));
}

int main() {
  const char* text;
  OK(amd_comgr_status_string(AMD_COMGR_STATUS_ERROR_INVALID_ARGUMENT, &text));
  MUST(text == "INVALID_ARGUMENT"s);
  INVALID(amd_comgr_status_string(AMD_COMGR_STATUS_SUCCESS, nullptr));
  data_objects();
  sets();
  action_infos();
  puts("ok");
}
