//! Each file in `tests/ptx` is `amdgcn` IR. Its comments say what the PTX `has:`, in that order, what it `lacks:`, and
//! which kernels are `refused:` and why.

use std::path::Path;

use rosehip_abi::image::Options;

use super::compile;
use crate::Source;
use crate::llvm::Module;

const TARGET: &str = "target triple = \"amdgcn-amd-amdhsa\"\n\
                      target datalayout = \"e-p3:32:32-p5:32:32-i64:64-n32:64-S32-A5-G1\"\n";

fn check(path: &Path) {
    let ir = std::fs::read_to_string(path).unwrap();
    let bitcode = Module::from_text(&format!("{TARGET}{ir}")).unwrap().to_bitcode();
    let ptx = compile(&Source { bitcode: &bitcode, wave_size: 32, options: Options::default() }, 75).unwrap();
    let directives = |name: &'static str| ir.lines().filter_map(move |line| Some(line.split_once(name)?.1));
    let text = ptx.text.split_whitespace().collect::<Vec<_>>().join(" ");

    let mut rest = &text[..];
    for wanted in directives("; has: ") {
        let found = rest.split_once(wanted);
        rest = found.unwrap_or_else(|| panic!("{} lacks `{wanted}`:\n{}", path.display(), ptx.text)).1;
    }
    for unwanted in directives("; lacks: ") {
        assert!(!text.contains(unwanted), "{} has `{unwanted}`:\n{}", path.display(), ptx.text);
    }
    let reasons: Vec<&str> = ptx.refused.iter().map(|refusal| &refusal.reason[..]).collect();
    assert_eq!(reasons, directives("; refused: ").collect::<Vec<_>>(), "{}", path.display());
}

#[test]
fn files() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ptx");
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths.iter().for_each(|path| check(path));
}

#[test]
fn wave64_and_old_processors_are_refused() {
    let bitcode = Module::from_text(TARGET).unwrap().to_bitcode();
    let error = |wave_size, capability| {
        compile(&Source { bitcode: &bitcode, wave_size, options: Options::default() }, capability)
            .unwrap_err()
            .to_string()
    };
    assert!(error(64, 90).contains("waves of 32 lanes"));
    assert!(error(32, 70).contains("sm_75 or later"));
}
