//! `-fgpu-flush-denormals-to-zero`, under which an AMD GPU takes denormal floats for zero. Doubles and halves keep theirs.

use crate::llvm::{Module, Value};

/// LLVM folds constants by this attribute of a function, and picks NVIDIA's `.ftz` instructions by it.
const FLOAT_MODE: &str = "denormal-fp-math-f32";
const FLUSHED: &str = "preserve-sign,preserve-sign";

pub fn are_flushed_in(function: Value) -> bool {
    let mode = function.text_attribute(FLOAT_MODE).or_else(|| function.text_attribute("denormal-fp-math"));
    mode.is_some_and(|mode| mode.starts_with("preserve-sign"))
}

/// The mode is the kernel's, so it holds in all that the kernel calls, the device library too.
pub fn flush_everywhere(module: &Module) {
    for function in module.defined_functions() {
        function.set_text_attribute(FLOAT_MODE, FLUSHED);
    }
}

pub fn keep_everywhere(module: &Module) {
    for function in module.defined_functions() {
        function.remove_text_attribute(FLOAT_MODE);
    }
}
