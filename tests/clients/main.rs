//! Other people's tools, unmodified, against the prefix. `VENV` names a virtual environment with `requirements.txt`.

mod netlib;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use rosehip_tests::{Sandbox, has_headers, prefix, repository, run};

fn main() -> ExitCode {
    let venv = env::var_os("VENV").map(|path| repository().join(path));
    let in_venv = |name| venv.as_ref().map(|venv| venv.join("bin").join(name));
    let on_path = |name| env::split_paths(&env::var_os("PATH")?).map(|bin| bin.join(name)).find(|path| path.exists());
    let libraries = ["rocprim", "hipcub", "thrust", "rocrand", "hiprand"];
    let has_libraries = has_headers("cmake/header-libraries", &libraries);
    let trials = vec![
        trial("hip-python", in_venv("python"), hip_python),
        trial("netlib/level1", netlib::folder(), netlib::level1),
        trial("netlib/level2", netlib::folder(), |folder| netlib::higher_level(folder, 2)),
        trial("netlib/level3", netlib::folder(), |folder| netlib::higher_level(folder, 3)),
        trial("mpi", on_path("mpirun"), mpi),
        trial("cmake/system/make/language", on_path("cmake"), |tool| cmake(tool, "Unix Makefiles", "language", "")),
        trial("cmake/system/ninja/package", on_path("cmake"), |tool| cmake(tool, "Ninja", "package", "CXX=hipcc")),
        trial("cmake/system/make/module", on_path("cmake"), |tool| cmake(tool, "Unix Makefiles", "module", "")),
        trial("cmake/current/ninja/language", in_venv("cmake"), |tool| cmake(tool, "Ninja", "language", "")),
        trial("cmake/current/ninja/module", in_venv("cmake"), |tool| cmake(tool, "Ninja", "module", "")),
        trial("cmake/current/make/package", in_venv("cmake"), |tool| {
            cmake(tool, "Unix Makefiles", "package", "CXX=amdclang++")
        }),
        trial("cmake/variables", on_path("cmake"), variables),
        trial("cmake/blas", on_path("cmake"), blas),
        trial("cmake/comgr", on_path("cmake"), comgr),
        trial("cmake/rocm-core", on_path("cmake"), rocm_core),
        trial("cmake/header-libraries", on_path("cmake").filter(|_| has_libraries), header_libraries),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Listed as ignored if its tool is not installed.
fn trial(name: &str, tool: Option<PathBuf>, test: fn(&Path)) -> Trial {
    let is_absent = tool.is_none();
    Trial::test(name, move || tool.as_deref().map(test).ok_or("the tool is not installed".into()))
        .with_ignored_flag(is_absent)
}

fn hip_python(python: &Path) {
    let here = Sandbox::copy_of("tests/clients/support");
    let finished = run(here.command(python).arg("hip_python.py").env("LD_LIBRARY_PATH", prefix().join("lib")));
    assert_eq!(finished.expect_success().stdout, "ok\n");
}

/// The ranks start together on an empty cache.
fn mpi(_mpirun: &Path) {
    let here = Sandbox::copy_of("examples");
    here.ok("hipcc halo_exchange.hip $(mpicxx --showme:compile) $(mpicxx --showme:link) -o halo");
    let mpirun = "ROSEHIP_DEVICES=cpu:4 mpirun --allow-run-as-root --oversubscribe --mca btl self,vader --mca pml ob1";
    let (four, one) = (here.ok(&format!("{mpirun} -n 4 ./halo")), here.ok(&format!("{mpirun} -n 1 ./halo")));
    assert_eq!(four, one);
    assert_eq!(one, format!("checksum {}\n", halo_checksum()));

    let cores = |ranks| -> Vec<usize> {
        let line = format!("{mpirun} --bind-to none -x ROSEHIP_DEVICES=cpu -n {ranks} rosehip info");
        let counts = here.ok(&format!(r"{line} | sed -n 's/.* on \([0-9]*\) thread.*/\1/p'"));
        counts.lines().map(|count| count.parse().expect("a number")).collect()
    };
    assert_eq!(cores(4), [(cores(1)[0] / 4).max(1); 4], "the ranks share out the cores");
}

fn halo_checksum() -> u64 {
    const CELLS: usize = 1 << 16;
    let start: Vec<u32> = (0..CELLS as u32).map(|i| i.wrapping_mul(2654435761) >> 8).collect();
    let step = |old: Vec<u32>, _| {
        (0..CELLS).map(|i| (old[(i + CELLS - 1) % CELLS] + 2 * old[i] + old[(i + 1) % CELLS]) / 4).collect()
    };
    (0..50).fold(start, step).into_iter().zip(1..).map(|(value, weight)| u64::from(value) * weight).sum()
}

/// With nothing but `bin` on `PATH`, the project builds, and builds again when a header changes.
fn cmake(tool: &Path, generator: &str, way: &str, settings: &str) {
    let here = Sandbox::copy_of("tests/commands/support");
    let cmake = shlex::try_quote(tool.to_str().expect("a plain path")).expect("a plain path");
    here.ok(&format!(
        "{settings} {cmake} -S cmake -B build -G '{generator}' -DWAY={way} -DGPU_TARGETS='gfx90a;gfx1030'"
    ));
    let build_and_run = format!("{cmake} --build build >&2; build/answer; build/device_count");
    assert_eq!(here.ok(&build_and_run), "42\n1\n");
    here.write("answer.h", "#define ANSWER 43\n");
    assert_eq!(here.ok(&build_and_run), "43\n1\n");
}

/// Projects take the architectures from AMD's package, which finds the machine's when the user names none.
fn variables(_cmake: &Path) {
    let here = Sandbox::copy_of("tests/clients/support/variables");
    let root = prefix().display().to_string();
    let configure = |line: &str| here.ok(&format!("{line} -S . -B build >&2; cat build/variables"));
    assert_eq!(configure("ROSEHIP_ARCH=gfx942 cmake"), format!("gfx942 gfx942 {root} {root}/llvm"));
    assert_eq!(configure("cmake -DGPU_TARGETS=gfx1100"), format!("gfx1100 gfx1100 {root} {root}/llvm"));
}

/// Each package is found, and its target alone is enough to build with the library.
fn header_libraries(_cmake: &Path) {
    let here = Sandbox::copy_of("tests/clients/support/header_libraries");
    here.ok("CXX=hipcc cmake -S . -B build -G Ninja; cmake --build build");
    assert_eq!(here.ok("build/use_all"), "ok\n");
    here.refused("CXX=hipcc cmake -S . -B build -DROCPRIM_WANTED=99", "not accepted");
}

/// The system's own C and C++ compilers can use the headers, with nothing but the packages' targets.
fn blas(_cmake: &Path) {
    let here = Sandbox::copy_of("tests/clients/support/blas");
    here.ok("cmake -B build -DCMAKE_PREFIX_PATH=$PREFIX && cmake --build build");
    assert_eq!(here.ok("build/in_c; build/in_cpp; build/solve"), "5\n6.25\n7\n");
}

fn comgr(_cmake: &Path) {
    let here = Sandbox::copy_of("tests/clients/support/comgr");
    here.ok("cmake -B build -DCMAKE_PREFIX_PATH=$PREFIX && cmake --build build");
    assert_eq!(here.ok("build/version"), "3.0\n");
}

/// Every place that names ROCm's version gives the same one.
fn rocm_core(cmake: &Path) {
    let here = Sandbox::copy_of("tests/clients/support/rocm_core");
    here.ok(&format!("{0} -B build -DCMAKE_PREFIX_PATH=$PREFIX && {0} --build build", cmake.display()));
    let version = here.ok("cat $PREFIX/.info/version");
    let version = version.trim();
    let build = format!("{version}.0-0-rosehip");
    let report =
        |path: &str| format!("{version} {version} {version} {path}/ {build}\n Build Info of lib = [{build}] \n");
    let own_path = prefix().canonicalize().unwrap();
    assert_eq!(here.ok("env -u ROCM_PATH build/which_rocm"), report(own_path.to_str().unwrap()));
    assert_eq!(here.ok("ROCM_PATH=/elsewhere build/which_rocm"), report("/elsewhere"));
}
