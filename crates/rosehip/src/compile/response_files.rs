//! `@file` arguments.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use anyhow::{Context, Result, ensure};

const MAX_NESTING: usize = 16;

pub fn expand(arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    expand_nested(arguments, 0)
}

fn expand_nested(arguments: Vec<OsString>, depth: usize) -> Result<Vec<OsString>> {
    let mut expanded = Vec::new();
    for argument in arguments {
        match argument.as_bytes().strip_prefix(b"@").map(|name| Path::new(OsStr::from_bytes(name))) {
            // As with clang, an argument that names no file stays as it is.
            Some(file) if file.exists() => {
                ensure!(depth < MAX_NESTING, "the response file {} includes itself", file.display());
                let words = fs::read(file).map_err(Into::into).and_then(|text| split(&text));
                let words = words.with_context(|| format!("cannot read the response file {}", file.display()))?;
                expanded.extend(expand_nested(words, depth + 1)?);
            }
            _ => expanded.push(argument),
        }
    }
    Ok(expanded)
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
    fn a_file_that_includes_itself_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let argument = format!("@{}", file.path().display());
        fs::write(&file, &argument).unwrap();
        assert!(expand(vec![argument.into()]).unwrap_err().to_string().contains("includes itself"));
    }
}
