//! Finds the line of a load that the optimiser has merged into its user.
//!
//! `int last = p[9];` and a later `if (last == 1)` become one instruction, and the line table gives only the second.

use super::frames::{Frame, Position};

const MAX_LINES_BACK: usize = 40;

pub(super) enum Origin {
    /// The line that was given reads no memory itself.
    Certain(Frame),
    Possible(Frame),
}

pub(super) fn origin(user: &Frame) -> Option<Origin> {
    let Position::Source { line, column } = user.position else { return None };
    let lines: Vec<_> = user.lines_so_far()?.iter().map(|line| String::from_utf8_lossy(line).into_owned()).collect();
    let (back, offset) = find(&lines, column as usize)?;
    let frame = user.at(Position::Source { line: line - back as u32, column: offset as u32 + 1 });
    Some(if reads_memory(code(lines.last()?)) { Origin::Possible(frame) } else { Origin::Certain(frame) })
}

/// How many lines before the last an operand at this column was loaded, and at which offset.
fn find(lines: &[String], column: usize) -> Option<(usize, usize)> {
    let (last, earlier) = lines.split_last()?;
    let (before, after) = code(last).split_at_checked(column.saturating_sub(1))?;
    let is_operator = |c: char| " \t+-*/%&|^=<>!".contains(c);
    let before = before.trim_end();
    let left = &before[before.trim_end_matches(is_word).len()..];
    let after = after.trim_start_matches(is_operator);
    let (right, rest) = after.split_at(after.find(|c| !is_word(c)).unwrap_or(after.len()));
    let operands = [left, if rest.starts_with(['[', '(', '.']) || rest.starts_with("->") { "" } else { right }];
    let names: Vec<_> =
        if reads_memory(code(last)) { operands.into() } else { code(last).split(|c| !is_word(c)).collect() };
    let candidates =
        operands.iter().chain(&names).filter(|name| name.starts_with(|c: char| is_word(c) && !c.is_numeric()));
    candidates.into_iter().find_map(|name| {
        let mut recent = earlier.iter().rev().zip(1..=MAX_LINES_BACK).map(|(line, back)| (code(line), back));
        let (line, back, start) = recent.find_map(|(line, back)| Some((line, back, assigned_value(line, name)?)))?;
        let value = line[start..].split([';', ',']).next()?;
        (reads_memory(value) && !value.starts_with('&')).then_some((back, start))
    })
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn code(line: &str) -> &str {
    line.split("//").next().unwrap_or(line)
}

/// The offset of what the line gives to this variable, unless that is a reference.
fn assigned_value(line: &str, name: &str) -> Option<usize> {
    line.match_indices(name).find_map(|(at, _)| {
        let value = line[at + name.len()..].trim_start().strip_prefix('=').filter(|value| !value.starts_with('='))?;
        let is_other = line[..at].ends_with(is_word) || line[..at].trim_end().ends_with('&');
        (!is_other).then(|| line.len() - value.trim_start().len())
    })
}

fn reads_memory(code: &str) -> bool {
    let is_unary = |(at, _)| !code[..at].trim_end().ends_with(is_word) && !code[at + 1..].starts_with([' ', '=', ')']);
    code.contains('[') || code.contains("->") || code.match_indices('*').any(is_unary)
}

#[cfg(test)]
mod tests {
    fn find(text: &str) -> Option<(usize, usize)> {
        let column = text.lines().last().unwrap().find('@').unwrap() + 1;
        super::find(&text.replace('@', "").lines().map(String::from).collect::<Vec<_>>(), column)
    }

    #[test]
    fn an_operand_leads_to_its_load() {
        assert_eq!(find("int got = *total; // got = 1\nf();\nif (got @== 2 * n)"), Some((2, 10)));
        assert_eq!(find("int a = 0, b = p->x;\nsum @+= b;"), Some((1, 15)));
        assert_eq!(find("float v = p[3];\nif (q[0] @< v)"), Some((1, 10)));
    }

    #[test]
    fn other_assignments_are_no_loads() {
        for text in ["int& r = p[0];", "r = p[0];\nr = a * b;", "int* r = &p[0];", "for_r = p[0];", "r == p[0];"] {
            assert_eq!(find(&format!("{text}\nif (r @== 1)")), None, "{text}");
        }
        assert_eq!(find("p = table[0];\nsum @+= p[1];"), None);
    }
}
