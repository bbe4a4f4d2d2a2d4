//! A report for people, in the manner of rustc's.

use std::env;
use std::io::{self, IsTerminal};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use rosehip_check::report::Severity;

use super::Diagnostic;
use super::frames::{Frame, Position};
use crate::words::inert;

const MAX_CALLERS: usize = 4;

pub(super) fn render(diagnostic: &Diagnostic) -> String {
    let report = &diagnostic.report;
    let level = if report.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let (mut places, mut notes, mut shown) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_bare_code = false;
    for (index, (label, frames)) in diagnostic.labels().enumerate() {
        let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        let Some((frame, callers)) = frames.split_first() else {
            notes.push(label.text.clone());
            continue;
        };
        let position = (frame.line_name(), frame.position);
        if !label.is_at_fault && shown.contains(&position) {
            continue;
        }
        shown.push(position);
        match excerpt(frame, kind, &label.text) {
            Some(excerpt) => places.push(excerpt),
            None => {
                places.push(Origin::path(inert(&frame.line_name())).into());
                notes.push(format!("{}: {}", describe(frame), label.text));
                has_bare_code |= matches!(frame.position, Position::Object { .. });
            }
        }
        let elsewhere = callers.iter().filter(|caller| caller.line_name() != frame.line_name());
        let callers: Vec<_> = elsewhere.take(MAX_CALLERS).map(|caller| describe(caller)).collect();
        if label.is_at_fault && !callers.is_empty() {
            let note = format!("{} is reached from {}", frame.line_name(), callers.join(", from "));
            notes.extend((!notes.contains(&note)).then_some(note));
        }
    }
    notes
        .extend(has_bare_code.then(|| "for lines, build that code with hipcc or with -g1, and do not strip it".into()));
    let group = Group::with_title(level.primary_title(inert(&report.title)).id(report.kind.name()))
        .elements(places)
        .elements(notes.iter().chain(&report.notes).map(|note| Level::NOTE.message(inert(note))))
        .elements(report.help.iter().map(|help| Level::HELP.message(inert(help))));
    let has_colour = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if has_colour { Renderer::styled() } else { Renderer::plain() }.term_width(200).render(&[group])
}

fn describe(frame: &Frame) -> String {
    frame.function.as_ref().map_or_else(|| frame.line_name(), |name| format!("{} in `{name}`", frame.line_name()))
}

fn excerpt(frame: &Frame, kind: AnnotationKind, label: &str) -> Option<Element<'static>> {
    let Position::Source { line, column } = frame.position else { return None };
    let bytes = frame.lines_so_far()?.pop()?;
    let bytes = bytes.trim_ascii_end();
    let indent = bytes.len() - bytes.trim_ascii_start().len();
    let (before, rest) = bytes.split_at_checked((column as usize).saturating_sub(1).max(indent))?;
    let [before, rest] = [before, rest].map(|part| inert(&String::from_utf8_lossy(part)));
    let span: Range<usize> = before.len()..before.len() + expression_length(&rest);
    let snippet = Snippet::source(before + &rest).line_start(line as usize).path(inert(&frame.file.to_string_lossy()));
    Some(snippet.annotation(kind.span(span).label(inert(label))).into())
}

/// Debug information gives only a start. This takes a name with its members, subscripts and arguments, or an operator.
fn expression_length(text: &str) -> usize {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let operator = text.len() - text.trim_start_matches(|c| "+-*/%&|^=<>!~".contains(c)).len();
    let (mut depth, mut rest) = (0_usize, &text[operator..]);
    while let Some(next) = rest.chars().next() {
        let joint = ["<<<", ">>>", "->", "::"].into_iter().find(|joint| rest.starts_with(joint));
        match joint.unwrap_or(&rest[..next.len_utf8()]) {
            "(" | "[" | "<<<" => depth += 1,
            ")" | "]" | ">>>" if depth > 0 => depth -= 1,
            "->" | "::" | "." => {}
            _ if depth > 0 || is_word(next) => {}
            _ => break,
        }
        rest = &rest[joint.map_or(next.len_utf8(), str::len)..];
    }
    text.len() - rest.len()
}

#[cfg(test)]
mod tests {
    use super::expression_length;

    #[test]
    fn an_expression_ends_where_its_brackets_do() {
        let cases = [
            ("a[i + 1]", " + b"),
            ("k<<<1, f(2)>>>(p)", ";"),
            ("+=", " x"),
            ("*p->é.y", ", z"),
            ("f(a, b)", ")"),
            ("open(a,", ""),
        ];
        for (expression, rest) in cases {
            assert_eq!(expression_length(&format!("{expression}{rest}")), expression.len(), "{expression}");
        }
    }
}
