//! Objects from earlier and later releases.

use std::fs;

use rosehip_abi::image::{FORMAT_VERSION, MAGIC};
use rosehip_tests::Sandbox;

use crate::sandbox;

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the kept objects are for x86-64")]
fn an_object_of_every_format_so_far_links_and_runs() {
    let here = Sandbox::copy_of("tests/commands/kept");
    for format in 1..=FORMAT_VERSION {
        here.ok(&format!("hipcc format-{format}.o"));
        assert_eq!(here.ok("./a.out"), "waves of 32\ngfx1030 32 20352 5.5\n");
        assert_eq!(here.ok("ROSEHIP_ARCH=gfx90a ./a.out"), "waves of 64\ngfx90a:sramecc+:xnack- 64 20352 5.5\n");
    }
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the kept objects are for x86-64")]
fn a_kept_object_still_rounds_quotients_and_roots() {
    let printed = Sandbox::copy_of("tests/commands/kept").ok("hipcc format-1-rounding.o; ./a.out");
    let expected = [
        "-0x1.555554p-1 -0x1.5555555555555p-1",
        "-0x1.555556p-1 -0x1.5555555555556p-1",
        "0x1.6a09e6p+0 0x1.6a09e667f3bccp+0",
        "0x1.6a09e8p+0 0x1.6a09e667f3bcdp+0",
    ];
    assert_eq!(printed.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn device_code_from_a_newer_rosehip_is_refused_wherever_it_turns_up() {
    let here = sandbox();
    here.write(
        "load.c",
        "#include <hip/hip_runtime_api.h>\n\
         int main() { hipModule_t module; return hipModuleLoad(&module, \"answer.co\") == hipErrorNoBinaryForGpu; }",
    );
    here.ok("hipcc -c answer.hip; hipcc -c -fgpu-rdc answer.hip -o rdc.o; hipcc --genco answer.hip -o answer.co");
    for name in ["answer.o", "rdc.o", "answer.co"] {
        let mut bytes = fs::read(here.path(name)).unwrap();
        let version = bytes.windows(MAGIC.len()).position(|window| window == MAGIC).unwrap() + MAGIC.len();
        bytes[version..version + 4].copy_from_slice(&(FORMAT_VERSION + 1).to_le_bytes());
        here.write(name, bytes);
    }
    let refusal = format!("has format {}, from a newer rosehip", FORMAT_VERSION + 1);
    let launched = here.shell("rosehip run answer.o");
    assert!(launched.stdout == "-1\n" && launched.says(&refusal), "{launched:?}");
    here.refused("hipcc rdc.o", &refusal);
    here.refused("rosehip run load.c", &refusal);
}
