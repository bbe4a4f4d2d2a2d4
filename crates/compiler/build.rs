//! Builds the device library for each target: our sources in `library/`, over AMD's math library.
//!
//! Every function comes out with all its callees inlined, so that a kernel's first launch reads just one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const CLANG_FLAGS: &str = "--target=amdgcn-amd-amdhsa -nogpulib -nostdinc -std=c++20 -O2 \
    -Wall -Wextra -Werror -Wno-bitwise-instead-of-logical -Wno-atomic-alignment \
    -Xclang -disable-llvm-passes -Xclang -no-enable-noundef-analysis -fconvergent-functions -ffp-contract=off \
    -fno-math-errno -fno-exceptions -fno-strict-aliasing -fwrapv -emit-llvm -c";

/// Nothing here vectorises, or shapes control flow for a target.
const PASSES: &str = "internalize,function(lower-expect),\
    cgscc(inline,function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,\
    loop(loop-rotate,loop-unroll-full),sroa,instcombine<no-verify-fixpoint>,simplifycfg,adce)),globaldce";

const EXPORTS: &str = "lowered.*,__ocml_*,__ockl_*,__rosehip_*,__assert_fail";

fn run(command: &mut Command) -> String {
    let tool = command.get_program().to_string_lossy().into_owned();
    let output = command.output().unwrap_or_else(|error| panic!("{tool}: {error}; install clang-22 and llvm-22"));
    assert!(output.status.success(), "{tool} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn find_ocml() -> PathBuf {
    println!("cargo::rerun-if-env-changed=HIP_DEVICE_LIB_PATH");
    if let Some(directory) = env::var_os("HIP_DEVICE_LIB_PATH") {
        return Path::new(&directory).join("ocml.bc");
    }
    let multiarch = format!("/usr/lib/{}-linux-gnu", env::consts::ARCH);
    let beside_clang = (17..=22).flat_map(|version| {
        [format!("/usr/lib/llvm-{version}/lib/clang/{version}"), format!("/usr/lib/llvm-{version}")]
    });
    let roots = [multiarch].into_iter().chain(beside_clang).chain(["/opt/rocm".into()]);
    let found = roots.map(|root| Path::new(&root).join("amdgcn/bitcode/ocml.bc")).find(|path| path.exists());
    found.expect("AMD's ocml.bc is missing: install rocm-device-libs, or set HIP_DEVICE_LIB_PATH to its directory")
}

/// Points the library's own uses of intrinsics at their stand-ins, and drops what would clash with a program's flags.
fn lower_intrinsics(text: &str) -> String {
    let name_after = |text: &'_ str, prefix: &str| Some(text.split_once(prefix)?.1.split_once('(')?.0.to_owned());
    let definitions = text.lines().filter(|line| line.starts_with("define "));
    let lowered: HashSet<String> = definitions.filter_map(|line| name_after(line, "@lowered.")).collect();
    let is_named_metadata = |line: &str| line.starts_with("!llvm.") || line.starts_with("!opencl.");
    let rewrite = |line: &str| match name_after(line, "@llvm.") {
        Some(name) if lowered.contains(&name) && line.starts_with("declare ") => String::from("\n"),
        Some(name) if lowered.contains(&name) => line.replace("@llvm.", "@lowered.") + "\n",
        // LLVM inlines only between functions with like features.
        _ => line.replace("\"target-features\"=", "\"features\"=") + "\n",
    };
    text.lines().filter(|line| !is_named_metadata(line)).map(rewrite).collect()
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let original = find_ocml();
    println!("cargo::rerun-if-changed={}", original.display());

    // Weak definitions yield to ours, but are kept when nothing calls them.
    let ocml = out.join("ocml.ll");
    fs::write(&ocml, run(Command::new("llvm-dis-22").arg(original).arg("-o=-")).replace("linkonce_odr", "weak_odr"))?;

    for target in ["cpu", "nvidia"] {
        let (bitcode, text) = (out.join(format!("{target}.bc")), out.join(format!("{target}.ll")));
        let source = format!("library/{target}.cpp");
        run(Command::new("clang++-22").args(CLANG_FLAGS.split_whitespace()).args([&source, "-o"]).arg(&bitcode));
        let linked = run(Command::new("llvm-link-22").args(["-S", "--suppress-warnings"]).args([&bitcode, &ocml]));
        fs::write(&text, lower_intrinsics(&linked))?;
        run(Command::new("opt-22")
            .args(["-passes", PASSES, "-internalize-public-api-list", EXPORTS, "-inline-threshold=1000000", "-o"])
            .args([&bitcode, &text]));
    }
    Ok(())
}
