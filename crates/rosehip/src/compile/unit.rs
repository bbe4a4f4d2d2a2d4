//! The steps for one source file.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use rosehip_toolchain::flags::Scope;
use rosehip_toolchain::{Step, Toolchain};

use super::Dialect;
use super::arguments::{Invocation, Sides, Source, Stage};

/// The host pass takes the device code on its standard input. It reads that only once it has parsed the whole source,
/// so both passes can start at once.
const HANDOVER: &str = "/dev/stdin";
const HOST_SCOPES: &[Scope] = &[Scope::All, Scope::Host];

#[derive(Clone, Debug, Default)]
pub struct Unit {
    /// One for each architecture.
    pub device: Vec<Step>,
    pub host: Option<Step>,
    pub product: Product,
    /// The user's file that the host pass writes, which must not outlast a failure of the device's side.
    pub host_result: Option<PathBuf>,
    /// The user's dependency file, and those of the other passes, to be merged into it.
    pub dependencies: Option<(PathBuf, Vec<PathBuf>)>,
}

/// What becomes of the device passes' results.
#[derive(Clone, Debug, Default)]
pub enum Product {
    #[default]
    Nothing,
    /// Preprocessed text goes to this file, or to standard output.
    Text(Option<PathBuf>),
    /// A step packs them into this image, which the host pass, if any, embeds.
    Image(Step, PathBuf),
    /// The host pass embeds each architecture's bitcode, to be linked with the rest of the program's.
    Relocatable(Vec<PathBuf>),
}

impl Unit {
    pub fn alone(step: Step) -> Self {
        Self { host: Some(step), ..Self::default() }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let pack = if let Product::Image(step, _) = &self.product { Some(step) } else { None };
        self.device.iter().chain(pack).chain(&self.host)
    }
}

pub struct UnitPlanner<'a> {
    pub invocation: &'a Invocation,
    pub toolchain: &'a Toolchain,
    pub scratch: &'a Path,
    /// The source's place among the others.
    pub index: usize,
    pub source: &'a Source,
    /// Whether a link follows, so that the object is a temporary file.
    pub links: bool,
}

impl UnitPlanner<'_> {
    pub fn plan(&self) -> Unit {
        let Invocation { stage, sides, relocatable, .. } = *self.invocation;
        let wants_bitcode = relocatable || self.invocation.has_option("-emit-llvm");
        match (sides, stage) {
            _ if !self.source.is_hip() => Unit::alone(self.with_result(self.plain_pass())),
            (Sides::HostOnly, _) | (_, Stage::Dependencies) => Unit::alone(self.with_result(self.host_pass())),
            (Sides::DeviceOnly, _) if stage <= Stage::Assembly || wants_bitcode => self.first_device_pass_alone(),
            (Sides::DeviceOnly, _) => self.module(),
            (Sides::Both, Stage::Preprocess | Stage::SyntaxOnly) => self.front_ends_alone(),
            (Sides::Both, _) => self.object(),
        }
    }

    fn object(&self) -> Unit {
        let host = self.with_result(self.host_pass());
        let (host, product) = if self.invocation.relocatable {
            // The link could not find the device code inside a host object that is itself bitcode.
            let host = host.args(["-fno-lto", "-Xclang"]).joined("-fembed-offload-object=", HANDOVER);
            (host, Product::Relocatable(self.scratch_files("bc")))
        } else {
            let host = host.args(["-Xclang", "-fcuda-include-gpubinary", "-Xclang", HANDOVER]);
            (host, self.image(self.scratch.join(format!("{}.image", self.index))))
        };
        let dependencies = self.dependency_file().map(|file| (file, self.scratch_files("d")));
        Unit {
            device: self.bitcode_passes(true),
            host: Some(host),
            product,
            host_result: self.host_result(),
            dependencies,
        }
    }

    /// `--genco`.
    fn module(&self) -> Unit {
        let file = self.result_file();
        let product = self.image(if file == Path::new("-") { "/dev/stdout".into() } else { file });
        let dependencies = self.dependency_file().map(|file| (file, self.scratch_files("d").split_off(1)));
        Unit { device: self.bitcode_passes(false), product, dependencies, ..Unit::default() }
    }

    fn front_ends_alone(&self) -> Unit {
        let Invocation { stage, ref targets, ref output, .. } = *self.invocation;
        let pass = |name| self.with_options(self.toolchain.device_pass(targets, name), &[Scope::All]);
        Unit {
            device: targets.architectures().into_iter().map(|name| pass(name).args(stage_option(stage))).collect(),
            host: Some(self.host_pass().args(stage_option(stage)).args(self.dependency_options())),
            product: if stage == Stage::Preprocess { Product::Text(output.clone()) } else { Product::Nothing },
            ..Unit::default()
        }
    }

    fn first_device_pass_alone(&self) -> Unit {
        let targets = &self.invocation.targets;
        let pass =
            if self.invocation.stage >= Stage::Object { Toolchain::bitcode_pass } else { Toolchain::device_pass };
        let step = pass(self.toolchain, targets, targets.architectures()[0]);
        Unit::alone(self.with_result(self.with_options(step, HOST_SCOPES)))
    }

    /// With no host pass, the first of them writes the user's dependency file.
    fn bitcode_passes(&self, has_host_pass: bool) -> Vec<Step> {
        let Invocation { targets, .. } = self.invocation;
        let files = self.scratch_files("bc").into_iter().zip(self.scratch_files("d"));
        let pass = |(position, (name, (bitcode, dependencies)))| {
            let step =
                self.with_options(self.toolchain.bitcode_pass(targets, name), &[Scope::All]).arg("-o").arg(bitcode);
            let Some((flag, users_file)) = self.dependency_flag().zip(self.dependency_file()) else { return step };
            let (step, file) = if has_host_pass || position > 0 {
                (step.args([flag, "-MTdevice"]), dependencies)
            } else {
                (step.args(self.invocation.options_in(&[Scope::Host])).args(self.dependency_options()), users_file)
            };
            // clang's driver withholds -MF from a device pass.
            step.args(["-Xclang", "-dependency-file", "-Xclang"]).arg(file)
        };
        targets.architectures().into_iter().zip(files).enumerate().map(pass).collect()
    }

    fn image(&self, path: PathBuf) -> Product {
        let Invocation { targets, device_options, .. } = self.invocation;
        let bitcode = self.scratch_files("bc").into_iter().map(|file| vec![file]);
        let programs: Vec<_> = targets.architectures().into_iter().zip(bitcode).collect();
        Product::Image(self.toolchain.prefix.pack(targets, *device_options, &programs, &path), path)
    }

    fn host_pass(&self) -> Step {
        let step = self.toolchain.host_pass(&self.invocation.targets);
        self.with_options(step.args(self.invocation.dialect.default_optimization()), HOST_SCOPES)
    }

    /// For a source that is not HIP.
    fn plain_pass(&self) -> Step {
        let dialect = self.invocation.dialect;
        let step = match dialect {
            Dialect::Hipcc => self.toolchain.clang_with_headers(),
            _ => self.toolchain.clang().arg("-Qunused-arguments"),
        };
        self.with_options(step.args(dialect.driver_mode()).args(dialect.default_optimization()), HOST_SCOPES)
    }

    /// Adds the user's options, and the source.
    fn with_options(&self, mut step: Step, scopes: &[Scope]) -> Step {
        if self.source.is_hip() {
            step = step.args(self.invocation.relocatable.then_some("-fgpu-rdc")).joined("-cuid=", self.cuid());
        }
        let saved = saved_input(self.scratch, self.index, self.source);
        step.args(self.invocation.colour.then_some("-fcolor-diagnostics"))
            .args(saved.is_some().then_some("-iquote."))
            .args(self.invocation.options_in(scopes))
            .args(["-x", self.source.language.as_deref().unwrap_or("none")])
            .arg(saved.as_ref().unwrap_or(&self.source.path))
    }

    /// For the pass whose output is the unit's.
    fn with_result(&self, step: Step) -> Step {
        let step = step.args(stage_option(self.invocation.stage));
        if self.links {
            step.args(self.dependency_options()).arg("-o").arg(object_for(self.scratch, self.index, self.source))
        } else {
            with_output(step, self.invocation.output.as_deref())
        }
    }

    /// One for each architecture.
    fn scratch_files(&self, extension: &str) -> Vec<PathBuf> {
        let file = |architecture| self.scratch.join(format!("{}-{architecture}.{extension}", self.index));
        self.invocation.targets.architectures().into_iter().map(file).collect()
    }

    fn result_file(&self) -> PathBuf {
        let ending = if self.invocation.sides == Sides::DeviceOnly { ".hsaco" } else { ".o" };
        self.invocation.output.clone().unwrap_or_else(|| file_named_after(self.source, ending))
    }

    fn host_result(&self) -> Option<PathBuf> {
        let ending = match (self.invocation.stage == Stage::Assembly, self.invocation.has_option("-emit-llvm")) {
            (false, false) => ".o",
            (false, true) => ".bc",
            (true, false) => ".s",
            (true, true) => ".ll",
        };
        let file = self.invocation.output.clone().unwrap_or_else(|| file_named_after(self.source, ending));
        (!self.links && file != Path::new("-")).then_some(file)
    }

    fn dependency_flag(&self) -> Option<&'static str> {
        ["-MMD", "-MD"].into_iter().find(|flag| self.invocation.has_option(flag))
    }

    fn dependency_file(&self) -> Option<PathBuf> {
        let named = self.invocation.values_of("-MF").last().map(PathBuf::from);
        self.dependency_flag().map(|_| named.unwrap_or_else(|| self.result_file().with_extension("d")))
    }

    /// For a pass whose output is not the user's: left alone, clang would name the dependencies after it.
    fn dependency_options(&self) -> Vec<OsString> {
        let Some(file) = self.dependency_file() else { return Vec::new() };
        let mut options = vec!["-MF".into(), file.into()];
        if self.invocation.values_of("-MT").chain(self.invocation.values_of("-MQ")).next().is_none() {
            options.extend(["-MQ".into(), self.result_file().into()]);
        }
        options
    }

    /// Every pass must use the same suffix for a file's internal names, and no other file of the program may.
    fn cuid(&self) -> String {
        self.invocation.cuid.clone().unwrap_or_else(|| {
            let mut hasher = DefaultHasher::new();
            (self.source.path.canonicalize().ok(), &self.invocation.output).hash(&mut hasher);
            self.invocation.options().for_each(|option| option.hash(&mut hasher));
            format!("{:016x}", hasher.finish())
        })
    }
}

/// The copy of a HIP source that can be read only once, since each pass reads it.
pub fn saved_input(scratch: &Path, index: usize, source: &Source) -> Option<PathBuf> {
    (source.is_hip() && source.is_stream).then(|| scratch.join(format!("stdin-{index}")))
}

/// Named after the source, since the linker's messages show it.
pub fn object_for(scratch: &Path, index: usize, source: &Source) -> PathBuf {
    scratch.join(file_named_after(source, &format!("-{index}.o")))
}

fn stage_option(stage: Stage) -> Option<&'static str> {
    match stage {
        Stage::Dependencies => None,
        Stage::Preprocess => Some("-E"),
        Stage::SyntaxOnly => Some("-fsyntax-only"),
        Stage::Assembly => Some("-S"),
        Stage::Object | Stage::StaticLibrary | Stage::Link => Some("-c"),
    }
}

pub fn with_output(step: Step, output: Option<&Path>) -> Step {
    match output {
        Some(path) => step.arg("-o").arg(path),
        None => step,
    }
}

fn file_named_after(source: &Source, ending: &str) -> PathBuf {
    [source.path.file_stem().unwrap_or_default(), ending.as_ref()].into_iter().collect::<OsString>().into()
}
