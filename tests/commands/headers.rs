//! The headers, under strict warnings and other compilers.

use std::fs;

use rosehip_tests::{Sandbox, prefix};

const STRICT: &str = "-Wall -Wextra -Werror -fsyntax-only";
const FOR_HOST_COMPILER: &str = "-D__HIP_PLATFORM_AMD__ -I$PREFIX/include";

/// One file that includes every public header, but for the one that is only there to warn and those that need C++17.
fn with_all_headers() -> Sandbox {
    const LEFT_OUT: [&str; 4] = ["hip_hcc.h", "hip_fp4.h", "hip_fp6.h", "hip_ext_ocp.h"];

    let here = Sandbox::default();
    let files = fs::read_dir(prefix().join("include/hip")).unwrap().map(|entry| entry.unwrap().path());
    let includes: String = files
        .filter(|path| path.is_file() && !LEFT_OUT.iter().any(|name| path.ends_with(name)))
        .map(|path| format!("#include <hip/{}>\n", path.file_name().unwrap().display()))
        .collect();
    here.write("all.cpp", format!("#define USE_PROF_API 1\n#include <hip/hip_runtime.h>\n{includes}"));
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
    let here = with_all_headers();
    here.refused(&format!("g++ {STRICT} {FOR_HOST_COMPILER} all.cpp"), "device_functions.h> is for HIP sources only");
    here.ok(&format!("grep -Ev 'device_functions|bf16|fp8' all.cpp | g++ {STRICT} {FOR_HOST_COMPILER} -x c++ -"));
}

#[test]
fn the_api_headers_are_plain_c() {
    let here = Sandbox::default();
    here.write(
        "api.c",
        "#include <hip/hip_runtime_api.h>\n#include <hip/hiprtc.h>\nhipError_t f(void** p) { return hipMalloc(p, 1); }",
    );
    here.ok(&format!("gcc -std=c99 {STRICT} {FOR_HOST_COMPILER} -DUSE_PROF_API api.c"));
    here.ok(&format!("hipcc {STRICT} --no-system-header-prefix=hip/ api.c"));
}

#[test]
fn a_host_compiler_must_choose_amds_platform() {
    let here = Sandbox::default();
    for header in ["hip_runtime.h", "hip_runtime_api.h", "hiprtc.h", "library_types.h", "linker_types.h"] {
        here.write("main.cpp", format!("#include <hip/{header}>\n"));
        let compile = "g++ -fsyntax-only -I$PREFIX/include main.cpp";
        here.refused(compile, "need -D__HIP_PLATFORM_AMD__");
        here.refused(&format!("{compile} -D__HIP_PLATFORM_NVIDIA__"), "not __HIP_PLATFORM_NVIDIA__");
        here.refused(
            &format!("{compile} -D__HIP_PLATFORM_NVIDIA__ {FOR_HOST_COMPILER}"),
            "not __HIP_PLATFORM_NVIDIA__",
        );
    }
}

#[test]
fn the_headers_that_depend_on_the_api_say_so() {
    let here = Sandbox::default();
    for header in ["driver_types", "texture_types", "surface_types", "channel_descriptor", "hip_gl_interop"] {
        here.write("main.cpp", format!("#include <hip/{header}.h>\n"));
        let compile = format!("g++ -fsyntax-only {FOR_HOST_COMPILER} main.cpp");
        here.refused(&compile, "Include <hip/hip_runtime_api.h> before");
        here.ok(&format!("{compile} -include hip/hip_runtime_api.h"));
    }
}

#[test]
fn an_ignored_status_and_a_deprecated_call_warn() {
    let here = Sandbox::default();
    let compile = format!("g++ {STRICT} {FOR_HOST_COMPILER} -include hip/hip_runtime_api.h");
    here.write("ignored.cpp", "void wait() { hipDeviceSynchronize(); }");
    here.refused(&format!("{compile} -std=c++17 ignored.cpp"), "nodiscard");
    here.ok(&format!("{compile} -std=c++14 ignored.cpp"));
    here.write("old.cpp", "hipError_t wait() { return hipCtxSynchronize(); }");
    here.refused(&format!("{compile} old.cpp"), "HIP has deprecated this");
}

/// rocThrust undefines `__host__` unless it sees this macro.
#[test]
fn what_amds_libraries_take_for_granted_is_there() {
    let here = Sandbox::default();
    here.write(
        "client.hip",
        "#include <hip/hip_runtime.h>\n#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H\n#error\n#endif\n",
    );
    here.ok("hipcc -fsyntax-only --cuda-host-only client.hip");
}
