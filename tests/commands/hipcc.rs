//! Compiling.

use std::fs;

use rosehip_abi::image::Program;
use rosehip_tests::{Sandbox, images_in};

use crate::sandbox;

#[test]
fn rosehip_arch_picks_among_several_architectures_or_else_the_first_runs() {
    let here = sandbox();
    here.ok("hipcc wave.hip --offload-arch=gfx90a:xnack-,gfx1100 --amdgpu-target=gfx90a:xnack+ -o wave");
    assert_eq!(here.ok("./wave"), "gfx90a 64 64\n");
    assert_eq!(here.ok("ROSEHIP_ARCH=gfx1100 ./wave"), "gfx1100 32 32\n");
}

/// As for run-time compilation, the standard headers are left out, which makes fifty passes quick.
#[test]
fn every_architecture_that_clang_knows_compiles_with_clangs_wave_size() {
    let here = Sandbox::default();
    let listed = here.ok("amdclang --target=amdgcn-amd-amdhsa -nogpulib -mcpu=help 2>&1");
    let names: Vec<_> = listed.lines().map(str::trim).filter(|line| line.starts_with("gfx")).collect();
    assert!(names.contains(&"gfx1030") && names.contains(&"gfx9-generic"), "{listed}");
    here.write("k.hip", "#include <hip/hip_runtime.h>\n__global__ void k(int* x) { *x = __shfl_xor(*x, 1); }");
    here.ok(&format!("hipcc --genco -D__HIPCC_RTC__ k.hip -o k.co --offload-arch={}", names.join(",")));
    let programs = images_in(&here.path("k.co")).remove(0).programs;
    assert_eq!(programs.iter().map(|program| &program.architecture).collect::<Vec<_>>(), names);
    for Program { architecture, wave_size, bitcode, .. } in programs {
        let feature = format!("+wavefrontsize{wave_size}");
        here.write("k.bc", bitcode);
        assert!(here.ok("llvm-dis-22 k.bc -o -").contains(&feature), "{architecture} lacks {feature}");
    }
}

#[test]
fn native_is_what_rosehip_arch_names() {
    let here = sandbox();
    assert_eq!(here.ok("ROSEHIP_ARCH=gfx942:xnack- hipcc wave.hip --offload-arch=native; ./a.out"), "gfx942 64 64\n");
}

#[test]
fn wavefrontsize64_widens_an_rdna_program() {
    assert_eq!(sandbox().ok("rosehip run wave.hip -mwavefrontsize64 --offload-arch=native"), "gfx1030 64 64\n");
}

#[test]
fn an_nvidia_architecture_embeds_ptx_and_the_program_still_runs_on_the_cpu() {
    let here = sandbox();
    assert_eq!(here.ok("hipcc answer.hip --offload-arch=sm_90 && ./a.out"), "42\n");
    let program = &images_in(&here.path("a.out"))[0].programs[0];
    assert_eq!((program.architecture.as_str(), program.ptx[0].capability), ("gfx1030", 90));
}

#[test]
fn odd_paths_and_files_saved_on_windows_work() {
    let here = sandbox();
    let source = fs::read_to_string(here.path("answer.hip")).unwrap();
    here.write("my café/$(it's) a.cu", format!("\u{feff}{}", source.replace('\n', "\r\n")));
    here.write("flags", "\u{feff}-I.\r\n\"my café/\\$(it's) a.cu\"\r\n-o \"my café/a b\"\r\n");
    assert_eq!(
        here.ok("mkdir 'tmp \"é'; TMPDIR=\"$PWD/tmp \\\"é\" hipcc -fgpu-rdc @flags; 'my café/a b'; ls tmp*"),
        "42\n"
    );
}

#[test]
fn a_name_may_start_with_a_dash_and_a_dash_alone_is_standard_output() {
    let here = Sandbox::default();
    here.write("-k.hip", "__attribute__((global)) void k() {}");
    here.ok("hipcc --genco -- -k.hip; hipcc --genco ./-k.hip -o - > piped; test ! -e ./-");
    assert_eq!(["-k.hsaco", "piped"].map(|module| images_in(&here.path(module)).len()), [1, 1]);
}

#[test]
fn amd_tuning_flags_are_accepted_quietly() {
    let flags = "-mllvm -amdgpu-early-inline-all=true -mllvm --amdgpu-no-such-option -munsafe-fp-atomics -mcumode \
                 -parallel-jobs=4 --offload-compress -mcode-object-version=5 --gpu-max-threads-per-block=1024 \
                 --rocm-path=/opt/rocm -I/opt/rocm/include -L/opt/rocm/lib -march=native -fno-gpu-rdc -Werror";
    assert_eq!(sandbox().ok(&format!("hipcc {flags} answer.hip 2>&1 && ./a.out")), "42\n");
}

#[test]
fn an_error_comes_out_once_and_leaves_no_output() {
    let here = sandbox();
    for (source, message) in [
        ("int x = nowhere;", "undeclared identifier 'nowhere'"),
        ("#ifdef __HIP_DEVICE_COMPILE__\n#error device alone\n#endif\n__global__ void k() {}", "error: device alone"),
        // With no kernel the host pass waits for nothing, and ends long before this.
        ("#ifdef __HIP_DEVICE_COMPILE__\n#include <regex>\n#error device last\n#endif", "error: device last"),
        ("#ifndef __HIP_DEVICE_COMPILE__\n#error host alone\n#endif\n__global__ void k() {}", "error: host alone"),
    ] {
        here.write("bad.hip", source);
        let finished = here.refused("hipcc -c bad.hip --offload-arch=gfx1030,gfx90a", message);
        assert_eq!(finished.stderr.matches(message).count(), 1, "{}", finished.stderr);
        assert_eq!(here.ok("ls | grep ^bad"), "bad.hip\n");
    }
}

#[test]
fn a_warning_comes_out_once_whichever_pass_finds_it() {
    let here = sandbox();
    here.write("warn.hip", "#warning both\n#ifdef __HIP_DEVICE_COMPILE__\n#warning device\n#endif\n");
    let said = here.ok("hipcc -c warn.hip --offload-arch=gfx1030,gfx90a 2>&1");
    assert_eq!(["warning: both", "warning: device"].map(|text| said.matches(text).count()), [1, 1], "{said}");
}

#[test]
fn mistakes_on_the_command_line_are_explained() {
    let here = sandbox();
    here.refused("hipcc", "no input files");
    here.refused("hipcc absent.hip", "no such file or directory: 'absent.hip'");
    here.refused("hipcc answer.hip -o", "-o needs a value");
    here.refused("hipcc answer.hip --offload-arch=volta", "unknown architecture \"volta\"");
    here.refused("hipcc answer.hip --offload-arch=gfx9999", "gfx9999");
    here.refused("hipcc -c answer.hip wave.hip -o both.o", "multiple output files");
    here.refused("hipcc answer.hip -o answer.hip", "is also a source file");
    here.refused("hipcc -o '' answer.hip wave.hip", "the name of the output is empty");
    here.refused("hipcc -c answer.hip @absent", "cannot read @absent");
    here.refused("hipcc --genco answer.hip wave.hpi", "cannot read wave.hpi");
    here.refused("rosehip run answer.hip -I", "-I needs a value");
    here.refused("rosehip run -c two_parts.c", "no program to run");
    here.refused("ROSEHIP_CLANG=/absent/clang hipcc answer.hip", "package clang-22");
}

#[test]
fn an_absent_library_is_explained_without_fooling_has_include() {
    let here = sandbox();
    here.write("learn.hip", "#if __has_include(<miopen/miopen.h>)\n#error found\n#endif\n#include <miopen/miopen.h>");
    assert!(!here.refused("hipcc -c learn.hip", "MIOpen is not supported").says("error: found"));
    // The system may have the header, so its directories are left out.
    here.write("use.c", "#include <hipblaslt/hipblaslt.h>");
    here.refused("hipcc -c -nostdinc use.c", "hipBLASLt is not supported");
}

#[test]
fn what_only_older_compilers_accept_is_refused_with_a_remedy() {
    let here = Sandbox::default();
    here.write("src/beside.h", "");
    here.write("src/angled.c", "#include <beside.h>\n");
    here.refused("hipcc -c src/angled.c", "ROCm 7.2 refuses this too. Use quotes");
    here.ok("hipcc -c -Isrc src/angled.c");
    here.write("keyword.hip", "template <class T> void sort(T t) { t.template run(); }");
    here.refused("hipcc -fsyntax-only keyword.hip", "ROCm 7.2 refuses this too. Drop the word");
}

#[test]
fn hiprtc_is_linked_only_if_it_is_named() {
    let here = Sandbox::default();
    here.write(
        "rtc.c",
        "#include <hip/hiprtc.h>\nint main() { int major, minor; return hiprtcVersion(&major, &minor); }",
    );
    here.refused("hipcc rtc.c", "hiprtcVersion");
    here.ok("hipcc rtc.c -lhiprtc && ./a.out");
}

#[test]
fn preprocessing_shows_both_sides_and_reads_standard_input() {
    let here = sandbox();
    here.write("sides", "#ifdef __HIP_DEVICE_COMPILE__\nside_device\n#else\nside_host\n#endif\n");
    assert_eq!(here.ok("hipcc -x hip -E - < sides | grep ^side_"), "side_device\nside_host\n");
    assert_eq!(here.ok("hipcc -x hip -E --cuda-host-only sides -o text; grep ^side_ text"), "side_host\n");
    assert!(here.ok("hipcc -x hip -E -v /dev/null 2>&1 >/dev/null").contains("#include <...> search starts here"));
}

#[test]
fn a_source_that_can_be_read_only_once_reaches_both_passes() {
    let here = sandbox();
    assert_eq!(here.ok("hipcc -x hip /dev/stdin < answer.hip; ./a.out"), "42\n");
    assert_eq!(here.ok("cat answer.hip | hipcc -x hip /dev/fd/3 -o piped 3<&0 0</dev/null; ./piped"), "42\n");
}

#[test]
fn dependencies_name_the_real_output_and_the_headers_of_both_sides() {
    let here = sandbox();
    here.write("device.h", "");
    here.write(
        "deps.hip",
        "#include \"answer.h\"\n#ifdef __HIP_DEVICE_COMPILE__\n#include \"device.h\"\n#endif\nint main() {}",
    );
    for (flags, target, file) in [
        ("-c -MMD -MP", "deps.o", "deps.d"),
        ("-MD -o app", "app", "app.d"),
        ("--genco -MMD -MF list -o k.co", "k.co", "list"),
    ] {
        here.ok(&format!("hipcc deps.hip {flags}"));
        here.write("Makefile", format!("{target}:\n\tfalse\ninclude {file}\n"));
        let is_current = |changed| here.shell(&format!("make -q -W {changed} {target}")).status.success();
        assert_eq!(["answer.h", "device.h", "fetch.h"].map(is_current), [false, false, true], "{flags}");
    }
}

#[test]
fn the_same_command_gives_the_same_bytes() {
    sandbox().ok("hipcc -g -c answer.hip; mv answer.o first.o; hipcc -g -c answer.hip; cmp answer.o first.o");
}

#[test]
fn openmp_works_beside_kernels() {
    let here = sandbox();
    here.write(
        "threads.cpp",
        "#include \"fetch.h\"\n__global__ void one(int* out) { *out = 1; }\nint main() {\n  int sum = 0;\n\
         #pragma omp parallel num_threads(3) reduction(+ : sum)\n  sum += fetch(one);\n  printf(\"%d\", sum);\n}\n",
    );
    assert_eq!(here.ok("rosehip run -fopenmp threads.cpp"), "3");
}
