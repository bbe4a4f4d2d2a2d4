//! The steps that carry out an invocation.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rosehip_toolchain::{Step, Toolchain};

use super::Dialect;
use super::arguments::{Argument, Invocation, Sides, Source, Stage};
use super::flags::Scope;

/// The host pass takes the device code on its standard input. It reads that only once it has parsed the whole source,
/// so both passes can start at once.
const HANDOVER: &str = "/dev/stdin";

#[derive(Debug, Default)]
pub struct Plan {
    /// Where to keep a source that arrives on standard input, since each pass reads it.
    pub standard_input: Option<PathBuf>,
    /// They do not depend on each other.
    pub units: Vec<Unit>,
    pub link: Option<Link>,
}

/// The work on one source file.
#[derive(Debug)]
pub struct Unit {
    /// One for each architecture.
    pub device: Vec<Step>,
    pub host: Option<Step>,
    pub product: Product,
}

/// What becomes of the device passes' results.
#[derive(Debug, PartialEq)]
pub enum Product {
    Nothing,
    /// Preprocessed text goes to this file, or to standard output.
    Text(Option<PathBuf>),
    /// A step packs them into this image, which the host pass, if any, embeds.
    Image(Step, PathBuf),
    /// The host pass embeds each architecture's bitcode, to be linked with the rest of the program's.
    Relocatable(Vec<PathBuf>),
}

#[derive(Debug)]
pub struct Link {
    pub step: Step,
    /// The objects and archives named, which may hold relocatable device code.
    pub inputs: Vec<PathBuf>,
}

pub fn plan(invocation: &Invocation, toolchain: &Toolchain, scratch: &Path) -> Result<Plan> {
    let planner = Planner { invocation, toolchain, scratch };
    let sources: Vec<&Source> = invocation.sources().collect();
    let links = invocation.stage >= Stage::StaticLibrary && invocation.sides != Sides::DeviceOnly;
    let has_linkable = invocation.arguments.iter().any(|argument| matches!(argument, Argument::Linkable(_)));
    let has_library = invocation.values_of("-l").chain(invocation.values_of("-Wl,")).next().is_some();
    if sources.is_empty() && !(links && (has_linkable || has_library)) {
        // A question such as --version, or a mistake that clang explains.
        let step = toolchain.clang().args(planner.driver_mode()).args(invocation.options());
        return Ok(Plan { units: vec![Unit::host_only(step)], ..Plan::default() });
    }
    ensure!(
        links || sources.len() == 1 || invocation.output.is_none(),
        "cannot specify -o when generating multiple output files"
    );
    if let Some(output) = invocation.output.as_ref().and_then(|path| path.canonicalize().ok()).filter(|p| p.is_file()) {
        let clash = sources.iter().any(|source| source.path.canonicalize().is_ok_and(|path| path == output));
        ensure!(!clash, "the output {} is also a source file", output.display());
    }
    if links && sources.iter().all(|source| is_header(source)) && !sources.is_empty() {
        let step = planner.plain_compiler().args(sources.iter().flat_map(|source| planner.input(source)));
        return Ok(Plan {
            units: vec![Unit::host_only(with_output(step, invocation.output.as_deref()))],
            ..Plan::default()
        });
    }
    Ok(Plan {
        standard_input: sources.iter().any(|s| s.is_hip() && s.path == Path::new("-")).then(|| planner.saved_input()),
        units: sources.iter().enumerate().map(|(index, source)| planner.unit(index, source, links)).collect(),
        link: links.then(|| planner.link()),
    })
}

impl Plan {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.units.iter().flat_map(Unit::steps).chain(self.link.iter().map(|link| &link.step))
    }
}

impl Unit {
    fn steps(&self) -> impl Iterator<Item = &Step> {
        let pack = if let Product::Image(step, _) = &self.product { Some(step) } else { None };
        self.device.iter().chain(pack).chain(&self.host)
    }

    fn host_only(step: Step) -> Self {
        Self { device: Vec::new(), host: Some(step), product: Product::Nothing }
    }
}

struct Planner<'a> {
    invocation: &'a Invocation,
    toolchain: &'a Toolchain,
    scratch: &'a Path,
}

impl Planner<'_> {
    fn unit(&self, index: usize, source: &Source, links: bool) -> Unit {
        let invocation = self.invocation;
        let Invocation { stage, sides, ref targets, ref output, .. } = *invocation;
        let for_host = |step: Step| {
            let step = step.args(stage_option(stage)).args(self.input(source));
            match stage {
                _ if links => step.args(self.dependency_options(source)).arg("-o").arg(self.object(index, source)),
                Stage::Preprocess if source.is_hip() && sides == Sides::Both => {
                    step.args(self.dependency_options(source))
                }
                _ => with_output(step, output.as_deref()),
            }
        };
        if !source.is_hip() {
            return Unit::host_only(for_host(self.plain_compiler()));
        }

        let cuid = self.cuid(source);
        let with_options = |step: Step, scopes| {
            step.args(invocation.relocatable.then_some("-fgpu-rdc"))
                .joined("-cuid=", &cuid)
                .args(invocation.colour.then_some("-fcolor-diagnostics"))
                .args(invocation.options_in(scopes))
        };
        let host = for_host(with_options(
            self.toolchain.host_pass(targets).args(self.default_optimization()),
            &[Scope::All, Scope::Host],
        ));
        if sides == Sides::HostOnly || stage == Stage::Dependencies {
            return Unit::host_only(host);
        }
        let host = (sides == Sides::Both).then_some(host);
        let architectures = targets.architectures();

        let wants_bitcode = invocation.relocatable || invocation.options().any(|option| option == "-emit-llvm");
        if host.is_none() && (stage <= Stage::Assembly || wants_bitcode) {
            let step = match stage {
                Stage::Object | Stage::StaticLibrary | Stage::Link => {
                    self.toolchain.bitcode_pass(targets, architectures[0])
                }
                _ => self.toolchain.device_pass(targets, architectures[0]).args(stage_option(stage)),
            };
            let step = with_options(step, &[Scope::All, Scope::Host]).args(self.input(source));
            return Unit::host_only(with_output(step, output.as_deref()));
        }

        let for_device = |step| with_options(step, &[Scope::All]).args(self.input(source));
        if stage < Stage::Assembly {
            let pass = |architecture| self.toolchain.device_pass(targets, architecture).args(stage_option(stage));
            let product = if stage == Stage::Preprocess { Product::Text(output.clone()) } else { Product::Nothing };
            return Unit { device: architectures.into_iter().map(pass).map(for_device).collect(), host, product };
        }

        let bitcode = |architecture: &str| self.scratch.join(format!("{index}-{architecture}.bc"));
        let mut device: Vec<Step> = architectures
            .iter()
            .map(|name| for_device(self.toolchain.bitcode_pass(targets, name)).arg("-o").arg(bitcode(name)))
            .collect();
        if invocation.relocatable {
            // The link could not find the device code inside a host object that is itself bitcode.
            let host = host.map(|step| step.args(["-fno-lto", "-Xclang"]).joined("-fembed-offload-object=", HANDOVER));
            return Unit {
                device,
                host,
                product: Product::Relocatable(architectures.into_iter().map(bitcode).collect()),
            };
        }
        let image = match (&host, output) {
            (Some(_), _) => self.scratch.join(format!("{index}.image")),
            (None, Some(output)) => output.clone(),
            (None, None) => file_named_after(&source.path, ".hsaco"),
        };
        if host.is_none() {
            let asked = invocation.options_in(&[Scope::Host]).filter(|_| self.writes_dependencies());
            device[0] = device[0].clone().args(asked).args(self.dependency_options(source));
        }
        let programs: Vec<_> = architectures.iter().map(|&name| (name, vec![bitcode(name)])).collect();
        Unit {
            device,
            host: host.map(|step| step.args(["-Xclang", "-fcuda-include-gpubinary", "-Xclang", HANDOVER])),
            product: Product::Image(self.toolchain.pack(targets, invocation.device_options, &programs, &image), image),
        }
    }

    fn link(&self) -> Link {
        let invocation = self.invocation;
        let uses_hip = invocation.dialect == Dialect::Hipcc || invocation.sources().any(Source::is_hip);
        let is_final = invocation.stage == Stage::Link && !invocation.options().any(|option| option == "-r");
        let links_runtime = is_final && invocation.link_runtime.unwrap_or(uses_hip);
        let mut step = self.toolchain.clang().args(self.driver_mode()).arg("-Qunused-arguments");
        if links_runtime {
            // First, so that a Makefile's -L/opt/rocm/lib cannot put AMD's library in the place of ours.
            let lib = self.toolchain.prefix.lib();
            step = step.joined("-L", &lib).args(["-Xlinker", "-rpath", "-Xlinker"]).arg(&lib);
        }
        let mut inputs = Vec::new();
        let mut index = 0;
        for argument in &invocation.arguments {
            match argument {
                Argument::Option(_, Scope::Nothing) => {}
                Argument::Option(words, _) => step = step.args(words),
                Argument::Linkable(path) => {
                    inputs.push(path.clone());
                    step = step.arg(path);
                }
                Argument::Source(source) => {
                    inputs.push(self.object(index, source));
                    step = step.arg(self.object(index, source));
                    index += 1;
                }
            }
        }
        let step = with_output(step, invocation.output.as_deref())
            .args((invocation.stage == Stage::StaticLibrary).then_some("--emit-static-lib"))
            .args(links_runtime.then_some("-lamdhip64"));
        Link { step, inputs }
    }

    /// clang, for a source that is not HIP.
    fn plain_compiler(&self) -> Step {
        let toolchain = self.toolchain;
        let step =
            if self.invocation.dialect == Dialect::Hipcc { toolchain.clang_with_headers() } else { toolchain.clang() };
        step.args(self.driver_mode())
            .arg("-Qunused-arguments")
            .args(self.default_optimization())
            .args(self.invocation.colour.then_some("-fcolor-diagnostics"))
            .args(self.invocation.options_in(&[Scope::All, Scope::Host]))
    }

    fn driver_mode(&self) -> Option<&'static str> {
        (self.invocation.dialect != Dialect::Clang).then_some("--driver-mode=g++")
    }

    fn default_optimization(&self) -> Option<&'static str> {
        (self.invocation.dialect == Dialect::Hipcc).then_some("-O3")
    }

    fn input(&self, source: &Source) -> Vec<OsString> {
        let is_saved = source.is_hip() && source.path == Path::new("-");
        let path = if is_saved { self.saved_input() } else { source.path.clone() };
        let language = source.language.as_deref().unwrap_or("none");
        let mut words: Vec<OsString> = vec!["-x".into(), language.into(), path.into()];
        words.extend(is_saved.then(|| "-iquote.".into()));
        words
    }

    fn saved_input(&self) -> PathBuf {
        self.scratch.join("stdin")
    }

    /// Named after the source, since the linker's messages show it.
    fn object(&self, index: usize, source: &Source) -> PathBuf {
        self.scratch.join(file_named_after(&source.path, &format!("-{index}.o")))
    }

    fn writes_dependencies(&self) -> bool {
        self.invocation.options().any(|option| option == "-MD" || option == "-MMD")
    }

    /// For a pass whose output is not the user's: left alone, clang would name the dependencies after it.
    fn dependency_options(&self, source: &Source) -> Vec<OsString> {
        let given = |name| self.invocation.values_of(name).next().is_some();
        let target = self.invocation.output.clone().unwrap_or_else(|| file_named_after(&source.path, ".o"));
        let mut options = Vec::new();
        if self.writes_dependencies() && !given("-MF") {
            options.extend(["-MF".into(), target.with_extension("d").into()]);
        }
        if self.writes_dependencies() && !given("-MT") && !given("-MQ") {
            options.extend(["-MQ".into(), target.into()]);
        }
        options
    }

    /// Both passes must use the same suffix for a file's internal names, and no other file of the program may.
    fn cuid(&self, source: &Source) -> String {
        self.invocation.cuid.clone().unwrap_or_else(|| {
            let mut hasher = DefaultHasher::new();
            (source.path.canonicalize().ok(), &source.path, &self.invocation.output).hash(&mut hasher);
            self.invocation.options().for_each(|option| option.hash(&mut hasher));
            format!("{:016x}", hasher.finish())
        })
    }
}

fn is_header(source: &Source) -> bool {
    match &source.language {
        Some(language) => language.ends_with("-header"),
        None => source.path.extension().is_some_and(|extension| extension.as_encoded_bytes().starts_with(b"h")),
    }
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

fn with_output(step: Step, output: Option<&Path>) -> Step {
    match output {
        Some(path) => step.arg("-o").arg(path),
        None => step,
    }
}

fn file_named_after(source: &Path, ending: &str) -> PathBuf {
    [source.file_stem().unwrap_or_default(), ending.as_ref()].into_iter().collect::<OsString>().into()
}
