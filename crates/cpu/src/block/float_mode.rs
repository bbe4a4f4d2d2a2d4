//! Kernels round to nearest and never trap, whatever the program has set for its own threads.

use std::arch::asm;

/// Puts the thread's mode and exception flags back when dropped.
pub struct FloatMode(Mode);

impl FloatMode {
    pub fn keep_denormals() -> Self {
        Self(swap(DEFAULT))
    }

    pub fn flush_denormals() -> Self {
        Self(swap(FLUSHING))
    }
}

impl Drop for FloatMode {
    fn drop(&mut self) {
        swap(self.0);
    }
}

#[cfg(target_arch = "x86_64")]
type Mode = u32;
#[cfg(target_arch = "x86_64")]
const DEFAULT: Mode = 0x1f80;
/// With the bits FTZ and DAZ.
#[cfg(target_arch = "x86_64")]
const FLUSHING: Mode = DEFAULT | 1 << 15 | 1 << 6;

#[cfg(target_arch = "x86_64")]
fn swap(new: Mode) -> Mode {
    let mut old = 0;
    // SAFETY: the mode is one of those above, or one that this thread had.
    unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &raw const new, options(nostack)) };
    old
}

#[cfg(target_arch = "aarch64")]
type Mode = [u64; 2];
#[cfg(target_arch = "aarch64")]
const DEFAULT: Mode = [0, 0];
/// With the bit FZ.
#[cfg(target_arch = "aarch64")]
const FLUSHING: Mode = [1 << 24, 0];

#[cfg(target_arch = "aarch64")]
fn swap(new: Mode) -> Mode {
    let (control, status);
    // SAFETY: the mode is one of those above, or one that this thread had.
    unsafe {
        asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) control, out(reg) status, options(nostack));
        asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) new[0], in(reg) new[1], options(nostack));
    }
    [control, status]
}
