//! Copies and fills, cut into pieces that any thread can do.

use std::ops::Range;
use std::ptr;

use rosehip_device::{Address, Pattern, Rows};

const PIECE_BYTES: usize = 128 << 10;
/// Up to here, handing a transfer to another thread costs more than doing it.
const BRIEF_BYTES: usize = 64 << 10;
const BRIEF_ROWS: usize = 64;
/// From here on the data would not stay in the cache, so reading the destination into it first is a waste.
const STREAMING_BYTES: usize = 32 << 20;
const LINE_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub enum Source {
    Rows(Rows),
    Pattern(Pattern),
}

#[derive(Clone, Copy)]
pub struct Transfer {
    to: Rows,
    from: Source,
    row_bytes: usize,
    rows: usize,
}

impl Transfer {
    pub fn new(to: Rows, from: Source, row_bytes: usize, rows: usize) -> Self {
        let is_dense = to.pitch == row_bytes && !matches!(from, Source::Rows(from) if from.pitch != row_bytes);
        let (row_bytes, rows) = if is_dense { (row_bytes * rows, 1) } else { (row_bytes, rows) };
        Self { to, from, row_bytes, rows }
    }

    fn bytes(&self) -> usize {
        self.row_bytes * self.rows
    }

    pub fn is_brief(&self) -> bool {
        self.bytes() <= BRIEF_BYTES && self.rows <= BRIEF_ROWS
    }

    /// A range that is copied onto itself stays in one piece, so the result is `memmove`'s.
    fn overlaps(&self) -> bool {
        matches!(self.from, Source::Rows(from) if self.rows == 1 && from.address.abs_diff(self.to.address) < self.row_bytes)
    }

    pub fn pieces(&self) -> u64 {
        if self.overlaps() { 1 } else { self.bytes().div_ceil(PIECE_BYTES).max(1) as u64 }
    }

    /// # Safety
    /// The memory that the transfer names is valid.
    pub unsafe fn run(&self, pieces: Range<u64>) {
        let mut done = pieces.start as usize * PIECE_BYTES;
        let end = if pieces.end == self.pieces() { self.bytes() } else { pieces.end as usize * PIECE_BYTES };
        let streams = self.bytes() >= STREAMING_BYTES && !self.overlaps();
        while done < end {
            let (row, column) = (done / self.row_bytes, done % self.row_bytes);
            let bytes = (self.row_bytes - column).min(end - done);
            let at = |rows: Rows| rows.address + row * rows.pitch + column;
            let to = at(self.to);
            let lines = if streams { whole_lines(to, bytes) } else { bytes..bytes };
            // SAFETY: all three parts lie within one row.
            unsafe {
                match self.from {
                    Source::Rows(from) => copy(to, at(from), bytes, lines),
                    Source::Pattern(pattern) => fill(to, pattern.word(), bytes, lines),
                }
            }
            done += bytes;
        }
    }
}

/// The offsets of the cache lines that lie wholly within a range, if there are enough to matter.
fn whole_lines(start: Address, bytes: usize) -> Range<usize> {
    if bytes < 8 * LINE_BYTES {
        return bytes..bytes;
    }
    start.next_multiple_of(LINE_BYTES) - start..bytes - (start + bytes) % LINE_BYTES
}

/// # Safety
/// Both ranges are valid, and apart unless `streamed` is empty.
unsafe fn copy(to: Address, from: Address, bytes: usize, streamed: Range<usize>) {
    // SAFETY: the parts make up the ranges.
    unsafe {
        ptr::copy(from as *const u8, to as *mut u8, streamed.start);
        if !streamed.is_empty() {
            stream(to + streamed.start, from + streamed.start, LINE_BYTES, streamed.len());
            ptr::copy((from + streamed.end) as *const u8, (to + streamed.end) as *mut u8, bytes - streamed.end);
        }
    }
}

/// # Safety
/// The range is valid.
unsafe fn fill(to: Address, word: u32, bytes: usize, streamed: Range<usize>) {
    let word_at = |offset: usize| word.rotate_right(offset as u32 % 4 * 8);
    // SAFETY: the parts make up the range.
    unsafe {
        repeat(to as *mut u8, word, streamed.start);
        if !streamed.is_empty() {
            let line = [word_at(streamed.start); LINE_BYTES / 4];
            stream(to + streamed.start, line.as_ptr() as Address, 0, streamed.len());
            repeat((to + streamed.end) as *mut u8, word_at(streamed.end), bytes - streamed.end);
        }
    }
}

/// # Safety
/// The range is valid.
unsafe fn repeat(to: *mut u8, word: u32, bytes: usize) {
    const STEP_BYTES: usize = 1024;
    if word == word.rotate_right(8) {
        // SAFETY: as the caller promises.
        return unsafe { to.write_bytes(word as u8, bytes) };
    }
    let words = [word; STEP_BYTES / 4];
    for offset in (0..bytes).step_by(STEP_BYTES) {
        // SAFETY: the step ends within the range.
        unsafe { to.add(offset).copy_from_nonoverlapping(words.as_ptr().cast(), STEP_BYTES.min(bytes - offset)) };
    }
}

/// Writes whole lines past the cache. The source advances by `step` for each.
///
/// # Safety
/// Both ranges are valid and apart, and the destination is one or more aligned lines.
#[cfg(target_arch = "x86_64")]
unsafe fn stream(to: Address, from: Address, step: usize, bytes: usize) {
    // SAFETY: as the caller promises. The fence orders these stores before the transfer's completion.
    unsafe {
        std::arch::asm!(
            "2:",
            "movups xmm0, [{from}]",
            "movups xmm1, [{from} + 16]",
            "movups xmm2, [{from} + 32]",
            "movups xmm3, [{from} + 48]",
            "movntps [{to}], xmm0",
            "movntps [{to} + 16], xmm1",
            "movntps [{to} + 32], xmm2",
            "movntps [{to} + 48], xmm3",
            "add {from}, {step}",
            "add {to}, 64",
            "cmp {to}, {end}",
            "jne 2b",
            "sfence",
            to = inout(reg) to => _,
            from = inout(reg) from => _,
            step = in(reg) step,
            end = in(reg) to + bytes,
            out("xmm0") _, out("xmm1") _, out("xmm2") _, out("xmm3") _,
            options(nostack),
        );
    }
}

/// Other processors notice by themselves that whole lines are being written.
#[cfg(not(target_arch = "x86_64"))]
unsafe fn stream(to: Address, from: Address, step: usize, bytes: usize) {
    for line in 0..bytes / LINE_BYTES {
        // SAFETY: as the caller promises.
        unsafe {
            ptr::copy_nonoverlapping((from + line * step) as *const u8, (to + line * LINE_BYTES) as _, LINE_BYTES)
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs the pieces backwards and one by one, at an odd address, and compares every row and every gap.
    fn check(pattern: Option<Pattern>, row_bytes: usize, pitch: usize, rows: usize) {
        let source = (0..251).collect::<Vec<u8>>().repeat((pitch + 3) * rows / 251 + 1);
        let from = Rows { address: source.as_ptr() as Address, pitch: pitch + 3 };
        let (mut got, mut expected) = (vec![255_u8; pitch * rows + 9], vec![255_u8; pitch * rows + 9]);
        let filled = pattern.map(|pattern| pattern.word().to_le_bytes().repeat(row_bytes / 4 + 1));
        for row in 0..rows {
            let contents = filled.as_deref().unwrap_or(&source[row * from.pitch..]);
            expected[1 + row * pitch..][..row_bytes].copy_from_slice(&contents[..row_bytes]);
        }
        let to = Rows { address: got.as_mut_ptr() as Address + 1, pitch };
        let transfer = Transfer::new(to, pattern.map_or(Source::Rows(from), Source::Pattern), row_bytes, rows);
        // SAFETY: both vectors are large enough.
        (0..transfer.pieces()).rev().for_each(|piece| unsafe { transfer.run(piece..piece + 1) });
        assert!(got == expected, "{pattern:?}, {rows} rows of {row_bytes}");
    }

    #[test]
    fn every_shape_and_pattern_lands_exactly() {
        let shapes = [
            (0, 0, 1),
            (4, 4, 1),
            (12, 17, 30_000),
            (1000, 1000, 300),
            (100_004, 100_011, 340),
            (33 << 20, 33 << 20, 1),
        ];
        for (row_bytes, pitch, rows) in shapes {
            for pattern in [None, Some(Pattern::U8(7)), Some(Pattern::U16(0x0102)), Some(Pattern::U32(0x0102_0304))] {
                check(pattern, row_bytes, pitch, rows);
            }
        }
    }

    #[test]
    fn an_overlapping_copy_moves_the_old_contents() {
        let mut bytes = (0..251).collect::<Vec<u8>>().repeat(2000);
        let (mut expected, count) = (bytes.clone(), bytes.len() - 5);
        expected.copy_within(..count, 5);
        let start = bytes.as_mut_ptr() as Address;
        let at = |offset| Rows { address: start + offset, pitch: count };
        let transfer = Transfer::new(at(5), Source::Rows(at(0)), count, 1);
        // SAFETY: both ranges lie in the vector.
        (0..transfer.pieces()).for_each(|piece| unsafe { transfer.run(piece..piece + 1) });
        assert!(bytes == expected);
    }
}
