//! Where systems keep AMD's math library.

use std::env;
use std::path::PathBuf;

/// The first is clang's, and conda sets the second.
const VARIABLES: [&str; 2] = ["HIP_DEVICE_LIB_PATH", "DEVICE_LIB_PATH"];

pub fn find() -> PathBuf {
    for name in VARIABLES {
        println!("cargo::rerun-if-env-changed={name}");
        if let Some(directory) = env::var_os(name).filter(|directory| !directory.is_empty()) {
            let file = PathBuf::from(directory).join("ocml.bc");
            assert!(file.exists(), "{name} is set, but there is no {}", file.display());
            return file;
        }
    }
    let beside_clang = (17..=22).rev().flat_map(|version| {
        [
            // Debian and Ubuntu
            format!("/usr/lib/llvm-{version}/lib/clang/{version}"),
            format!("/usr/lib/llvm-{version}"),
            // Fedora
            format!("/usr/lib/clang/{version}"),
            format!("/usr/lib64/rocm/llvm/lib/clang/{version}/lib"),
            format!("/usr/lib64/rocm/llvm/lib/clang/{version}"),
        ]
    });
    let others = [format!("/usr/lib/{}-linux-gnu", env::consts::ARCH), "/usr/share".into(), "/opt/rocm".into()];
    let mut files = beside_clang.chain(others).map(|root| PathBuf::from(root).join("amdgcn/bitcode/ocml.bc"));
    let found = files.find(|file| file.exists());
    found.expect("AMD's ocml.bc is missing: install rocm-device-libs, or set HIP_DEVICE_LIB_PATH to its directory")
}
