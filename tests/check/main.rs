//! Runs each case of the programs below this directory under `rosehip check`. See `support/cases.h`.
//!
//! `UPDATE_EXPECT=1` renews the snapshots of the reports.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use libtest_mimic::{Arguments, Trial};
use rosehip_tests::{Finished, Sandbox, repository, run};

const DIRECTORY: &str = "tests/check";
const NOTHING_FOUND: &str = "rosehip check: no errors";

fn main() -> ExitCode {
    let root = repository().join(DIRECTORY);
    let sources = entries(&root).into_iter().filter(|path| path.is_dir()).flat_map(|directory| entries(&directory));
    let trials = sources.filter(|path| path.extension().is_some_and(|extension| extension == "hip"));
    let trials = trials.flat_map(|source| trials_of(source.strip_prefix(&root).expect("a file below the root")));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn entries(directory: &Path) -> Vec<PathBuf> {
    let mut found: Vec<_> = directory.read_dir().expect("a directory").map(|entry| entry.expect("it").path()).collect();
    found.sort();
    found
}

fn trials_of(source: &Path) -> Vec<Trial> {
    let whole_path = repository().join(DIRECTORY).join(source);
    let text = fs::read_to_string(&whole_path).expect("a test program");
    let flags: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("// flags:")).collect();
    let build = format!("hipcc -O2 -pthread {} {} -o program", flags.concat(), source.display());
    let sandbox = Arc::new(LazyLock::new(move || {
        let sandbox = Sandbox::copy_of(DIRECTORY);
        sandbox.ok(&build);
        sandbox
    }));
    let cases = text.lines().filter_map(|line| line.split_once(')')?.0.split_once('('));
    let trial = |(marker, case): (&str, &str)| {
        let (sandbox, has_bug, case) = (sandbox.clone(), marker == "BUG", case.to_owned());
        let snapshot = whole_path.with_extension("").join(&case).with_extension("stderr");
        Trial::test(source.with_extension("").join(&case).display().to_string(), move || {
            let check =
                |mode| run(sandbox.command_within(100, "rosehip").args(["check", "--", "./program", &case, mode]));
            expect_nothing(&check("fixed"));
            if has_bug {
                expect_snapshot(&check("bug"), &snapshot);
            }
            Ok(())
        })
    };
    cases.filter(|(marker, _)| ["BUG", "CORRECT"].contains(marker)).map(trial).collect()
}

fn expect_nothing(finished: &Finished) {
    let is_clean = finished.stderr.starts_with(NOTHING_FOUND) && finished.stdout.ends_with("ok\n");
    assert!(finished.status.success() && is_clean, "{}", finished.explain("the correct program should pass"));
}

fn expect_snapshot(finished: &Finished, snapshot: &Path) {
    let has_error = finished.stderr.contains("error[");
    assert!(has_error || finished.stderr.contains("warning["), "{}", finished.explain("the bug should be found"));
    assert!(finished.status.success() != has_error, "{}", finished.explain("only errors should fail the run"));
    fs::create_dir_all(snapshot.parent().expect("a directory")).expect("a directory for snapshots");
    expect_test::expect_file![snapshot].assert_eq(&finished.stderr);
}
