//! Each file in `passes/` is a few lines of IR. Its first line gives the pass to stop after and the block's shape, and
//! LLVM's FileCheck holds the result against its `CHECK` comments. The verifier runs after every pass.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const PRELUDE: &str = include_str!("passes/prelude.txt");

fn check(path: &Path) -> Result<(), String> {
    let text = std::fs::read_to_string(path).unwrap();
    let options = text.lines().next().and_then(|line| line.strip_prefix("; RUN: ")).ok_or("no RUN line")?;
    let mut bitcode = tempfile::NamedTempFile::new().unwrap();
    let module =
        rosehip_compiler::llvm::Module::from_text(&format!("{PRELUDE}{text}")).map_err(|error| error.to_string())?;
    bitcode.write_all(&module.to_bitcode()).unwrap();

    let mut show = Command::new(env!("CARGO_BIN_EXE_rosehip-compiler"));
    show.arg("show").arg(bitcode.path()).args(["kernel", "--processor", "x86-64-v3"]);
    let shown = show.args(options.split_whitespace()).output().unwrap();
    let mut file_check =
        Command::new("FileCheck-22").arg(path).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    file_check.stdin.take().unwrap().write_all(&[shown.stdout, shown.stderr].concat()).unwrap();
    let checked = file_check.wait_with_output().unwrap();
    if checked.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&checked.stderr).into()) }
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the files expect the vector widths of x86-64-v3")]
fn passes_give_what_their_files_expect() {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes")).unwrap();
    let files: Vec<_> =
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "ll").collect();
    assert!(!files.is_empty());
    let failures: Vec<_> =
        files.iter().filter_map(|path| Some(format!("{}: {}", path.display(), check(path).err()?))).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
