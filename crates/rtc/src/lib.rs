//! Run-time compilation: HIP source to an image that the runtime can load as a module.
//!
//! The work is done by clang and `rosehip-compiler`, in processes that the user's program does not notice. The same
//! source and options give the same bytes, so the kernel cache serves later runs.

mod lowered_names;
mod options;
mod plain;
mod workspace;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use rosehip_abi::image::{Image, MAGIC, Options};
use rosehip_toolchain::{ClangMissing, HIP_VERSION, Step, Toolchain};

pub use plain::{Bitcode, is_bitcode, merge};
pub use rosehip_toolchain::Prefix;

use options::Request;
use workspace::{VIRTUAL_DIRECTORY, Workspace};

/// Unlike `-`, this keeps clang from looking for the program's headers in the current directory first.
const STANDARD_INPUT: &str = "/proc/self/fd/0";
const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub source: SourceFile,
    /// Found by `#include` under their names, ahead of any real file.
    pub headers: Vec<SourceFile>,
    /// Kernels or variables, such as `scale<float>`, to instantiate and to find the symbols of.
    pub name_expressions: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct SourceFile {
    pub name: String,
    pub text: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Compiled {
    pub code: Code,
    /// One for each name expression.
    pub lowered_names: Vec<String>,
    /// Any warnings.
    pub log: String,
}

#[derive(Clone, Debug)]
pub enum Code {
    Image(Vec<u8>),
    /// With `-fgpu-rdc`: an input for [`link`].
    Bitcode(Vec<u8>),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    InvalidOption(String),
    /// The compiler's own diagnostics.
    #[error("{0}")]
    Rejected(String),
    #[error(transparent)]
    ClangMissing(#[from] ClangMissing),
    #[error("cannot run the compiler: {0}")]
    System(#[from] io::Error),
}

impl Program {
    /// Takes clang's options. `native` is the architecture to use if they name none.
    pub fn compile(&self, prefix: &Prefix, options: &[impl AsRef<str>], native: &str) -> Result<Compiled, Error> {
        let request = Request::parse(options, native)?;
        let toolchain = Toolchain::find(prefix.clone())?;
        let mut workspace = Workspace::new()?;

        let source = self.main_file();
        let overlay = workspace.overlay(&self.headers)?;
        let beside_source =
            Path::new(VIRTUAL_DIRECTORY).join(Path::new(&self.source.name).parent().unwrap_or("".as_ref()));

        let mut programs = Vec::new();
        let mut lowered_names = Vec::new();
        for architecture in request.targets.architectures() {
            let bitcode = workspace.path(&format!("{architecture}.bc"));
            let pass = toolchain
                .bitcode_pass(&request.targets, architecture)
                .args(["-D__HIPCC_RTC__=1", "-I", VIRTUAL_DIRECTORY])
                .args(version_macros())
                .args(["-include", "hip/kernel/run_time.h"])
                .args(["-fdebug-compilation-dir=.", "-fno-crash-diagnostics", "-vfsoverlay"])
                .arg(&overlay)
                .arg("-iquote")
                .arg(&beside_source)
                .joined("-cuid=", request.cuid(&source))
                .args(&request.for_clang)
                .args(["-x", "hip", STANDARD_INPUT]);
            if self.name_expressions.is_empty() {
                workspace.run(&pass.arg("-o").arg(&bitcode), &source)?;
            } else {
                let printed = workspace.run(&pass.args(["-S", "-o", "-"]), &source)?;
                let (names, module) = lowered_names::extract(&printed, &self.name_expressions)?;
                lowered_names = names;
                let assemble = bitcode_step(&toolchain)
                    .args(["-Xclang", "-disable-llvm-passes", "-x", "ir", "-", "-o"])
                    .arg(&bitcode);
                workspace.run(&assemble, module.as_bytes())?;
            }
            report_on_optimizing(&toolchain, &request, &bitcode, &mut workspace)?;
            programs.push((architecture, vec![bitcode]));
        }
        let code = if request.relocatable {
            Code::Bitcode(std::fs::read(&programs[0].1[0])?)
        } else {
            Code::Image(workspace.pack(prefix, &request.targets, request.options, &programs)?)
        };
        Ok(Compiled { code, lowered_names, log: workspace.into_log() })
    }

    fn main_file(&self) -> Vec<u8> {
        let SourceFile { name, text } = &self.source;
        let name = if name.is_empty() { "default_program" } else { name };
        let escaped = name.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let markers = lowered_names::markers(&self.name_expressions);
        [format!("#line 1 \"{escaped}\"\n").as_bytes(), text, markers.as_bytes()].concat()
    }
}

/// AMD's hiprtc defines these three, but not `HIP_VERSION`. Without them the `malloc` of clang's own header traps.
fn version_macros() -> impl Iterator<Item = String> {
    ["MAJOR", "MINOR", "PATCH"]
        .into_iter()
        .zip(HIP_VERSION)
        .map(|(part, number)| format!("-DHIP_VERSION_{part}={number}"))
}

fn bitcode_step(toolchain: &Toolchain) -> Step {
    Step::new(&toolchain.clang).args(["--target=amdgcn-amd-amdhsa", "-nogpulib", "-c", "-emit-llvm"])
}

/// The code stays unoptimised until a device needs it, so options that ask what LLVM's optimiser does get a run of their
/// own. Its remarks go to the log, and its listings to standard error, where LLVM always prints them.
fn report_on_optimizing(
    toolchain: &Toolchain,
    request: &Request,
    bitcode: &Path,
    workspace: &mut Workspace,
) -> Result<(), Error> {
    let optimize = |report: &[String]| {
        let step = bitcode_step(toolchain).args(["-O3", "-Qunused-arguments", "-w"]).args(request.optimizer_options());
        step.args(report).arg(bitcode).args(["-o", "-"])
    };
    if !request.remarks.is_empty() {
        workspace.run(&optimize(&request.remarks), &[])?;
    }
    if !request.listings.is_empty() {
        let mut aside = Workspace::new()?;
        aside.run(&optimize(&request.listings), &[])?;
        // A closed standard error is no reason to fail.
        _ = io::stderr().write_all(aside.into_log().as_bytes());
    }
    Ok(())
}

/// Whether it starts as bitcode or an image does.
pub fn is_linkable(input: &[u8]) -> bool {
    input.starts_with(BITCODE_MAGIC) || input.starts_with(&MAGIC)
}

/// Reads an input for [`link`]. Of anything else it reads only the start, so that an endless file is refused at once.
pub fn read_input(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let (mut file, mut input) = (File::open(path)?, Vec::new());
    (&mut file).take(MAGIC.len() as u64).read_to_end(&mut input)?;
    if is_linkable(&input) {
        file.read_to_end(&mut input)?;
    }
    Ok(input)
}

/// Links modules for one architecture into an image. Each input is LLVM bitcode, or an image that holds some.
pub fn link(prefix: &Prefix, inputs: &[impl AsRef<[u8]>], architecture: &str) -> Result<Vec<u8>, Error> {
    let targets = Request::parse(&[] as &[&str], architecture)?.targets;
    let architecture = targets.architectures()[0];
    let mut workspace = Workspace::new()?;
    let mut files = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let name = format!("input-{index}.bc");
        files.push(match input.as_ref() {
            image if image.starts_with(&MAGIC) => workspace.write(&name, &bitcode_in(image, architecture)?)?,
            bitcode => workspace.write(&name, bitcode)?,
        });
    }
    workspace.pack(prefix, &targets, Options::default(), &[(architecture, files)])
}

fn bitcode_in(image: &[u8], architecture: &str) -> Result<Vec<u8>, Error> {
    let image =
        Image::verify(image).and_then(|()| Image::decode(image)).map_err(|error| Error::Rejected(error.to_string()))?;
    let program = image.programs.into_iter().find(|program| program.architecture == architecture);
    Ok(program.ok_or_else(|| Error::Rejected(format!("an input has no code for {architecture}")))?.bitcode)
}
