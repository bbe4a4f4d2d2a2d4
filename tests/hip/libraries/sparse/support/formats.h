// A random matrix in any format, with unsorted columns, empty rows and rows of very different lengths.
#pragma once

#include <memory>
#include <numeric>

#include "products.h"

struct Matrix {
  rocsparse_format format;
  // These count blocks.
  int64_t rows, columns;
  int block = format == rocsparse_format_bsr || format == rocsparse_format_bell ? 1 + below(3) : 1;
  int base = below(2);
  rocsparse_direction direction = rocsparse_direction(below(2));
  rocsparse_indextype inner_width = one_of({NARROW, WIDE}), outer_width = has_offsets() && below(2) ? WIDE : inner_width;
  int64_t count = 0, width = 0, slice = 1 + below(5);
  Whole outer, inner;
  Exacts values;
  // Each element that is not padding, and its place among the values.
  std::vector<Entry> entries;
  Whole places;
  std::unique_ptr<OnDevice> device_outer, device_inner, device_values;
  rocsparse_spmat_descr descr;

  Matrix(rocsparse_format format, rocsparse_datatype type, int64_t rows, int64_t columns)
      : format(format), rows(rows), columns(columns) {
    const bool by_columns = format == rocsparse_format_csc;
    lay_out(random_lines(by_columns ? columns : rows, by_columns ? rows : columns));
    values = small_numbers(inner.size() * block * block, type);
    for (size_t i = 0; i < entries.size(); ++i) entries[i].value = values[places[i]];
    device_outer = std::make_unique<OnDevice>(outer, outer_width, base);
    device_inner = std::make_unique<OnDevice>(inner, inner_width, base);
    device_values = std::make_unique<OnDevice>(values, type);
    SUCCEEDS(describe(*device_outer, *device_inner, *device_values, rocsparse_index_base(base), type));
  }
  ~Matrix() { SUCCEEDS(rocsparse_destroy_spmat_descr(descr)); }

  int64_t height(rocsparse_operation operation) const { return block * (operation == PLAIN ? rows : columns); }
  int64_t depth(rocsparse_operation operation) const { return block * (operation == PLAIN ? columns : rows); }

 private:
  bool is_coordinates() const { return format == rocsparse_format_coo || format == rocsparse_format_coo_aos; }
  bool is_ell() const { return format == rocsparse_format_ell || format == rocsparse_format_bell; }
  bool has_offsets() const { return !is_coordinates() && !is_ell(); }

  std::vector<Whole> random_lines(int64_t line_count, int64_t length) {
    std::vector<Whole> lines(line_count);
    Whole all(length);
    std::iota(all.begin(), all.end(), 0);
    const int usual = one_of({2, 9, 40, 300});
    for (Whole& line : lines) {
      const int64_t wanted = std::min<int64_t>(length, below(4) == 0 ? 0 : below(50) == 0 ? length : below(usual));
      for (int64_t i = 0; i < wanted; ++i) std::swap(all[i], all[i + below(length - i)]);
      line.assign(all.begin(), all.begin() + wanted);
    }
    return lines;
  }

  void add(int64_t line, int64_t index) {
    for (int i = 0; index >= 0 && i < block * block; ++i) {
      const int slow = i / block, fast = i % block;
      const bool by_rows = direction == rocsparse_direction_row;
      entries.push_back({line * block + (by_rows ? slow : fast), index * block + (by_rows ? fast : slow), 0});
      if (format == rocsparse_format_csc) std::swap(entries.back().row, entries.back().column);
      places.push_back(inner.size() * block * block + i);
    }
    count += index >= 0;
    inner.push_back(index);
  }

  void lay_out(const std::vector<Whole>& lines) {
    if (is_coordinates()) return lay_out_coordinates(lines);
    if (format != rocsparse_format_sell) slice = is_ell() ? lines.size() : 1;
    for (size_t first = 0; first < lines.size(); first += slice) {
      outer.push_back(inner.size());
      const auto length = [&](size_t line) -> int64_t { return line < lines.size() ? lines[line].size() : 0; };
      width = 0;
      for (size_t line = first; line < first + slice; ++line) width = std::max(width, length(line));
      for (int64_t k = 0; k < width; ++k)
        for (size_t line = first; line < first + slice; ++line) add(line, k < length(line) ? lines[line][k] : -1);
    }
    outer.push_back(inner.size());
  }

  void lay_out_coordinates(const std::vector<Whole>& lines) {
    std::vector<std::pair<int64_t, int64_t>> pairs;
    for (size_t line = 0; line < lines.size(); ++line)
      for (int64_t index : lines[line]) pairs.emplace_back(line, index);
    std::shuffle(pairs.begin(), pairs.end(), random_bits);
    for (auto [row, column] : pairs) {
      add(row, column);
      outer.push_back(row);
      if (format == rocsparse_format_coo_aos) outer.push_back(column);
    }
  }

  rocsparse_status describe(void* first, void* second, void* third, rocsparse_index_base base, rocsparse_datatype type) {
    switch (format) {
      case rocsparse_format_coo:
        return rocsparse_create_coo_descr(&descr, rows, columns, count, first, second, third, inner_width, base, type);
      case rocsparse_format_coo_aos:
        return rocsparse_create_coo_aos_descr(&descr, rows, columns, count, first, third, inner_width, base, type);
      case rocsparse_format_ell:
        return rocsparse_create_ell_descr(&descr, rows, columns, second, third, width, inner_width, base, type);
      case rocsparse_format_bell:
        return rocsparse_create_bell_descr(&descr, rows * block, columns * block, direction, block, width * block, second,
                                           third, inner_width, base, type);
      case rocsparse_format_bsr:
        return rocsparse_create_bsr_descr(&descr, rows, columns, count, direction, block, first, second, third,
                                          outer_width, inner_width, base, type);
      case rocsparse_format_sell:
        return rocsparse_create_sell_descr(&descr, rows, columns, count, slice, inner.size(), first, second, third,
                                           outer_width, inner_width, base, type);
      default:
        const auto create = format == rocsparse_format_csr ? rocsparse_create_csr_descr : rocsparse_create_csc_descr;
        return create(&descr, rows, columns, count, first, second, third, outer_width, inner_width, base, type);
    }
  }
};
