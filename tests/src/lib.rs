//! What the end-to-end tests share. They use the prefix that `make prefix` leaves, or the one in `ROSEHIP_TEST_PREFIX`,
//! as a user would.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use rosehip_abi::image::{Image, MAGIC};
use tempfile::{NamedTempFile, TempDir};

/// Only there to end a hang, so it is generous.
pub const TIME_LIMIT_SECONDS: u32 = 300;
const TIMED_OUT: i32 = 124;
const SETTING_PREFIXES: [&str; 7] = ["ROSEHIP_", "HIP", "HCC_", "ROCM_", "ROCR_", "AMD_", "CUDA_VISIBLE_DEVICES"];
/// The caller may set these, to run the tests with another compiler, on fewer instructions or in one tier.
const INHERITED_SETTINGS: [&str; 3] = ["ROSEHIP_CLANG", "ROSEHIP_ISA", "ROSEHIP_TIER"];

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests lie inside the repository")
}

pub fn prefix() -> PathBuf {
    let chosen = env::var_os("ROSEHIP_TEST_PREFIX").map_or_else(|| repository().join("target/prefix"), PathBuf::from);
    repository().join(chosen).canonicalize().expect("there is no prefix to test; run `make prefix`")
}

/// Whether the prefix has these folders of AMD's header libraries. If not, this says that the test is skipped.
pub fn has_headers(test: &str, folders: &[impl AsRef<str>]) -> bool {
    let missing = folders.iter().map(AsRef::as_ref).find(|folder| !prefix().join("include").join(folder).exists());
    if let Some(folder) = missing {
        eprintln!("Skipped: {test}, since the prefix was built without {folder}.");
    }
    missing.is_none()
}

/// A directory to work in, with a kernel cache of its own.
pub struct Sandbox(TempDir);

impl Default for Sandbox {
    fn default() -> Self {
        Self(tempfile::Builder::new().prefix("rosehip-test-").tempdir().expect("a temporary directory"))
    }
}

impl Sandbox {
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a directory")).and_then(|()| fs::write(path, contents)).expect(name);
    }

    /// A sandbox with a copy of everything in one of the repository's directories.
    pub fn copy_of(directory: &str) -> Self {
        let sandbox = Self::default();
        run(sandbox.command("cp").arg("-R").arg(repository().join(directory).join(".")).arg(".")).expect_success();
        sandbox
    }

    /// Runs a line of shell, which must succeed, and returns its standard output.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.shell(line).expect_success().stdout
    }

    /// Runs a line of shell, which must fail and say this.
    #[track_caller]
    pub fn refused(&self, line: &str, message: &str) -> Finished {
        let finished = self.shell(line);
        let as_expected = !finished.status.success() && finished.says(message);
        assert!(as_expected, "{}", finished.explain(&format!("it should have failed with {message:?}")));
        finished
    }

    pub fn shell(&self, line: &str) -> Finished {
        run(self.command("sh").args(["-ec", line]).env("PREFIX", prefix()))
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        self.command_within(TIME_LIMIT_SECONDS, program)
    }

    /// Runs here on the CPU device, with the prefix first on `PATH` and few of the caller's own settings.
    pub fn command_within(&self, seconds: u32, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("timeout");
        command.arg("--kill-after=5").arg(seconds.to_string()).arg(program).current_dir(self.0.path());
        for (name, _) in env::vars_os() {
            let is_setting = SETTING_PREFIXES.iter().any(|s| name.to_string_lossy().starts_with(s));
            if is_setting && !INHERITED_SETTINGS.iter().any(|&inherited| name == inherited) {
                command.env_remove(name);
            }
        }
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([prefix().join("bin")].into_iter().chain(env::split_paths(&inherited)));
        command.env("PATH", path.expect("a usable PATH")).env("ROSEHIP_CACHE_DIR", self.path("cache"));
        command.env("ROSEHIP_DEVICES", "cpu").env_remove("MAKEFLAGS").env_remove("MAKELEVEL").stdin(Stdio::null());
        command
    }
}

#[derive(Debug)]
pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    command: String,
}

/// Output goes to files, since a child that outlives the command would hold a pipe open.
pub fn run(command: &mut Command) -> Finished {
    let files = [(); 2].map(|()| NamedTempFile::new().expect("a temporary file"));
    let [stdout, stderr] = files.each_ref().map(|file| File::options().append(true).open(file).expect("its file"));
    let status = command.stdout(stdout).stderr(stderr).status().expect("coreutils' timeout");
    let [stdout, stderr] = files.map(|file| String::from_utf8_lossy(&fs::read(file).expect("its output")).into_owned());
    let words: Vec<_> = command.get_args().skip(2).map(OsStr::to_string_lossy).collect();
    Finished { status, stdout, stderr, command: words.join(" ") }
}

impl Finished {
    pub fn timed_out(&self) -> bool {
        self.status.code() == Some(TIMED_OUT)
    }

    pub fn says(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }

    /// A failure message, with the end of what the command printed.
    pub fn explain(&self, problem: &str) -> String {
        let tail = |text: &str| {
            let lines: Vec<_> = text.lines().collect();
            lines[lines.len().saturating_sub(40)..].join("\n")
        };
        let ending = if self.timed_out() { "out of time".into() } else { self.status.to_string() };
        format!("{problem} ({ending})\n$ {}\n{}\n{}", self.command, tail(&self.stdout), tail(&self.stderr))
    }

    #[track_caller]
    pub fn expect_success(self) -> Self {
        assert!(self.status.success(), "{}", self.explain("the command failed"));
        self
    }

    pub fn succeeded(self) -> Result<Self, String> {
        if self.status.success() { Ok(self) } else { Err(self.explain("the command failed")) }
    }
}

/// The device code in an executable, an object or a module.
pub fn images_in(file: &Path) -> Vec<Image> {
    let bytes = fs::read(file).expect("a built file");
    let starts = bytes.windows(MAGIC.len()).enumerate().filter(|(_, window)| *window == MAGIC);
    starts.filter_map(|(start, _)| Image::decode(&bytes[start..]).ok()).collect()
}
