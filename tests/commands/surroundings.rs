//! Machines that make life hard for the cache, the kernel compiler and the allocator. `machine.c` stands in for mounts
//! and control groups, which only root could make.

use rosehip_tests::Sandbox;

use crate::sandbox;

const BUILD_MACHINE: &str = "gcc -shared -fPIC machine.c -o machine.so -ldl";
const PRELOAD: &str = "LD_PRELOAD=./machine.so";

fn built() -> Sandbox {
    let here = sandbox();
    here.ok(&format!("{BUILD_MACHINE}; hipcc answer.hip"));
    here
}

#[test]
fn a_cache_that_cannot_be_used_only_costs_time() {
    let here = built();
    let is_refused = |machine: &str| {
        let finished = here.shell(&format!("env {machine} {PRELOAD} ./a.out")).expect_success();
        assert_eq!((&*finished.stdout, &*finished.stderr.replace("refused\n", "")), ("42\n", ""), "{machine}");
        finished.says("refused")
    };
    let files = || here.ok("mkdir -p cache; find cache -type f").lines().count();
    for machine in
        ["MACHINE=full", "MACHINE=read-only", "-u HOME -u XDG_CACHE_HOME -u ROSEHIP_CACHE_DIR MACHINE=homeless"]
    {
        assert_eq!((is_refused(machine), files()), (true, 0), "{machine}");
    }
    assert_eq!((is_refused("MACHINE=noexec"), files()), (true, 1));
    assert!(!is_refused("MACHINE=read-only"), "what a read-only cache holds is used");

    let exposed = here.shell("chmod 777 cache; ./a.out").expect_success();
    assert!(exposed.stdout == "42\n" && exposed.says("another user can write to the cache"), "{exposed:?}");
    assert!(here.ok("rosehip cache").contains("not used, since another user can write to it"));
}

#[test]
fn the_compiler_starts_where_only_ordinary_children_can_be_made() {
    let here = built();
    // A program that ignores the signal has its children reaped for it.
    for ignoring in ["", "--ignore-signal=CHLD"] {
        let line = format!("rm -rf cache; env {ignoring} MACHINE=emulated {PRELOAD} ./a.out 2>&1");
        assert_eq!(here.ok(&line), "refused\n42\n");
    }
}

#[test]
fn sixteen_processes_share_a_cold_cache() {
    let here = built();
    assert_eq!(here.ok("for n in $(seq 16); do ./a.out 2>&1 & done; wait"), "42\n".repeat(16));
    assert_eq!(here.ok("find cache -type f").lines().count(), 1);
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the levels are x86-64's")]
fn kernels_compiled_ahead_for_the_oldest_processors_run_with_no_compiler() {
    let here = Sandbox::copy_of("tests/hip/language");
    here.ok("hipcc wide_accesses.hip; ./a.out; find cache -type f > own");
    here.ok("mkdir -p bare/lib; cp $PREFIX/lib/libamdhip64.so.7 bare/lib");
    for level in ["x86-64", "x86-64-v2"] {
        here.ok(&format!("rm -r cache; ROSEHIP_PRECOMPILE={level} ./a.out; xargs rm < own"));
        assert_eq!(here.ok("LD_LIBRARY_PATH=bare/lib ./a.out 2>&1"), "ok\n", "{level}");
    }
}

#[test]
fn a_limit_on_data_lowers_the_devices_memory() {
    assert!(Sandbox::default().ok("ulimit -d 1048576; rosehip info").contains(" 768 MiB"));
}

#[test]
fn a_limit_on_the_size_of_files_ends_no_process() {
    let here = built();
    let limited = "(ulimit -f 1; ./a.out 2>&1; echo $?) | cat";
    let cold = here.ok(limited);
    assert!(cold.contains("`ulimit -f` allows no file of") && cold.ends_with("-1\n0\n"), "{cold}");
    assert_eq!(here.ok(&format!("./a.out; {limited}")), "42\n42\n0\n");
}

#[test]
fn memory_beyond_a_control_groups_limit_is_refused() {
    let here = sandbox();
    here.write("groups", "0::/job/step\n");
    here.write("memory.max", format!("{}\n", 400 << 20));
    here.write(
        "fill.c",
        "#include <hip/hip_runtime_api.h>\n#include <stdio.h>\nint main() {\n  void* piece;\n  int count = 0;\n  \
         while (count < 20 && hipMalloc(&piece, 40 << 20) == hipSuccess) ++count;\n  \
         printf(\"%d %s\", count, hipGetErrorName(hipGetLastError()));\n}\n",
    );
    here.ok(&format!("{BUILD_MACHINE}; hipcc fill.c"));
    assert_eq!(here.ok(&format!("MACHINE=cgroup {PRELOAD} ./a.out")), "7 hipErrorOutOfMemory");
}

#[test]
fn a_program_runs_under_valgrind_whose_processor_is_not_the_compilers() {
    let here = Sandbox::copy_of("examples");
    let plain = here.ok("hipcc -g -O2 saxpy.hip; ./a.out");
    let valgrind = "valgrind --quiet --error-exitcode=9 --leak-check=full";
    let watched = format!("{valgrind} --errors-for-leak-kinds=definite --show-leak-kinds=definite ./a.out 2>&1");
    assert_eq!(here.ok(&watched).lines().last(), plain.lines().last());
    // The leak report of the compiler's go-between must not pass for the compiler's failure.
    let strict = here.ok(&format!("rosehip cache clear >&2; {valgrind} ./a.out || true"));
    assert_eq!(strict.lines().last(), plain.lines().last());
}

#[test]
fn output_that_is_still_buffered_under_valgrind_stays_out_of_the_compilers_answer() {
    let here = Sandbox::default();
    here.write(
        "early.hip",
        r#"#include <hip/hip_runtime.h>
        __global__ void greet() { printf("kernel\n"); }
        int main() {
          printf("host\n");
          greet<<<1, 1>>>();
          return hipDeviceSynchronize();
        }"#,
    );
    assert_eq!(here.ok("hipcc early.hip; valgrind --quiet ./a.out | cat"), "host\nkernel\n");
}

#[test]
fn the_kernel_compiler_refuses_a_runtime_of_another_version() {
    let answer = Sandbox::default().ok("printf '\\377\\177' | $PREFIX/libexec/rosehip/rosehip-compiler serve");
    assert!(answer.contains("different versions of rosehip"), "{answer}");
}

/// conda's `ld` is like this one.
#[test]
fn a_linker_that_searches_only_its_own_root_serves() {
    let here = built();
    let real = here.ok("command -v ld");
    here.write("bin/ld", format!("#!/bin/sh\ntouch used\nexec {} -nostdlib \"$@\"\n", real.trim()));
    assert_eq!(here.ok("chmod +x bin/ld; PATH=$PWD/bin:$PATH ./a.out 2>&1"), "42\n");
    assert!(here.path("used").exists());
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the registers are x86-64's")]
fn a_cap_on_the_instruction_set_keeps_kernels_off_wider_registers() {
    let here = Sandbox::copy_of("examples");
    here.ok("hipcc -O2 saxpy.hip");
    let code = |cap: &str| here.ok(&format!("rm -rf cache; ROSEHIP_ISA={cap} ./a.out; objdump -d cache/*/*"));
    let (baseline, avx2) = (code("baseline"), code("avx2"));
    assert!(baseline.contains("%xmm") && !baseline.contains("%ymm") && !avx2.contains("%zmm"));
    assert_eq!(avx2.contains("%ymm"), here.shell("grep -qw avx2 /proc/cpuinfo").status.success());
}
