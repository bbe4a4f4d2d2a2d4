/* The functions that build the small structures of three-dimensional copies. They are for the host only. */
#pragma once

static inline hipPitchedPtr make_hipPitchedPtr(void* start, size_t pitch, size_t width, size_t height) {
  hipPitchedPtr pitched = {start, pitch, width, height};
  return pitched;
}

static inline hipPos make_hipPos(size_t x, size_t y, size_t z) {
  hipPos position = {x, y, z};
  return position;
}

static inline hipExtent make_hipExtent(size_t width, size_t height, size_t depth) {
  hipExtent extent = {width, height, depth};
  return extent;
}
