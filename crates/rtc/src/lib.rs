//! Run-time compilation: HIP source to an image that the runtime can load as a module.
//!
//! The work is done by clang and `rosehip-compiler`, in processes that the user's program does not notice. The same
//! source and options give the same bytes, so the kernel cache serves later runs.

mod lowered_names;
mod options;
mod workspace;

use std::io;

use rosehip_abi::image::{Image, MAGIC, Options};
use rosehip_toolchain::{ClangMissing, Step, Toolchain};

pub use rosehip_toolchain::Prefix;

use options::Request;
use workspace::{VIRTUAL_DIRECTORY, Workspace};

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

        let text = [&self.source.text, lowered_names::markers(&self.name_expressions).as_bytes()].concat();
        let name = if self.source.name.is_empty() { "default_program" } else { &self.source.name };
        let main = SourceFile { name: name.into(), text };
        let overlay = workspace.overlay([&main].into_iter().chain(&self.headers))?;

        let mut programs = Vec::new();
        let mut lowered_names = Vec::new();
        for architecture in request.targets.architectures() {
            let bitcode = workspace.path(&format!("{architecture}.bc"));
            let pass = toolchain
                .bitcode_pass(&request.targets, architecture)
                .args(["-D__HIPCC_RTC__=1", "-include", "hip/hip_runtime.h", "-I", VIRTUAL_DIRECTORY])
                .args(["-fdebug-compilation-dir=.", "-fno-crash-diagnostics", "-vfsoverlay"])
                .arg(&overlay)
                .joined("-cuid=", request.cuid(&main))
                .args(&request.for_clang)
                .args(["-x", "hip"])
                .arg(workspace::virtual_path(name));
            if self.name_expressions.is_empty() {
                workspace.run(&pass.arg("-o").arg(&bitcode))?;
            } else {
                let printed = workspace.run(&pass.args(["-S", "-o", "-"]))?;
                let (names, module) = lowered_names::extract(&printed, &self.name_expressions)?;
                lowered_names = names;
                let assemble = Step::new(&toolchain.clang)
                    .args(["--target=amdgcn-amd-amdhsa", "-nogpulib", "-c", "-emit-llvm"])
                    .args(["-Xclang", "-disable-llvm-passes", "-o"])
                    .args([&bitcode, &workspace.write("module.ll", module.as_bytes())?]);
                workspace.run(&assemble)?;
            }
            programs.push((architecture, vec![bitcode]));
        }
        let code = if request.relocatable {
            Code::Bitcode(std::fs::read(&programs[0].1[0])?)
        } else {
            Code::Image(workspace.pack(prefix, &request.targets, request.options, &programs)?)
        };
        Ok(Compiled { code, lowered_names, log: workspace.into_log() })
    }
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
    let image = Image::decode(image).map_err(|error| Error::Rejected(error.to_string()))?;
    let program = image.programs.into_iter().find(|program| program.architecture == architecture);
    Ok(program.ok_or_else(|| Error::Rejected(format!("an input has no code for {architecture}")))?.bitcode)
}
