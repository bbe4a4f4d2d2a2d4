//! The compiler's and the cache's faults, with shell scripts standing in for the compiler.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::thread;

use rosehip_abi::compile::{Artifact, CpuKernel, Response, Tier, Variant};
use rosehip_abi::image::Program;
use rosehip_device::{Cache, CompiledKernel, Compiler, Result, Wanted};
use tempfile::TempDir;

const OBJECT: &[u8] = b"a shared object";
const ANSWER: &str = "echo >> runs; cat answer";

static PROGRAM: LazyLock<Program> = LazyLock::new(Program::default);

fn wanted(variant: &Variant) -> Wanted<'_> {
    Wanted { program: &PROGRAM, kernel: "k", variant }
}

fn code(is_cheap: bool) -> Artifact {
    Artifact::Cpu(CpuKernel { is_cheap, frame_bytes: 7, shared_object: OBJECT.into(), ..CpuKernel::default() })
}

struct Setup {
    root: TempDir,
    cache: Cache,
    compiler: Compiler,
}

impl Setup {
    fn new(script: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::new(root.path().join("a cache"));
        let compiler = Compiler::new(root.path().join("compiler"), Some(cache.clone()));
        let setup = Self { root, cache, compiler };
        setup.install(script);
        setup.answer_with(Ok(code(false)));
        setup
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// Another process writes the script, since a file that any of our children inherits open cannot be executed.
    fn install(&self, script: &str) {
        fs::write(self.path("script"), format!("#!/bin/sh\ncd \"$(dirname \"$0\")\"\n{script}\n")).unwrap();
        assert!(Command::new("install").args([self.path("script"), self.path("compiler")]).status().unwrap().success());
    }

    fn answer_with(&self, response: Response) {
        fs::write(self.path("answer"), postcard::to_stdvec(&response).unwrap()).unwrap();
    }

    fn ask(&self, variant: Variant) -> Result<CompiledKernel> {
        self.compiler.cpu_kernel(wanted(&variant), &|| ())?
    }

    fn get(&self) -> Option<PathBuf> {
        let CompiledKernel { kernel, file } = self.ask(Variant::default()).unwrap();
        assert_eq!((&kernel.shared_object[..], kernel.frame_bytes), (OBJECT, 7));
        file
    }

    fn failure(&self) -> String {
        self.ask(Variant::default()).err().unwrap().to_string()
    }

    fn runs(&self) -> usize {
        fs::read(self.path("runs")).unwrap().len()
    }
}

fn chmod(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_second_request_is_served_from_a_file_that_starts_with_the_object() {
    let setup = Setup::new(ANSWER);
    assert_eq!(setup.get(), setup.get());
    assert!(fs::read(setup.get().unwrap()).unwrap().starts_with(OBJECT));
    assert_eq!(setup.runs(), 1);
}

#[test]
fn another_variant_program_or_compiler_is_a_miss() {
    let setup = Setup::new(ANSWER);
    setup.get();
    setup.ask(Variant { block: Some([1, 2, 3]), ..Variant::default() }).unwrap();
    let other = Program { digest: [1; 32], ..Program::default() };
    setup.compiler.cpu_kernel(Wanted { program: &other, ..wanted(&Variant::default()) }, &|| ()).unwrap().unwrap();
    setup.install(&format!("{ANSWER} # newer"));
    setup.get();
    assert_eq!(setup.runs(), 4);
}

#[test]
fn a_damaged_entry_is_replaced() {
    let setup = Setup::new(ANSWER);
    let file = setup.get().unwrap();
    let whole = fs::read(&file).unwrap();
    let flipped = [&[!whole[0]], &whole[1..]].concat();
    for (n, damaged) in [&[][..], &whole[..whole.len() - 1], &flipped].into_iter().enumerate() {
        fs::write(&file, damaged).unwrap();
        setup.get();
        assert_eq!((setup.runs(), &fs::read(&file).unwrap()), (n + 2, &whole));
    }
}

#[test]
fn an_entry_under_another_name_is_a_miss() {
    let setup = Setup::new(ANSWER);
    let other = setup.ask(Variant { huge_grid: true, ..Variant::default() }).unwrap().file.unwrap();
    fs::copy(other, setup.get().unwrap()).unwrap();
    setup.get();
    assert_eq!(setup.runs(), 3);
}

#[test]
fn what_others_could_have_written_is_not_used() {
    let setup = Setup::new(ANSWER);
    let file = setup.get().unwrap();
    chmod(&file, 0o666);
    setup.get();
    fs::rename(&file, setup.path("elsewhere")).unwrap();
    symlink(setup.path("elsewhere"), &file).unwrap();
    setup.get();
    chmod(setup.cache.directory(), 0o777);
    assert_eq!((setup.get(), setup.runs()), (None, 4));
    chmod(setup.cache.directory(), 0o755);
    if chown(setup.cache.directory(), Some(54321), None).is_ok() {
        assert_eq!((setup.get(), setup.runs()), (None, 5));
    } else {
        eprintln!("skipped the directory of another user, which only root can make");
    }
}

#[test]
fn a_cache_that_is_deleted_or_cannot_be_written_only_costs_time() {
    let setup = Setup::new(ANSWER);
    setup.get();
    fs::remove_dir_all(setup.cache.directory()).unwrap();
    assert!(setup.get().is_some());
    fs::remove_dir_all(setup.cache.directory()).unwrap();
    fs::write(setup.cache.directory(), "in the way").unwrap();
    assert_eq!((setup.get(), setup.runs()), (None, 3));
}

#[test]
fn many_users_at_once_leave_one_entry() {
    let setup = Setup::new(ANSWER);
    thread::scope(|scope| (0..16).for_each(|_| _ = scope.spawn(|| setup.get().unwrap())));
    assert_eq!(setup.cache.usage().unwrap().entries, 1);
}

#[test]
fn clearing_spares_other_files() {
    let setup = Setup::new(ANSWER);
    let file = setup.get().unwrap();
    fs::write(file.with_file_name("notes"), "mine").unwrap();
    assert_eq!(setup.cache.usage().unwrap().bytes, fs::metadata(&file).unwrap().len());
    setup.cache.clear().unwrap();
    assert!(!file.exists() && file.with_file_name("notes").exists());
}

#[test]
fn each_way_that_the_compiler_breaks_is_named() {
    for (script, words) in [
        ("kill -9 $$", "was killed by signal 9 on kernel k"),
        ("echo no libLLVM >&2; exit 127", "failed with status 127 on kernel k: no libLLVM"),
        ("echo hello", "another version"),
        ("head -c 9 answer", "another version"),
    ] {
        let failure = Setup::new(script).failure();
        assert!(failure.contains(words), "{failure}");
    }
    let setup = Setup::new(ANSWER);
    setup.answer_with(Err("a.hip:3: inline assembly".into()));
    assert_eq!(setup.failure(), "a.hip:3: inline assembly");
    chmod(&setup.path("compiler"), 0o644);
    assert!(setup.failure().ends_with("cannot be started"));
    fs::remove_file(setup.path("compiler")).unwrap();
    assert!(setup.failure().contains("No such file"));
}

#[test]
fn a_compiler_that_loops_is_stopped_and_counts_as_refusing() {
    assert!(Setup::new("ulimit -S -t >&2; exit 1").failure().ends_with(": 1200"));
    let looping = Setup::new("ulimit -c 0; ulimit -S -t 1; while :; do :; done");
    let answer = looping.compiler.cpu_kernel(wanted(&Variant::default()), &|| ()).unwrap();
    assert!(answer.err().unwrap().to_string().contains("ran out of time on kernel k"));
}

#[test]
fn a_shipped_cache_serves_where_the_compiler_cannot_run() {
    let setup = Setup::new(ANSWER);
    let portable = if cfg!(target_arch = "x86_64") { "x86-64" } else { "generic" };
    let file = setup.ask(Variant { processor: Some(portable.into()), ..Variant::default() }).unwrap().file;
    setup.install("exit 127");
    assert_eq!(setup.get(), file);
    fs::remove_file(setup.path("compiler")).unwrap();
    assert_eq!(setup.ask(Variant { block: Some([8, 1, 1]), ..Variant::default() }).unwrap().file, file);
    assert!(setup.ask(Variant { huge_grid: true, ..Variant::default() }).is_err());
}

#[test]
fn cheap_code_stands_in_when_the_compiler_crashes_or_loops_and_is_kept() {
    for failure in ["kill -SEGV $$", "exit 1", "[ $(ulimit -S -t) -le 30 ] && kill -XCPU $$; exit 127"] {
        let setup = Setup::new(&format!("echo >> runs; if [ $(wc -l < runs) = 1 ]; then {failure}; fi; cat answer"));
        assert_eq!((setup.get(), setup.runs()), (setup.get(), 2), "{failure}");
    }
    let setup = Setup::new("echo >> runs; kill -SEGV $$");
    assert!(setup.ask(Variant { tier: Tier::Optimised, ..Variant::default() }).is_err());
    assert_eq!(setup.runs(), 1);
}

#[test]
fn optimising_is_not_tried_again_after_a_crash_but_is_after_a_kill() {
    for (signal, stays_cheap) in [("SEGV", false), ("KILL", true)] {
        let setup = Setup::new(&format!("[ ! -e runs ] || kill -{signal} $$; {ANSWER}"));
        setup.answer_with(Ok(code(true)));
        assert!(setup.ask(Variant::default()).unwrap().kernel.is_cheap);
        assert!(setup.compiler.optimise(wanted(&Variant::default())).is_none());
        assert_eq!(setup.ask(Variant::default()).unwrap().kernel.is_cheap, stays_cheap);
    }
}

#[test]
fn optimised_code_replaces_cheap_code_even_where_the_compiler_cannot_run() {
    let setup = Setup::new(ANSWER);
    setup.answer_with(Ok(code(true)));
    let cheap = setup.get();
    setup.answer_with(Ok(code(false)));
    let optimised = setup.compiler.optimise(wanted(&Variant::default())).unwrap().file;
    assert!(optimised != cheap && setup.get() == optimised);
    setup.install("exit 127");
    assert_eq!(setup.get(), optimised);
}
