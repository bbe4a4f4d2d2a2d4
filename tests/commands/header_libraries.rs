//! The step of the build that gathers AMD's header libraries, on folders that stand in for ROCm and for its packages.

use rosehip_tests::{Finished, Sandbox, repository, run};

fn gather(here: &Sandbox, source: &str) -> Finished {
    run(here.command(repository().join("scripts/header-libraries")).arg("out").env("ROCM_HEADERS", source))
}

fn write_rocprim(here: &Sandbox, prefix: &str, version: u32) {
    here.write(
        &format!("{prefix}/include/rocprim/rocprim_version.hpp"),
        format!("#define ROCPRIM_VERSION {version}\n"),
    );
}

#[test]
fn a_prefix_gives_what_it_has_and_the_rest_is_named() {
    let here = Sandbox::default();
    write_rocprim(&here, "my rocm", 400_200);
    here.write("my rocm/share/doc/rocprim/LICENSE.md", "terms");
    assert!(gather(&here, "my rocm").expect_success().says("left out: hipcub hiprand rocrand thrust\n"));
    assert_eq!(here.ok("ls out/include; cat out/doc/LICENSE-rocprim"), "rocprim\nterms");
}

#[test]
fn a_folder_of_packages_serves_too() {
    let here = Sandbox::default();
    write_rocprim(&here, "package/usr", 400_200);
    let control = "Package: librocprim-dev\nVersion: 7.2\nArchitecture: all\nMaintainer: nobody\nDescription: a mock\n";
    here.write("package/DEBIAN/control", control);
    here.ok("chmod -R 755 package; mkdir debs; dpkg-deb --build package debs");
    gather(&here, "debs").expect_success();
    assert_eq!(here.ok("ls out/include"), "rocprim\n");
}

#[test]
fn a_library_from_before_rocm_7_is_left_out() {
    let here = Sandbox::default();
    write_rocprim(&here, "new", 400_000);
    write_rocprim(&here, "old", 300_400);
    gather(&here, "new").expect_success();
    assert!(gather(&here, "old").expect_success().says("older than ROCm 7"));
    assert_eq!(here.ok("ls out/include"), "");
}

#[test]
fn a_misspelt_folder_is_an_error_and_costs_nothing() {
    let here = Sandbox::default();
    write_rocprim(&here, "rocm", 400_200);
    gather(&here, "rocm").expect_success();
    let finished = gather(&here, "rocn");
    assert!(!finished.status.success() && finished.says("ROCM_HEADERS is 'rocn', which is not a folder"));
    assert_eq!(here.ok("ls out/include"), "rocprim\n");
}

#[test]
fn without_rocrands_headers_its_library_says_why_it_cannot_generate() {
    let here = Sandbox::default();
    here.write(
        "generate.c",
        "int rocrand_create_generator_host(void**, int), rocrand_generate(void*, unsigned*, unsigned long);
        int main() {
          void* generator;
          unsigned word;
          return rocrand_create_generator_host(&generator, 400) ? 0 : rocrand_generate(generator, &word, 1);
        }",
    );
    here.ok("rosehip install lean; rm -rf lean/lib/rosehip/rand; lean/bin/hipcc generate.c -lrocrand");
    here.refused("./a.out", "built without rocRAND's headers");
}
