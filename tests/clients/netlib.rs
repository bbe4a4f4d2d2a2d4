//! netlib's testers of BLAS, from Debian's libblas-test, run on a `libblas.so.3` that calls hipBLAS.
//!
//! Their input files are Debian's, but for the tests of error exits. Those want the number of the bad argument, which
//! hipBLAS does not give.

use std::env;
use std::path::{Path, PathBuf};

use rosehip_tests::Sandbox;

const PRECISIONS: [char; 4] = ['s', 'd', 'c', 'z'];

/// Where the testers and their input files lie. `scripts/packages` sets `LIBRARY_PATH` if it only unpacked them.
pub fn folder() -> Option<PathBuf> {
    let unpacked = env::var_os("LIBRARY_PATH").unwrap_or_default();
    let system = PathBuf::from(format!("/usr/lib/{}-linux-gnu", env::consts::ARCH));
    let mut folders = env::split_paths(&unpacked).chain([system]).map(|libraries| libraries.join("blas"));
    folders.find(|folder| folder.join("xblat1s").exists())
}

/// A sandbox in which the testers of one level find our library.
fn with_library(level: u32) -> Sandbox {
    let here = Sandbox::copy_of("tests/clients/support/netlib");
    here.ok(&format!(
        "g++ -std=c++17 -shared -fPIC -D__HIP_PLATFORM_AMD__ -I$PREFIX/include level{level}.cpp -o libblas.so.3 \
         -L$PREFIX/lib -Wl,-rpath,$PREFIX/lib -lhipblas -lamdhip64"
    ));
    here
}

fn tester(folder: &Path, level: u32, precision: char) -> String {
    format!("LD_LIBRARY_PATH=.:$LD_LIBRARY_PATH {}/xblat{level}{precision}", folder.display())
}

/// The testers end with success whatever they find, so their reports are read.
pub fn level1(folder: &Path) {
    let here = with_library(1);
    for precision in PRECISIONS {
        let report = here.ok(&tester(folder, 1, precision));
        let routines = report.matches("Test of subprogram").count();
        assert!(routines >= 10 && report.matches("----- PASS -----").count() == routines, "{report}");
    }
}

pub fn higher_level(folder: &Path, level: u32) {
    let here = with_library(level);
    for precision in PRECISIONS {
        let name = format!("{precision}blat{level}");
        let input = here.ok(&format!("sed '/ERROR EXITS/s/^T/F/' {}/{name}.in | tee input", folder.display()));
        let report = here.ok(&format!("{} <input; cat {name}.out", tester(folder, level, precision)));
        let routines = input.matches("PUT F FOR NO TEST").count();
        assert!(routines >= 6 && report.matches("PASSED THE COMPUTATIONAL TESTS").count() == routines, "{report}");
    }
}
