//! The AMD architectures, and what follows from each.
//!
//! This is the one table that the tools, the compiler and the runtime read. The kernel language reads it too, through
//! `include/hip/kernel/architecture.h`, which a test of this crate generates.

/// What a program is built for when nothing names an architecture.
pub const DEFAULT_NAME: &str = "gfx1030";

/// The most shared memory that a block can have on any of them.
pub const MAX_SHARED_BYTES: usize = 320 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    /// Such as `gfx90a` or `gfx11-generic`, without features.
    pub name: &'static str,
    /// No GPU has a generic target's name. This is the first of those that run its code.
    member: Option<&'static str>,
    pub major: u32,
    pub minor: u32,
    /// The wave size when no flag says otherwise.
    pub wave_size: u32,
    /// The most shared memory that a block can have, static and dynamic together. It is also what the blocks on one
    /// multiprocessor divide between them.
    pub shared_bytes: usize,
    /// The threads that one multiprocessor keeps under way. Each block counts as a whole number of waves.
    pub resident_threads: u32,
    /// Those of the architecture's best-known card, or 32 if it has none that is larger. HIP counts two of RDNA's
    /// compute units as one.
    pub multiprocessors: u32,
    pub has_textures: bool,
    pub fp8: Fp8,
    /// Whether a target ID may say `xnack+` or `xnack-`.
    pub has_xnack: bool,
    /// Whether a target ID may say `sramecc+` or `sramecc-`.
    pub has_sramecc: bool,
}

/// The 8-bit floats that kernels can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fp8 {
    /// HIP converts both kinds in software.
    Emulated,
    /// The hardware has the "finite, unsigned zero" formats, and HIP offers no others.
    Fnuz,
    /// The hardware has the Open Compute Project's formats, and HIP offers no others.
    Ocp,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTargetId {
    #[error("there is no AMD architecture {0:?}")]
    UnknownArchitecture(String),
    #[error("invalid target ID {id:?}; {architecture} has no feature {feature:?}")]
    UnknownFeature { id: String, architecture: &'static str, feature: String },
    #[error("invalid target ID {0:?}; each feature comes at most once, and ends in + or -")]
    Malformed(String),
}

impl Architecture {
    pub const DEFAULT: &'static Self = &GFX1030;

    /// The name has no features.
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|architecture| architecture.name == name)
    }

    /// Checks a target ID, such as `gfx90a:sramecc+:xnack-`, by clang's rules.
    pub fn of_target_id(id: &str) -> Result<&'static Self, BadTargetId> {
        let mut parts = id.split(':');
        let name = parts.next().unwrap_or_default();
        let architecture = Self::named(name).ok_or_else(|| BadTargetId::UnknownArchitecture(name.into()))?;
        let mut seen = Vec::new();
        for setting in parts {
            let feature = setting.strip_suffix(['+', '-']).filter(|feature| !seen.contains(feature));
            let feature = feature.ok_or_else(|| BadTargetId::Malformed(id.into()))?;
            if !architecture.has_feature(feature) {
                let architecture = architecture.name;
                return Err(BadTargetId::UnknownFeature { id: id.into(), architecture, feature: feature.into() });
            }
            seen.push(feature);
        }
        Ok(architecture)
    }

    fn has_feature(&self, feature: &str) -> bool {
        (feature == "xnack" && self.has_xnack) || (feature == "sramecc" && self.has_sramecc)
    }

    /// The architecture of a GPU that runs this target's code: itself, unless it is generic.
    pub fn hardware(&'static self) -> &'static Self {
        self.member.and_then(Self::named).unwrap_or(self)
    }

    /// The target ID that a GPU reports as `gcnArchName`. AMD ships its cards with error correction on.
    pub fn target_id(&self, xnack_is_on: bool) -> String {
        let mut id = self.name.to_owned();
        if self.has_sramecc {
            id += ":sramecc+";
        }
        if self.has_xnack {
            id += if xnack_is_on { ":xnack+" } else { ":xnack-" };
        }
        id
    }

    /// How many blocks one multiprocessor keeps under way, where registers are no limit.
    pub fn occupancy(&self, wave_size: u32, block_threads: u32, shared_bytes: usize) -> u32 {
        let by_threads = self.resident_threads / block_threads.max(1).next_multiple_of(wave_size);
        by_threads.min((self.shared_bytes / shared_bytes.max(1)) as u32)
    }

    const fn new(name: &'static str, major: u32, minor: u32) -> Self {
        Self {
            name,
            member: None,
            major,
            minor,
            wave_size: if major < 10 { 64 } else { 32 },
            shared_bytes: 64 << 10,
            resident_threads: 2048,
            multiprocessors: 32,
            has_textures: true,
            fp8: Fp8::Emulated,
            has_xnack: false,
            has_sramecc: false,
        }
    }

    const fn generic(self, member: &'static str) -> Self {
        Self { member: Some(member), ..self }
    }

    const fn shared_kib(self, kib: usize) -> Self {
        assert!(kib << 10 <= MAX_SHARED_BYTES);
        Self { shared_bytes: kib << 10, ..self }
    }

    const fn units(self, multiprocessors: u32) -> Self {
        Self { multiprocessors, ..self }
    }

    const fn no_textures(self) -> Self {
        Self { has_textures: false, ..self }
    }

    const fn fp8(self, fp8: Fp8) -> Self {
        Self { fp8, ..self }
    }

    const fn xnack(self) -> Self {
        Self { has_xnack: true, ..self }
    }

    const fn sramecc(self) -> Self {
        Self { has_sramecc: true, ..self }
    }
}

const GFX1030: Architecture = Architecture::new(DEFAULT_NAME, 10, 3).units(40);

/// Every `gfx` name that clang 22 knows.
pub static ALL: &[Architecture] = &[
    // GCN
    Architecture::new("gfx600", 6, 0).shared_kib(32),
    Architecture::new("gfx601", 6, 0).shared_kib(32),
    Architecture::new("gfx602", 6, 0).shared_kib(32),
    Architecture::new("gfx700", 7, 0),
    Architecture::new("gfx701", 7, 0),
    Architecture::new("gfx702", 7, 0),
    Architecture::new("gfx703", 7, 0),
    Architecture::new("gfx704", 7, 0),
    Architecture::new("gfx705", 7, 0),
    Architecture::new("gfx801", 8, 0).xnack(),
    Architecture::new("gfx802", 8, 0),
    Architecture::new("gfx803", 8, 0).units(64),
    Architecture::new("gfx805", 8, 0),
    Architecture::new("gfx810", 8, 1).xnack(),
    Architecture::new("gfx900", 9, 0).units(64).xnack(),
    Architecture::new("gfx902", 9, 0).xnack(),
    Architecture::new("gfx904", 9, 0).xnack(),
    Architecture::new("gfx906", 9, 0).units(60).xnack().sramecc(),
    Architecture::new("gfx909", 9, 0).xnack(),
    Architecture::new("gfx90c", 9, 0).xnack(),
    Architecture::new("gfx9-generic", 9, 0).xnack().generic("gfx900"),
    // CDNA
    Architecture::new("gfx908", 9, 0).units(120).xnack().sramecc(),
    Architecture::new("gfx90a", 9, 0).units(110).xnack().sramecc(),
    Architecture::new("gfx942", 9, 4).units(304).xnack().sramecc().no_textures().fp8(Fp8::Fnuz),
    Architecture::new("gfx950", 9, 5).units(256).xnack().sramecc().no_textures().fp8(Fp8::Ocp).shared_kib(160),
    Architecture::new("gfx9-4-generic", 9, 4).xnack().sramecc().no_textures().generic("gfx942"),
    Architecture::new("gfx1250", 12, 5).no_textures().shared_kib(320),
    Architecture::new("gfx1251", 12, 5).no_textures().shared_kib(320),
    // RDNA
    Architecture::new("gfx1010", 10, 1).xnack(),
    Architecture::new("gfx1011", 10, 1).xnack(),
    Architecture::new("gfx1012", 10, 1).xnack(),
    Architecture::new("gfx1013", 10, 1).xnack(),
    Architecture::new("gfx10-1-generic", 10, 1).xnack().generic("gfx1010"),
    GFX1030,
    Architecture::new("gfx1031", 10, 3),
    Architecture::new("gfx1032", 10, 3),
    Architecture::new("gfx1033", 10, 3),
    Architecture::new("gfx1034", 10, 3),
    Architecture::new("gfx1035", 10, 3),
    Architecture::new("gfx1036", 10, 3),
    Architecture::new("gfx10-3-generic", 10, 3).generic("gfx1030"),
    Architecture::new("gfx1100", 11, 0).units(48),
    Architecture::new("gfx1101", 11, 0),
    Architecture::new("gfx1102", 11, 0),
    Architecture::new("gfx1103", 11, 0),
    Architecture::new("gfx1150", 11, 5),
    Architecture::new("gfx1151", 11, 5),
    Architecture::new("gfx1152", 11, 5),
    Architecture::new("gfx1153", 11, 5),
    Architecture::new("gfx11-generic", 11, 0).generic("gfx1100"),
    Architecture::new("gfx1200", 12, 0).fp8(Fp8::Ocp),
    Architecture::new("gfx1201", 12, 0).fp8(Fp8::Ocp),
    Architecture::new("gfx12-generic", 12, 0).generic("gfx1200"),
];

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> &'static Architecture {
        Architecture::named(name).unwrap()
    }

    #[test]
    fn a_gpu_reports_every_feature_that_it_has() {
        assert_eq!(named("gfx90a").target_id(false), "gfx90a:sramecc+:xnack-");
        assert_eq!(named("gfx900").target_id(true), "gfx900:xnack+");
        assert_eq!(named("gfx1030").target_id(true), "gfx1030");
    }

    #[test]
    fn a_target_id_takes_only_its_own_features_once_each() {
        assert_eq!(Architecture::of_target_id("gfx90a:xnack+:sramecc-"), Ok(named("gfx90a")));
        assert!(matches!(Architecture::of_target_id("gfx1030:xnack+"), Err(BadTargetId::UnknownFeature { .. })));
        assert!(matches!(Architecture::of_target_id("gfx940"), Err(BadTargetId::UnknownArchitecture(_))));
        for id in ["gfx90a:xnack", "gfx90a:xnack+:xnack-", "gfx90a::"] {
            assert_eq!(Architecture::of_target_id(id), Err(BadTargetId::Malformed(id.into())));
        }
    }

    #[test]
    fn occupancy_counts_whole_waves_and_shared_memory() {
        assert_eq!([1, 65, 256, 1024].map(|threads| named("gfx90a").occupancy(64, threads, 0)), [32, 16, 8, 2]);
        assert_eq!([1, 65, 256, 1024].map(|threads| named("gfx1030").occupancy(32, threads, 0)), [64, 21, 8, 2]);
        assert_eq!(named("gfx1030").occupancy(64, 65, 0), 16);
        assert_eq!(["gfx942", "gfx950"].map(|name| named(name).occupancy(64, 64, 40 << 10)), [1, 4]);
    }

    #[test]
    fn a_generic_target_runs_on_a_real_gpu_with_its_limits() {
        for generic in ALL.iter().filter(|architecture| architecture.name.ends_with("-generic")) {
            let real = generic.hardware();
            assert!(!real.name.ends_with("-generic"), "{}", generic.name);
            let Architecture { name, member, fp8, multiprocessors, .. } = *real;
            assert_eq!(Architecture { name, member, fp8, multiprocessors, ..*generic }, *real);
        }
    }
}
