//! The symbols that name expressions stand for.
//!
//! Each expression initialises a marker variable. clang prints the module, the marker's line shows the symbol, and the
//! marker is then emptied, so that a kernel's address does not seem to be taken.

use crate::Error;

const MARKER: &str = "__rosehip_name_expression_";

/// Source to append to the program.
pub fn markers(expressions: &[String]) -> String {
    let marker = |(index, expression): (usize, &String)| {
        let expression = expression.trim();
        let address =
            if expression.starts_with(['&', '(']) || expression.starts_with("static_cast") { "" } else { "&" };
        format!(
            "\n\n#line {} \"name expressions\"\n__device__ auto* {MARKER}{index} = {address}{expression};\n",
            index + 1
        )
    };
    expressions.iter().enumerate().map(marker).collect()
}

/// The symbols, and the printed module without the markers' references to them.
pub fn extract(printed: &[u8], expressions: &[String]) -> Result<(Vec<String>, String), Error> {
    let mut names = vec![None; expressions.len()];
    let mut module = String::with_capacity(printed.len());
    for line in String::from_utf8_lossy(printed).lines() {
        let marker = line.strip_prefix('@').and_then(|rest| rest.strip_prefix(MARKER)?.split_once(" = "));
        match marker
            .and_then(|(index, definition)| Some((index, names.get_mut(index.parse::<usize>().ok()?)?, definition)))
        {
            Some((index, name, definition)) => {
                *name = definition.split_once('@').and_then(|(_, symbol)| symbol_at(symbol));
                module += &format!("@{MARKER}{index} = private addrspace(1) constant ptr null");
            }
            None => module += line,
        }
        module.push('\n');
    }
    let found = |(name, expression): (Option<String>, &String)| {
        name.ok_or_else(|| Error::Rejected(format!("error: {expression:?} names no kernel or device variable\n")))
    };
    Ok((names.into_iter().zip(expressions).map(found).collect::<Result<_, _>>()?, module))
}

/// LLVM quotes an unusual name, and writes each odd byte in it as a backslash and two hexadecimal digits.
fn symbol_at(text: &str) -> Option<String> {
    let Some(quoted) = text.strip_prefix('"') else { return text.split([' ', ',', ')']).next().map(Into::into) };
    let mut pieces = quoted.split('"').next()?.split('\\');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_cast_and_quoted_symbols_are_read() {
        let printed = format!(
            "@{MARKER}1 = addrspace(1) global ptr addrspacecast (ptr addrspace(1) @table to ptr), align 8\n\
             @{MARKER}0 = addrspace(1) global ptr @\"_Z5caf\\C3\\A9v\", align 8\n"
        );
        let (names, module) = extract(printed.as_bytes(), &["café".into(), "&table".into()]).unwrap();
        assert_eq!(names, ["_Z5cafév", "table"]);
        assert!(!module.contains("@table"));
    }
}
