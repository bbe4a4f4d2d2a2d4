//! The steps before an image, for callers that take them one at a time.

use crate::options::Request;
use crate::workspace::{VIRTUAL_DIRECTORY, Workspace};
use crate::{BITCODE_MAGIC, Error, Prefix, Program, STANDARD_INPUT, Toolchain, bitcode_step};

/// An input for [`link`](crate::link).
#[derive(Clone, Debug)]
pub struct Bitcode {
    pub bytes: Vec<u8>,
    /// The architecture that it was compiled for.
    pub architecture: String,
    /// Any warnings.
    pub log: String,
}

impl Program {
    /// Compiles as clang alone would: the source gets none of hiprtc's headers and macros, and may declare their names
    /// itself. Name expressions are ignored. `native` is the architecture to use if the options name none.
    pub fn compile_plain(&self, prefix: &Prefix, options: &[impl AsRef<str>], native: &str) -> Result<Bitcode, Error> {
        let request = Request::parse(options, native)?;
        let [architecture] = request.targets.architectures()[..] else {
            return Err(Error::InvalidOption("bitcode is for one architecture, and several were named".into()));
        };
        let toolchain = Toolchain::find(prefix.clone())?;
        let mut workspace = Workspace::new()?;
        let source = self.main_file();
        let pass = toolchain
            .bitcode_pass(&request.targets, architecture)
            .args(["-fdebug-compilation-dir=.", "-fno-crash-diagnostics", "-vfsoverlay"])
            .arg(workspace.overlay(&self.headers)?)
            .args(["-I", VIRTUAL_DIRECTORY])
            .joined("-cuid=", request.cuid(&source))
            .args(&request.for_clang)
            .args(["-x", "hip", STANDARD_INPUT, "-o", "-"]);
        let bytes = workspace.run(&pass, &source)?;
        Ok(Bitcode { bytes, architecture: architecture.into(), log: workspace.into_log() })
    }
}

pub fn is_bitcode(input: &[u8]) -> bool {
    input.starts_with(BITCODE_MAGIC)
}

/// Links modules of bitcode into one, which may still lack definitions.
pub fn merge(prefix: &Prefix, first: &[u8], others: &[impl AsRef<[u8]>]) -> Result<Vec<u8>, Error> {
    let toolchain = Toolchain::find(prefix.clone())?;
    let mut workspace = Workspace::new()?;
    let mut step = bitcode_step(&toolchain).args(["-Xclang", "-disable-llvm-passes", "-fno-crash-diagnostics"]);
    for (index, other) in others.iter().enumerate() {
        let file = workspace.write(&format!("input-{index}.bc"), other.as_ref())?;
        step = step.args(["-Xclang", "-mlink-bitcode-file", "-Xclang"]).arg(file);
    }
    workspace.run(&step.args(["-x", "ir", "-", "-o", "-"]), first)
}
