//! The runtime's conversation with `rosehip-compiler serve`: one [`Request`] on standard input, which is then closed,
//! and one [`Response`] on standard output, both in postcard's encoding. Anything else means that the compiler broke.
//!
//! `rosehip-compiler stand-by` does the same, but first waits for a lock on its standard input.

use serde::{Deserialize, Serialize};

use crate::check::Plan;
use crate::image::{Options, Ptx};

/// Where the compiler lies within a prefix.
pub const COMPILER_PATH: &str = "libexec/rosehip/rosehip-compiler";
/// Raised with every change to this module or to [`crate::kernel`].
pub const PROTOCOL_VERSION: u32 = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request<'a> {
    /// First, so that any compiler can read it.
    pub protocol_version: u32,
    pub wave_size: u32,
    pub options: Options,
    pub job: Job,
    /// Present if the job is a CPU kernel that names no processor.
    pub seen: Option<SeenProcessor>,
    /// Where the code of a kernel that has not changed may be found.
    pub cache: Option<CachePlace>,
    #[serde(with = "serde_bytes")]
    pub bitcode: &'a [u8],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CachePlace {
    pub directory: Vec<u8>,
    /// What the cache knows this build of the compiler by.
    pub compiler: u64,
}

/// The processor as one process sees it. Under valgrind or an emulator, the runtime sees another than the compiler does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeenProcessor {
    /// Differs between processors that cannot run each other's code.
    pub fingerprint: Vec<u64>,
    /// LLVM's name for the best portable processor whose code it runs.
    pub portable_name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Job {
    /// One kernel, as a shared object.
    Cpu { kernel: String, variant: Variant },
    /// The whole program.
    Ptx { capability: u32 },
    /// A CPU kernel that is never run, with an instruction for each line of the program's own device code.
    Lines,
}

impl Job {
    /// The jobs whose code may answer this one, with the best first.
    pub fn acceptable(&self) -> impl Iterator<Item = Self> + use<> {
        let better = match self {
            Self::Cpu { kernel, variant } if variant.tier == Tier::Trial => {
                Some(Self::Cpu { kernel: kernel.clone(), variant: Variant { tier: Tier::Prompt, ..variant.clone() } })
            }
            _ => None,
        };
        better.into_iter().chain([self.clone()])
    }
}

/// What a CPU kernel may assume about its launches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variant {
    /// The block's shape. Code for any shape is several times slower.
    pub block: Option<[u32; 3]>,
    /// The grid has 2^31 threads or more along an axis, so a thread's index in it may not fit an `int`.
    pub huge_grid: bool,
    /// It reports to the checker, as [`crate::check`] says.
    pub checked: bool,
    /// A debugger can step through it and read its variables. It is many times slower.
    pub debuggable: bool,
    /// LLVM's name for the processor, if not this one.
    pub processor: Option<String>,
    /// LLVM's name for a portable processor, to whose instructions the code keeps. It is still tuned for `processor`.
    pub instruction_set: Option<String>,
    pub tier: Tier,
}

/// How much work the compiler spends on a CPU kernel. The results of a kernel are the same in all tiers, bit for bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tier {
    /// What a first launch should wait for: optimised code, unless the kernel is so large that this would take long.
    #[default]
    Prompt,
    /// No tuning, and LLVM's simplest code generator.
    Cheap,
    /// Optimised code, however long that takes.
    Optimised,
    /// What a small launch should wait for: cheap code, unless the kernel is so small that optimising costs next to nothing.
    Trial,
}

impl Tier {
    /// Whether the compiler chooses, and its cheap code should give way to optimised code in time.
    pub fn is_automatic(self) -> bool {
        matches!(self, Self::Prompt | Self::Trial)
    }
}

/// The compiler may write this byte ahead of its [`Response`], as soon as it knows that it will not refuse a CPU kernel.
pub const ACCEPTED: u8 = 0xff;

/// An error is a message for the user, which names the construct and its source line.
pub type Response = Result<Artifact, String>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Artifact {
    Cpu(CpuKernel),
    Ptx(Ptx),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CpuKernel {
    /// The name of its [`crate::kernel::Entry`].
    pub symbol: String,
    /// What the entry needs at `frames`.
    pub frame_bytes: u64,
    /// What private arrays take of the stack, recursion and spilled registers aside.
    pub stack_bytes: u64,
    pub pauses: Pauses,
    /// How many neighbouring blocks run faster in one call than apart.
    pub team_blocks: u32,
    /// Whether it must run with the processor flushing denormals to zero.
    pub flushes_denormals: bool,
    /// Whether it is code of [`Tier::Cheap`], so that [`Tier::Optimised`] would give faster code.
    pub is_cheap: bool,
    /// A hash of the kernel and all that it uses, which stays the same when the rest of its program changes.
    pub fingerprint: Option<[u8; 32]>,
    /// That of a checked variant.
    pub plan: Option<Plan>,
    /// Has no constructors and no thread-local storage.
    #[serde(with = "serde_bytes")]
    pub shared_object: Vec<u8>,
}

/// When a kernel calls [`crate::kernel::Services::pause`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pauses {
    #[default]
    Never,
    /// Now and then, in loops that could be waiting for someone else, and more likely work.
    Rarely,
    /// In each trip of a loop that is likely to be waiting.
    Often,
}

impl CpuKernel {
    /// As `team_blocks`: one thread should run all the blocks.
    pub const WHOLE_GRID: u32 = u32::MAX;
}

/// An attribute of the functions that were compiled with `--check-amd-codegen`. It travels in their bitcode, so that it
/// takes effect when their program is whole, which under `-fgpu-rdc` is at the link.
pub const CHECKS_AMD_CODEGEN: &str = "rosehip-checks-amd-codegen";

/// An attribute of the functions that were compiled with `-mprintf-kind=buffered`, in which `printf` returns zero.
pub const BUFFERS_PRINTF: &str = "rosehip-buffers-printf";
