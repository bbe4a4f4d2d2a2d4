//! Kernels round to nearest, keep subnormals and never trap, whatever the program has set for its own threads.

use std::arch::asm;

/// Puts the thread's mode and exception flags back when dropped.
pub struct DefaultFloatMode(Mode);

impl DefaultFloatMode {
    pub fn enter() -> Self {
        Self(swap(DEFAULT))
    }
}

impl Drop for DefaultFloatMode {
    fn drop(&mut self) {
        swap(self.0);
    }
}

#[cfg(target_arch = "x86_64")]
type Mode = u32;
#[cfg(target_arch = "x86_64")]
const DEFAULT: Mode = 0x1f80;

#[cfg(target_arch = "x86_64")]
fn swap(new: Mode) -> Mode {
    let mut old = 0;
    // SAFETY: the mode is the default, or one that this thread had.
    unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &raw const new, options(nostack)) };
    old
}

#[cfg(target_arch = "aarch64")]
type Mode = [u64; 2];
#[cfg(target_arch = "aarch64")]
const DEFAULT: Mode = [0, 0];

#[cfg(target_arch = "aarch64")]
fn swap(new: Mode) -> Mode {
    let (control, status);
    // SAFETY: the mode is the default, or one that this thread had.
    unsafe {
        asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) control, out(reg) status, options(nostack));
        asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) new[0], in(reg) new[1], options(nostack));
    }
    [control, status]
}
