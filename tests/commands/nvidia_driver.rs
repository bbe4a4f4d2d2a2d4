//! What a program sees when NVIDIA's driver fails, with a stand-in for it.

use rosehip_tests::{Finished, Sandbox, repository};

use crate::sandbox;

fn with_stand_in() -> Sandbox {
    let here = sandbox();
    let table = std::fs::read_to_string(repository().join("crates/cuda/src/driver.rs")).unwrap();
    let names = table.lines().filter_map(|line| line.split_once(" = \"cu")?.1.split_once('"'));
    here.write("nvidia/functions.h", names.map(|(name, _)| format!("FUNCTION(cu{name})\n")).collect::<String>());
    here.ok("gcc -shared -fPIC -fno-toplevel-reorder nvidia/driver.c -o libcuda.so.1");
    here
}

fn run(here: &Sandbox, settings: &str) -> Finished {
    here.shell(&format!("LD_LIBRARY_PATH=. {settings} ./a.out")).expect_success()
}

#[test]
fn a_driver_that_cannot_serve_leaves_the_cpu_unless_a_gpu_was_asked_for() {
    let here = with_stand_in();
    here.ok("hipcc --offload-arch=sm_75 answer.hip");
    let check = |setting: &str, reason: &str, has_gpu: bool| {
        let chosen = run(&here, &format!("{setting} ROSEHIP_DEVICES="));
        assert_eq!((&*chosen.stdout, chosen.stderr.lines().count()), ("42\n", usize::from(has_gpu)), "{chosen:?}");
        assert_eq!(chosen.says("using the CPU and not the NVIDIA GPU") && chosen.says(reason), has_gpu, "{chosen:?}");
        let demanded = run(&here, &format!("{setting} ROSEHIP_DEVICES=cuda"));
        assert!(demanded.stdout == "-1\n" && demanded.says(reason), "{demanded:?}");
    };
    check("VERSION=11080", "too old (it is for CUDA 11.8)", true);
    check("INIT=803", "does not start: a mock error (CUDA error 803)", true);
    check("MAJOR=6", "no NVIDIA GPU of sm_75 or later", true);
    check("INIT=100", "there is no NVIDIA GPU", false);
    check("GPUS=0", "there is no NVIDIA GPU", false);
    here.ok(": > nvidia/functions.h; gcc -shared -fPIC nvidia/driver.c -o libcuda.so.1");
    check("", "too old", true);
    // The loader stops at this file, so the machine's own driver is hidden.
    here.write("libcuda.so.1", "");
    check("", "no NVIDIA driver is installed", false);
}

#[test]
fn a_program_that_cannot_use_the_gpu_says_so_unless_the_user_chose_the_cpu() {
    let here = with_stand_in();
    here.ok("hipcc --offload-arch=gfx90a answer.hip");
    for list in ["", "CUDA_VISIBLE_DEVICES=2", "HIP_VISIBLE_DEVICES=1 GPUS=2"] {
        let chosen = run(&here, &format!("{list} ROSEHIP_DEVICES="));
        assert_eq!((&*chosen.stdout, chosen.stderr.lines().count()), ("42\n", 1), "{chosen:?}");
        assert!(chosen.says("not the NVIDIA GPU") && chosen.says("waves of 64 lanes"), "{chosen:?}");
    }
    for settings in ["ROSEHIP_DEVICES=CPU", "ROSEHIP_DEVICES= ROSEHIP_LOG=off", "ROSEHIP_DEVICES= rosehip check"] {
        let quiet = run(&here, settings);
        assert!(quiet.stdout == "42\n" && !quiet.says("NVIDIA"), "{quiet:?}");
    }
}

#[test]
fn the_lists_of_visible_devices_count_the_machines_gpus() {
    let here = with_stand_in();
    here.ok("hipcc device_names.cpp");
    for (lists, names) in [
        ("", "gpu0 gpu1 gpu2 gpu3"),
        ("CUDA_VISIBLE_DEVICES=3,1", "gpu3 gpu1"),
        ("CUDA_VISIBLE_DEVICES=2 HIP_VISIBLE_DEVICES=2", "gpu2"),
        ("CUDA_VISIBLE_DEVICES=2 HIP_VISIBLE_DEVICES=0", "hipErrorNoDevice"),
        ("CUDA_VISIBLE_DEVICES=", "hipErrorNoDevice"),
        ("ROCR_VISIBLE_DEVICES=3,1 HIP_VISIBLE_DEVICES=1", "gpu1"),
        ("HIP_VISIBLE_DEVICES=GPU-a2a2a2a2-a2a2", "gpu2"),
    ] {
        let finished = run(&here, &format!("GPUS=4 ROSEHIP_DEVICES= {lists}"));
        assert_eq!(finished.stdout.split_whitespace().collect::<Vec<_>>().join(" "), names, "{lists}");
    }
}

#[test]
fn a_gpu_that_was_busy_is_tried_again() {
    let here = with_stand_in();
    here.write(
        "again.cpp",
        "#include <hip/hip_runtime_api.h>\n\
         int main() { void* memory; return !hipMalloc(&memory, 8) || hipMalloc(&memory, 8); }",
    );
    here.ok("hipcc again.cpp");
    run(&here, "BUSY_CALLS=1 ROSEHIP_DEVICES=cuda");
}

#[test]
fn a_failure_in_mid_run_is_explained_once_and_a_fault_is_reported_by_every_later_call() {
    let here = with_stand_in();
    here.ok("hipcc --offload-arch=sm_75 nvidia/calls.hip");
    for (setting, status, calls) in [
        ("", "hipSuccess", 7),
        ("CONTEXT=46", "hipErrorOperatingSystem", 1),
        ("LOAD=222", "hipErrorNoBinaryForGpu", 1),
        ("FAULT=214", "hipErrorECCNotCorrectable", 7),
        ("FAULT=220", "hipErrorECCNotCorrectable", 7),
        ("FAULT=226", "hipErrorIllegalAddress", 7),
        ("FAULT=700", "hipErrorIllegalAddress", 7),
        ("FAULT=702", "hipErrorLaunchTimeOut", 7),
        ("FAULT=719", "hipErrorLaunchFailure", 7),
        ("FAULT=810", "hipErrorOperatingSystem", 7),
    ] {
        let finished = run(&here, &format!("{setting} ROSEHIP_DEVICES=cuda"));
        assert_eq!(finished.stdout, format!("{status}\n").repeat(calls), "{finished:?}");
        assert_eq!(finished.stderr.matches("a mock error").count(), usize::from(!setting.is_empty()), "{finished:?}");
    }
    let deep = here.shell("LD_LIBRARY_PATH=. ROSEHIP_DEVICES=cuda ./a.out 65").expect_success();
    assert!(deep.stdout == "hipErrorLaunchOutOfResources\n" && deep.says("at most 64 threads along z"), "{deep:?}");
}

#[test]
fn properties_are_the_drivers() {
    let here = with_stand_in();
    here.ok("hipcc nvidia/properties.cpp");
    // The numbers are those of `CUdevice_attribute`.
    for (attribute, name, values) in [
        (17, "kernelExecTimeoutEnabled", [0, 1]),
        (18, "integrated", [0, 1]),
        (20, "computeMode", [0, 3]),
        (32, "ECCEnabled", [0, 1]),
        (40, "asyncEngineCount", [1, 3]),
        (83, "managedMemory", [0, 1]),
        (89, "concurrentManagedAccess", [0, 1]),
        (95, "cooperativeLaunch", [0, 1]),
        (102, "virtualMemory", [0, 1]),
        (106, "maxBlocksPerMultiProcessor", [16, 32]),
        (113, "hostRegisterReadOnlySupported", [0, 1]),
    ] {
        for value in values {
            let finished = run(&here, &format!("ATTRIBUTE_{attribute}={value} ROSEHIP_DEVICES=cuda"));
            assert!(finished.stdout.lines().any(|line| line == format!("{name} {value}")), "{name}: {finished:?}");
        }
    }
}

#[test]
fn level_3_goes_to_cublas_unless_the_user_wants_our_kernels() {
    let here = with_stand_in();
    here.ok("gcc -shared -fPIC nvidia/cublas.c -L. -l:libcuda.so.1 -o libcublas.so.12");
    here.ok("gcc -D__HIP_PLATFORM_AMD__ nvidia/products.c -I$PREFIX/include -L$PREFIX/lib -Wl,-rpath,$PREFIX/lib -lhipblas -lamdhip64");
    assert_eq!(run(&here, "ROSEHIP_DEVICES=cuda").stdout, include_str!("support/nvidia/products.txt"));
    assert_eq!(run(&here, "ROSEHIP_DEVICES=cuda ROSEHIP_LIBRARIES=portable").stdout, "done\n");
    assert_eq!(run(&here, "ROSEHIP_DEVICES=cuda REHEARSAL_STATUS=15").stdout, "math 16\ndone\n");
    let refused = run(&here, "ROSEHIP_DEVICES=cuda CUBLAS_STATUS=15");
    assert!(refused.stdout.ends_with("failed\n") && refused.says("cuBLAS failed with status 15"), "{refused:?}");
}

#[test]
fn the_solvers_go_through_the_host() {
    let here = with_stand_in();
    here.ok("gcc -D__HIP_PLATFORM_AMD__ nvidia/solver.c -I$PREFIX/include -L$PREFIX/lib -Wl,-rpath,$PREFIX/lib -lrocsolver -lrocblas -lamdhip64");
    for settings in ["ROSEHIP_DEVICES=cuda", "ROSEHIP_DEVICES=cuda COPIES_2D=1"] {
        assert_eq!(run(&here, settings).stdout, "2 0 7 0 1 7 4 0 7 0 8 7 | 2 3 1 0.5 | 2 2 1 2 | 0\n", "{settings}");
    }
}

#[test]
fn collectives_pass_through_the_host() {
    let here = with_stand_in();
    let source = repository().join("tests/hip/libraries/rccl/communicators.hip");
    here.ok(&format!("hipcc '{}' -lrccl -pthread", source.display()));
    assert_eq!(run(&here, "ROSEHIP_DEVICES=cuda GPUS=2").stdout, "ok\n");
}
