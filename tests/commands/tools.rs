//! `rosehip` and the commands that build scripts ask.

use std::os::unix::process::ExitStatusExt;

use rosehip_tests::{Sandbox, prefix};

use crate::sandbox;

#[test]
fn hipconfig_answers_with_no_newline_and_nothing_on_standard_error() {
    let here = Sandbox::default();
    assert_eq!(here.ok("hipconfig --platform 2>&1"), "amd");
    assert_eq!(here.ok("hipconfig --hipclangpath"), prefix().join("llvm/bin").display().to_string());
}

#[test]
fn every_place_that_states_the_version_agrees() {
    let here = Sandbox::default();
    let version = here.ok("hipconfig --version").strip_suffix("-rosehip").unwrap().to_owned();
    assert_eq!(here.ok("hipcc --short-version"), format!("HIP version: {version}-rosehip\n"));
    assert!(here.ok("hipcc --version").starts_with(&format!("HIP version: {version}")));
    assert!(
        here.ok("amdclang++ -v 2>&1")
            .contains(&format!("Found HIP installation: {}, version {version}", prefix().display()))
    );
    here.ok(&format!(
        "cd $PREFIX/lib; for f in pkgconfig/*.pc cmake/hip/*version.cmake; do grep -qF {version} $f; done"
    ));
    let macros = "echo HIP_VERSION_MAJOR HIP_VERSION_MINOR HIP_VERSION_PATCH | cpp -P -include $PREFIX/include/hip/hip_version.h";
    assert_eq!(here.ok(macros).trim().replace(' ', "."), version);
}

/// AMD's hip-tests makes its list of disabled tests this way, from a file with no extension.
#[test]
fn clang_cpp_preprocesses_any_file() {
    let here = Sandbox::default();
    here.write("config", "#if defined gfx90a\n[GITHASH]\n#else\nother\n#endif\n");
    let text = here.ok("$PREFIX/llvm/bin/clang-cpp -P -Dgfx90a -DGITHASH='\"abc\"' config 2>&1");
    assert_eq!(text.trim(), "[\"abc\"]");
}

#[test]
fn the_agents_follow_the_settings() {
    let here = Sandbox::default();
    assert_eq!(here.ok("rocm_agent_enumerator -t GPU"), "gfx1030\n");
    assert_eq!(
        here.ok("ROSEHIP_DEVICES=cpu:2 ROSEHIP_ARCH=gfx90a rocm_agent_enumerator -name"),
        "gfx90a:sramecc+:xnack-\n".repeat(2)
    );
    assert_eq!(
        here.ok("ROSEHIP_ARCH=gfx942 rocminfo | awk '/^  (Name|Wavefront Size):/ { print $NF }'"),
        "gfx942\n64\n"
    );
}

#[test]
fn info_lists_the_devices_and_names_what_is_wrong() {
    let here = Sandbox::default();
    assert!(here.ok("ROSEHIP_DEVICES=cpu:2 rosehip info").contains(" 1: "));
    here.refused("ROSEHIP_THREADS=many rosehip info", "ROSEHIP_THREADS is \"many\"");
    here.refused("ROSEHIP_CLANG=$(command -v gcc) rosehip info", "must be clang 22");
}

#[test]
fn run_passes_on_arguments_and_the_exit_status() {
    let here = Sandbox::default();
    here.write("echo.c", "#include <stdio.h>\nint main(int n, char** v) { while (*++v) puts(*v); return CODE; }");
    let finished = here.shell("rosehip run -DCODE=7 echo.c -- 'a b' --help --");
    assert_eq!((finished.status.code(), finished.stdout.as_str()), (Some(7), "a b\n--help\n--\n"));
}

/// Otherwise a shell would go on with its loop.
#[test]
fn a_command_whose_child_is_interrupted_tidies_up_and_dies_likewise() {
    const SIGINT: i32 = 2;
    let here = Sandbox::default();
    here.write("stop.c", "#include <signal.h>\nint main() { signal(SIGINT, SIG_DFL); return raise(SIGINT); }");
    here.ok("mkdir tmp; gcc stop.c -o stop");
    for command in
        ["ROSEHIP_CLANG=./stop hipcc stop.c", "rosehip run stop.c", "rosehip check ./stop", "rosehip trace ./stop"]
    {
        let finished = here.shell(&format!("exec env TMPDIR=tmp {command}"));
        assert_eq!((finished.status.signal(), here.ok("ls tmp")), (Some(SIGINT), String::new()), "{finished:?}");
    }
}

#[test]
fn the_cache_is_shown_and_cleared_of_its_own_files_alone() {
    let here = sandbox();
    assert!(here.ok("rosehip run answer.hip; rosehip cache").contains(": 1 entries"));
    assert!(here.ok("touch cache/mine; rosehip cache clear; ls cache/mine").contains(": 0 entries"));
}

#[test]
fn completions_load_in_bash() {
    Sandbox::default().ok("rosehip completions bash > script; bash -c '. ./script; complete -p rosehip'");
}

#[test]
fn help_and_every_shells_completions_name_the_commands() {
    let here = Sandbox::default();
    for question in ["--help", "completions bash", "completions zsh", "completions fish"] {
        let answer = here.ok(&format!("rosehip {question}"));
        assert!(["run", "env", "cache", "install"].iter().all(|command| answer.contains(command)), "{answer}");
    }
}

/// The library runs the compiler beside it, so a copy of the library can be given a slow one.
#[test]
fn a_slow_compile_is_announced_on_a_terminal_alone() {
    let here = sandbox();
    let compiler = "libexec/rosehip/rosehip-compiler";
    here.write(&format!("slow/{compiler}"), format!("#!/bin/sh\nsleep 5\nexec \"$PREFIX/{compiler}\" \"$@\"\n"));
    here.ok(&format!(
        "hipcc answer.hip; chmod +x slow/{compiler}; mkdir slow/lib; cp $PREFIX/lib/libamdhip64.so.7 slow/lib"
    ));
    let cold = "rm -rf cache; LD_LIBRARY_PATH=slow/lib";
    assert_eq!(here.ok(&format!("{cold} ./a.out 2>&1")), "42\n");
    let on_terminal = here.ok(&format!("{cold} script -qec ./a.out /dev/null"));
    assert_eq!(on_terminal, "rosehip: still compiling kernel answer(int*)\r\n42\r\n");
}

#[test]
fn the_examples_build_with_cmake_and_pass() {
    let output = Sandbox::copy_of("examples").ok("cmake -B build; cmake --build build; ctest --test-dir build");
    assert!(output.contains("100% tests passed"), "{output}");
}
