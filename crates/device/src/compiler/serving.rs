//! Runs `rosehip-compiler serve`, and says in what way it failed.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use rosehip_abi::compile::{ACCEPTED, Artifact, Job, Response};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::entries::Entries;
use super::standby::Standby;
use crate::hidden_process::{Ending, Environment, News, Output, PROCESSOR_MINUTES, Process, Recipe, Watch};
use crate::{Error, readable_name};

/// A compile that takes longer says so on a terminal.
const PATIENCE: Duration = Duration::from_secs(3);
/// A debug build of the compiler is several times slower, and verifies after each pass.
const PRESSING_SECONDS: u64 = if cfg!(debug_assertions) { 30 } else { 5 };
const BACKGROUND_SECONDS: u64 = 300;
/// The start of an executable, with its layout and its build id.
const IDENTIFYING_BYTES: u64 = 4096;
/// How much of a broken compiler's last words goes into a message.
const QUOTED_CHARACTERS: usize = 600;
/// The status with which the system's loader gives up on a program.
const CANNOT_LOAD: i32 = 127;
/// This spares a small compile a third of its page faults.
const HEAP_IN_HUGE_PAGES: &str = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// A launch waits, and there is a quicker way to get its code.
    Pressing,
    /// A launch waits, and there is no other way.
    Awaited,
    Background,
}

/// Each has its message for the user.
pub enum Failure {
    Refused(String),
    OutOfTime(String),
    /// It would do so again.
    Crashed(String),
    /// Someone else ended it, such as the system when memory ran out.
    Killed(String),
    /// It can compile nothing.
    Unusable(String),
}

impl Failure {
    /// Running out of time counts as a refusal, so that the next launch does not wait as long again.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::OutOfTime(_))
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        use Failure::*;
        let (Refused(message) | OutOfTime(message) | Crashed(message) | Killed(message) | Unusable(message)) = failure;
        Self::NoCode(message)
    }
}

#[derive(Debug)]
pub struct Executable {
    path: PathBuf,
    /// It is read once, since a compile in the background could meet the program's `setenv`.
    environment: Environment,
    pub standby: Option<Standby>,
}

impl Executable {
    pub fn new(path: PathBuf) -> Self {
        let environment = Environment::of_this_process().with_default("GLIBC_TUNABLES", HEAP_IN_HUGE_PAGES);
        Self { path: std::path::absolute(&path).unwrap_or(path), environment, standby: None }
    }

    /// Unlike the file's time, this survives copying a prefix to another machine.
    pub fn identity(&self) -> Result<u64, Failure> {
        let read = || {
            let file = File::open(&self.path)?;
            let mut start = Vec::new();
            (&file).take(IDENTIFYING_BYTES).read_to_end(&mut start)?;
            Ok(xxh3_64_with_seed(&start, file.metadata()?.len()))
        };
        read().map_err(|error: io::Error| Failure::Unusable(self.describe(&format!("cannot be read: {error}"))))
    }

    pub fn compile(
        &self,
        entries: &Entries,
        job: &Job,
        urgency: Urgency,
        on_accepted: &dyn Fn(),
    ) -> Result<Artifact, Failure> {
        let is_awaited = urgency != Urgency::Background;
        let watch = Watch { patience: if is_awaited { PATIENCE } else { Duration::MAX }, output: is_awaited };
        let on_news = |news| match news {
            News::Slow => announce(job),
            News::FirstByte(ACCEPTED) => on_accepted(),
            News::FirstByte(_) => {}
        };
        let output = postcard::to_stdvec(&entries.request(job))
            .map_err(io::Error::other)
            .and_then(|input| self.run(&input, job, urgency, |process| process.wait(watch, on_news)))
            .map_err(|error| Failure::Unusable(self.describe(&format!("cannot be started: {error}"))))?;
        let explain = |what: String| match String::from_utf8_lossy(&output.stderr).trim() {
            "" => self.describe(&what),
            words => self.describe(&format!("{what}: {words:.QUOTED_CHARACTERS$}")),
        };
        let failed = |status| explain(format!("failed with status {status} on {}", subject(job)));
        let killed = |signal| explain(format!("was killed by signal {signal} on {}", subject(job)));
        let answer = output.stdout.strip_prefix(&[ACCEPTED]).unwrap_or(&output.stdout);
        Err(match (output.ending, postcard::take_from_bytes::<Response>(answer)) {
            (Ending::Exited(0), Ok((response, []))) => return response.map_err(Failure::Refused),
            (Ending::Exited(0), _) => {
                Failure::Unusable(explain("gave an answer that makes no sense; is it of another version?".into()))
            }
            (Ending::Exited(CANNOT_LOAD), _) => Failure::Unusable(failed(CANNOT_LOAD)),
            (Ending::Exited(status), _) => Failure::Crashed(failed(status)),
            (Ending::Killed(libc::SIGXCPU), _) => Failure::OutOfTime(self.describe(&out_of_time(job))),
            (Ending::Killed(signal @ (libc::SIGSEGV | libc::SIGBUS | libc::SIGILL | libc::SIGABRT)), _) => {
                Failure::Crashed(killed(signal))
            }
            (Ending::Killed(signal), _) => Failure::Killed(killed(signal)),
            (Ending::NeverStarted, _) => Failure::Unusable(explain("cannot be started".into())),
        })
    }

    fn run(
        &self,
        input: &[u8],
        job: &Job,
        urgency: Urgency,
        wait: impl Fn(Process) -> io::Result<Output>,
    ) -> io::Result<Output> {
        let processor_seconds = match urgency {
            Urgency::Pressing => Some(PRESSING_SECONDS),
            Urgency::Awaited => None,
            Urgency::Background => Some(BACKGROUND_SECONDS),
        };
        let recipe =
            |arguments| Recipe { program: &self.path, arguments, environment: &self.environment, processor_seconds };
        let start = || Process::start(recipe(&["serve"]), input);
        // A debugger cannot stop the program while a compiler stands by.
        let is_debugged = matches!(job, Job::Cpu { variant, .. } if variant.debuggable);
        let Some(standby) = self.standby.as_ref().filter(|_| urgency == Urgency::Pressing && !is_debugged) else {
            return wait(start()?);
        };
        let process = standby.take(input).map_or_else(start, Ok)?;
        standby.renew(|| Process::start_without_input(recipe(&["stand-by"])));
        let output = wait(process)?;
        let has_given_up = output.ending == Ending::Killed(libc::SIGALRM);
        if has_given_up { wait(start()?) } else { Ok(output) }
    }

    pub fn describe(&self, what: &str) -> String {
        format!("the kernel compiler {} {what}", self.path.display())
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
