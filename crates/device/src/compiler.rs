//! Gets compiled code, from the cache or else from `rosehip-compiler`.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use rosehip_abi::compile::{Artifact, CpuKernel, Job, PROTOCOL_VERSION, Request, Response, Variant};
use rosehip_abi::image::{Program, Ptx};
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128};

use crate::cache::{Cache, Key};
use crate::hidden_process::{self, Ending, PROCESSOR_MINUTES};
use crate::{Error, Result, processor, readable_name};

/// A compile that takes longer says so on a terminal.
const PATIENCE: Duration = Duration::from_secs(3);
/// The start of an executable, with its layout and its build id.
const IDENTIFYING_BYTES: u64 = 4096;
/// How much of a broken compiler's last words goes into a message.
const QUOTED_CHARACTERS: usize = 600;

/// Every failure is [`Error::NoCode`]. A cache that cannot be used only costs time.
#[derive(Debug)]
pub struct Compiler {
    executable: PathBuf,
    cache: Option<Cache>,
}

pub struct CompiledKernel {
    pub kernel: CpuKernel,
    /// A file that starts with the shared object, and that may vanish at any time.
    pub file: Option<PathBuf>,
}

type Found = (Option<PathBuf>, Response);

impl Compiler {
    pub fn new(executable: PathBuf, cache: Option<Cache>) -> Self {
        Self { executable: std::path::absolute(&executable).unwrap_or(executable), cache }
    }

    pub fn ptx(&self, program: &Program, capability: u32) -> Result<Ptx> {
        match self.obtain(program, &Job::Ptx { capability })? {
            (_, Ok(Artifact::Ptx(ptx))) => Ok(ptx),
            (_, other) => Err(self.refusal(other)),
        }
    }

    /// The inner error is the compiler's refusal of this kernel, which asking again will not change.
    pub fn cpu_kernel(&self, program: &Program, kernel: &str, variant: Variant) -> Result<Result<CompiledKernel>> {
        self.cpu_code(program, &Job::Cpu { kernel: kernel.into(), variant })
    }

    pub fn lines(&self, program: &Program) -> Result<CompiledKernel> {
        self.cpu_code(program, &Job::Lines)?
    }

    fn cpu_code(&self, program: &Program, job: &Job) -> Result<Result<CompiledKernel>> {
        Ok(match self.obtain(program, job)? {
            (file, Ok(Artifact::Cpu(kernel))) => Ok(CompiledKernel { kernel, file }),
            (_, other) => Err(self.refusal(other)),
        })
    }

    fn obtain(&self, program: &Program, job: &Job) -> Result<Found> {
        self.load_or_compile(program, job).or_else(|failure| self.shipped(program, job).ok_or(failure))
    }

    fn load_or_compile(&self, program: &Program, job: &Job) -> Result<Found> {
        let compiler = self.identity().map_err(|error| self.failure(&format!("cannot be read: {error}")))?;
        let key = Key { request: request_hash(program, job), compiler };
        if let Some(found) = self.cache.as_ref().and_then(|cache| decode(cache.load(key)?)) {
            return Ok(found);
        }
        let mut response = self.compile(program, job)?;
        let file = match (&self.cache, &mut response) {
            (Some(cache), Ok(artifact)) => encode(artifact).and_then(|entry| cache.store(key, &entry).ok()),
            _ => None,
        };
        Ok((file, response))
    }

    /// Where the compiler cannot run, any code that does the job will do.
    fn shipped(&self, program: &Program, job: &Job) -> Option<Found> {
        let cache = self.cache.as_ref()?;
        substitutes(job).iter().find_map(|job| decode(cache.load_from_any_compiler(request_hash(program, job))?))
    }

    /// Unlike the file's time, this survives copying a prefix to another machine.
    fn identity(&self) -> io::Result<u64> {
        let (file, mut start) = (File::open(&self.executable)?, Vec::new());
        (&file).take(IDENTIFYING_BYTES).read_to_end(&mut start)?;
        Ok(xxh3_64_with_seed(&start, file.metadata()?.len()))
    }

    fn compile(&self, program: &Program, job: &Job) -> Result<Response> {
        let input = postcard::to_stdvec(&request(program, job, &program.bitcode)).map_err(io::Error::other);
        let output = input
            .and_then(|input| hidden_process::run(&self.executable, &["serve"], &input, PATIENCE, || announce(job)))
            .map_err(|error| self.failure(&format!("cannot be started: {error}")))?;
        let what = match (output.ending, postcard::take_from_bytes(&output.stdout)) {
            (Ending::Exited(0), Ok((response, []))) => return Ok(response),
            // It counts as a refusal, so that the next launch does not wait as long again.
            (Ending::Killed(libc::SIGXCPU), _) => return Ok(Err(self.failure(&out_of_time(job)).to_string())),
            (Ending::Exited(0), _) => "gave an answer that makes no sense; is it of another version?".into(),
            (Ending::Exited(code), _) => format!("failed with status {code} on {}", subject(job)),
            (Ending::Killed(signal), _) => format!("was killed by signal {signal} on {}", subject(job)),
            (Ending::NeverStarted, _) => "cannot be started".into(),
        };
        Err(self.failure(&match String::from_utf8_lossy(&output.stderr).trim() {
            "" => what,
            words => format!("{what}: {words:.QUOTED_CHARACTERS$}"),
        }))
    }

    fn refusal(&self, response: Response) -> Error {
        response.map_or_else(Error::NoCode, |_| self.failure("gave the wrong kind of code"))
    }

    fn failure(&self, what: &str) -> Error {
        Error::NoCode(format!("the kernel compiler {} {what}", self.executable.display()))
    }
}

fn request<'a>(program: &Program, job: &Job, bitcode: &'a [u8]) -> Request<'a> {
    let Program { wave_size, options, .. } = *program;
    let is_for_this_processor = matches!(job, Job::Cpu { variant: Variant { processor: None, .. }, .. });
    let seen = is_for_this_processor.then(processor::seen_processor);
    Request { protocol_version: PROTOCOL_VERSION, wave_size, options, job: job.clone(), seen, bitcode }
}

/// Hashes the very request that the compiler gets, so that no setting can be left out.
fn request_hash(program: &Program, job: &Job) -> u128 {
    let parts = (env!("CARGO_PKG_VERSION"), std::env::consts::ARCH, request(program, job, &program.digest));
    xxh3_128(&postcard::to_stdvec(&parts).expect("plain data can be encoded"))
}

/// The job, and then others whose code serves in its place, fastest first.
fn substitutes(job: &Job) -> Vec<Job> {
    let Job::Cpu { kernel, variant } = job else { return vec![job.clone()] };
    let is_above_cap = |name: &&&str| variant.instruction_set.as_deref().is_some_and(|cap| cap != **name);
    let portable = processor::portable_names().iter().skip_while(is_above_cap).map(|&name| Some(name.to_owned()));
    let processors: Vec<_> = [variant.processor.clone()].into_iter().chain(portable).collect();
    let blocks = [variant.block, None].into_iter();
    blocks
        .flat_map(|block| processors.iter().cloned().map(move |processor| (block, processor)))
        .map(|(block, processor)| {
            let instruction_set = variant.instruction_set.clone().filter(|_| processor == variant.processor);
            Job::Cpu {
                kernel: kernel.clone(),
                variant: Variant { block, processor, instruction_set, ..variant.clone() },
            }
        })
        .collect()
}

/// An entry is the shared object if there is one, the rest of the artifact, and the shared object's length.
fn encode(artifact: &mut Artifact) -> Option<Vec<u8>> {
    let mut object = Vec::new();
    swap_object(artifact, &mut object);
    let entry = postcard::to_stdvec(artifact).map(|rest| [&object[..], &rest, &object.len().to_le_bytes()].concat());
    swap_object(artifact, &mut object);
    entry.ok()
}

fn decode((path, mut entry): (PathBuf, Vec<u8>)) -> Option<Found> {
    let (contents, &length) = entry.split_last_chunk()?;
    let length = usize::from_le_bytes(length);
    let mut artifact = postcard::from_bytes(contents.get(length..)?).ok()?;
    entry.truncate(length);
    swap_object(&mut artifact, &mut entry);
    Some((Some(path), Ok(artifact)))
}

fn swap_object(artifact: &mut Artifact, object: &mut Vec<u8>) {
    if let Artifact::Cpu(kernel) = artifact {
        std::mem::swap(&mut kernel.shared_object, object);
    }
}

fn subject(job: &Job) -> String {
    match job {
        Job::Cpu { kernel, .. } => format!("kernel {}", readable_name(kernel)),
        Job::Lines => "the program's source lines".into(),
        Job::Ptx { capability } => format!("the program's kernels for sm_{capability}"),
    }
}

fn out_of_time(job: &Job) -> String {
    let subject = subject(job);
    format!("ran out of time on {subject}; it has {PROCESSOR_MINUTES} minutes, unless `ulimit -S -t` sets a limit")
}

fn announce(job: &Job) {
    if io::stderr().is_terminal() {
        _ = writeln!(io::stderr(), "rosehip: still compiling {}", subject(job));
    }
}
