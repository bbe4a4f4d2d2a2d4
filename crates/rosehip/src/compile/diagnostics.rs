//! Every pass over a source finds much the same to say. The user should read it once.

use std::collections::HashSet;

/// The first pass's whole output, after the diagnostics that only the others gave.
pub fn merge(outputs: &[&[u8]]) -> Vec<u8> {
    let Some((first, others)) = outputs.split_first() else { return Vec::new() };
    let mut seen: HashSet<&[u8]> = diagnostics(first).into_iter().map(|diagnostic| diagnostic.heading).collect();
    let mut merged = Vec::new();
    for output in others {
        let fresh: Vec<_> = diagnostics(output).into_iter().filter(|found| !seen.contains(found.heading)).collect();
        seen.extend(fresh.iter().map(|diagnostic| diagnostic.heading));
        merged.extend(fresh.into_iter().flat_map(|diagnostic| diagnostic.text));
    }
    merged.extend(*first);
    merged
}

struct Diagnostic<'a> {
    /// The line with the place and the message.
    heading: &'a [u8],
    /// With the include stack before it, and the source and notes after it.
    text: Vec<u8>,
}

fn diagnostics(output: &[u8]) -> Vec<Diagnostic<'_>> {
    let mut found: Vec<Diagnostic> = Vec::new();
    let mut include_stack = Vec::new();
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        let text = String::from_utf8_lossy(line);
        let quotes_source = text.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|');
        if text.starts_with("In file included from ") {
            include_stack.extend(line);
        } else if !quotes_source && ["warning: ", "error: ", "remark: "].iter().any(|level| text.contains(level)) {
            found.push(Diagnostic { heading: line, text: [&std::mem::take(&mut include_stack), line].concat() });
        } else if let Some(last) = found.last_mut().filter(|_| !text.contains(" generated when compiling for ")) {
            last.text.append(&mut include_stack);
            last.text.extend(line);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHARED: &str = "In file included from a.hip:1:\nb.h:2:5: warning: unused\n    2 | int x; // error: no\n";
    const DEVICE: &str = "a.hip:9:1: warning: device alone\n    9 | f();\na.hip:3:1: note: declared here\n";

    #[test]
    fn each_diagnostic_appears_once() {
        let host = format!("{SHARED}1 warning generated when compiling for host.\n");
        let device = format!("{SHARED}{DEVICE}2 warnings generated when compiling for gfx1030.\n");
        let merged = merge(&[host.as_bytes(), device.as_bytes(), device.as_bytes()]);
        assert_eq!(String::from_utf8(merged).unwrap(), format!("{DEVICE}{host}"));
    }
}
