//! A command line, parsed.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{IsTerminal, stderr};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rosehip_abi::image::Options;
use rosehip_toolchain::flags::{self, Scope};
use rosehip_toolchain::{DEFAULT_ARCHITECTURE, Targets};

use super::{Dialect, response_files};

/// What the driver takes from its surroundings.
#[derive(Debug, Default)]
pub struct Environment {
    pub native_architecture: Option<String>,
    /// Used when the command line names none.
    pub default_targets: Option<String>,
    pub compile_flags: Vec<OsString>,
    pub link_flags: Vec<OsString>,
    pub verbose: bool,
    pub colour: bool,
}

impl Environment {
    pub fn read() -> Result<Self> {
        let text = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let words = |name| {
            response_files::split(env::var_os(name).unwrap_or_default().as_bytes())
                .with_context(|| format!("cannot read {name}"))
        };
        Ok(Self {
            native_architecture: text("ROSEHIP_ARCH").map(|name| name.to_lowercase()),
            default_targets: text("HCC_AMDGPU_TARGET"),
            compile_flags: words("HIPCC_COMPILE_FLAGS_APPEND")?,
            link_flags: words("HIPCC_LINK_FLAGS_APPEND")?,
            verbose: text("HIPCC_VERBOSE").is_some_and(|level| level != "0"),
            colour: stderr().is_terminal() && text("NO_COLOR").is_none() && text("TERM").is_some_and(|t| t != "dumb"),
        })
    }
}

/// How far to go. Given several, clang stops at the earliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Dependencies,
    Preprocess,
    SyntaxOnly,
    Assembly,
    Object,
    StaticLibrary,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Both,
    HostOnly,
    DeviceOnly,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// An option, with its value if that is a separate argument.
    Option(Vec<OsString>, Scope),
    Source(Source),
    /// An object, a library or a linker script.
    Linkable(PathBuf),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub path: PathBuf,
    /// As `-x` names it. With none, clang goes by the extension.
    pub language: Option<String>,
    /// Standard input or a pipe, which can be read only once.
    pub is_stream: bool,
}

impl Source {
    fn new(path: PathBuf, language: Option<&str>) -> Self {
        let is_stream = is_standard_input(&path) || path.metadata().is_ok_and(|found| found.file_type().is_fifo());
        Self { path, language: language.map(Into::into), is_stream }
    }

    pub fn is_hip(&self) -> bool {
        self.language.as_deref() == Some("hip")
    }

    pub fn is_header(&self) -> bool {
        match &self.language {
            Some(language) => language.ends_with("-header"),
            None => self.path.extension().is_some_and(|extension| extension.as_bytes().starts_with(b"h")),
        }
    }
}

#[derive(Debug)]
pub struct Invocation {
    pub dialect: Dialect,
    /// In their original order, which matters to the linker.
    pub arguments: Vec<Argument>,
    pub output: Option<PathBuf>,
    pub stage: Stage,
    pub sides: Sides,
    pub targets: Targets,
    pub device_options: Options,
    /// `-fgpu-rdc`.
    pub relocatable: bool,
    /// Whether `--hip-link` or `-no-hip-rt` says to link the runtime.
    pub link_runtime: Option<bool>,
    pub cuid: Option<String>,
    pub show_steps: bool,
    /// `-###`.
    pub dry_run: bool,
    pub colour: bool,
    language: Option<String>,
}

impl Invocation {
    pub fn parse(dialect: Dialect, arguments: Vec<OsString>, environment: &Environment) -> Result<Self> {
        let mut invocation = Self {
            dialect,
            arguments: Vec::new(),
            output: None,
            stage: Stage::Link,
            sides: Sides::Both,
            targets: Targets::default(),
            device_options: Options::default(),
            relocatable: false,
            link_runtime: None,
            cuid: None,
            show_steps: environment.verbose,
            dry_run: false,
            colour: environment.colour,
            language: None,
        };
        let native = environment.native_architecture.as_deref().unwrap_or(DEFAULT_ARCHITECTURE);
        invocation.take_all(arguments, native)?;
        if dialect == Dialect::Hipcc {
            if invocation.sources().next().is_some() {
                invocation.take_all(environment.compile_flags.clone(), native).context("HIPCC_COMPILE_FLAGS_APPEND")?;
            }
            if invocation.stage == Stage::Link {
                invocation.take_all(environment.link_flags.clone(), native).context("HIPCC_LINK_FLAGS_APPEND")?;
            }
        }
        if let Some(list) = environment.default_targets.as_deref().filter(|_| invocation.targets.is_empty()) {
            invocation.targets.add(list, native).context("HCC_AMDGPU_TARGET")?;
        }
        Ok(invocation)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Source(source) => Some(source),
            _ => None,
        })
    }

    pub fn linkables(&self) -> impl Iterator<Item = &PathBuf> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Linkable(path) => Some(path),
            _ => None,
        })
    }

    /// Whether results may go to standard output, where their order matters.
    pub fn prints_results(&self) -> bool {
        self.stage <= Stage::Preprocess
    }

    pub fn options(&self) -> impl Iterator<Item = &OsString> {
        self.options_in(&[Scope::All, Scope::Host, Scope::Link])
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.arguments.iter().any(|argument| matches!(argument, Argument::Option(words, _) if words[0] == name))
    }

    pub fn options_in(&self, scopes: &[Scope]) -> impl Iterator<Item = &OsString> {
        self.arguments.iter().flat_map(|argument| match argument {
            Argument::Option(words, scope) if scopes.contains(scope) => words.as_slice(),
            _ => &[],
        })
    }

    /// The values of an option such as `-L`, whether joined to it or separate.
    pub fn values_of(&self, name: &str) -> impl Iterator<Item = &OsStr> {
        self.arguments.iter().filter_map(move |argument| match argument {
            Argument::Option(words, _) => value_of(name, words),
            _ => None,
        })
    }

    fn take_all(&mut self, arguments: Vec<OsString>, native: &str) -> Result<()> {
        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            if argument == "--" {
                arguments.by_ref().for_each(|input| self.take_input(input.into()));
            } else if argument == "-" || !argument.as_bytes().starts_with(b"-") {
                self.take_input(argument.into());
            } else if flags::takes_next_argument(&argument.to_string_lossy()) {
                let value = arguments.next().with_context(|| format!("{} needs a value", argument.display()))?;
                self.take_option(vec![argument, value], native)?;
            } else {
                self.take_option(vec![argument], native)?;
            }
        }
        Ok(())
    }

    fn take_input(&mut self, path: PathBuf) {
        let path = match path.as_os_str().as_bytes() {
            // A script's `"$UNSET"`, which clang passes over too.
            [] => return,
            [b'-', _, ..] => Path::new(".").join(path),
            _ => path,
        };
        let is_hipcc = self.dialect == Dialect::Hipcc;
        let extension = match path.extension().and_then(OsStr::to_str).unwrap_or_default() {
            version if version.parse::<u32>().is_ok() && path.to_string_lossy().contains(".so.") => "so".into(),
            "C" => "cpp".into(),
            other => other.to_ascii_lowercase(),
        };
        let language = match (extension.as_str(), &self.language) {
            // Makefiles often leave `-x hip` in the flags of their link commands.
            ("o" | "a" | "so", _) => return self.arguments.push(Argument::Linkable(path)),
            (_, Some(language)) => Some(language.as_str()),
            ("hip", _) => Some("hip"),
            ("cu" | "cuh" | "cpp" | "cc" | "cxx" | "c++", _) if is_hipcc => Some("hip"),
            ("c", _) if is_hipcc => Some("c"),
            ("c" | "cpp" | "cc" | "cxx" | "c++" | "cu" | "cppm" | "i" | "ii" | "s" | "ll" | "bc", _) => None,
            ("h" | "hh" | "hpp" | "hxx", _) => None,
            _ if path == Path::new("-") => None,
            _ => return self.arguments.push(Argument::Linkable(path)),
        };
        self.arguments.push(Argument::Source(Source::new(path, language)));
    }

    fn take_option(&mut self, words: Vec<OsString>, native: &str) -> Result<()> {
        let option = words[0].to_string_lossy().into_owned();
        let next = words.get(1).map(|word| word.to_string_lossy().into_owned()).unwrap_or_default();
        let (name, value) = option.split_once('=').unwrap_or((&option, &next));
        match name {
            "-c" | "--compile" => self.stop_at(Stage::Object),
            "-S" | "--assemble" => self.stop_at(Stage::Assembly),
            "-E" | "--preprocess" => self.stop_at(Stage::Preprocess),
            "-fsyntax-only" => self.stop_at(Stage::SyntaxOnly),
            "--emit-static-lib" => self.stop_at(Stage::StaticLibrary),
            "--genco" | "--cuda-device-only" | "--offload-device-only" => self.sides = Sides::DeviceOnly,
            "--cuda-host-only" | "--offload-host-only" => self.sides = Sides::HostOnly,
            "--cuda-compile-host-device" | "--offload-host-device" => self.sides = Sides::Both,
            "--offload-arch" | "--amdgpu-target" | "--cuda-gpu-arch" => self.targets.add(value, native)?,
            "--no-offload-arch" | "--no-cuda-gpu-arch" => self.targets.remove(value),
            "-mwavefrontsize64" | "-mno-wavefrontsize64" => self.targets.wave64 = name == "-mwavefrontsize64",
            "-mprintf-kind" => self.targets.buffers_printf = value == "buffered",
            "--check-amd-codegen" => self.targets.checks_amd_codegen = true,
            "-fgpu-rdc" | "-fcuda-rdc" => self.relocatable = true,
            "-fno-gpu-rdc" | "-fno-cuda-rdc" => self.relocatable = false,
            "--hip-link" => self.link_runtime = self.link_runtime.or(Some(true)),
            "-no-hip-rt" => self.link_runtime = Some(false),
            "-cuid" => self.cuid = Some(value.into()),
            "-###" => (self.dry_run, self.show_steps) = (true, true),
            "--hipstdpar" => bail!("--hipstdpar is not supported"),
            "-use_fast_math" | "--use_fast_math" => return self.take_option(vec!["-ffast-math".into()], native),
            "-Xarch_device" if matches!(value, "-mwavefrontsize64" | "-mno-wavefrontsize64") => {
                return self.take_option(vec![value.into()], native);
            }
            _ => {
                if let Some(path) = value_of("--output", &words).or_else(|| value_of("-o", &words)) {
                    ensure!(!path.is_empty(), "the name of the output is empty");
                    self.output = Some(path.into());
                } else if let Some(language) = value_of("--language", &words).or_else(|| value_of("-x", &words)) {
                    self.language = (language != "none").then(|| language.to_string_lossy().into());
                } else {
                    if matches!(name, "-M" | "-MM") {
                        self.stop_at(Stage::Dependencies);
                    }
                    flags::observe(if name == "-Xarch_device" { value } else { &option }, &mut self.device_options);
                    self.arguments.push(Argument::Option(words, flags::scope(&option, &next)));
                }
            }
        }
        Ok(())
    }

    fn stop_at(&mut self, stage: Stage) {
        self.stage = self.stage.min(stage);
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"].map(Path::new).contains(&path)
}

fn value_of<'a>(name: &str, words: &'a [OsString]) -> Option<&'a OsStr> {
    match words {
        [option, value] => (option == name).then_some(value.as_os_str()),
        [option] => {
            let rest = option.as_bytes().strip_prefix(name.as_bytes())?;
            Some(OsStr::from_bytes(if name.starts_with("--") { rest.strip_prefix(b"=")? } else { rest }))
        }
        _ => None,
    }
}
