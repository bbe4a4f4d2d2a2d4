// Loads the copies of OpenBLAS that the script `openblas` has found.
#pragma once

#include <dlfcn.h>

#include <string>

#include "contest.h"

inline void* load_openblas(const char* path, const char* core) {
  setenv("OPENBLAS_NUM_THREADS", std::to_string(thread_count()).c_str(), 1);
  setenv("OPENBLAS_THREAD_TIMEOUT", "24", 1);
  if (core) setenv("OPENBLAS_CORETYPE", core, 1);
  void* library = dlopen(path, RTLD_NOW);
  MUST(library);
  printf("  %16s %5s", ((const char* (*)())dlsym(library, "scipy_openblas_get_corename"))(), "speed");
  return library;
}

// It prints the headings of their columns.
inline std::vector<void*> load_openblases() {
  std::vector<void*> libraries;
  for (auto [variable, core] : {std::pair<const char*, const char*>("BENCH_OPENBLAS", nullptr), {"BENCH_OPENBLAS_AVX512", "SkylakeX"}})
    if (getenv(variable)) libraries.push_back(load_openblas(getenv(variable), core));
  return libraries;
}
