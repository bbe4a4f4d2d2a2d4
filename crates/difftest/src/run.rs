//! Building and running cases with a real `hipcc`.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

use crate::{Case, program};

pub struct Runner {
    pub hipcc: PathBuf,
    pub flags: Vec<String>,
    /// Values of `ROSEHIP_ISA` and of `ROSEHIP_TIER`. A case's seed picks one of each, but a case with floating-point
    /// arithmetic runs in every tier.
    pub instruction_sets: Vec<String>,
    pub tiers: Vec<String>,
    /// The seconds that one kernel may take, with its compilation.
    pub time_limit: u32,
}

pub struct Failure {
    pub case: Case,
    pub output: String,
}

fn text(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

impl Runner {
    pub fn new(hipcc: PathBuf) -> Self {
        // A cap above what the processor has changes nothing, so a host without AVX-512 runs every case with AVX2.
        let instruction_sets: &[&str] = if cfg!(target_arch = "x86_64") { &["avx2", "avx512"] } else { &["baseline"] };
        Self {
            hipcc,
            flags: Vec::new(),
            instruction_sets: instruction_sets.iter().map(|&name| name.into()).collect(),
            tiers: vec!["optimised".into(), "cheap".into()],
            time_limit: 120,
        }
    }

    /// Builds the cases, which have one wave size, as one program that checks itself.
    pub fn build(&self, cases: &[Case], executable: &Path) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let source = folder.path().join("cases.hip");
        std::fs::write(&source, program(cases))?;
        let is_wave64 = cases.iter().any(|case| case.kernel.wave_size == 64);
        let mut build = Command::new(&self.hipcc);
        build.args(["-w", if is_wave64 { "--offload-arch=gfx90a" } else { "--offload-arch=gfx1030" }]);
        let built = build.args(&self.flags).arg(source).arg("-o").arg(executable).output();
        let built = built.with_context(|| format!("cannot run {}", self.hipcc.display()))?;
        ensure!(built.status.success(), "the program does not build:\n{}", text(&built));
        Ok(())
    }

    /// Builds the cases. Each then runs when the iterator reaches it, in a process of its own so that a crash spoils no
    /// other.
    pub fn failures<'a>(&'a self, cases: &'a [Case]) -> Result<impl Iterator<Item = Result<Failure>> + use<'a>> {
        let folder = tempfile::tempdir()?;
        self.build(cases, &folder.path().join("cases"))?;
        Ok(cases.iter().enumerate().filter_map(move |(index, case)| {
            let complaint = self.complaint(folder.path(), index, case).transpose()?;
            Some(complaint.map(|output| Failure { case: case.clone(), output }))
        }))
    }

    /// Runs one case of the program in the folder, and says what went wrong, if anything did.
    fn complaint(&self, folder: &Path, index: usize, case: &Case) -> Result<Option<String>> {
        let seed = case.seed as usize;
        let instruction_set = &self.instruction_sets[seed % self.instruction_sets.len()];
        let chosen_tier = seed / self.instruction_sets.len() % self.tiers.len();
        let tiers = if case.kernel.has_reals() { &self.tiers[..] } else { &self.tiers[chosen_tier..=chosen_tier] };
        let mut first_output = None;
        for tier in tiers {
            let mut run = Command::new("timeout");
            run.arg(self.time_limit.to_string()).arg(folder.join("cases")).arg(index.to_string());
            run.env("ROSEHIP_DEVICES", std::env::var_os("ROSEHIP_DEVICES").unwrap_or("cpu".into()));
            run.env("ROSEHIP_CACHE_DIR", folder.join("cache"));
            run.env("ROSEHIP_ISA", instruction_set).env("ROSEHIP_TIER", tier);
            let ran = run.output().context("cannot run timeout")?;
            let settings = format!("ROSEHIP_ISA={instruction_set} ROSEHIP_TIER={tier}");
            if !(ran.status.success() && ran.stdout.ends_with(b"ok\n")) {
                return Ok(Some(format!("with {settings}: {}{}", text(&ran), ran.status)));
            }
            if *first_output.get_or_insert_with(|| ran.stdout.clone()) != ran.stdout {
                return Ok(Some(format!("with {settings}: it rounds otherwise than in the tier {}", tiers[0])));
            }
        }
        Ok(None)
    }
}
