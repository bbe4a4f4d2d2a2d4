//! Builds each program under `tests/hip` with the real `hipcc`, and runs it. See `docs/testing.md`.

mod directives;
mod program;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use rosehip_tests::{has_headers, repository};

use directives::Directives;
use program::{NVIDIA_ARCHITECTURE, Program};

type Check = Box<dyn FnOnce(&Program) -> Result<(), String> + Send>;

struct Machine {
    ptxas: Option<PathBuf>,
    has_gpu: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let machine = Machine {
        ptxas: env::var_os("PTXAS").map(|path| repository().join(path)),
        has_gpu: Path::new("/dev/nvidiactl").exists(),
    };
    let root = repository().join("tests/hip");
    let mut trials = Vec::new();
    for source in sources(&root) {
        let name = source.strip_prefix(&root).expect("a file below the root").with_extension("").display().to_string();
        match fs::read_to_string(&source).map_err(|error| error.to_string()).and_then(|text| Directives::parse(&text)) {
            Ok(directives) => trials.extend(trials_of(&name, &source, Arc::new(directives), &machine)),
            Err(problem) => trials.push(Trial::test(name, || Err(problem.into()))),
        }
    }
    trials.extend(library_modules(&machine));
    // A program's later checks would only wait for its build, so they go after every other program's first.
    trials.sort_by_key(|trial| trial.name().contains(':'));
    let conclusion = libtest_mimic::run(&arguments, trials);
    if !machine.has_gpu && !arguments.list {
        println!("Skipped: the :gpu tests, since this machine has no NVIDIA GPU.");
    }
    if machine.ptxas.is_none() && !arguments.list {
        println!("Skipped: the :ptx tests, since PTXAS is not set.");
    }
    conclusion.exit_code()
}

/// Files in a directory named `support` are parts of other tests.
fn sources(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).expect("a directory of tests").map(|entry| entry.expect("an entry").path());
    let mut found: Vec<_> = entries
        .flat_map(|path| if path.is_dir() && !path.ends_with("support") { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|extension| extension == "hip"))
        .collect();
    found.sort();
    found
}

/// Each module of the libraries' own kernels, built as the Makefile does it, must suit NVIDIA's assembler.
fn library_modules(machine: &Machine) -> Vec<Trial> {
    let crates = repository().join("crates");
    let shared_headers = format!("-I{}", crates.join("library/kernels").display());
    let nvidia = format!("--offload-arch={NVIDIA_ARCHITECTURE}");
    let flags = ["--genco", "--offload-arch=gfx1030", &nvidia, "-O3", "-std=c++20", &shared_headers].map(String::from);
    let directives = Arc::new(Directives::parse("").expect("no directives"));
    let mut trials = Vec::new();
    for source in sources(&crates).into_iter().filter(|path| path.parent().is_some_and(|at| at.ends_with("kernels"))) {
        let name = source.strip_prefix(&crates).expect("a file below the root").with_extension("");
        let program = Program { source, directives: directives.clone(), flags: flags.to_vec(), built: OnceLock::new() };
        let ptxas = machine.ptxas.clone();
        let check = move || Ok(program.check_ptx(&ptxas.ok_or("PTXAS is not set")?)?);
        let trial = Trial::test(format!("libraries/{}:ptx", name.display()), check);
        trials.push(trial.with_ignored_flag(machine.ptxas.is_none()));
    }
    assert!(!trials.is_empty(), "the libraries' kernels have moved");
    trials
}

fn trials_of(name: &str, source: &Path, directives: Arc<Directives>, machine: &Machine) -> Vec<Trial> {
    let architectures = &directives.architectures;
    let plain = architectures.iter().map(|architecture| (architecture, Vec::new()));
    let builds = plain.chain(directives.variants.iter().map(|flags| (&architectures[0], flags.clone())));
    let can_build = has_headers(name, &directives.needs);
    let mut trials = Vec::new();
    for (index, (architecture, mut flags)) in builds.enumerate() {
        let name = match index {
            0 => name.into(),
            _ if flags.is_empty() => format!("{name}[{architecture}]"),
            _ => format!("{name}[{}]", flags.join(" ")),
        };
        let is_wave64 = !architecture.starts_with("gfx1")
            || flags.iter().chain(&directives.flags).any(|flag| flag == "-mwavefrontsize64");
        let suits_nvidia = !directives.cpu_only && !is_wave64;
        flags.push(format!("--offload-arch={architecture}"));
        if suits_nvidia && (machine.has_gpu || machine.ptxas.is_some()) {
            flags.push(format!("--offload-arch={NVIDIA_ARCHITECTURE}"));
        }
        let program =
            Arc::new(Program { source: source.into(), directives: directives.clone(), flags, built: OnceLock::new() });
        let mut add = |suffix: &str, can_run: bool, check: Check| {
            let program = program.clone();
            let trial = Trial::test(format!("{name}{suffix}"), move || Ok(check(&program)?));
            trials.push(trial.with_ignored_flag(!(can_build && can_run)));
        };
        if !directives.build_errors.is_empty() {
            add("", true, Box::new(Program::check_refusal));
            continue;
        }
        if !directives.gpu_only {
            add("", true, Box::new(|program| program.check_runs("cpu")));
        }
        if suits_nvidia {
            let ptxas = machine.ptxas.clone();
            add(":ptx", ptxas.is_some(), Box::new(|program| program.check_ptx(&ptxas.ok_or("PTXAS is not set")?)));
            add(":gpu", machine.has_gpu, Box::new(|program| program.check_runs("cuda")));
        }
    }
    trials
}
