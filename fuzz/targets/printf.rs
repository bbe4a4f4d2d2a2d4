//! A kernel's `printf`: a format, a null byte, and the values.
#![cfg_attr(fuzzing, no_main)]

// The crate that it belongs to needs LLVM.
#[path = "../../crates/compiler/src/library/format.rs"]
mod format;

use format::Format;

rosehip_fuzz::target!(print);

fn print(input: &[u8]) {
    let (format, rest) = input.split_at(input.iter().position(|&byte| byte == 0).unwrap_or(input.len()));
    let mut values = rest.get(1..).unwrap_or_default().to_vec();
    if format.contains(&b's') {
        for word in values.chunks_exact_mut(8) {
            word.copy_from_slice(&if word[0] % 2 == 0 { 0 } else { c"a %s text".as_ptr() as usize }.to_ne_bytes());
        }
    }
    // SAFETY: where there may be a `%s`, every word is null or a string.
    if let Some(text) = unsafe { rosehip_cpu::format_printf(format, &values) } {
        assert!(text.len() <= rosehip_cpu::MAX_PRINTF_BYTES);
        assert!(format.contains(&b'%') || text == format);
    }

    let for_nvidia = Format::parse(format);
    assert_eq!(Format::parse(&for_nvidia.plain_text).slots.len(), for_nvidia.slots.len());
}
