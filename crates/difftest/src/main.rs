//! The differential tester's command.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, bail, ensure};
use lexopt::prelude::*;
use rosehip_difftest::{Case, Failure, Kind, Runner, Style, program, shrink};

const USAGE: &str = "usage: rosehip-difftest [OPTION]...

Runs generated kernels, and saves each that fails as a program that checks itself.

  --hipcc PATH        the hipcc to test
  --flag FLAG         one more argument for it
  --seed FIRST        the first kernel's seed (0)
  --count N           the number of kernels (100)
  --wave LIST         wave sizes, which take turns from one program to the next (32)
  --isa LIST          values of ROSEHIP_ISA, of which a kernel's seed picks one (avx2,avx512)
  --tier LIST         values of ROSEHIP_TIER, likewise (optimised,cheap)
  --without LIST      leave out any of exchanges, spins, overflow, wrapping and reals
  --statements N      about the most in an ordinary kernel's body (30)
  --jobs N            how many programs to build and run at once (1)
  --timeout SECONDS   the limit for one kernel (120)
  --output DIRECTORY  where to save (.)
  --shrink            make each kernel that fails small
  --export            run nothing, and save the source of all kernels
  --build             run nothing, and save all kernels as built programs";
const KERNELS_PER_PROGRAM: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Run,
    Shrink,
    Export,
    Build,
}

struct Options {
    runner: Runner,
    style: Style,
    wave_sizes: Vec<u32>,
    first: u64,
    count: usize,
    jobs: usize,
    output: PathBuf,
    action: Action,
}

/// What the jobs share. Each number counts kernels.
#[derive(Default)]
struct Progress {
    taken: AtomicUsize,
    done: AtomicUsize,
    failed: AtomicUsize,
}

fn list(parser: &mut lexopt::Parser) -> Result<Vec<String>> {
    Ok(parser.value()?.string()?.split(',').map(String::from).collect())
}

fn parse_wave_size(text: &str) -> Result<u32> {
    text.parse().ok().filter(|size| matches!(size, 32 | 64)).context("--wave takes 32, 64 or both")
}

fn parse_kind(text: &str) -> Result<Kind> {
    let kind = Kind::ALL.into_iter().find(|kind| format!("{kind:?}").eq_ignore_ascii_case(text));
    kind.with_context(|| format!("--without knows no kind `{text}`\n{USAGE}"))
}

/// Returns `None` if only help is wanted.
fn parse_options() -> Result<Option<Options>> {
    let mut options = Options {
        runner: Runner::new("hipcc".into()),
        style: Style::default(),
        wave_sizes: vec![32],
        first: 0,
        count: 100,
        jobs: 1,
        output: ".".into(),
        action: Action::Run,
    };
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("hipcc") => options.runner.hipcc = parser.value()?.into(),
            Long("flag") => options.runner.flags.push(parser.value()?.string()?),
            Long("seed") => options.first = parser.value()?.parse()?,
            Long("count") => options.count = parser.value()?.parse()?,
            Long("wave") => {
                options.wave_sizes =
                    list(&mut parser)?.iter().map(|size| parse_wave_size(size)).collect::<Result<_>>()?;
            }
            Long("isa") => options.runner.instruction_sets = list(&mut parser)?,
            Long("tier") => options.runner.tiers = list(&mut parser)?,
            Long("without") => {
                for name in list(&mut parser)? {
                    let unwanted = parse_kind(&name)?;
                    options.style.kinds.retain(|&kind| kind != unwanted);
                }
            }
            Long("statements") => options.style.statements = parser.value()?.parse()?,
            Long("jobs") => options.jobs = parser.value()?.parse()?,
            Long("timeout") => options.runner.time_limit = parser.value()?.parse()?,
            Long("output") => options.output = parser.value()?.into(),
            Long("shrink") => options.action = Action::Shrink,
            Long("export") => options.action = Action::Export,
            Long("build") => options.action = Action::Build,
            Short('h') | Long("help") => return Ok(None),
            _ => bail!("{}\n{USAGE}", argument.unexpected()),
        }
    }
    ensure!(options.style.statements > 0, "--statements takes a number above zero");
    ensure!(options.jobs > 0, "--jobs takes a number above zero");
    Ok(Some(options))
}

/// Takes one program's worth of seeds after another, until none are left.
fn work(options: &Options, progress: &Progress) -> Result<()> {
    loop {
        let start = progress.taken.fetch_add(KERNELS_PER_PROGRAM, Relaxed);
        if start >= options.count {
            return Ok(());
        }
        let wave_size = options.wave_sizes[start / KERNELS_PER_PROGRAM % options.wave_sizes.len()];
        let style = Style { wave_size, ..options.style.clone() };
        let offsets = (start..options.count).take(KERNELS_PER_PROGRAM);
        let seeds = offsets.map(|offset| options.first.wrapping_add(offset as u64));
        let cases: Vec<Case> = seeds.map(|seed| Case::generate(seed, &style)).collect();
        let path = options.output.join(format!("wave{wave_size}_from_{}", cases[0].seed));
        match options.action {
            Action::Export => std::fs::write(path.with_extension("hip"), program(&cases))?,
            Action::Build => options.runner.build(&cases, &path)?,
            Action::Run | Action::Shrink => run(options, wave_size, &cases, progress)?,
        }
    }
}

fn run(options: &Options, wave_size: u32, cases: &[Case], progress: &Progress) -> Result<()> {
    for failure in options.runner.failures(cases)? {
        let mut failure = failure?;
        let path = options.output.join(format!("wave{wave_size}_seed_{}.hip", failure.case.seed));
        let save = |failure: &Failure| Ok(std::fs::write(&path, program(std::slice::from_ref(&failure.case)))?);
        save(&failure)?;
        if options.action == Action::Shrink {
            failure = shrink(&options.runner, failure, save)?;
        }
        println!("{}: {}", path.display(), failure.output);
        progress.failed.fetch_add(1, Relaxed);
    }
    let done = progress.done.fetch_add(cases.len(), Relaxed) + cases.len();
    println!("{done} run, {} failed", progress.failed.load(Relaxed));
    Ok(())
}

fn main() -> Result<ExitCode> {
    let Some(options) = parse_options()? else {
        println!("{USAGE}");
        return Ok(ExitCode::SUCCESS);
    };
    std::fs::create_dir_all(&options.output)?;
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let jobs: Vec<_> = (0..options.jobs).map(|_| scope.spawn(|| work(&options, &progress))).collect();
        jobs.into_iter().try_for_each(|job| job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    Ok(if progress.failed.into_inner() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
