//! A short run with fixed seeds, through the prefix that `make prefix` leaves. Any four seeds in a row cover both tiers
//! with both instruction sets.

use rosehip_difftest::{Case, Runner, Style};

fn check(wave_size: u32, seeds: std::ops::Range<u64>, flags: &[&str]) {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    // The limit leaves room for a busy machine.
    let runner = Runner { flags, time_limit: 600, ..Runner::new(rosehip_tests::prefix().join("bin/hipcc")) };
    let style = Style { wave_size, ..Style::default() };
    let cases: Vec<Case> = seeds.map(|seed| Case::generate(seed, &style)).collect();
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
