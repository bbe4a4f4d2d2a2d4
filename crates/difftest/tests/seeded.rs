//! A short run with fixed seeds, through the prefix that `make prefix` leaves.

use rosehip_difftest::{Case, Runner, Style};

fn check(wave_size: u32, seeds: std::ops::Range<u64>, flags: &[&str]) {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    let runner = Runner { hipcc: rosehip_tests::prefix().join("bin/hipcc"), flags };
    let cases: Vec<Case> = seeds.map(|seed| Case::generate(seed, Style { wave_size, ..Style::default() })).collect();
    let failures = runner.failures(&cases).unwrap().map(Result::unwrap);
    let reports: Vec<String> =
        failures.map(|failure| format!("seed {}: {}", failure.case.seed, failure.output)).collect();
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

#[test]
fn wave32() {
    check(32, 0..24, &[]);
}

#[test]
fn wave64() {
    check(64, 24..36, &[]);
}

#[test]
fn unoptimized() {
    check(32, 36..42, &["-O0", "-g"]);
}
