//! `@file` arguments.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use anyhow::{Context, Result, ensure};

const MAX_NESTING: usize = 16;
/// For one command, counting a file each time that it is named.
const MAX_FILES: usize = 1024;
const MAX_BYTES: u64 = 64 << 20;

pub fn expand(arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    let mut expansion = Expansion::default();
    expansion.add(arguments, 0)?;
    Ok(expansion.arguments)
}

#[derive(Default)]
struct Expansion {
    arguments: Vec<OsString>,
    files: usize,
    bytes: u64,
}

impl Expansion {
    fn add(&mut self, arguments: Vec<OsString>, depth: usize) -> Result<()> {
        for argument in arguments {
            match argument.as_bytes().strip_prefix(b"@").map(|name| Path::new(OsStr::from_bytes(name))) {
                // As with clang, an argument that names no file stays as it is.
                Some(file) if file.exists() => {
                    let words = self.read(file, depth);
                    let words = words.with_context(|| format!("cannot read the response file {}", file.display()))?;
                    self.add(words, depth + 1)?;
                }
                _ => self.arguments.push(argument),
            }
        }
        Ok(())
    }

    fn read(&mut self, file: &Path, depth: usize) -> Result<Vec<OsString>> {
        ensure!(depth < MAX_NESTING, "it includes itself, or lies more than {MAX_NESTING} files deep");
        self.files += 1;
        ensure!(self.files <= MAX_FILES, "a command may name at most {MAX_FILES} response files");
        let mut text = Vec::new();
        self.bytes += File::open(file)?.take(MAX_BYTES - self.bytes + 1).read_to_end(&mut text)? as u64;
        ensure!(self.bytes <= MAX_BYTES, "a command's response files may hold at most {} MiB", MAX_BYTES >> 20);
        split(&text)
    }
}

/// Splits text into arguments as a shell would, expanding nothing.
pub fn split(text: &[u8]) -> Result<Vec<OsString>> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    ensure!(!text.contains(&0), "it holds null bytes; save it as UTF-8");
    let text: Vec<u8> = text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
    Ok(shlex::bytes::split(&text).context("a quotation is not closed")?.into_iter().map(OsString::from_vec).collect())
}

/// The inverse of [`split`], in the quoting that shells, clang and `ar` all read.
pub fn join<'a>(arguments: impl IntoIterator<Item = &'a OsStr>) -> Vec<u8> {
    let mut text = Vec::new();
    for argument in arguments {
        text.extend(b" \"");
        for &byte in argument.as_bytes() {
            text.extend(b"\"\\$`".contains(&byte).then_some(b'\\'));
            text.push(byte);
        }
        text.push(b'"');
    }
    text.push(b'\n');
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_on_windows_reads_like_a_clean_one() {
        assert_eq!(split("\u{feff}-O2\r\n\"a é.hip\"\r\n".as_bytes()).unwrap(), ["-O2", "a é.hip"]);
    }

    #[test]
    fn joining_keeps_every_argument() {
        let arguments = ["", "a b", r#"-DNAME="x\y""#, "$(id)", "`id`", "it's", "#1"].map(OsStr::new);
        assert_eq!(split(&join(arguments)).unwrap(), arguments);
    }

    #[test]
    fn input_past_a_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let argument = OsString::from(format!("@{}", file.path().display()));
        let refusal = |times| format!("{:#}", expand(vec![argument.clone(); times]).unwrap_err());
        assert!(refusal(MAX_FILES + 1).contains("at most 1024 response files"));
        std::fs::write(&file, argument.as_bytes()).unwrap();
        assert!(refusal(1).contains("includes itself"));
        file.as_file().set_len(1 << 40).unwrap();
        assert!(refusal(1).contains("at most 64 MiB"));
    }
}
