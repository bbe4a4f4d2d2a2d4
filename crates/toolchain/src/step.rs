//! Command lines, as data.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use rosehip_abi::compile::{BUFFERS_PRINTF, CHECKS_AMD_CODEGEN};
use rosehip_abi::image::Options;

use crate::{Prefix, Targets, Toolchain};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Step {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), arguments: Vec::new() }
    }

    #[must_use]
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().into());
        self
    }

    #[must_use]
    pub fn args(self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        arguments.into_iter().fold(self, Self::arg)
    }

    /// Adds one argument made of both parts, such as `--rocm-path=` and a path.
    #[must_use]
    pub fn joined(self, option: &str, value: impl AsRef<OsStr>) -> Self {
        self.arg([option.as_ref(), value.as_ref()].into_iter().collect::<OsString>())
    }
}

impl Toolchain {
    /// clang, taking this prefix for ROCm. Given only the first option, it would prefer what `HIP_PATH` names.
    pub fn clang(&self) -> Step {
        Step::new(&self.clang).joined("--rocm-path=", self.prefix.root()).joined("--hip-path=", self.prefix.root())
    }

    /// clang, with HIP's headers ahead of any that the system has.
    pub fn clang_with_headers(&self) -> Step {
        self.clang().args(["-Qunused-arguments", "-D__HIP_PLATFORM_AMD__=1", "-isystem"]).arg(self.prefix.include())
    }

    /// The start of either pass over HIP source. The user's options follow, and may override it.
    fn hip_pass(&self, targets: &Targets, architecture: &str) -> Step {
        self.clang_with_headers()
            .args(["--driver-mode=g++", "-nogpulib", "-gline-tables-only"])
            // Debian 12's valgrind gives up on clang's DWARF 5.
            .arg("-fdebug-default-version=4")
            .joined("--offload-arch=", architecture)
            .args(targets.wave64.then_some("-mwavefrontsize64"))
    }

    pub fn host_pass(&self, targets: &Targets) -> Step {
        self.hip_pass(targets, targets.architectures()[0]).arg("--cuda-host-only")
    }

    pub fn device_pass(&self, targets: &Targets, architecture: &str) -> Step {
        self.hip_pass(targets, architecture).args(["--cuda-device-only", "--no-gpu-bundle-output", "-O3"])
    }

    /// A device pass that leaves what [`Prefix::pack`] takes. The bitcode is unoptimised, since optimising would erase
    /// the very faults that users want found, and each back end has a pipeline of its own.
    pub fn bitcode_pass(&self, targets: &Targets, architecture: &str) -> Step {
        let mut for_front_end = vec!["-disable-llvm-passes", "-disable-O0-optnone", "-no-emit-llvm-uselists"];
        if targets.checks_amd_codegen {
            for_front_end.extend(["-default-function-attr", CHECKS_AMD_CODEGEN]);
        }
        if targets.buffers_printf {
            for_front_end.extend(["-default-function-attr", BUFFERS_PRINTF]);
        }
        let step = self.device_pass(targets, architecture).args(["-c", "-emit-llvm", "-fno-builtin-printf"]);
        step.args(for_front_end.into_iter().flat_map(|option| ["-Xclang", option]))
    }
}

impl Prefix {
    /// Links the bitcode files of each architecture, and writes them all as one image.
    pub fn pack(&self, targets: &Targets, options: Options, programs: &[(&str, Vec<PathBuf>)], image: &Path) -> Step {
        let step = Step::new(self.compiler())
            .args(["pack", "-o"])
            .arg(image)
            .args(options.debug.then_some("--debug"))
            .args(options.unoptimized.then_some("--unoptimized"))
            .args(targets.wave64.then_some(["--wave-size", "64"]).into_iter().flatten())
            .args(targets.ptx.iter().flat_map(|capability| ["--ptx".into(), capability.to_string()]));
        programs.iter().fold(step, |step, (architecture, files)| step.args(["--program", architecture]).args(files))
    }
}
