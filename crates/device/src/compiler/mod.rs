//! Gets compiled code, from the cache or else from `rosehip-compiler`.
//!
//! A request for [`Tier::Prompt`] gets the best code that need not be waited for: optimised code if an earlier process has
//! made it, and cheap code if LLVM crashes on the optimised form or takes too long over it. One for
//! [`Tier::Trial`] takes that code too if it is there, and leaves its own for the prompt tier unless that is cheap.

mod entries;
mod serving;
mod standby;

use std::path::PathBuf;

use rosehip_abi::compile::{Artifact, CpuKernel, Job, Tier, Variant};
use rosehip_abi::image::{Program, Ptx};

pub use self::entries::unchanged_kernel;
use self::entries::{Entries, Found};
use self::serving::{Executable, Failure, Urgency};
use self::standby::Standby;
use crate::{Cache, Error, Result, processor};

/// Every failure is [`Error::NoCode`]. A cache that cannot be used only costs time.
#[derive(Debug)]
pub struct Compiler {
    executable: Executable,
    cache: Option<Cache>,
}

pub struct CompiledKernel {
    pub kernel: CpuKernel,
    /// A file that starts with the shared object, and that may vanish at any time.
    pub file: Option<PathBuf>,
}

/// One variant of one of a program's kernels.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub program: &'a Program,
    pub kernel: &'a str,
    pub variant: &'a Variant,
}

impl Wanted<'_> {
    fn job(self, tier: Tier) -> Job {
        Job::Cpu { kernel: self.kernel.into(), variant: Variant { tier, ..self.variant.clone() } }
    }
}

impl Compiler {
    /// The compiler will run in the environment that the process has now.
    pub fn new(executable: PathBuf, cache: Option<Cache>) -> Self {
        Self { executable: Executable::new(executable), cache }
    }

    /// Has it start compilers ahead of need.
    #[must_use]
    pub fn with_standby(mut self) -> Self {
        self.executable.standby = Some(Standby::new());
        self
    }

    pub fn ptx(&self, program: &Program, capability: u32) -> Result<Ptx> {
        match self.obtain(program, &Job::Ptx { capability })?.artifact {
            Artifact::Ptx(ptx) => Ok(ptx),
            Artifact::Cpu(_) => Err(self.wrong_kind()),
        }
    }

    pub fn lines(&self, program: &Program) -> Result<CompiledKernel> {
        self.obtain(program, &Job::Lines)?.into_kernel().ok_or_else(|| self.wrong_kind())
    }

    fn obtain(&self, program: &Program, job: &Job) -> Result<Found> {
        let own = self.entries(program).and_then(|entries| match entries.load(job) {
            Some(found) => Ok(found),
            None => Ok(entries.store(job, self.executable.compile(&entries, job, Urgency::Awaited, &|| ())?)),
        });
        own.or_else(|failure| self.shipped(program, job).filter(|_| !failure.is_final()).ok_or(failure.into()))
    }

    /// What [`Self::cpu_kernel`] would give, if that needs no compiling.
    pub fn cached_cpu_kernel(&self, wanted: Wanted) -> Option<CompiledKernel> {
        let entries = self.entries(wanted.program).ok()?;
        let found = wanted.job(wanted.variant.tier).acceptable().find_map(|job| entries.load(&job))?.into_kernel()?;
        Some(best_known(&entries, wanted, found))
    }

    /// The inner error is the compiler's refusal of this kernel, which asking again will not change. If the compiler
    /// knows before it has finished that there will be none, `on_accepted` is called then.
    pub fn cpu_kernel(&self, wanted: Wanted, on_accepted: &dyn Fn()) -> Result<Result<CompiledKernel>> {
        match self.load_or_compile(wanted, on_accepted) {
            Ok(compiled) => Ok(Ok(compiled)),
            Err(failure) if failure.is_final() => Ok(Err(failure.into())),
            Err(failure) => {
                let shipped = self.shipped(wanted.program, &wanted.job(wanted.variant.tier));
                shipped.and_then(Found::into_kernel).map(Ok).ok_or(failure.into())
            }
        }
    }

    fn load_or_compile(&self, wanted: Wanted, on_accepted: &dyn Fn()) -> Result<CompiledKernel, Failure> {
        if let Some(cached) = self.cached_cpu_kernel(wanted) {
            return Ok(cached);
        }
        let entries = self.entries(wanted.program)?;
        let compile = |tier, urgency| self.executable.compile(&entries, &wanted.job(tier), urgency, on_accepted);
        let artifact = match wanted.variant.tier {
            tier if tier.is_automatic() => match compile(tier, Urgency::Pressing) {
                Err(Failure::Crashed(_) | Failure::Killed(_) | Failure::OutOfTime(_)) => {
                    compile(Tier::Cheap, Urgency::Awaited)
                }
                answer => answer,
            },
            chosen => compile(chosen, Urgency::Awaited),
        }?;
        // Cheap code that stands in for the prompt tier is kept as that, so that no later process meets the failure.
        let tier = match (wanted.variant.tier, &artifact) {
            (Tier::Trial, Artifact::Cpu(CpuKernel { is_cheap: false, .. })) => Tier::Prompt,
            (asked, _) => asked,
        };
        let compiled = entries.store(&wanted.job(tier), artifact).into_kernel();
        Ok(best_known(&entries, wanted, compiled.ok_or_else(|| Failure::Unusable(self.wrong_kind().to_string()))?))
    }

    /// Compiles optimised code for a kernel that an automatic tier gave cheap code. It prints nothing.
    pub fn optimise(&self, wanted: Wanted) -> Option<CompiledKernel> {
        let entries = self.entries(wanted.program).ok()?;
        let job = wanted.job(Tier::Optimised);
        if let Some(found) = entries.load(&job) {
            return found.into_kernel();
        }
        match self.executable.compile(&entries, &job, Urgency::Background, &|| ()) {
            Ok(artifact) => entries.store(&job, artifact).into_kernel(),
            Err(Failure::Killed(_) | Failure::Unusable(_)) => None,
            Err(Failure::Crashed(_) | Failure::OutOfTime(_) | Failure::Refused(_)) => {
                // The cheap code is the best that there will be, and later processes should not try again.
                let cheap = wanted
                    .job(wanted.variant.tier)
                    .acceptable()
                    .find_map(|job| entries.load(&job))?
                    .into_kernel()?
                    .kernel;
                entries.store(&wanted.job(Tier::Prompt), Artifact::Cpu(CpuKernel { is_cheap: false, ..cheap }));
                None
            }
        }
    }

    /// Where the compiler cannot run, any code that does the job will do.
    fn shipped(&self, program: &Program, job: &Job) -> Option<Found> {
        let cache = self.cache.as_ref()?;
        let is_cheap = |found: &Found| matches!(&found.artifact, Artifact::Cpu(kernel) if kernel.is_cheap);
        let jobs = substitutes(job);
        let mut candidates = jobs.iter().filter_map(|job| entries::from_any_compiler(cache, program, job));
        let first = candidates.next()?;
        Some(if is_cheap(&first) { candidates.find(|found| !is_cheap(found)).unwrap_or(first) } else { first })
    }

    fn entries<'a>(&'a self, program: &'a Program) -> Result<Entries<'a>, Failure> {
        Ok(Entries { cache: self.cache.as_ref(), compiler: self.executable.identity()?, program })
    }

    fn wrong_kind(&self) -> Error {
        Error::NoCode(self.executable.describe("gave the wrong kind of code"))
    }
}

/// Optimised code in place of an automatic tier's cheap code, if the cache has it.
fn best_known(entries: &Entries, wanted: Wanted, compiled: CompiledKernel) -> CompiledKernel {
    if !wanted.variant.tier.is_automatic() || !compiled.kernel.is_cheap {
        return compiled;
    }
    let job = wanted.job(Tier::Optimised);
    let optimised = entries.load(&job).or_else(|| entries.load_unchanged(&job, compiled.kernel.fingerprint?));
    optimised.and_then(Found::into_kernel).unwrap_or(compiled)
}

/// The job, and then others whose code serves in its place, fastest first.
fn substitutes(job: &Job) -> Vec<Job> {
    let Job::Cpu { kernel, variant } = job else { return vec![job.clone()] };
    let is_above_cap = |name: &&&str| variant.instruction_set.as_deref().is_some_and(|cap| cap != **name);
    let portable = processor::portable_names().iter().skip_while(is_above_cap).map(|&name| Some(name.to_owned()));
    let processors: Vec<_> = [variant.processor.clone()].into_iter().chain(portable).collect();
    let mut jobs = Vec::new();
    for block in [variant.block, None] {
        for processor in processors.iter().cloned() {
            let instruction_set = variant.instruction_set.clone().filter(|_| processor == variant.processor);
            let variant = Variant { block, processor, instruction_set, ..variant.clone() };
            for tier in [Tier::Prompt, Tier::Optimised, Tier::Cheap, Tier::Trial] {
                jobs.push(Job::Cpu { kernel: kernel.clone(), variant: Variant { tier, ..variant.clone() } });
            }
        }
    }
    jobs
}
