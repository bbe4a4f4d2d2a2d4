//! The headers, under strict warnings and other compilers.

use std::fs;

use rosehip_tests::{Sandbox, prefix};

const STRICT: &str = "-Wall -Wextra -Werror -fsyntax-only";

/// One file that includes every public header.
fn with_all_headers() -> Sandbox {
    let here = Sandbox::default();
    let files = fs::read_dir(prefix().join("include/hip")).unwrap().map(|entry| entry.unwrap().path());
    let includes = files
        .filter(|path| path.is_file())
        .map(|path| format!("#include <hip/{}>\n", path.file_name().unwrap().display()));
    here.write("all.cpp", includes.collect::<String>());
    here
}

#[test]
fn every_header_is_clean_under_hipcc() {
    let here = with_all_headers();
    for flags in ["-std=c++14", "-std=c++17 --offload-arch=gfx90a", "-std=c++23"] {
        assert_eq!(here.ok(&format!("hipcc {STRICT} {flags} --no-system-header-prefix=hip/ all.cpp 2>&1")), "");
    }
}

#[test]
fn the_macros_that_programs_usually_get_from_the_command_line_do_no_harm() {
    with_all_headers().ok("hipcc -fsyntax-only -DN=1 -DM=1 -DK=1 -DSIZE=1 -DBLOCK=1 -DTYPE=int -DReal=float all.cpp");
}

#[test]
fn every_header_is_clean_under_gxx() {
    with_all_headers().ok(&format!("g++ {STRICT} -I$PREFIX/include all.cpp"));
}

#[test]
fn the_api_headers_are_plain_c() {
    let here = Sandbox::default();
    here.write(
        "api.c",
        "#include <hip/hip_runtime_api.h>\n#include <hip/hiprtc.h>\nhipError_t f(void** p) { return hipMalloc(p, 1); }",
    );
    here.ok(&format!(
        "gcc -std=c99 {STRICT} -I$PREFIX/include api.c; hipcc {STRICT} --no-system-header-prefix=hip/ api.c"
    ));
}

/// rocPRIM uses `std::chrono` without including it, and rocThrust undefines `__host__` unless it sees this macro.
#[test]
fn what_amds_libraries_take_for_granted_is_there() {
    let here = Sandbox::default();
    here.write(
        "client.hip",
        "#include <hip/hip_runtime.h>\n#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H\n#error\n#endif\n\
         std::chrono::high_resolution_clock::time_point start;",
    );
    here.ok("hipcc -fsyntax-only --cuda-host-only client.hip");
}
