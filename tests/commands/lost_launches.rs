//! A launch of code that cannot run here fails the next wait, even if nobody reads the launch's own error.

use std::fs;

use rosehip_abi::image::MAGIC;

use crate::sandbox;

#[test]
fn the_next_wait_fails_and_a_message_names_the_kernel_and_its_file() {
    let here = sandbox();
    here.ok("hipcc -shared -fPIC lost/library.hip -o libvendor.so");
    // Now it looks like a library that AMD's compiler built.
    let mut library = fs::read(here.path("libvendor.so")).unwrap();
    let image = library.windows(MAGIC.len()).position(|window| window == MAGIC).unwrap();
    library[image..image + MAGIC.len()].copy_from_slice(b"__CLANG_");
    here.write("libvendor.so", library);
    here.ok("hipcc lost/waits.hip -L. -lvendor -o waits; hipcc --genco lost/waits.hip -o part.co");

    let finished = here.shell("LD_LIBRARY_PATH=. ./waits").expect_success();
    for (kernel, file) in [("generate(int*)", "/libvendor.so"), ("cube_face", "/waits"), ("cube_face", " part.co")] {
        let names_both = |line: &&str| line.contains(&format!("cannot run kernel {kernel}")) && line.ends_with(file);
        assert_eq!(finished.stderr.lines().filter(names_both).count(), 1, "{file}: {finished:?}");
    }
}
