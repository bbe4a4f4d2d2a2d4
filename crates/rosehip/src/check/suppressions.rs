//! The suppressions file, which `docs/checker.md` describes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rosehip_check::report::Kind;
use wildmatch::WildMatch;

use super::frames::Frame;
use super::{Diagnostic, kind_named};

const VERSION: &str = "1";
const MAX_BYTES: u64 = 1 << 20;

pub struct Suppression {
    /// Nothing for every kind.
    kind: Option<Kind>,
    target: Target,
}

enum Target {
    File(WildMatch, Option<u32>),
    Function(WildMatch),
}

impl Suppression {
    pub(super) fn covers(&self, Diagnostic { report, stacks }: &Diagnostic) -> bool {
        let mut at_fault = report.labels.iter().zip(stacks).filter(|(label, _)| label.is_at_fault);
        self.kind.is_none_or(|kind| kind == report.kind)
            && at_fault.any(|(_, stack)| stack.iter().any(|frame| self.target.matches(frame)))
    }
}

impl Target {
    fn matches(&self, frame: &Frame) -> bool {
        match self {
            Self::File(pattern, line) => {
                let path = std::path::absolute(&frame.file).unwrap_or_default();
                line.is_none_or(|line| frame.line() == Some(line)) && pattern.matches(&path.to_string_lossy())
            }
            // Line tables name an inlined function without its namespaces, so neither side can count on them.
            Self::Function(pattern) => frame.function.as_deref().is_some_and(|name| {
                let plain = name.split('<').next().unwrap_or(name);
                [name, plain, plain.rsplit("::").next().unwrap_or(plain)].iter().any(|name| pattern.matches(name))
            }),
        }
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<Suppression>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    ensure!(read.with_context(|| format!("cannot read {path:?}"))? as u64 <= MAX_BYTES, "{path:?} is over 1 MiB");
    parse(&encoding_rs::UTF_8.decode(&bytes).0).with_context(|| format!("{path:?}"))
}

pub fn parse(text: &str) -> Result<Vec<Suppression>> {
    let text = text.replace("\r\n", "\n");
    let parse = |(line, number)| parse_line(line).with_context(|| format!("line {number}")).transpose();
    text.split(['\n', '\r']).zip(1..).filter_map(parse).collect()
}

fn parse_line(line: &str) -> Result<Option<Suppression>> {
    let starts_comment = |&(at, _): &(usize, &str)| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    let line = line[..line.match_indices('#').find(starts_comment).map_or(line.len(), |(at, _)| at)].trim();
    let (first, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim()));
    let kind = match first {
        "" => return Ok(None),
        "version" if rest == VERSION => return Ok(None),
        "version" => bail!("this rosehip reads version {VERSION} of the format, and not {rest:?}"),
        "*" => None,
        name => Some(kind_named(name).with_context(|| {
            format!("{name:?} is no kind of finding; use * or one of {}", Kind::ALL.map(Kind::name).join(", "))
        })?),
    };
    let target = match rest.split_once(':').map(|(field, pattern)| (field.trim(), pattern.trim())) {
        Some(("function", name)) if !name.is_empty() => Target::Function(WildMatch::new(name)),
        Some(("file", place)) if !place.is_empty() => file_target(place)?,
        _ => bail!("expected file:PATH, file:PATH:LINE or function:NAME after the kind, but found {rest:?}"),
    };
    Ok(Some(Suppression { kind, target }))
}

fn file_target(place: &str) -> Result<Target> {
    fn split_number(text: &str) -> Option<(&str, &str)> {
        text.rsplit_once(':').filter(|(_, digits)| digits.starts_with(|first: char| first.is_ascii_digit()))
    }
    // A column, as pasted from a report, is passed over.
    let (path, line) = match split_number(place).map(|last| split_number(last.0).unwrap_or(last)) {
        Some((path, line)) => (path, Some(line.parse().ok().with_context(|| format!("{line:?} is no line number"))?)),
        None => (place, None),
    };
    let start = if path.starts_with('/') { "" } else { "*/" };
    let end = if path.ends_with('/') { "*" } else { "" };
    Ok(Target::File(WildMatch::new(&format!("{start}{}{end}", path.trim_start_matches("./"))), line))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rosehip_check::report::{Place, Report, Source};

    use super::super::frames::Symbols;
    use super::*;

    fn covers(file: &str) -> bool {
        let source = Source { file: "/a b/src/k.hip".into(), line: 7, column: 2, function: "_ZN2ns4scanIiEEvv".into() };
        let place = Place::Device(Arc::new([source]));
        let stacks = vec![Symbols::default().frames(&place)];
        let diagnostic = Diagnostic { report: Report::error(Kind::DataRace, "").at(place, ""), stacks };
        parse(file).unwrap().iter().any(|suppression| suppression.covers(&diagnostic))
    }

    #[test]
    fn a_path_matches_by_whole_names_from_its_end() {
        for place in ["k.hip", "./src/k.hip:7", "k.hip:7:2", "/a b/src/k.hip", "src/", "*.hip", "a b/*"] {
            assert!(covers(&format!("data-race file:{place}")), "{place}");
        }
        for place in ["rc/k.hip", "k.hip:8", "/src/k.hip", "k.hi", "src"] {
            assert!(!covers(&format!("data-race file:{place}")), "{place}");
        }
    }

    #[test]
    fn a_function_matches_with_or_without_its_qualifiers() {
        for name in ["scan", "ns::scan", "ns::scan<int>", "ns::*"] {
            assert!(covers(&format!("* function:{name}")), "{name}");
        }
        assert!(!covers("* function:sca") && !covers("leak function:scan"));
    }

    #[test]
    fn comments_spaces_and_line_ends_do_not_matter() {
        assert!(covers("# known\r\nversion 1\r\n\r\n\tData-Race \t file: k.hip  # benign\rleak file:c#/x"));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        let mistakes = [
            ("\nrace file:a", "line 2: \"race\" is no kind"),
            ("leak a.cpp", "line 1: expected file:PATH"),
            ("leak file:a:1-9", "line 1: \"1-9\" is no line number"),
            ("version 2", "line 1: this rosehip reads version 1"),
        ];
        for (file, message) in mistakes {
            assert!(format!("{:#}", parse(file).err().unwrap()).starts_with(message), "{file}");
        }
    }
}
