//! What a `printf` format asks of its arguments.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Int,
    /// Also a `double` or a pointer.
    Long,
    /// An `int` of which only the low byte counts.
    SignedByte,
    UnsignedByte,
}

pub(super) struct Format {
    pub slots: Vec<Slot>,
    /// The same format, NUL included, in the few modifiers that NVIDIA's `printf` knows. It takes bytes as `int`s.
    pub plain_text: Vec<u8>,
}

impl Format {
    pub fn parse(text: &[u8]) -> Self {
        let mut format = Self { slots: Vec::new(), plain_text: Vec::new() };
        let mut rest = text.iter().copied().take_while(|&byte| byte != 0);
        while let Some(byte) = rest.next() {
            format.plain_text.push(byte);
            if byte == b'%' {
                format.read_conversion(&mut rest);
            }
        }
        format.plain_text.push(0);
        format
    }

    fn read_conversion(&mut self, rest: &mut impl Iterator<Item = u8>) {
        let (mut halvings, mut long) = (0, false);
        for byte in rest {
            let (slot, modifier) = match byte {
                b'-' | b'+' | b' ' | b'#' | b'.' | b'*' | b'0'..=b'9' => {
                    self.slots.extend((byte == b'*').then_some(Slot::Int));
                    self.plain_text.push(byte);
                    continue;
                }
                b'h' | b'l' | b'j' | b'z' | b't' | b'L' | b'\'' => {
                    halvings += u32::from(byte == b'h');
                    long |= b"ljzt".contains(&byte);
                    continue;
                }
                b'd' | b'i' if halvings > 1 => (Some(Slot::SignedByte), ""),
                b'o' | b'u' | b'x' | b'X' if halvings > 1 => (Some(Slot::UnsignedByte), ""),
                b'd' | b'i' | b'o' | b'u' | b'x' | b'X' if long => (Some(Slot::Long), "ll"),
                b'd' | b'i' | b'o' | b'u' | b'x' | b'X' if halvings == 1 => (Some(Slot::Int), "h"),
                b'c' | b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => (Some(Slot::Int), ""),
                b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'n' | b'p' | b's' => (Some(Slot::Long), ""),
                _ => (None, ""),
            };
            self.slots.extend(slot);
            self.plain_text.extend(modifier.bytes().chain([if byte == b'F' { b'f' } else { byte }]));
            return;
        }
    }
}
