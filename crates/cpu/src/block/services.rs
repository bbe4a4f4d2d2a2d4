//! What kernels call. Each function runs on a kernel's fiber.

use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

use rosehip_abi::kernel::{Services, Suspension};

use super::fiber::{Fault, Running, Stop};
use super::printf::{self, Stream};
use super::waves;

pub static SERVICES: Services =
    Services { pause, clock, trap, assert_fail, printf, print_error, malloc, free, run_waves, suspend_wave };

/// What the C library may need of the stack.
const LIBRARY_STACK_BYTES: usize = 128 << 10;
/// Before each of a kernel's allocations lie two words: its inverted address, and padding.
const HEADER_BYTES: usize = 16;

/// # Safety
/// The caller is on a fiber.
unsafe fn running<'a>() -> &'a Running {
    // SAFETY: as the caller promises.
    unsafe { Running::current().unwrap_unchecked() }
}

/// Overflowing the stack inside the C library would leave its locks held, so this fails beforehand.
///
/// # Safety
/// The caller is on a fiber.
unsafe fn running_with_room<'a>() -> &'a Running {
    // SAFETY: as the caller promises.
    let running = unsafe { running() };
    if (&raw const running as usize) < running.stack_guard.end + LIBRARY_STACK_BYTES {
        running.fail(Fault::StackOverflow);
    }
    running
}

unsafe extern "C" fn pause() {
    // SAFETY: only kernels call this.
    unsafe { running() }.poll();
}

extern "C" fn clock() -> u64 {
    crate::system::now()
}

unsafe extern "C" fn trap() -> ! {
    // SAFETY: only kernels call this.
    unsafe { running() }.fail(Fault::Trap)
}

unsafe extern "C" fn assert_fail(format: *const c_char, values: *const u8, value_bytes: u32) -> ! {
    // SAFETY: only kernels call this.
    unsafe {
        print(Stream::Error, format, values, value_bytes);
        running().fail(Fault::Assertion)
    }
}

unsafe extern "C" fn printf(format: *const c_char, values: *const u8, value_bytes: u32) -> i32 {
    // SAFETY: only kernels call this.
    unsafe { print(Stream::Output, format, values, value_bytes) }
}

unsafe extern "C" fn print_error(format: *const c_char, values: *const u8, value_bytes: u32) -> i32 {
    // SAFETY: only kernels call this.
    unsafe { print(Stream::Error, format, values, value_bytes) }
}

/// # Safety
/// The caller is on a fiber, where a bad pointer ends the launch before any lock is taken.
unsafe fn print(stream: Stream, format: *const c_char, values: *const u8, value_bytes: u32) -> i32 {
    if format.is_null() {
        return -1;
    }
    // SAFETY: as the caller promises.
    let text = unsafe {
        running_with_room().workspace().has_printed.set(true);
        let values = if value_bytes == 0 { &[] } else { slice::from_raw_parts(values, value_bytes as usize) };
        printf::format(CStr::from_ptr(format).to_bytes(), values)
    };
    text.map_or(-1, |text| printf::write(stream, &text))
}

unsafe extern "C" fn malloc(bytes: u64) -> *mut c_void {
    // SAFETY: only kernels call this, and the header lies within the allocation.
    unsafe {
        if let Some(mut watcher) = running_with_room().workspace().watcher() {
            return watcher.as_mut().malloc(bytes as usize) as _;
        }
        let header =
            if bytes == 0 { ptr::null_mut() } else { libc::malloc((bytes as usize).saturating_add(HEADER_BYTES)) };
        if header.is_null() {
            return header;
        }
        header.cast::<usize>().write(!(header as usize));
        header.byte_add(HEADER_BYTES)
    }
}

unsafe extern "C" fn free(memory: *mut c_void) {
    if memory.is_null() {
        return;
    }
    let header = memory.wrapping_byte_sub(HEADER_BYTES).cast::<usize>();
    // SAFETY: only kernels call this, so a wild pointer ends the launch. The C library gets only its own allocations.
    unsafe {
        let running = running_with_room();
        if let Some(mut watcher) = running.workspace().watcher() {
            return watcher.as_mut().free(memory as usize);
        }
        if !header.is_aligned() || header.read_volatile() != !(header as usize) {
            running.fail(Fault::BadFree(memory as usize));
        }
        header.write_volatile(0);
        libc::free(header.cast());
    }
}

unsafe extern "C" fn run_waves(wave: waves::Wave, state: *mut c_void, count: u32) {
    // SAFETY: only kernels call this, with a function of their own.
    unsafe {
        let block = running_with_room();
        if let Err(fault) = waves::run(block, wave, state, count) {
            block.fail(fault);
        }
    }
}

unsafe extern "C" fn suspend_wave(reason: Suspension) {
    // SAFETY: only kernels call this.
    unsafe { running() }.stop(Stop::Suspended(reason));
}
