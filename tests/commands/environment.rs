//! The variables that AMD's runtime reads.

use crate::sandbox;

#[test]
fn the_lists_of_visible_devices_filter_cpu_devices() {
    let here = sandbox();
    let shown = |lists: &str| {
        here.ok(&format!("ROSEHIP_DEVICES=cpu:4 {lists} rocminfo | awk '/Uuid:/ {{ printf substr($2, 20) }}'"))
    };
    assert_eq!(shown(""), "0123");
    assert_eq!(shown("ROCR_VISIBLE_DEVICES=3,1,2 CUDA_VISIBLE_DEVICES=2,0"), "23");
    assert_eq!(shown("HIP_VISIBLE_DEVICES=1,1,2 CUDA_VISIBLE_DEVICES=3"), "12");
    assert_eq!(shown("HIP_VISIBLE_DEVICES=GPU-c0de000000000002"), "2");
}

#[test]
fn a_list_that_hides_every_device_is_named_unless_it_means_to() {
    let here = sandbox();
    here.ok("hipcc device_names.cpp");
    assert_eq!(here.ok("HIP_VISIBLE_DEVICES= ./a.out 2>&1"), "hipErrorNoDevice\n");
    let mistaken = here.shell("CUDA_VISIBLE_DEVICES=2 ./a.out");
    assert!(mistaken.stdout == "hipErrorNoDevice\n" && mistaken.says("CUDA_VISIBLE_DEVICES=\"2\""), "{mistaken:?}");
}

#[test]
fn amds_log_level_shows_the_devices_and_then_every_call() {
    let here = sandbox();
    here.ok("hipcc device_names.cpp");
    let says = |level: u32, text: &str| here.shell(&format!("AMD_LOG_LEVEL={level} ./a.out")).says(text);
    let call = "hipGetDeviceCount returned hipSuccess";
    assert_eq!([0, 1, 3].map(|level| says(level, "device 0 is")), [false, true, true]);
    assert_eq!([0, 1, 3].map(|level| says(level, call)), [false, false, true]);
}
