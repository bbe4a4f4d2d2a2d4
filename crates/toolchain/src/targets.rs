//! What `--offload-arch` asks for.

use rosehip_abi::architecture::{self, Architecture, BadTargetId};
use rosehip_abi::image::default_wave_size;

pub const DEFAULT_ARCHITECTURE: &str = architecture::DEFAULT_NAME;
const OLDEST_NVIDIA_CAPABILITY: u32 = 75;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Targets {
    architectures: Vec<String>,
    /// The compute capabilities for which PTX is embedded.
    pub ptx: Vec<u32>,
    /// `-mwavefrontsize64`.
    pub wave64: bool,
    /// `--check-amd-codegen`.
    pub checks_amd_codegen: bool,
    /// `-mprintf-kind=buffered`.
    pub buffers_printf: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTarget {
    #[error("unknown architecture {0:?}; give an AMD name such as gfx1030, an NVIDIA name such as sm_90, or native")]
    Unknown(String),
    #[error("sm_{0} is too old; NVIDIA GPUs are supported from sm_{OLDEST_NVIDIA_CAPABILITY}")]
    TooOld(u32),
    #[error(transparent)]
    Features(BadTargetId),
}

impl Targets {
    /// Adds a list such as `gfx90a:xnack-,sm_90`, in which `native` stands for the given architecture.
    pub fn add(&mut self, list: &str, native: &str) -> Result<(), BadTarget> {
        for id in target_ids(list) {
            let name = without_features(id);
            if let Some(number) = name.strip_prefix("sm_").or_else(|| name.strip_prefix("compute_")) {
                match number.trim_end_matches(['a', 'f']).parse() {
                    Ok(old) if old < OLDEST_NVIDIA_CAPABILITY => return Err(BadTarget::TooOld(old)),
                    Ok(capability) => push_once(&mut self.ptx, capability),
                    Err(_) => return Err(BadTarget::Unknown(name.into())),
                }
            } else if matches!(name, "native" | "amdgcnspirv") {
                self.add(native, DEFAULT_ARCHITECTURE)?;
            } else if let Some(known) = Architecture::named(name) {
                Architecture::of_target_id(id).map_err(BadTarget::Features)?;
                push_once(&mut self.architectures, known.name.into());
            } else {
                return Err(BadTarget::Unknown(name.into()));
            }
        }
        Ok(())
    }

    /// `--no-offload-arch`.
    pub fn remove(&mut self, list: &str) {
        for name in target_ids(list).map(without_features) {
            self.architectures.retain(|architecture| name != "all" && name != architecture);
            self.ptx.retain(|capability| name != "all" && name != format!("sm_{capability}"));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.architectures.is_empty() && self.ptx.is_empty()
    }

    /// In the order given, and never empty. PTX is made from the same bitcode, so it needs no architecture of its own.
    pub fn architectures(&self) -> Vec<&str> {
        match self.architectures.as_slice() {
            [] => vec![DEFAULT_ARCHITECTURE],
            named => named.iter().map(String::as_str).collect(),
        }
    }

    pub fn wave_size(&self, architecture: &str) -> u32 {
        if self.wave64 { 64 } else { default_wave_size(architecture) }
    }
}

fn target_ids(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ';', ' ']).filter(|id| !id.is_empty())
}

/// Features such as `:xnack-` choose among AMD's machine codes, and mean nothing here.
fn without_features(id: &str) -> &str {
    id.split_once(':').map_or(id, |(name, _)| name)
}

fn push_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(list: &str) -> Result<Targets, BadTarget> {
        let mut targets = Targets::default();
        targets.add(list, "gfx942").map(|()| targets)
    }

    #[test]
    fn suffixes_and_repeats_are_dropped_and_order_is_kept() {
        let targets = parse("gfx90a:xnack-,gfx1030,gfx90a:sramecc+:xnack+,native").unwrap();
        assert_eq!(targets.architectures(), ["gfx90a", "gfx1030", "gfx942"]);
    }

    #[test]
    fn an_nvidia_name_adds_ptx_to_the_default_architecture() {
        let targets = parse("sm_90a,sm_75").unwrap();
        assert_eq!((targets.architectures(), &targets.ptx), (vec![DEFAULT_ARCHITECTURE], &vec![90, 75]));
    }

    #[test]
    fn bad_names_are_refused() {
        assert!(matches!(parse("gfx1030:xnack+"), Err(BadTarget::Features(_))));
        assert_eq!(parse("sm_70"), Err(BadTarget::TooOld(70)));
        for name in ["sm_", "volta", "gfx940", "gfx/../x"] {
            assert_eq!(parse(name), Err(BadTarget::Unknown(name.into())));
        }
    }

    #[test]
    fn wave_sizes_follow_the_family() {
        let sizes =
            ["gfx803", "gfx90a", "gfx9-4-generic", "gfx1030", "gfx1201"].map(|a| Targets::default().wave_size(a));
        assert_eq!(sizes, [64, 64, 64, 32, 32]);
    }
}
