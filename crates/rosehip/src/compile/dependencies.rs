//! `-MD`: a header that only a device pass includes must trigger a rebuild too.

use std::collections::HashSet;

/// The host's dependency file, with the prerequisites that only the device's has. With `phony`, each of those is also a
/// target, as `-MP` asks.
pub fn merge(host: &[u8], device: &[u8], phony: bool) -> Vec<u8> {
    let (rule, rest) = first_rule(host);
    let known: HashSet<&[u8]> = words(rule).collect();
    // The device's one target comes first.
    let extra: Vec<&[u8]> = words(first_rule(device).0).skip(1).filter(|word| !known.contains(word)).collect();
    let mut merged = rule.to_vec();
    extra.iter().for_each(|file| merged.extend([b" \\\n  ", *file].concat()));
    merged.extend(rest);
    extra.iter().filter(|_| phony).for_each(|file| merged.extend([*file, b":\n"].concat()));
    merged
}

fn first_rule(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(
        text.windows(2).position(|pair| pair[0] != b'\\' && pair[1] == b'\n').map_or(text.len(), |end| end + 1),
    )
}

/// Names keep their escapes.
fn words(rule: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut is_escaped = false;
    let ends_word = move |&byte: &u8| {
        let ends = byte == b'\n' || (byte == b' ' && !is_escaped);
        is_escaped = byte == b'\\';
        ends
    };
    rule.split(ends_word).filter(|&word| !matches!(word, [] | b"\\"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_new_prerequisites_are_added() {
        let merged = merge(b"a.o: a.hip \\\n  both.h\nboth.h:\n", b"device: a.hip my\\ gpu.h \\\n  both.h\n", true);
        assert_eq!(merged, b"a.o: a.hip \\\n  both.h \\\n  my\\ gpu.h\nboth.h:\nmy\\ gpu.h:\n");
    }
}
