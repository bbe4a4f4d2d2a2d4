//! rocSPARSE's switches for debugging, which are always off.

use crate::prelude::*;

#[hip(unsupported = "use rosehip's own log, trace and checker")]
fn rocsparse_enable_debug();

#[hip]
fn rocsparse_disable_debug() {}

#[hip]
fn rocsparse_state_debug() -> i32 {
    0
}

#[hip(unsupported = "use rosehip's own log, trace and checker")]
fn rocsparse_enable_debug_arguments();

#[hip]
fn rocsparse_disable_debug_arguments() {}

#[hip]
fn rocsparse_state_debug_arguments() -> i32 {
    0
}

#[hip(unsupported = "use rosehip's own log, trace and checker")]
fn rocsparse_enable_debug_arguments_verbose();

#[hip]
fn rocsparse_disable_debug_arguments_verbose() {}

#[hip]
fn rocsparse_state_debug_arguments_verbose() -> i32 {
    0
}

#[hip(unsupported = "use rosehip's own log, trace and checker")]
fn rocsparse_enable_debug_force_host_assert();

#[hip]
fn rocsparse_disable_debug_force_host_assert() {}

#[hip]
fn rocsparse_state_debug_force_host_assert() -> i32 {
    0
}

#[hip(unsupported = "use rosehip's own log, trace and checker")]
fn rocsparse_enable_debug_kernel_launch();

#[hip]
fn rocsparse_disable_debug_kernel_launch() {}

#[hip]
fn rocsparse_state_debug_kernel_launch() -> i32 {
    0
}

#[hip(unsupported = "use rosehip's own log, trace and checker")]
fn rocsparse_enable_debug_verbose();

#[hip]
fn rocsparse_disable_debug_verbose() {}

#[hip]
fn rocsparse_state_debug_verbose() -> i32 {
    0
}

#[hip(unsupported = "use rosehip's own log, trace and checker")]
fn rocsparse_enable_debug_warnings();

#[hip]
fn rocsparse_disable_debug_warnings() {}

#[hip(unsupported = "use rosehip's own log, trace and checker")]
fn rocsparse_enable_roctx();

#[hip]
fn rocsparse_disable_roctx() {}

#[hip]
fn rocsparse_state_roctx() -> i32 {
    0
}
