//! Programs of several files and libraries.

use crate::sandbox;

const ONE: &str = "part.hip -DNAME=one -DVALUE=1";
const TWO: &str = "part.hip -DNAME=two -DVALUE=2";

#[test]
fn objects_from_hipcc_and_gcc_link_by_either() {
    let here = sandbox();
    here.ok(&format!("hipcc -c {ONE} -o one.o; hipcc -c {TWO} -o two.o; gcc -c two_parts.c"));
    assert_eq!(here.ok("hipcc -x hip one.o two.o two_parts.o && ./a.out"), "101 102\n");
    let libraries = "$(PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --libs hip)";
    assert_eq!(here.ok(&format!("g++ one.o two.o two_parts.o {libraries} && ./a.out")), "101 102\n");
}

#[test]
fn relocatable_code_links_across_files_and_archives() {
    let here = sandbox();
    here.ok(&format!(
        "hipcc -fgpu-rdc -c caller.hip callee.hip; hipcc -fgpu-rdc -c {TWO}; ar rcs libparts.a callee.o part.o"
    ));
    for libraries in ["callee.o part.o", "-L. -lparts", "libparts.a libparts.a"] {
        assert_eq!(here.ok(&format!("hipcc -fgpu-rdc two_parts.c caller.o {libraries} && ./a.out")), "42 102\n");
    }
    here.ok("hipcc -fgpu-rdc --emit-static-lib caller.o callee.o part.o -o libwhole.a");
    assert_eq!(
        here.ok("gcc two_parts.c libwhole.a -L$PREFIX/lib -lamdhip64; LD_LIBRARY_PATH=$PREFIX/lib ./a.out"),
        "42 102\n"
    );

    here.ok("hipcc -fgpu-rdc -c callee.hip --offload-arch=gfx90a");
    here.refused("hipcc two_parts.c caller.o callee.o part.o", "callee.o has no device code for gfx1030");
}

#[test]
fn several_sources_and_architectures_build_in_one_command() {
    let here = sandbox();
    here.write("one.hip", "#define NAME one\n#define VALUE warpSize\n#include \"part.hip\"");
    here.write("two.cpp", "#define NAME two\n#define VALUE 2\n#include \"part.hip\"");
    for linking in ["-fno-gpu-rdc", "-fgpu-rdc"] {
        here.ok(&format!("hipcc {linking} one.hip two.cpp two_parts.c --offload-arch=gfx1100,gfx90a:xnack-"));
        assert_eq!(here.ok("./a.out; ROSEHIP_ARCH=gfx90a ./a.out"), "132 102\n164 102\n");
    }
}

#[test]
fn relocatable_files_keep_their_unnamed_namespaces_apart() {
    let here = sandbox();
    here.ok(&format!(
        "hipcc -fgpu-rdc -c {ONE} -o one.o; hipcc -fgpu-rdc -c {TWO} -o two.o; ld -r one.o two.o -o both.o"
    ));
    for objects in ["one.o two.o", "both.o"] {
        assert_eq!(
            here.ok(&format!("amdclang -x c two_parts.c -fgpu-rdc --hip-link {objects} && ./a.out")),
            "101 102\n"
        );
    }
}

#[test]
fn libraries_with_kernels_are_opened_and_closed_in_one_process() {
    let here = sandbox();
    here.ok("hipcc -shared -fPIC part.hip -DNAME=plugin -DVALUE=1 -o a.so");
    here.ok("hipcc -shared -fPIC part.hip -DNAME=plugin -DVALUE=2 -o b.so -fgpu-rdc -fvisibility=hidden");
    assert_eq!(here.ok("gcc plugins.c -ldl && ./a.out ./a.so ./b.so"), "101 102 ".repeat(3));
}

#[test]
fn gxx_builds_host_code_with_what_pkg_config_says() {
    let here = sandbox();
    here.write("rtc.cpp", "#include <hip/hiprtc.h>\nint major, minor, status = hiprtcVersion(&major, &minor);");
    let flags = |kind| format!("$(PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --{kind} hip hiprtc)");
    here.ok(&format!("g++ -c device_count.cpp rtc.cpp {}", flags("cflags")));
    assert_eq!(here.ok(&format!("g++ device_count.o rtc.o {} && ./a.out", flags("libs"))), "1\n");
    assert_eq!(here.ok("hipcc device_count.o rtc.o -lhiprtc && ./a.out"), "1\n");
    assert_eq!(here.ok("eval g++ $(hipcc --cxxflags) device_count.cpp $(hipcc --ldflags) && ./a.out"), "1\n");
}
