//! Builds the device library for each target: our sources in `library/`, over AMD's math library.
//!
//! Every function comes out with all its callees inlined, so that a kernel's first launch reads just one.

#[path = "build/intrinsics.rs"]
mod intrinsics;
#[path = "build/ocml.rs"]
mod ocml;

use std::path::PathBuf;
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

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let original = ocml::find();
    println!("cargo::rerun-if-changed={}", original.display());

    // Weak definitions yield to ours, but are kept when nothing calls them.
    let ocml = out.join("ocml.ll");
    fs::write(&ocml, run(Command::new("llvm-dis-22").arg(&original).arg("-o=-")).replace("linkonce_odr", "weak_odr"))?;

    for target in ["cpu", "nvidia"] {
        let (bitcode, text) = (out.join(format!("{target}.bc")), out.join(format!("{target}.ll")));
        let source = format!("library/{target}.cpp");
        run(Command::new("clang++-22").args(CLANG_FLAGS.split_whitespace()).args([&source, "-o"]).arg(&bitcode));
        let linked = run(Command::new("llvm-link-22").args(["-S", "--suppress-warnings"]).args([&bitcode, &ocml]));
        fs::write(&text, intrinsics::lower(&linked))?;
        run(Command::new("opt-22")
            .args(["-passes", PASSES, "-internalize-public-api-list", EXPORTS, "-inline-threshold=1000000", "-o"])
            .args([&bitcode, &text]));
        let finished = run(Command::new("llvm-dis-22").arg(&bitcode).arg("-o=-"));
        let unknown = intrinsics::unknown(&finished);
        assert!(
            unknown.is_empty(),
            "the device library over {} would call intrinsics that rosehip cannot run: {unknown:?}. Set \
             HIP_DEVICE_LIB_PATH to the directory of another ocml.bc",
            original.display()
        );
    }
    Ok(())
}
