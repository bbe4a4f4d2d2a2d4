//! Values that are larger than an atomic, in memory that other processes may write at any time.

use std::cell::UnsafeCell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::prelude::*;

/// A value that is read and written one word at a time. Some counter beside it says when it is whole.
#[repr(C, align(8))]
pub struct Plain<T>(UnsafeCell<T>);

// SAFETY: it is only ever used as atomics.
unsafe impl<T: Pod> Sync for Plain<T> {}

impl<T: Pod> Plain<T> {
    fn words(&self) -> &[AtomicU64] {
        const { assert!(size_of::<T>().is_multiple_of(8)) };
        // SAFETY: the cell is aligned, and holds this many words.
        unsafe { std::slice::from_raw_parts(self.0.get().cast(), size_of::<T>() / 8) }
    }

    pub fn get(&self) -> T {
        let mut value = T::zeroed();
        for (bytes, word) in bytemuck::bytes_of_mut(&mut value).as_chunks_mut().0.iter_mut().zip(self.words()) {
            *bytes = word.load(Relaxed).to_ne_bytes();
        }
        value
    }

    pub fn set(&self, value: T) {
        for (&bytes, word) in bytemuck::bytes_of(&value).as_chunks().0.iter().zip(self.words()) {
            word.store(u64::from_ne_bytes(bytes), Relaxed);
        }
    }
}

/// Text, which is cut or padded with zeros to fill an array of bytes.
#[repr(transparent)]
#[derive(Clone, Copy, Pod, Zeroable, PartialEq, Eq)]
pub struct Words<Bytes>(Bytes);

impl<Bytes: Pod> Words<Bytes> {
    pub fn new(text: &str) -> Self {
        let mut bytes = Bytes::zeroed();
        for (place, byte) in bytemuck::bytes_of_mut(&mut bytes).iter_mut().zip(text.bytes()) {
            *place = byte;
        }
        Self(bytes)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(bytemuck::bytes_of(&self.0)).trim_end_matches('\0').into()
    }
}

/// The first failure of any that are given to it.
#[repr(C)]
pub struct Verdict {
    is_claimed: AtomicU32,
    code: AtomicU32,
    message: Plain<Words<[u8; 1024]>>,
}

impl Verdict {
    pub fn is_given(&self) -> bool {
        self.code.load(SeqCst) != ncclSuccess.0
    }

    pub fn get(&self) -> Option<Failure> {
        self.is_given().then(|| Failure::new(ncclResult_t(self.code.load(SeqCst)), self.message.get().text()))
    }

    pub fn give(&self, failure: &Failure) {
        if self.is_claimed.swap(1, SeqCst) == 0 {
            self.message.set(Words::new(&failure.message));
            self.code.store(failure.code.0, SeqCst);
        }
    }
}
