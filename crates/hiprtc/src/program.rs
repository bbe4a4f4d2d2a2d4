//! `hiprtcProgram`.

use std::ffi::CString;

use rosehip_declare::hip;
use rosehip_library::Status;
use rosehip_rtc::{Code, Compiled, Error, Program, SourceFile};

use crate::handles::{Handle, Table};
use crate::types::*;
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
        let outcome = surroundings()
            .map_err(Error::from)
            .and_then(|(prefix, architecture)| self.program.compile(&prefix, options, &architecture));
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
                    Error::InvalidOption(_) => HIPRTC_ERROR_INVALID_OPTION,
                    Error::Rejected(_) => HIPRTC_ERROR_COMPILATION,
                    Error::ClangMissing(_) | Error::System(_) => HIPRTC_ERROR_INTERNAL_ERROR,
                };
                (error.to_string(), Err(failure))
            }
        };
        self.log = if log.is_empty() { Vec::new() } else { [log.as_bytes(), b"\0"].concat() };
        result
    }

    fn log(&self) -> Result<&[u8]> {
        Ok(&self.log)
    }

    fn image(&self) -> Result<&[u8]> {
        if let Some(Code::Image(bytes)) = &self.code { Ok(bytes) } else { Err(HIPRTC_ERROR_INVALID_PROGRAM) }
    }

    fn bitcode(&self) -> Result<&[u8]> {
        if let Some(Code::Bitcode(bytes)) = &self.code { Ok(bytes) } else { Err(HIPRTC_ERROR_INVALID_PROGRAM) }
    }
}

fn with(program: Handle, function: impl FnOnce(&mut State) -> Result<()>) -> Result<()> {
    PROGRAMS.with(program, function).ok_or(HIPRTC_ERROR_INVALID_PROGRAM)?
}

/// A missing place for the result is reported ahead of a bad handle.
fn read_size(program: Handle, size: Out<usize>, part: fn(&State) -> Result<&[u8]>) -> Result<()> {
    valid(!size.is_null())?;
    with(program, |state| size.set(part(state)?.len()))
}

/// The caller has room for what [`read_size`] reports.
fn read_bytes(program: Handle, bytes: Out<u8>, part: fn(&State) -> Result<&[u8]>) -> Result<()> {
    valid(!bytes.is_null())?;
    with(program, |state| bytes.set_all(part(state)?))
}

fn string(text: Text) -> Result<String> {
    Ok(text.get()?.to_string_lossy().into_owned())
}

fn texts(array: In<Text>, count: i32) -> Result<Vec<Text>> {
    array.list(count.try_into().map_err(|_| HIPRTC_ERROR_INVALID_INPUT)?)
}

fn source_file(name: String, text: Text) -> Result<SourceFile> {
    Ok(SourceFile { name, text: text.get()?.to_bytes().into() })
}

#[hip]
fn hiprtcCreateProgram(
    program: Out<Handle>,
    source: Text,
    name: Text,
    header_count: i32,
    headers: In<Text>,
    header_names: In<Text>,
) -> Status<hiprtcResult> {
    if program.is_null() {
        return Err(HIPRTC_ERROR_INVALID_PROGRAM);
    }
    let headers = texts(header_names, header_count)?.into_iter().zip(texts(headers, header_count)?);
    let headers = headers.map(|(name, text)| source_file(string(name)?, text)).collect::<Result<_>>()?;
    let source = source_file(string(name).unwrap_or_default(), source)?;
    program
        .set(PROGRAMS.insert(State { program: Program { source, headers, ..Program::default() }, ..State::default() }))
}

#[hip]
fn hiprtcDestroyProgram(program: In<Handle>) -> Status<hiprtcResult> {
    PROGRAMS.remove(program.get()?).ok_or(HIPRTC_ERROR_INVALID_PROGRAM)
}

#[hip]
fn hiprtcAddNameExpression(program: Handle, expression: Text) -> Status<hiprtcResult> {
    with(program, |state| match string(expression)? {
        _ if state.code.is_some() => Err(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION),
        blank if blank.trim().is_empty() => Err(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID),
        expression => {
            state.program.name_expressions.push(expression);
            Ok(())
        }
    })
}

#[hip]
fn hiprtcCompileProgram(program: Handle, option_count: i32, options: In<Text>) -> Status<hiprtcResult> {
    with(program, |state| {
        state.compile(&texts(options, option_count)?.into_iter().map(string).collect::<Result<Vec<_>>>()?)
    })
}

#[hip]
fn hiprtcGetLoweredName(program: Handle, expression: Text, lowered_name: Out<Text>) -> Status<hiprtcResult> {
    with(program, |state| {
        let wanted = string(expression)?;
        state.code.as_ref().ok_or(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)?;
        let matches = |added: &String| {
            added.split_whitespace().flat_map(str::chars).eq(wanted.split_whitespace().flat_map(str::chars))
        };
        let index = state.program.name_expressions.iter().position(matches);
        let name = index.and_then(|i| state.lowered_names.get(i)).ok_or(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID)?;
        lowered_name.set(Text::lend(name))
    })
}

#[hip]
fn hiprtcGetProgramLogSize(program: Handle, size: Out<usize>) -> Status<hiprtcResult> {
    read_size(program, size, State::log)
}

#[hip]
fn hiprtcGetProgramLog(program: Handle, log: Out<u8>) -> Status<hiprtcResult> {
    read_bytes(program, log, State::log)
}

#[hip]
fn hiprtcGetCodeSize(program: Handle, size: Out<usize>) -> Status<hiprtcResult> {
    read_size(program, size, State::image)
}

#[hip]
fn hiprtcGetCode(program: Handle, code: Out<u8>) -> Status<hiprtcResult> {
    read_bytes(program, code, State::image)
}

#[hip]
fn hiprtcGetBitcodeSize(program: Handle, size: Out<usize>) -> Status<hiprtcResult> {
    read_size(program, size, State::bitcode)
}

#[hip]
fn hiprtcGetBitcode(program: Handle, bitcode: Out<u8>) -> Status<hiprtcResult> {
    read_bytes(program, bitcode, State::bitcode)
}
