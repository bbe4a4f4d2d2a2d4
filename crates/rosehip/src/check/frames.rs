//! From places to functions, files and lines.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::{env, fs};

use addr2line::Loader;
use rosehip_check::report::{Instruction, Place};
use rosehip_device::short_name;

/// Headers of HIP, of the compiler and of libraries: no user can mend a line there.
const FOREIGN_DIRECTORIES: [&str; 7] =
    ["/include/hip/", "/include/c++/", "/lib/clang/", "/usr/include/", "/usr/lib/", "/opt/rocm/", "/rustc/"];
/// clang makes one for each kernel, and puts it at the kernel's own line.
const LAUNCH_STUB: &str = "__device_stub__";
/// How far back to look for the line of an instruction that the optimiser left with none.
const NEARBY_BYTES: u64 = 64;

#[derive(Clone, Debug)]
pub struct Frame {
    pub function: Option<String>,
    /// The source file, or the object if there is no line. It is relative if it lies under the current directory.
    pub file: PathBuf,
    pub position: Position,
    is_foreign: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// The column counts bytes. Either is zero if it is unknown.
    Source {
        line: u32,
        column: u32,
    },
    Object {
        address: u64,
    },
}

impl Frame {
    fn new(function: Option<&str>, file: &Path, position: Position) -> Self {
        let function = function.filter(|name| !name.is_empty()).map(short_name);
        let real = fs::canonicalize(file).unwrap_or_else(|_| file.components().collect());
        let is_foreign = FOREIGN_DIRECTORIES.iter().any(|directory| real.to_string_lossy().contains(directory))
            || function.as_ref().is_some_and(|name| name.contains(LAUNCH_STUB) || name.starts_with("rosehip_"));
        let file = env::current_dir().ok().and_then(|here| Some(real.strip_prefix(here).ok()?.to_owned()));
        Self { function, file: file.unwrap_or(real), position, is_foreign }
    }

    pub fn at(&self, position: Position) -> Self {
        Self { position, ..self.clone() }
    }

    /// Those of its file, up to and with its own.
    pub fn lines_so_far(&self) -> Option<Vec<Vec<u8>>> {
        let count = self.line()? as usize;
        let file = self.file.is_file().then(|| File::open(&self.file))?.ok()?;
        let lines: Vec<_> = BufReader::new(file).split(b'\n').take(count).map_while(Result::ok).collect();
        (lines.len() == count).then_some(lines)
    }

    pub fn line(&self) -> Option<u32> {
        if let Position::Source { line: line @ 1.., .. } = self.position { Some(line) } else { None }
    }

    pub fn line_name(&self) -> String {
        let file = self.file.display();
        match self.position {
            Position::Source { line: 0, .. } => file.to_string(),
            Position::Source { line, .. } => format!("{file}:{line}"),
            Position::Object { address } => format!("{file}+{address:#x}"),
        }
    }
}

/// The frames with lines in the user's own files, or failing that the best that there are.
pub fn of_the_user(stack: &[Frame]) -> Vec<&Frame> {
    let flaws = |frame: &Frame| (frame.is_foreign, frame.line().is_none());
    let fewest = stack.iter().map(flaws).min();
    stack.iter().filter(|frame| Some(flaws(frame)) == fewest).collect()
}

#[derive(Default)]
pub struct Symbols(HashMap<OsString, Option<Loader>>);

impl Symbols {
    pub fn frames(&mut self, place: &Place) -> Vec<Frame> {
        let mut frames: Vec<_> = match place {
            Place::Host(instructions) => instructions.iter().flat_map(|found| self.frames_at(found)).collect(),
            Place::Device(sources) => sources
                .iter()
                .map(|source| {
                    let position = Position::Source { line: source.line, column: source.column };
                    Frame::new(Some(&source.function), source.file.as_ref(), position)
                })
                .collect(),
        };
        // What calls these is the C library's, whose own lines may be known.
        let outermost = ["main", "start_thread", "__libc_start_main", "__run_exit_handlers"];
        if let Some(end) = frames.iter().position(|f| f.function.as_deref().is_some_and(|f| outermost.contains(&f))) {
            frames.truncate(end + usize::from(frames[end].function.as_deref() == Some("main")));
        }
        frames
    }

    fn frames_at(&mut self, &Instruction { ref object, address }: &Instruction) -> Vec<Frame> {
        let loader = self.0.entry(object.clone()).or_insert_with(|| Loader::new(object).ok()).as_ref();
        let symbol = loader.and_then(|loader| loader.find_symbol(address));
        let frames = loader.and_then(|loader| source_frames(loader, address, symbol)).filter(|found| !found.is_empty());
        frames.unwrap_or_else(|| vec![Frame::new(symbol, object.as_ref(), Position::Object { address })])
    }
}

fn source_frames(loader: &Loader, address: u64, symbol: Option<&str>) -> Option<Vec<Frame>> {
    let has_line = |&address: &u64| loader.find_location(address).ok().flatten().is_none_or(|at| at.line.is_some());
    let address = (address.saturating_sub(NEARBY_BYTES)..=address).rev().find(has_line).unwrap_or(address);
    let (mut found, mut frames) = (loader.find_frames(address).ok()?, Vec::new());
    while let Some(frame) = found.next().ok()? {
        let at = frame.location?;
        let name = frame.function.and_then(|function| Some(function.raw_name().ok()?.into_owned()));
        let position = Position::Source { line: at.line.unwrap_or(0), column: at.column.unwrap_or(0) };
        frames.push(Frame::new(name.as_deref().or(symbol), at.file?.as_ref(), position));
    }
    Some(frames)
}
