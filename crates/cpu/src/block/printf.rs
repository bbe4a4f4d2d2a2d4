//! A kernel's `printf`. This finds each conversion's value, and the C library formats it.

use std::ffi::{CString, c_char, c_int};
use std::ptr;

use rosehip_check::{memory, session};

/// A call that would print more, or that asks for a greater width or precision, prints nothing and returns -1.
pub const MAX_TEXT_BYTES: usize = 1 << 24;

unsafe extern "C" {
    static stdout: *mut libc::FILE;
    static stderr: *mut libc::FILE;
}

#[derive(Clone, Copy)]
pub enum Stream {
    Output,
    Error,
}

/// One call to the program's own stream, so the text stays whole and in order with the host's.
pub fn write(stream: Stream, text: &[u8]) -> i32 {
    // SAFETY: the streams are the C library's, and the text is a slice.
    let written = unsafe {
        let file = if matches!(stream, Stream::Output) { stdout } else { stderr };
        libc::fwrite(text.as_ptr().cast(), 1, text.len(), file)
    };
    if written == text.len() { written as i32 } else { -1 }
}

pub fn flush() {
    // SAFETY: the stream is the C library's.
    unsafe { libc::fflush(stdout) };
}

/// A conversion that is unknown, or that lacks its value, is printed as it stands.
///
/// # Safety
/// The value of each `%s` is null or a string.
pub unsafe fn format(mut format: &[u8], values: &[u8]) -> Option<Vec<u8>> {
    let (mut text, mut values) = (Vec::with_capacity(2 * format.len()), Values { bytes: values, used: 0 });
    loop {
        text.extend(take_while(&mut format, |byte| byte != b'%'));
        let whole = format;
        if format.split_off_first().is_none() {
            return Some(text);
        }
        // SAFETY: as the caller promises.
        match unsafe { Conversion::parse(&mut format, &mut values) } {
            Some(conversion) => conversion.append_to(&mut text)?,
            None => text.extend(&whole[..whole.len() - format.len()]),
        }
    }
}

fn take_while<'a>(text: &mut &'a [u8], wanted: impl Fn(u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *text) = text.split_at(text.iter().take_while(|&&byte| wanted(byte)).count());
    taken
}

struct Values<'a> {
    bytes: &'a [u8],
    used: usize,
}

impl Values<'_> {
    fn next<const N: usize>(&mut self) -> Option<[u8; N]> {
        let start = self.used.next_multiple_of(N);
        self.used = start + N;
        self.bytes.get(start..)?.first_chunk().copied()
    }

    /// A width or a precision.
    fn amount(&mut self, format: &mut &[u8]) -> Option<c_int> {
        if let Some(rest) = format.strip_prefix(b"*") {
            *format = rest;
            return self.next().map(c_int::from_ne_bytes);
        }
        let digits = take_while(format, |byte| byte.is_ascii_digit()).iter();
        Some(digits.fold(0, |all: c_int, digit| all.saturating_mul(10).saturating_add((digit - b'0').into())))
    }
}

#[derive(Clone, Copy)]
enum Value {
    Int(c_int),
    Long(usize),
    Double(f64),
    Percent,
    /// What `%n` gives. It stores nothing, as on a GPU.
    Nothing,
}

struct Conversion {
    /// For the C library, with `*` for the width and the precision.
    specification: CString,
    width: c_int,
    precision: c_int,
    value: Value,
}

impl Conversion {
    /// # Safety
    /// The value of a `%s` is null or a string.
    unsafe fn parse(format: &mut &[u8], values: &mut Values) -> Option<Self> {
        let flags = take_while(format, |byte| b"-+ #0".contains(&byte));
        let width = values.amount(format)?;
        let mut precision = -1;
        if let Some(rest) = format.strip_prefix(b".") {
            *format = rest;
            precision = values.amount(format)?;
        }
        let length = take_while(format, |byte| b"hljztLq".contains(&byte));
        let kind = *format.split_off_first()?;
        let is_integer = b"diouxX".contains(&kind);
        let (length, mut value): (&[u8], _) = match (kind, length) {
            (b'%', _) => (b"", Value::Percent),
            (_, b"" | b"h" | b"hh") if is_integer => (length, Value::Int(c_int::from_ne_bytes(values.next()?))),
            _ if is_integer => (b"l", Value::Long(usize::from_ne_bytes(values.next()?))),
            (b'c', _) => (b"", Value::Int(c_int::from_ne_bytes(values.next()?))),
            (b'p', _) | (b's', b"") => (b"", Value::Long(usize::from_ne_bytes(values.next()?))),
            (b'n', _) => (b"", values.next::<8>().map(|_| Value::Nothing)?),
            // In a kernel, `long double` is `double`.
            _ if b"aAeEfFgG".contains(&kind) => (b"", Value::Double(f64::from_ne_bytes(values.next()?))),
            _ => return None,
        };
        if let (b's', Value::Long(0)) = (kind, value) {
            // As on an AMD GPU.
            value = Value::Long(c"".as_ptr() as usize);
        } else if let (b's', Value::Long(string)) = (kind, value) {
            let limit = usize::try_from(precision).unwrap_or(usize::MAX).min(MAX_TEXT_BYTES);
            let string = if session::is_on() { memory::open_view(string) } else { string };
            value = Value::Long(string);
            // SAFETY: as the caller promises. A bad pointer faults here, where the C library holds no lock.
            precision = unsafe { libc::strnlen(string as *const c_char, limit) } as c_int;
        }
        let specification = CString::new([b"%", flags, b"*.*", length, &[kind]].concat()).ok()?;
        Some(Self { specification, width, precision, value })
    }

    fn append_to(&self, text: &mut Vec<u8>) -> Option<()> {
        let (specification, width, precision) = (self.specification.as_ptr(), self.width, self.precision);
        if width.unsigned_abs().max(precision.max(0).unsigned_abs()) as usize > MAX_TEXT_BYTES {
            return None;
        }
        // SAFETY: the specification takes exactly these values, and a string has been measured.
        let print = |to: *mut c_char, room: usize| unsafe {
            match self.value {
                Value::Int(value) => libc::snprintf(to, room, specification, width, precision, value),
                Value::Long(value) => libc::snprintf(to, room, specification, width, precision, value),
                Value::Double(value) => libc::snprintf(to, room, specification, width, precision, value),
                Value::Percent => libc::snprintf(to, room, c"%%".as_ptr()),
                Value::Nothing => 0,
            }
        };
        let (start, bytes) = (text.len(), usize::try_from(print(ptr::null_mut(), 0)).ok()?);
        if start + bytes > MAX_TEXT_BYTES {
            return None;
        }
        text.resize(start + bytes + 1, 0);
        print(text[start..].as_mut_ptr().cast(), bytes + 1);
        text.pop().map(drop)
    }
}

#[cfg(test)]
mod tests {
    fn printed(format: &str, values: &[&[u8]]) -> Option<String> {
        let mut packed = Vec::new();
        for value in values {
            packed.resize(packed.len().next_multiple_of(value.len()), 0);
            packed.extend(*value);
        }
        // SAFETY: the tests pass real strings.
        unsafe { super::format(format.as_bytes(), &packed) }.map(|text| String::from_utf8(text).unwrap())
    }

    macro_rules! assert_prints {
        ($expected:literal, $format:literal $(, $value:expr)*) => {
            assert_eq!(printed($format, &[$(&$value.to_ne_bytes()),*]).unwrap(), $expected)
        };
    }

    #[test]
    fn values_are_found_at_their_alignment() {
        assert_prints!(
            "-7 -5000000000 x 2.50 9",
            "%d %lld %c %.2f %zu",
            -7_i32,
            -5_000_000_000_i64,
            120_i32,
            2.5_f64,
            9_u64
        );
        assert_prints!(
            "-1 0xff 1.5e+00 0x10 1",
            "%hhd %#hhx %.1Le %p %n%d",
            255_i32,
            -1_i32,
            1.5_f64,
            16_u64,
            0_u64,
            1_i32
        );
    }

    #[test]
    fn flags_widths_and_precisions_are_the_c_librarys() {
        assert_prints!("[0042] [42  ] [  +42] 100%", "[%04d] [%-4d] [%+5d] 100%%", 42_i32, 42_i32, 42_i32);
        assert_prints!("[3.1  ] [3]", "[%*.*f] [%.f]", -5_i32, 1_i32, 3.1_f64, 3.1_f64);
    }

    #[test]
    fn strings_stay_text() {
        let text = c"a%d".as_ptr() as usize;
        assert_prints!("a%d [   a%] []", "%s [%5.2s] [%s]", text, text, 0_usize);
    }

    #[test]
    fn every_short_format_keeps_the_text_around_it() {
        let parts = ["", "%", "*", ".", "-", "7", "l", "hh", "d", "s", "n", "g", "é"];
        for number in 0..parts.len().pow(4) {
            let middle: String = (0..4).map(|place| parts[number / parts.len().pow(place) % parts.len()]).collect();
            let text = printed(&format!("<%{middle}>"), &[&[0; 12]]).unwrap();
            assert!(text.starts_with('<') && text.ends_with('>'), "{middle} gave {text}");
        }
    }

    #[test]
    fn bad_formats_harm_nothing() {
        assert_prints!("%y 1 %d %s %", "%y %d %d %s %", 1_i32);
        assert_prints!("%1$d %ls", "%1$d %ls", 1_u64);
        for format in ["%99999999999999d", "%.999999999d"] {
            assert_eq!(printed(format, &[&[0; 4]]), None);
        }
    }
}
