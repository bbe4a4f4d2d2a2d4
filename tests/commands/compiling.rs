//! When kernels are compiled, and how often. Scripts around the compiler and `ld` watch, and make things go wrong.

use rosehip_tests::Sandbox;

const COMPILER: &str = "libexec/rosehip/rosehip-compiler";
/// The library runs the compiler beside it, so a copy of the library can be given a script.
const RUN: &str = "ROSEHIP_TIER=auto LD_LIBRARY_PATH=wrapped/lib PATH=$PWD/wrapped:$PATH";

/// Runs the scripts before the compiler and `ld`. The file `links` gets a line for each kernel that is compiled.
fn wrapped(before_compiler: &str, before_ld: &str) -> Sandbox {
    let here = Sandbox::copy_of("tests/commands/support/compiling");
    let ld = here.ok("command -v ld");
    here.write("wrapped/ld", format!("#!/bin/sh\necho >> links\n{before_ld}\nexec {} \"$@\"\n", ld.trim()));
    here.write(
        &format!("wrapped/{COMPILER}"),
        format!("#!/bin/sh\n{before_compiler}\nexec \"$PREFIX/{COMPILER}\" \"$@\"\n"),
    );
    here.ok(&format!("chmod +x wrapped/ld wrapped/{COMPILER}; mkdir wrapped/lib"));
    here.ok("cp $PREFIX/lib/libamdhip64.so.7 wrapped/lib");
    here
}

fn links(here: &Sandbox) -> usize {
    here.ok("touch links; cat links; rm links").len()
}

#[test]
fn an_edit_compiles_only_the_kernel_that_it_changes() {
    let here = wrapped("", "");
    let build_and_run = |step| (here.ok(&format!("hipcc -DSTEP='{step}' edited.hip; {RUN} ./a.out")), links(&here));
    assert_eq!(build_and_run("1"), ("second 7\n".into(), 2));
    here.ok("sed -i '1i // One more line.' edited.hip");
    assert_eq!(build_and_run("1"), ("second 7\n".into(), 0));
    // The new type and the new string change the names of those in the second kernel.
    assert_eq!(build_and_run(r#"Row<1>{{printf("first\n")}}.items[0]"#), ("first\nsecond 17\n".into(), 1));
    here.ok("sed -i 's/\"second /\"latter /' edited.hip");
    assert_eq!(build_and_run("1"), ("latter 7\n".into(), 1));
    assert_eq!(here.ok("rosehip cache clear > /dev/null; find cache ! -type d"), "");
}

#[test]
fn a_large_launch_never_takes_the_cheap_code_of_a_small_one() {
    let here = wrapped("", "");
    here.ok("hipcc -O2 sizes.hip");
    let run = |blocks| (here.ok(&format!("{RUN} ./a.out {blocks}")), links(&here));
    let (result, compiles) = run("1 2");
    assert_eq!(compiles, 1);
    assert_eq!([run("1 1000 1"), run("1000 1")], [(result.clone(), 1), (result.clone(), 0)]);
    here.ok("rm -r cache");
    assert_eq!([run("1000 1"), run("1")], [(result.clone(), 1), (result, 0)]);
}

/// The first compile crashes, so the second is cheap, and the third optimised.
const CRASH_ONCE: &str = "echo >> runs; [ $(wc -l < runs) != 1 ] || kill -SEGV $$";

#[test]
fn optimised_code_takes_over_in_a_launch_in_a_graph_and_in_later_processes() {
    let mark_optimised = r#"[ $(wc -l < runs) != 3 ] || for a; do case $a in *.o) sed -i s/AAAA/BBBB/ $a; esac; done"#;
    let here = wrapped(CRASH_ONCE, mark_optimised);
    let run = |how| here.ok(&format!("{RUN} ./a.out {how} 2>&1"));
    here.ok("hipcc -O2 -w tiers.hip");
    for how in ["long", "graph"] {
        here.ok("rm -rf cache runs");
        assert_eq!(
            [run("short"), run("short"), run(how), run("short")],
            ["AAAAAAAA\n", "AAAAAAAA\n", "AAAABBBB\n", "BBBBBBBB\n"]
        );
        assert_eq!(here.ok("wc -l < runs"), "3\n");
    }
    here.ok("sed -i '1i // One more line.' tiers.hip; hipcc -O2 -w tiers.hip");
    assert_eq!([run("short"), run("short")], ["BBBBBBBB\n"; 2]);
}

#[test]
fn a_compile_in_the_background_ends_with_the_program() {
    let hang = "[ $(wc -l < runs) -lt 3 ] || { echo $$ > pid; mv pid optimising; exec sleep 1000; }";
    let here = wrapped(&format!("{CRASH_ONCE}\n{hang}"), "");
    // An orphan that nobody reaps stays as a zombie.
    here.write("gone", "while grep -qs '^State:.[^Z]' /proc/$(cat optimising)/status; do sleep 0.1; done");
    here.ok("hipcc -O2 -w tiers.hip");
    for how in ["leave", "exec"] {
        assert_eq!(here.ok(&format!("rm -f optimising; {RUN} ./a.out {how} 2>&1; sh gone")), "AAAAAAAA\n");
    }
}

#[test]
fn kernels_that_one_thread_launches_compile_at_the_same_time() {
    let meet = "while [ $(wc -l < links) = 2 ] && [ $(nproc) -gt 1 ]; do sleep 0.1; done";
    let here = wrapped("", meet);
    here.ok("hipcc together.hip");
    for how in ["launches", "graph"] {
        assert_eq!(here.ok(&format!("rm -rf cache; {RUN} ./a.out {how}")), "hipSuccess hipSuccess 1232\n");
        assert_eq!(links(&here), 3);
    }
    let refused = here.ok(&format!("rm -rf cache; {RUN} ./a.out refused"));
    assert_eq!(refused, "hipErrorNoBinaryForGpu hipErrorNoBinaryForGpu 1232\n");
}

#[test]
fn a_compiler_that_stands_by_leaves_a_stopped_program_and_its_files_alone() {
    let here = wrapped("echo $$ >> $1", "");
    here.ok("hipcc burst.hip");
    assert_eq!(here.ok(&format!("{RUN} ./a.out replace; cat own")), "1234\n");
    assert_eq!(here.ok("[ $(nproc) = 1 ] || [ -s stand-by ]; rm -rf cache stand-by; touch stand-by"), "");

    let until_stopped = "until grep -q stopped /proc/$!/status; do sleep 0.1; done";
    let until_all_end = "for id in $(cat stand-by); do while [ -e /proc/$id ]; do sleep 0.1; done; done";
    let stopped = format!("{RUN} ./a.out stop & {until_stopped}; {until_all_end}; kill -CONT $!; wait $!");
    assert_eq!(here.ok(&stopped), "1234\n");
}

#[test]
fn a_compile_that_fails_after_its_launch_fails_the_next_wait() {
    let here = wrapped("", "[ $(wc -l < links) = 1 ] || { sleep 1; echo the disk is full >&2; exit 1; }");
    let finished = here.shell(&format!("hipcc together.hip; {RUN} ./a.out launches")).expect_success();
    assert!(
        finished.stdout.ends_with(" hipErrorNoBinaryForGpu 1\n") && finished.says("the disk is full"),
        "{finished:?}"
    );
}

#[test]
fn kernels_compile_while_their_library_holds_the_loaders_lock() {
    let here = wrapped("", "sleep 0.5");
    here.ok("gcc host.c -ldl; hipcc -shared -fPIC together.hip -o plain.so");
    here.ok("gcc -shared -fPIC eager.c ./plain.so -o eager.so");
    assert_eq!(here.ok(&format!("{RUN} timeout 100 ./a.out ./eager.so")), "1232\n");
    here.ok(&format!("rm -r cache; {RUN} timeout 100 ./a.out ./plain.so unload"));
}

#[test]
fn tasks_run_while_their_caller_holds_the_loaders_lock() {
    let here = Sandbox::copy_of("tests/commands/support/compiling");
    here.ok("gcc host.c -ldl; hipcc -shared -fPIC eager_libraries.cpp -lhipfft -lhipblas -o eager.so");
    assert_eq!(here.ok("timeout 100 ./a.out ./eager.so"), "1024 7\n");
}
