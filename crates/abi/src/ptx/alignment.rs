//! Misaligned accesses, which an AMD GPU forgives and an NVIDIA GPU faults on.
//!
//! The compiler proves most accesses aligned, given that some arguments have their low bits clear, and lists those
//! [`Assumption`]s in a comment. It makes the other accesses test their addresses. A launch whose arguments break an
//! assumption runs a copy of the kernel in which the accesses that relied on it test their addresses too.

use std::fmt::Write;

const COMMENT: &str = "\n// assumes ";
const WORD_BYTES: u32 = 8;

/// That a byte of an argument has some bits clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assumption {
    pub parameter: u32,
    pub offset: u32,
    pub mask: u8,
    /// The size of the accesses that rely on it.
    pub access_bytes: u32,
}

/// The line that lists an entry's assumptions.
pub fn describe(entry: &str, assumptions: impl IntoIterator<Item = Assumption>) -> String {
    let mut line = format!("{COMMENT}{entry}");
    for Assumption { parameter, offset, mask, access_bytes } in assumptions {
        let _ = write!(line, " {parameter}:{offset}:{mask}:{access_bytes}");
    }
    line + "\n"
}

/// Reads those lines back.
pub fn assumptions(text: &str) -> impl Iterator<Item = (&str, Vec<Assumption>)> {
    let parse = |word: &str| {
        let mut numbers = word.split(':').map(|number| number.parse::<u32>().ok());
        let mut next = || numbers.next().flatten();
        Some(Assumption { parameter: next()?, offset: next()?, mask: next()?.try_into().ok()?, access_bytes: next()? })
    };
    text.split(COMMENT).skip(1).filter_map(move |rest| {
        let mut words = rest.lines().next()?.split(' ');
        Some((words.next()?, words.filter_map(parse).collect()))
    })
}

/// A line of LLVM's PTX that loads or stores, such as `ld.global.v2.b32 {%r1, %r2}, [%rd3+8];`.
pub struct Access<'a> {
    line: &'a str,
    /// The operation and its qualifiers, up to the vector's length and the type.
    operation: &'a str,
    is_signed: bool,
    member_bytes: u32,
    pub members: Vec<&'a str>,
    /// A register or a variable.
    pub base: &'a str,
    pub offset: i64,
}

impl<'a> Access<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let (name, operands) = line.strip_suffix(';')?.split_once(char::is_whitespace)?;
        let (operation, ty) = name.rsplit_once('.').filter(|_| name.starts_with("ld.") || name.starts_with("st."))?;
        let is_length = |last: &str| matches!(last, "v2" | "v4" | "v8");
        let operation =
            operation.rsplit_once('.').filter(|(_, last)| is_length(last)).map_or(operation, |parts| parts.0);
        let (before, rest) = operands.split_once('[')?;
        let (address, after) = rest.split_once(']')?;
        let (base, offset) = address.split_once('+').unwrap_or((address, "0"));
        let members = [before, after].into_iter().flat_map(|part| part.split([',', '{', '}', ' ', '\t']));
        Some(Self {
            line,
            operation,
            is_signed: ty.starts_with('s'),
            member_bytes: ty.get(1..)?.parse::<u32>().ok().filter(|bits| [8, 16, 32, 64].contains(bits))? / 8,
            members: members.filter(|member| !member.is_empty()).collect(),
            base,
            offset: offset.parse().ok()?,
        })
    }

    pub fn bytes(&self) -> u32 {
        self.member_bytes * self.members.len() as u32
    }

    pub fn member_bytes(&self) -> u32 {
        self.member_bytes
    }

    pub fn is_load(&self) -> bool {
        self.operation.starts_with("ld")
    }

    pub fn has(&self, qualifier: &str) -> bool {
        self.operation.split('.').any(|own| own.split("::").next() == Some(qualifier))
    }

    /// Whether it may be misaligned, and an AMD GPU would forgive that. A misaligned atomic access faults there too.
    pub fn is_forgivable(&self) -> bool {
        let is_special = ["param", "relaxed", "acquire", "release"].iter().any(|qualifier| self.has(qualifier));
        self.bytes() > 1 && !is_special && !self.members.contains(&"_")
    }

    /// One line that tests the address, and goes byte by byte if it is misaligned. The bytes' loop takes fewer registers
    /// if it is not unrolled, which matters where it seldom runs.
    pub fn forgiving(&self, may_unroll: bool) -> String {
        let is_short = match self.base.strip_prefix('%') {
            Some(register) => register.strip_prefix('r').is_some_and(|number| number.parse::<u32>().is_ok()),
            None => ["shared", "const", "local"].iter().any(|space| self.has(space)),
        };
        let bits = if is_short { 32 } else { 64 };
        let Self { line, operation, base, offset, .. } = self;
        let (bytes, words) = (self.bytes(), self.bytes().div_ceil(WORD_BYTES));
        let mut text = format!(
            "{{ .reg .b{bits} %at, %next, %odd; .reg .b64 %word<{words}>, %part; .reg .b32 %half, %left; .reg .pred %is; \
             mov.b{bits} %at, {base}; add.s{bits} %at, %at, {offset}; and.b{bits} %odd, %at, {}; \
             setp.eq.b{bits} %is, %odd, 0; @%is {line} @%is bra $aligned; mov.b32 %left, {bytes}; ",
            bytes - 1
        );
        for word in 0..words {
            let _ = write!(text, "mov.b64 %word{word}, 0; ");
        }
        let start = if may_unroll { "$byte:" } else { "$byte: .pragma \"nounroll\";" };
        let repeat = "sub.s32 %left, %left, 1; setp.ne.b32 %is, %left, 0; @%is bra $byte; ";
        // The bytes pass through the low end of the words, so a load starts with the last and a store with the first.
        if self.is_load() {
            let _ = write!(text, "add.s{bits} %next, %at, {bytes}; {start} sub.s{bits} %next, %next, 1; ");
            for word in (1..words).rev() {
                let _ = write!(text, "shl.b64 %word{word}, %word{word}, 8; shr.u64 %part, %word{}, 56; ", word - 1);
                let _ = write!(text, "or.b64 %word{word}, %word{word}, %part; ");
            }
            let _ = write!(text, "{operation}.u8 %part, [%next]; shl.b64 %word0, %word0, 8; ");
            let _ = write!(text, "or.b64 %word0, %word0, %part; {repeat}{}", self.unpack());
        } else {
            let _ = write!(text, "{}{start} {operation}.u8 [%at], %word0; add.s{bits} %at, %at, 1; ", self.pack());
            for word in 0..words {
                let _ = write!(text, "shr.u64 %word{word}, %word{word}, 8; ");
                if word + 1 < words {
                    let _ =
                        write!(text, "shl.b64 %part, %word{}, 56; or.b64 %word{word}, %word{word}, %part; ", word + 1);
                }
            }
            text.push_str(repeat);
        }
        text + "$aligned: }"
    }

    /// Each member, with its word and its first bit there.
    fn places(&self) -> impl Iterator<Item = (&str, u32, u32)> {
        let offsets = (0..).map(|index| index * self.member_bytes);
        self.members.iter().zip(offsets).map(|(&member, offset)| (member, offset / WORD_BYTES, offset % WORD_BYTES * 8))
    }

    /// Like a load, a conversion extends its result to fill a wider register.
    fn unpack(&self) -> String {
        let ty = format!("{}{}", if self.is_signed { 's' } else { 'u' }, self.member_bytes * 8);
        let take = |(member, word, bit)| format!("shr.u64 %part, %word{word}, {bit}; cvt.{ty}.u64 {member}, %part; ");
        self.places().map(take).collect()
    }

    fn pack(&self) -> String {
        let bits = self.member_bytes * 8;
        let put = |(member, word, bit): (&str, u32, u32)| {
            let widened = match bits {
                64 => format!("mov.b64 %part, {member};"),
                _ if member.starts_with('%') => format!("cvt.u64.u{bits} %part, {member};"),
                _ => format!("mov.b32 %half, {member}; cvt.u64.u{bits} %part, %half;"),
            };
            format!("{widened} shl.b64 %part, %part, {bit}; or.b64 %word{word}, %word{word}, %part; ")
        };
        self.places().map(put).collect()
    }
}

/// The access that [`Access::forgiving`] has made this line of.
pub fn tested_in(line: &str) -> Option<&str> {
    Some(line.split_once("; @%is ")?.1.split_once(" @%is bra $aligned")?.0)
}

/// Changes the lines of a text for which `change` gives another.
pub fn rewrite_lines<'a>(text: &'a str, mut change: impl FnMut(usize, &'a str) -> Option<String>) -> String {
    let mut result = String::with_capacity(text.len());
    let mut last_line = 0;
    for (number, line) in text.lines().enumerate() {
        let changed = change(number, line);
        // This hint is about the instruction after it, and may not stand before a block.
        if changed.is_some() && result[last_line..].contains("used_bytes_mask") {
            result.truncate(last_line);
        }
        last_line = result.len();
        result.push_str(changed.as_deref().unwrap_or(line));
        result.push('\n');
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn assumptions_are_read_back() {
        let listed = vec![
            Assumption { parameter: 0, offset: 8, mask: 15, access_bytes: 16 },
            Assumption { parameter: 2, offset: 0, mask: 3, access_bytes: 4 },
        ];
        let text = format!("ret;\n}}{}{}", describe("first", listed.clone()), describe("second", []));
        assert_eq!(assumptions(&text).collect::<Vec<_>>(), [("first", listed), ("second", Vec::new())]);
    }

    #[test]
    fn accesses_are_parsed() {
        let store = Access::parse("\tst.shared.v4.b16 \t[%r1+-8], {%rs1, 0, %rs2, 7};").unwrap();
        assert_eq!((store.base, store.offset, store.bytes(), store.operation), ("%r1", -8, 8, "st.shared"));
        assert_eq!(tested_in(&store.forgiving(false)), Some(store.line));
        assert!(!Access::parse("ld.relaxed.gpu.global.b32 %r1, [%rd1];").unwrap().is_forgivable());
    }
}
