//! Runs a program without the user's process noticing.
//!
//! An ordinary child raises `SIGCHLD`, and the user's `wait()` may reap it. So the program is the child of a go-between
//! that has no exit signal and never calls `exec`, which would give it one. Its standard streams are files in memory,
//! since a pipe would be held open by any child that the user forks meanwhile.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};
use std::{env, ptr};

use crate::{SharedMapping, Unpoisoned, check_file_size, memory_file, spawn_thread};

const STACK_BYTES: usize = 256 << 10;
/// A file in memory cannot be waited on.
const WATCH_INTERVAL: Duration = Duration::from_millis(1);
/// A compiler that loops would hang the user's call for ever. Counting processor time spares one on a busy machine.
pub const PROCESSOR_MINUTES: u64 = 20;
const INPUT_SECONDS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(c_int),
    Killed(c_int),
    NeverStarted,
}

impl Ending {
    fn of(status: c_int) -> Self {
        if libc::WIFSIGNALED(status) {
            Self::Killed(libc::WTERMSIG(status))
        } else {
            Self::Exited(libc::WEXITSTATUS(status))
        }
    }
}

pub struct Output {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Variables for a program, each as `NAME=VALUE`.
#[derive(Clone, Debug)]
pub struct Environment(Vec<CString>);

impl Environment {
    /// What the user preloads, such as a sanitiser or a profiler, is meant for their own program, and is left out.
    pub fn of_this_process() -> Self {
        let passed_on = env::vars_os().filter(|(name, _)| name != "LD_PRELOAD");
        let joined = passed_on.map(|(name, value)| [name.as_bytes(), value.as_bytes()].join(&b'='));
        Self(joined.filter_map(|variable| CString::new(variable).ok()).collect())
    }

    /// Adds a variable, unless the user has set it.
    #[must_use]
    pub fn with_default(mut self, name: &str, value: &str) -> Self {
        if env::var_os(name).is_none() {
            self.0.extend(CString::new(format!("{name}={value}")).ok());
        }
        self
    }
}

/// Which [`News`] to report.
#[derive(Clone, Copy)]
pub struct Watch {
    /// When to report [`News::Slow`].
    pub patience: Duration,
    /// Whether to report [`News::FirstByte`].
    pub output: bool,
}

impl Watch {
    pub const NOTHING: Self = Self { patience: Duration::MAX, output: false };
}

/// What happens while a program runs. Each is reported at most once.
pub enum News {
    Slow,
    /// It has begun its standard output.
    FirstByte(u8),
}

/// Runs a program to its end.
pub fn run(recipe: Recipe<'_, impl AsRef<OsStr>>, input: &[u8]) -> io::Result<Output> {
    Process::start(recipe, input)?.wait(Watch::NOTHING, drop)
}

/// `SIGXCPU` kills the program after [`PROCESSOR_MINUTES`], or after the time that `ulimit -t` allows.
pub struct Recipe<'a, Argument> {
    /// A path, not a name to look for.
    pub program: &'a Path,
    pub arguments: &'a [Argument],
    pub environment: &'a Environment,
    /// A shorter limit, for a program whose failure the caller can make up for. It then leaves no core.
    pub processor_seconds: Option<u64>,
}

/// A program that has started. It ends when this process does, and must be waited for.
pub struct Process {
    streams: [File; 3],
    /// The inode of its standard input.
    input_identity: u64,
    ending: Arc<(Mutex<Option<io::Result<Ending>>>, Condvar)>,
}

impl Process {
    pub fn start(recipe: Recipe<'_, impl AsRef<OsStr>>, input: &[u8]) -> io::Result<Self> {
        check_file_size(input.len())?;
        Self::start_after(recipe, |stdin| stdin.write_all_at(input, 0))
    }

    /// For a program that calls [`await_input`] before it reads.
    pub fn start_without_input(recipe: Recipe<'_, impl AsRef<OsStr>>) -> io::Result<Self> {
        Self::start_after(recipe, |stdin| set_lock(stdin, libc::F_WRLCK))
    }

    fn start_after(
        recipe: Recipe<'_, impl AsRef<OsStr>>,
        prepare_input: impl FnOnce(&File) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut streams = [memory_file()?, memory_file()?, memory_file()?];
        streams.sort_by_key(File::as_raw_fd);
        prepare_input(&streams[0])?;
        let input_identity = streams[0].metadata()?.ino();
        let words = [recipe.program.as_os_str()].into_iter().chain(recipe.arguments.iter().map(AsRef::as_ref));
        let plan = Plan {
            arguments: words.map(|word| CString::new(word.as_bytes())).collect::<Result<_, _>>()?,
            environment: recipe.environment.0.clone(),
            processor_seconds: recipe.processor_seconds,
            streams: streams.each_ref().map(File::as_raw_fd),
        };
        // The thread that clones is frozen until the end, so it is not the caller, who may have signals to take.
        let ending = Arc::new((Mutex::new(None), Condvar::new()));
        let sender = ending.clone();
        spawn_thread(c"rosehip-compile", move || {
            let ending = plan.carry_out();
            *sender.0.lock().unpoisoned() = Some(ending);
            sender.1.notify_one();
        })
        .map_err(io::Error::other)?;
        Ok(Self { streams, input_identity, ending })
    }

    /// For one that started without input. Returns nothing if it can no longer be given any.
    pub fn give_input(self, input: &[u8]) -> Option<Self> {
        let stdin = &self.streams[0];
        // The user's program may have closed all its descriptors, and opened other files under their numbers.
        if !stdin.metadata().is_ok_and(|metadata| metadata.ino() == self.input_identity) {
            std::mem::forget(self);
            return None;
        }
        let has_ended = self.ending.0.lock().unpoisoned().is_some();
        let is_written = check_file_size(input.len()).and_then(|()| stdin.write_all_at(input, 0)).is_ok();
        if !is_written {
            _ = stdin.set_len(0);
        }
        set_lock(stdin, libc::F_UNLCK).ok()?;
        if is_written && !has_ended {
            return Some(self);
        }
        _ = self.wait(Watch::NOTHING, drop);
        None
    }

    pub fn wait(self, watch: Watch, on_news: impl Fn(News)) -> io::Result<Output> {
        let (slot, arrived) = &*self.ending;
        let ends_within = |time| {
            let (_slot, wait) =
                arrived.wait_timeout_while(slot.lock().unpoisoned(), time, |slot| slot.is_none()).unpoisoned();
            !wait.timed_out()
        };
        let start = Instant::now();
        let mut is_watching = watch.output;
        let mut is_patient = true;
        while is_watching || is_patient {
            let patience_left = watch.patience.saturating_sub(start.elapsed());
            if ends_within(if is_watching { WATCH_INTERVAL } else { patience_left }) {
                break;
            }
            let mut first = [0];
            if is_watching && self.streams[1].read_exact_at(&mut first, 0).is_ok() {
                is_watching = false;
                on_news(News::FirstByte(first[0]));
            }
            if is_patient && start.elapsed() >= watch.patience {
                is_patient = false;
                on_news(News::Slow);
            }
        }
        let ending = arrived.wait_while(slot.lock().unpoisoned(), |slot| slot.is_none()).unpoisoned().take();

        let read = |mut file: &File| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes)
        };
        let ending = ending.unwrap_or(Ok(Ending::NeverStarted))?;
        Ok(Output { ending, stdout: read(&self.streams[1])?, stderr: read(&self.streams[2])? })
    }
}

/// For the program that [`Process::start_without_input`] runs. Returns once its standard input is whole.
///
/// `SIGALRM` kills it if that takes too long. The user's process cannot be relied on to end the wait, since a debugger
/// that has stopped its other threads then waits for the frozen one.
pub fn await_input() {
    // SAFETY: none of the calls takes a pointer.
    unsafe {
        libc::signal(libc::SIGALRM, libc::SIG_DFL);
        libc::alarm(INPUT_SECONDS);
        while set_lock(&io::stdin(), libc::F_RDLCK).is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {}
        libc::alarm(0);
    }
}

/// This kind of lock is not inherited by a forked child, and goes when its holder closes the file.
fn set_lock(file: &impl AsRawFd, kind: c_int) -> io::Result<()> {
    // SAFETY: zeros stand for the whole file, and the call only reads the request.
    let status = unsafe {
        let request = libc::flock { l_type: kind as _, ..std::mem::zeroed() };
        libc::fcntl(file.as_raw_fd(), libc::F_SETLKW, &request)
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

struct Plan {
    arguments: Vec<CString>,
    environment: Vec<CString>,
    processor_seconds: Option<u64>,
    /// In ascending order, so that moving them to 0, 1 and 2 overwrites none that is still needed.
    streams: [c_int; 3],
}

/// A [`Plan`] in a form that needs no allocation.
struct Orders {
    arguments: Vec<*mut c_char>,
    environment: Vec<*mut c_char>,
    streams: [c_int; 3],
    processor_seconds: Option<u64>,
    user_process: libc::pid_t,
    /// In shared memory: valgrind and QEMU turn the clone into a fork, and valgrind may replace its exit code.
    ending: *mut Option<Ending>,
}

impl Plan {
    fn carry_out(&self) -> io::Result<Ending> {
        let pointers =
            |strings: &[CString]| strings.iter().map(|s| s.as_ptr().cast_mut()).chain([ptr::null_mut()]).collect();
        let report = SharedMapping::new(None, size_of::<Option<Ending>>()).map_err(io::Error::other)?;
        let mut orders = Orders {
            arguments: pointers(&self.arguments),
            environment: pointers(&self.environment),
            streams: self.streams,
            processor_seconds: self.processor_seconds,
            user_process: std::process::id().cast_signed(),
            ending: report.address() as _,
        };
        let mut stack = Vec::<u128>::with_capacity(STACK_BYTES / size_of::<u128>());
        let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
        let mut status = 0;
        // SAFETY: `CLONE_VFORK` freezes this thread until the go-between has ended, so the stack, the orders, the
        // report and this thread's local storage are the go-between's alone. With every signal blocked it runs none of
        // the user's handlers.
        unsafe {
            orders.ending.write(None);
            let mut all = MaybeUninit::uninit();
            libc::sigfillset(all.as_mut_ptr());
            libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), ptr::null_mut());
            // A debugger would take a clone with no exit signal for a thread, and follow it.
            let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_UNTRACED;
            let mut child = libc::clone(go_between, top.cast(), flags, (&raw mut orders).cast());
            if child == -1 && io::Error::last_os_error().raw_os_error() == Some(libc::EINVAL) {
                // QEMU makes only ordinary children.
                let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
                child = libc::clone(go_between, top.cast(), flags, (&raw mut orders).cast());
            }
            if child == -1 {
                return Err(io::Error::last_os_error());
            }
            // It fails only if the user's program has reaped an ordinary child, which has then ended.
            libc::waitpid(child, &mut status, libc::__WALL);
            let own_ending = if libc::WIFSIGNALED(status) { Ending::of(status) } else { Ending::NeverStarted };
            Ok(orders.ending.read().unwrap_or(own_ending))
        }
    }
}

/// Shares the user's memory, but has its own descriptors, signal handlers and limits.
extern "C" fn go_between(orders: *mut c_void) -> c_int {
    // SAFETY: `carry_out` keeps the orders alive. These calls take no lock and allocate nothing, and each value is
    // written before it is read.
    unsafe {
        let orders = &*orders.cast::<Orders>();
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGCHLD);
        for (target, &stream) in (0..).zip(&orders.streams) {
            libc::dup2(stream, target);
            libc::fcntl(target, libc::F_SETFD, 0);
        }
        libc::syscall(libc::SYS_close_range, 3, c_int::MAX, 0);
        libc::signal(libc::SIGXCPU, libc::SIG_DFL);
        let mut time = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        if libc::getrlimit(libc::RLIMIT_CPU, &mut time) == 0 {
            let usual = if time.rlim_cur == libc::RLIM_INFINITY { 60 * PROCESSOR_MINUTES } else { time.rlim_cur };
            let seconds = usual.min(orders.processor_seconds.unwrap_or(usual));
            libc::setrlimit(libc::RLIMIT_CPU, &libc::rlimit { rlim_cur: seconds, ..time });
        }
        if orders.processor_seconds.is_some() {
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        }

        let only = |signal| {
            let mut set = MaybeUninit::uninit();
            libc::sigemptyset(set.as_mut_ptr());
            libc::sigaddset(set.as_mut_ptr(), signal);
            set.assume_init()
        };
        // Ctrl-C is for the user's program. If that dies of it, the loop below ends the child.
        let mut attributes = MaybeUninit::uninit();
        libc::posix_spawnattr_init(attributes.as_mut_ptr());
        libc::posix_spawnattr_setsigmask(attributes.as_mut_ptr(), &only(libc::SIGINT));
        libc::posix_spawnattr_setflags(attributes.as_mut_ptr(), libc::POSIX_SPAWN_SETSIGMASK as _);
        let (arguments, environment) = (orders.arguments.as_ptr(), orders.environment.as_ptr());
        let (mut child, mut status) = (0, 0);
        let error = libc::posix_spawn(&mut child, *arguments, ptr::null(), attributes.as_ptr(), arguments, environment);
        // At any exit valgrind flushes the C library's buffers, which hold the user's output.
        for stream in 0..3 {
            libc::close(stream);
        }
        if error != 0 {
            return 1;
        }
        let mut is_abandoned = false;
        while libc::waitpid(child, &mut status, libc::WNOHANG) == 0 {
            if is_abandoned || libc::getppid() != orders.user_process {
                libc::kill(child, libc::SIGKILL);
            }
            let mut signal = MaybeUninit::<libc::siginfo_t>::zeroed();
            // If the user's program calls `exec`, its process lives on, and only the thread that waits here ends.
            is_abandoned = libc::sigwaitinfo(&only(libc::SIGCHLD), signal.as_mut_ptr()) > 0
                && signal.assume_init().si_code == libc::SI_USER
                && signal.assume_init().si_pid() == orders.user_process;
        }
        orders.ending.write(Some(Ending::of(status)));
        0
    }
}
