//! Room for packed blocks. It is on the stack, so that it is near its thread, and a fault leaks nothing.

use std::mem::MaybeUninit;

use crate::simd::CACHE_LINE_BYTES;

const SMALL_BYTES: usize = 64 << 10;
const LARGE_BYTES: usize = 1400 << 10;

pub struct Workspace<'a>(&'a mut [MaybeUninit<u8>]);

#[repr(align(64))]
struct Aligned<const BYTES: usize>([u8; BYTES]);

impl Workspace<'_> {
    /// A frame's pages are all touched when it is entered, so small work gets a small frame.
    pub fn with(bytes: usize, work: &mut dyn FnMut(&mut Workspace)) {
        #[inline(never)]
        fn in_frame<const BYTES: usize>(work: &mut dyn FnMut(&mut Workspace)) {
            let mut room = MaybeUninit::<Aligned<BYTES>>::uninit();
            // SAFETY: these are the bytes of `room`, which need not be set.
            work(&mut Workspace(unsafe { std::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), BYTES) }));
        }
        if bytes <= SMALL_BYTES { in_frame::<SMALL_BYTES>(work) } else { in_frame::<LARGE_BYTES>(work) }
    }

    /// What [`Workspace::divide`] needs.
    pub(crate) fn bytes_for<T>(lengths: &[usize]) -> usize {
        lengths.iter().map(|length| (length * size_of::<T>()).next_multiple_of(CACHE_LINE_BYTES)).sum()
    }

    /// Arrays of these lengths, each aligned to a cache line.
    pub(crate) fn divide<T, const COUNT: usize>(&mut self, lengths: [usize; COUNT]) -> [*mut T; COUNT] {
        assert!(Self::bytes_for::<T>(&lengths) <= self.0.len());
        let start = self.0.as_mut_ptr();
        std::array::from_fn(|index| start.wrapping_add(Self::bytes_for::<T>(&lengths[..index])).cast())
    }
}
