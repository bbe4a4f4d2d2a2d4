//! The steps that carry out an invocation.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rosehip_toolchain::flags::Scope;
use rosehip_toolchain::{Step, Toolchain};

use super::Dialect;
use super::arguments::{Argument, Invocation, Sides, Source, Stage};
use super::unit::{Unit, UnitPlanner, object_for, saved_input, with_output};

#[derive(Debug, Default)]
pub struct Plan {
    /// Sources to copy first, and where to.
    pub saved_inputs: Vec<(PathBuf, PathBuf)>,
    /// They do not depend on each other.
    pub units: Vec<Unit>,
    pub link: Option<Link>,
}

#[derive(Debug)]
pub struct Link {
    pub step: Step,
    /// The objects and archives named, which may hold relocatable device code.
    pub inputs: Vec<PathBuf>,
}

impl Plan {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.units.iter().flat_map(Unit::steps).chain(self.link.iter().map(|link| &link.step))
    }
}

pub fn plan(invocation: &Invocation, toolchain: &Toolchain, scratch: &Path) -> Result<Plan> {
    let sources: Vec<&Source> = invocation.sources().collect();
    let only_precompiles = !sources.is_empty() && sources.iter().all(|source| source.is_header());
    let links = invocation.stage >= Stage::StaticLibrary && invocation.sides != Sides::DeviceOnly && !only_precompiles;
    let has_linkable = invocation.linkables().next().is_some();
    let has_library = invocation.values_of("-l").chain(invocation.values_of("-Wl,")).next().is_some();
    if sources.is_empty() && !(links && (has_linkable || has_library)) {
        // A question such as --version, or a mistake that clang explains.
        let step = toolchain.clang().args(invocation.dialect.driver_mode()).args(invocation.options());
        let step = step.args(invocation.linkables()).args((invocation.stage < Stage::StaticLibrary).then_some("-c"));
        ensure!(invocation.sides != Sides::DeviceOnly || !has_linkable, "--genco needs a source file");
        return Ok(Plan { units: vec![Unit::alone(step)], ..Plan::default() });
    }
    // With no link, no tool would notice a misspelt source or response file.
    for path in invocation.linkables().filter(|_| !links) {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    ensure!(
        links || sources.len() == 1 || invocation.output.is_none(),
        "cannot specify -o when generating multiple output files"
    );
    if let Some(output) = invocation.output.as_ref().and_then(|path| path.canonicalize().ok()).filter(|p| p.is_file()) {
        let clash = sources.iter().any(|source| source.path.canonicalize().is_ok_and(|path| path == output));
        ensure!(!clash, "the output {} is also a source file", output.display());
    }
    let unit = |(index, source)| UnitPlanner { invocation, toolchain, scratch, index, source, links }.plan();
    let saved = |(index, source): (_, &Source)| Some((source.path.clone(), saved_input(scratch, index, source)?));
    Ok(Plan {
        saved_inputs: invocation.sources().enumerate().filter_map(saved).collect(),
        units: sources.into_iter().enumerate().map(unit).collect(),
        link: links.then(|| link(invocation, toolchain, scratch)),
    })
}

fn link(invocation: &Invocation, toolchain: &Toolchain, scratch: &Path) -> Link {
    let uses_hip = invocation.dialect == Dialect::Hipcc || invocation.sources().any(Source::is_hip);
    let is_final = invocation.stage == Stage::Link && !invocation.has_option("-r");
    let links_runtime = is_final && invocation.link_runtime.unwrap_or(uses_hip);
    let mut step = toolchain.clang().args(invocation.dialect.driver_mode()).arg("-Qunused-arguments");
    if is_final {
        // First, so that a Makefile's -L/opt/rocm/lib cannot put AMD's library in the place of ours. CMake names the
        // library itself, but leaves the rpath to the compiler.
        let lib = toolchain.prefix.lib();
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
                inputs.push(object_for(scratch, index, source));
                step = step.arg(object_for(scratch, index, source));
                index += 1;
            }
        }
    }
    let step = with_output(step, invocation.output.as_deref())
        .args((invocation.stage == Stage::StaticLibrary).then_some("--emit-static-lib"))
        .args(links_runtime.then_some("-lamdhip64"));
    Link { step, inputs }
}

#[cfg(test)]
mod tests {
    use rosehip_toolchain::Prefix;

    use super::super::arguments::Environment;
    use super::*;

    /// Each step's program and arguments, with a space around every word.
    fn steps_with(dialect: Dialect, line: &str, environment: &Environment) -> Vec<String> {
        let invocation = Invocation::parse(dialect, line.split(' ').map(Into::into).collect(), environment).unwrap();
        let toolchain = Toolchain { prefix: Prefix::new("/prefix"), clang: "clang".into() };
        let show =
            |step: &Step| format!(" {} {} ", step.program.display(), step.arguments.join(" ".as_ref()).display());
        plan(&invocation, &toolchain, Path::new("/scratch")).unwrap().steps().map(show).collect()
    }

    fn steps(line: &str) -> Vec<String> {
        steps_with(Dialect::Hipcc, line, &Environment::default())
    }

    fn which_have(steps: &[String], words: &str) -> Vec<bool> {
        steps.iter().map(|step| step.contains(&format!(" {words} "))).collect()
    }

    #[test]
    fn each_option_goes_to_the_steps_that_need_it() {
        let steps = steps("a.cu -DX -fsanitize=address -lm -mllvm -amdgpu-x -O0 -g --offload-arch=sm_90");
        assert_eq!(which_have(&steps, "--cuda-device-only"), [true, false, false, false]);
        assert_eq!(which_have(&steps, "--debug --unoptimized --ptx 90"), [false, true, false, false]);
        assert_eq!(which_have(&steps, "-DX"), [true, false, true, true]);
        assert_eq!(which_have(&steps, "-fsanitize=address"), [false, false, true, true]);
        assert_eq!(which_have(&steps, "-lm"), [false, false, false, true]);
        assert_eq!(which_have(&steps, "-mllvm"), [false; 4]);
    }

    #[test]
    fn the_link_keeps_the_order_of_objects_and_libraries() {
        let steps = steps("first.o b.c -lone -Xlinker last.c last.a -oapp");
        assert_eq!(which_have(&steps, "first.o /scratch/b-0.o -lone -Xlinker last.c last.a -o app"), [false, true]);
    }

    #[test]
    fn only_hipcc_takes_cpp_for_hip_and_links_the_runtime_unasked() {
        let as_clang = |line| steps_with(Dialect::ClangCxx, line, &Environment::default());
        assert_eq!(which_have(&steps("a.cpp"), "-lamdhip64"), [false, false, false, true]);
        assert_eq!(which_have(&as_clang("a.cpp"), "-lamdhip64"), [false, false]);
        assert_eq!(which_have(&as_clang("a.o --hip-link"), "-lamdhip64"), [true]);
        assert_eq!(which_have(&as_clang("-x hip a.cpp -c"), "-O3"), [true, false, false]);
    }

    #[test]
    fn inputs_are_told_apart_by_their_endings() {
        assert_eq!(which_have(&steps("-c OLD.CU"), "-x hip OLD.CU"), [true, false, true]);
        assert_eq!(which_have(&steps("-x hip a.o libb.so.7.2"), "a.o libb.so.7.2"), [true]);
    }

    #[test]
    fn an_empty_argument_is_passed_over_unless_it_is_a_value() {
        assert_eq!(which_have(&steps(" -I  -c  a.c"), "-I  -x c a.c -c"), [true]);
    }

    #[test]
    fn hipccs_variables_add_flags_and_a_default_architecture() {
        let environment = Environment {
            default_targets: Some("gfx906".into()),
            compile_flags: vec!["-DX".into()],
            link_flags: vec!["-lx".into()],
            ..Environment::default()
        };
        let steps = |line| steps_with(Dialect::Hipcc, line, &environment);
        assert_eq!(which_have(&steps("--genco a.hip"), "--offload-arch=gfx906"), [true, false]);
        assert_eq!(which_have(&steps("-c a.hip"), "-DX"), [true, false, true]);
        assert_eq!(which_have(&steps("a.o"), "a.o -lx"), [true]);
    }
}
