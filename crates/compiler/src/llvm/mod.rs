//! A thin layer over LLVM's C API.
//!
//! Handles are `Copy` and belong to their thread's one context, which is never freed. A handle stays valid until what
//! it names is erased, by us or by a pass, or its module is dropped; a method for one kind of value is called on that
//! kind alone. The types do not enforce this, which is one reason why the compiler is a process of its own.

/// Calls LLVM with handles that keep the rules above.
macro_rules! ffi {
    ($call:expr) => {{
        // SAFETY: handles are alive and of the kind that the function takes, and buffers outlive the call.
        unsafe { $call }
    }};
}

mod assembly;
mod builder;
mod constant;
mod debug;
mod fast_math;
mod global;
mod instruction;
mod machine;
mod module;
mod signature;

mod types;
mod value;
mod variables;
mod wrapping;

use std::ffi::{CStr, CString, c_char};

pub use builder::Builder;
pub use debug::Location;
pub use fast_math::FastMath;
pub use global::Place;
pub use instruction::{Block, Unrolling};
use llvm_sys::core::{LLVMContextCreate, LLVMDisposeMessage, LLVMGetVersion};
use llvm_sys::prelude::LLVMContextRef;
pub use llvm_sys::{
    LLVMAtomicOrdering as Ordering, LLVMAtomicRMWBinOp as AtomicOp, LLVMIntPredicate as IntPredicate,
    LLVMLinkage as Linkage, LLVMOpcode as Opcode, LLVMRealPredicate as RealPredicate, LLVMTypeKind as TypeKind,
    LLVMValueKind as ValueKind,
};
pub use machine::{Machine, Output};
pub use module::{Layout, Module};
pub use types::Type;
pub use value::Value;
pub use variables::{Describer, Variable};

#[link(name = "LLVM-22")]
unsafe extern "C" {}

pub fn version() -> String {
    let [mut major, mut minor, mut patch] = [0; 3];
    ffi!(LLVMGetVersion(&mut major, &mut minor, &mut patch));
    format!("{major}.{minor}.{patch}")
}

/// LLVM cannot go on after some errors. This has it say why and exit, where it would abort and dump core.
pub fn end_on_fatal_errors() {
    extern "C" fn end(reason: *const c_char) {
        eprintln!("error: LLVM cannot compile this: {}", ffi!(CStr::from_ptr(reason)).to_string_lossy().trim_end());
        std::process::exit(1);
    }
    ffi!(llvm_sys::error_handling::LLVMInstallFatalErrorHandler(Some(end)));
}

fn context() -> LLVMContextRef {
    thread_local!(static CONTEXT: LLVMContextRef = ffi!(LLVMContextCreate()));
    CONTEXT.with(|context| *context)
}

/// Names come from LLVM or from us, so they hold no NUL.
fn c_text(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

fn take_message(message: *mut c_char) -> String {
    if message.is_null() {
        return String::new();
    }
    let text = ffi!(CStr::from_ptr(message)).to_string_lossy().into_owned();
    ffi!(LLVMDisposeMessage(message));
    text
}

fn copy_bytes(start: *const c_char, length: usize) -> Vec<u8> {
    if length == 0 { Vec::new() } else { ffi!(std::slice::from_raw_parts(start.cast(), length)).to_vec() }
}

fn copy_text(start: *const c_char, length: usize) -> String {
    String::from_utf8_lossy(&copy_bytes(start, length)).into_owned()
}

/// Collects one of LLVM's linked lists, so that the caller may change it while going through it.
fn chain<Raw, Handle>(
    first: *mut Raw,
    next: impl Fn(*mut Raw) -> *mut Raw,
    wrap: fn(*mut Raw) -> Handle,
) -> Vec<Handle> {
    let present = |raw: *mut Raw| (!raw.is_null()).then_some(raw);
    std::iter::successors(present(first), |&raw| present(next(raw))).map(wrap).collect()
}

/// Handles are transparent, and LLVM only reads the arrays that it takes as mutable.
fn raw_array<Handle, Raw>(handles: &[Handle]) -> *mut Raw {
    handles.as_ptr().cast_mut().cast()
}
