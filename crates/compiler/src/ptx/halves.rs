//! Keeps denormal halves in a kernel that flushes denormal floats, as an AMD GPU does.

/// LLVM has one switch for both, so this takes `.ftz` off each instruction on 16-bit floats. For bfloats PTX does not
/// even allow it.
pub fn keep_denormals(text: &str) -> String {
    let is_on_halves = |word: &str| {
        word.contains(".ftz.") && word.split('.').any(|part| matches!(part, "f16" | "f16x2" | "bf16" | "bf16x2"))
    };
    let mut kept = String::with_capacity(text.len());
    for word in text.split_inclusive(char::is_whitespace) {
        if is_on_halves(word.trim_end()) {
            kept += &word.replace(".ftz.", ".");
        } else {
            kept += word;
        }
    }
    kept
}
