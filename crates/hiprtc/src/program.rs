//! `hiprtcProgram`.

use std::ffi::{CString, c_char, c_int};

use rosehip_rtc::{Code, Compiled, Error, Program, SourceFile};

use crate::boundary::{Array, Buffer, Failure, Out, Result, Text, guard, put};
use crate::handles::{Handle, Table};
use crate::{surroundings, terminated};

static PROGRAMS: Table<State> = Table::new();

#[derive(Default)]
struct State {
    program: Program,
    code: Option<Code>,
    /// C keeps pointers to these until the program is compiled again or destroyed.
    lowered_names: Vec<CString>,
    /// Ends with a null byte, unless it is empty.
    log: Vec<u8>,
}

impl State {
    fn compile(&mut self, options: &[String]) -> Result<()> {
        let outcome = surroundings::prefix()
            .map_err(Error::from)
            .and_then(|prefix| self.program.compile(&prefix, options, &surroundings::native_architecture()));
        let (log, result) = match outcome {
            Ok(Compiled { code, lowered_names, log }) => {
                self.code = Some(match code {
                    Code::Image(image) => Code::Image(terminated(image)),
                    bitcode => bitcode,
                });
                self.lowered_names =
                    lowered_names.into_iter().map(|name| CString::new(name).unwrap_or_default()).collect();
                (log, Ok(()))
            }
            Err(error) => {
                self.code = None;
                let failure = match error {
                    Error::InvalidOption(_) => Failure::InvalidOption,
                    Error::Rejected(_) => Failure::Compilation,
                    Error::ClangMissing(_) | Error::System(_) => Failure::Internal,
                };
                (error.to_string(), Err(failure))
            }
        };
        self.log = if log.is_empty() { Vec::new() } else { [log.as_bytes(), b"\0"].concat() };
        result
    }

    fn image(&self) -> Result<&[u8]> {
        if let Some(Code::Image(bytes)) = &self.code { Ok(bytes) } else { Err(Failure::InvalidProgram) }
    }

    fn bitcode(&self) -> Result<&[u8]> {
        if let Some(Code::Bitcode(bytes)) = &self.code { Ok(bytes) } else { Err(Failure::InvalidProgram) }
    }
}

fn with(program: Handle, function: impl FnOnce(&mut State) -> Result<()>) -> c_int {
    guard(|| PROGRAMS.with(program, function).ok_or(Failure::InvalidProgram)?)
}

/// A missing place for the result is reported ahead of a bad handle.
fn read_out(program: Handle, has_place: bool, function: impl FnOnce(&mut State) -> Result<()>) -> c_int {
    if has_place { with(program, function) } else { Failure::InvalidInput as c_int }
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcCreateProgram(
    program: Out<Handle>,
    source: Text,
    name: Text,
    header_count: c_int,
    headers: Array<Text>,
    header_names: Array<Text>,
) -> c_int {
    guard(|| {
        let program = program.ok_or(Failure::InvalidProgram)?;
        // SAFETY: the count is that of both arrays.
        let (texts, names) = unsafe { (headers.slice(header_count)?, header_names.slice(header_count)?) };
        let header = |(text, name): (&Text, &Text)| Ok(SourceFile { name: name.string()?, text: text.bytes()?.into() });
        let headers = texts.iter().zip(names).map(header).collect::<Result<_>>()?;
        let source = SourceFile { name: name.string().unwrap_or_default(), text: source.bytes()?.into() };
        program.write(
            PROGRAMS.insert(State { program: Program { source, headers, ..Program::default() }, ..State::default() }),
        );
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcDestroyProgram(program: Option<&Handle>) -> c_int {
    guard(|| PROGRAMS.remove(*program.ok_or(Failure::InvalidInput)?).ok_or(Failure::InvalidProgram))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcAddNameExpression(program: Handle, expression: Text) -> c_int {
    with(program, |state| match expression.string()? {
        _ if state.code.is_some() => Err(Failure::NoNameExpressionsAfterCompilation),
        blank if blank.trim().is_empty() => Err(Failure::NameExpressionNotValid),
        expression => {
            state.program.name_expressions.push(expression);
            Ok(())
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcCompileProgram(program: Handle, option_count: c_int, options: Array<Text>) -> c_int {
    with(program, |state| {
        // SAFETY: the count is this array's.
        let options = unsafe { options.slice(option_count) }?;
        state.compile(&options.iter().map(Text::string).collect::<Result<Vec<_>>>()?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetLoweredName(program: Handle, expression: Text, lowered_name: Out<*const c_char>) -> c_int {
    with(program, |state| {
        let wanted = expression.string()?;
        state.code.as_ref().ok_or(Failure::NoLoweredNamesBeforeCompilation)?;
        let matches = |added: &String| {
            added.split_whitespace().flat_map(str::chars).eq(wanted.split_whitespace().flat_map(str::chars))
        };
        let index = state.program.name_expressions.iter().position(matches);
        put(
            lowered_name,
            index.and_then(|i| state.lowered_names.get(i)).ok_or(Failure::NameExpressionNotValid)?.as_ptr(),
        )
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetProgramLogSize(program: Handle, size: Out<usize>) -> c_int {
    read_out(program, size.is_some(), |state| put(size, state.log.len()))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetProgramLog(program: Handle, log: Buffer) -> c_int {
    // SAFETY: the caller has room for what the matching `Size` function reports, which is this length.
    read_out(program, !log.is_null(), |state| unsafe { log.fill(&state.log) })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetCodeSize(program: Handle, size: Out<usize>) -> c_int {
    read_out(program, size.is_some(), |state| put(size, state.image()?.len()))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetCode(program: Handle, code: Buffer) -> c_int {
    // SAFETY: the caller has room for what the matching `Size` function reports, which is this length.
    read_out(program, !code.is_null(), |state| unsafe { code.fill(state.image()?) })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetBitcodeSize(program: Handle, size: Out<usize>) -> c_int {
    read_out(program, size.is_some(), |state| put(size, state.bitcode()?.len()))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetBitcode(program: Handle, bitcode: Buffer) -> c_int {
    // SAFETY: the caller has room for what the matching `Size` function reports, which is this length.
    read_out(program, !bitcode.is_null(), |state| unsafe { bitcode.fill(state.bitcode()?) })
}
