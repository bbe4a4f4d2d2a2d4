//! The memory that a native task says it uses.

use std::ops::Range;

pub const MAX_AXES: usize = 5;

/// Elements on a lattice, such as a vector, a batch of matrices or the input of a transform.
///
/// The lattice of a matrix with a leading dimension of 10 is `[Axis::new(rows, 1), Axis::new(columns, 10)]`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    /// That of the element whose indices are all zero, or else of the table.
    pub address: usize,
    /// If this is not zero, the address is that of a table of so many pointers, each to a lattice.
    pub table_length: usize,
    pub element_bytes: usize,
    /// Those that are not needed have one element.
    pub axes: [Axis; MAX_AXES],
    pub part: Part,
    pub writes: bool,
    /// It needs the values that are there before it starts.
    pub reads: bool,
    /// The call that was given it, if that came before the one that submits the task. Otherwise it is zero.
    pub caller: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub count: usize,
    /// In elements.
    pub stride: isize,
}

/// Which elements are used, where the first two axes are rows and columns. A triangle includes the diagonal.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    All,
    Upper,
    Lower,
}

impl Axis {
    pub const UNUSED: Self = Self::new(1, 0);

    pub const fn new(count: usize, stride: isize) -> Self {
        Self { count, stride }
    }
}

impl Operand {
    /// From the first byte of the lattice at `start` to its last. It is empty if the lattice is.
    pub fn span(&self, start: usize) -> Range<usize> {
        if self.axes.iter().any(|axis| axis.count == 0) {
            return start..start;
        }
        let mut span = start..start.saturating_add(self.element_bytes);
        for axis in self.axes {
            let bytes = (axis.count - 1).saturating_mul(axis.stride.unsigned_abs()).saturating_mul(self.element_bytes);
            if axis.stride < 0 {
                span.start = span.start.saturating_sub(bytes);
            } else {
                span.end = span.end.saturating_add(bytes);
            }
        }
        span
    }

    /// Those of all its elements, in both triangles and in every entry of its table.
    pub fn bytes(&self) -> usize {
        let counts = self.axes.iter().map(|axis| axis.count).chain([self.table_length.max(1)]);
        counts.fold(self.element_bytes, usize::saturating_mul)
    }

    /// The elements whose row and column are the same.
    pub fn diagonal(&self) -> Self {
        let mut axes = self.axes;
        let [rows, columns, ..] = axes;
        axes[0] = Axis::new(rows.count.min(columns.count), rows.stride.wrapping_add(columns.stride));
        axes[1] = Axis::UNUSED;
        Self { axes, part: Part::All, ..*self }
    }

    /// The bytes of the lattice at `start`, in order and apart. Its [`Operand::span`] must lie in real memory.
    pub fn ranges(&self, start: usize) -> Vec<Range<usize>> {
        let step = |address: usize, index: usize, axis: Axis| {
            address.wrapping_add_signed(index.cast_signed() * axis.stride * self.element_bytes.cast_signed())
        };
        let [rows, columns, outer @ ..] = self.axes;
        let mut matrices = vec![start];
        for axis in outer {
            let count = if axis.stride == 0 { axis.count.min(1) } else { axis.count };
            matrices = matrices.iter().flat_map(|&first| (0..count).map(move |i| step(first, i, axis))).collect();
        }
        let mut ranges = Vec::new();
        for (matrix, column) in matrices.iter().flat_map(|&first| (0..columns.count).map(move |i| (first, i))) {
            let at = |row| step(step(matrix, column, columns), row, rows);
            let used = match self.part {
                Part::All => 0..rows.count,
                Part::Upper => 0..rows.count.min(column + 1),
                Part::Lower => column.min(rows.count)..rows.count,
            };
            if rows.stride == 1 {
                ranges.push(at(used.start)..at(used.end));
            } else {
                ranges.extend(used.map(|row| at(row)..at(row) + self.element_bytes));
            }
        }
        join(ranges)
    }
}

fn join(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operand(given: &[Axis], part: Part) -> Operand {
        let axes = std::array::from_fn(|index| given.get(index).copied().unwrap_or(Axis::UNUSED));
        Operand { address: 0, table_length: 0, element_bytes: 4, axes, part, writes: false, reads: true, caller: 0 }
    }

    #[test]
    fn a_triangle_leaves_out_the_other() {
        let axes = [Axis::new(3, 1), Axis::new(3, 3)];
        assert_eq!(operand(&axes, Part::Upper).ranges(100), [100..104, 112..120, 124..136]);
        assert_eq!(operand(&axes, Part::Lower).ranges(100), [100..112, 116..124, 132..136]);
        assert_eq!(operand(&axes, Part::All).ranges(100), vec![100..136; 1]);
        assert_eq!(operand(&axes, Part::Lower).diagonal().ranges(100), [100..104, 116..120, 132..136]);
    }

    #[test]
    fn strides_may_be_negative_or_zero() {
        let backwards = operand(&[Axis::new(2, -2), Axis::UNUSED, Axis::new(1 << 40, 0)], Part::All);
        assert_eq!(backwards.ranges(100), [92..96, 100..104]);
        assert_eq!(backwards.span(100), 92..104);
    }

    #[test]
    fn an_empty_lattice_has_no_bytes() {
        let empty = operand(&[Axis::new(5, 1), Axis::new(0, 5)], Part::All);
        assert!(empty.ranges(100).is_empty() && empty.span(100).is_empty());
    }
}
