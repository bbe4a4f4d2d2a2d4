//! The environment variables, read once.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use rosehip_abi::architecture::Architecture;
use rosehip_abi::compile::Tier;
use rosehip_device::PORTABLE_PROCESSORS;

use crate::Visibility;

const MAX_CPU_DEVICES: usize = 64;
const MAX_THREADS: usize = 4096;
/// The names by which most people know the portable processors.
const INSTRUCTION_SET_ALIASES: [(&str, &str); 3] =
    [("avx512", "x86-64-v4"), ("avx2", "x86-64-v3"), ("baseline", PORTABLE_PROCESSORS[PORTABLE_PROCESSORS.len() - 1])];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// `ROSEHIP_DEVICES`. When it is empty, the choice is ours.
    pub devices: Vec<DeviceRequest>,
    /// `ROSEHIP_THREADS`
    pub threads: Option<NonZeroUsize>,
    /// `ROSEHIP_ARCH`, without feature suffixes.
    pub architecture: Option<&'static Architecture>,
    /// `ROSEHIP_CACHE_DIR`
    pub cache_directory: Option<PathBuf>,
    /// `ROSEHIP_PRECOMPILE`: LLVM's names of other processors, for which CPU kernels are also put in the cache.
    pub precompile_for: Vec<String>,
    /// `ROSEHIP_ISA`: LLVM's name for the portable processor to whose instructions CPU kernels keep.
    pub instruction_set: Option<&'static str>,
    /// `ROSEHIP_TIER`
    pub tier: Tier,
    /// `ROSEHIP_LIBRARIES`: the math libraries use only their own kernels, and no native code.
    pub portable_libraries: bool,
    /// `ROSEHIP_LOG`, else `AMD_LOG_LEVEL`.
    pub log: Level,
    /// `ROCR_`, `HIP_` and `CUDA_VISIBLE_DEVICES`.
    pub visibility: Visibility,
    /// `AMD_SERIALIZE_KERNEL` and `HIP_LAUNCH_BLOCKING`.
    pub kernels: Serialization,
    /// `AMD_SERIALIZE_COPY`, which covers fills too.
    pub copies: Serialization,
    /// `HSA_XNACK`
    pub xnack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceRequest {
    Cpu { count: usize },
    Cuda,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Off,
    /// What an error code cannot say, such as which kernel faulted.
    #[default]
    Error,
    /// Which devices were chosen, and why.
    Info,
    /// Every call that fails.
    Debug,
    /// Every call.
    Trace,
}

impl Level {
    /// AMD's levels are none, errors, warnings, and from 3 on every call.
    fn of_amd(level: i32) -> Self {
        match level {
            ..=0 => Self::default(),
            1 | 2 => Self::Debug,
            3.. => Self::Trace,
        }
    }
}

/// When the host waits for a stream, around an operation that it gives to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Serialization {
    pub before: bool,
    pub after: bool,
}

impl Serialization {
    fn of_bits(bits: i32) -> Self {
        Self { before: bits & 1 != 0, after: bits & 2 != 0 }
    }
}

impl Settings {
    /// The error names the variable, and says what it may hold.
    pub fn from_environment() -> Result<Self, String> {
        Self::parse(|name| std::env::var_os(name))
    }

    pub fn parse(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self, String> {
        let visibility = Visibility::parse(&lookup);
        let lookup = |name: &str| lookup(name).filter(|value| !value.is_empty());
        let variable = |name| Variable { name, value: lookup(name) };
        let amd_number = |name| lookup(name).map_or(0, |value| leading_number(&value.to_string_lossy()));
        let devices = format!("a list of `cuda`, `cpu` or `cpu:N` with N from 1 to {MAX_CPU_DEVICES}, each kind once");
        Ok(Self {
            devices: variable("ROSEHIP_DEVICES").parse(&devices, parse_devices)?.unwrap_or_default(),
            threads: variable("ROSEHIP_THREADS").parse(&format!("a number from 1 to {MAX_THREADS}"), |text| {
                text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MAX_THREADS)
            })?,
            architecture: variable("ROSEHIP_ARCH").parse("a name such as gfx1030", parse_architecture)?,
            cache_directory: lookup("ROSEHIP_CACHE_DIR").map(PathBuf::from),
            precompile_for: variable("ROSEHIP_PRECOMPILE")
                .parse(&format!("a list of some of {}", PORTABLE_PROCESSORS.join(", ")), parse_processors)?
                .unwrap_or_default(),
            instruction_set: variable("ROSEHIP_ISA").parse(&instruction_sets(), parse_instruction_set)?,
            tier: variable("ROSEHIP_TIER").parse("`auto`, `cheap` or `optimised`", parse_tier)?.unwrap_or_default(),
            portable_libraries: variable("ROSEHIP_LIBRARIES")
                .parse("`native` or `portable`", |text| {
                    ["native", "portable"].contains(&text).then(|| text == "portable")
                })?
                .unwrap_or_default(),
            log: variable("ROSEHIP_LOG")
                .parse("`off`, `error`, `info`, `debug` or `trace`", parse_level)?
                .unwrap_or_else(|| Level::of_amd(amd_number("AMD_LOG_LEVEL"))),
            visibility,
            kernels: Serialization::of_bits(
                amd_number("AMD_SERIALIZE_KERNEL") | amd_number("HIP_LAUNCH_BLOCKING") << 1,
            ),
            copies: Serialization::of_bits(amd_number("AMD_SERIALIZE_COPY")),
            xnack: lookup("HSA_XNACK").is_some_and(|value| value == "1"),
        })
    }
}

/// One of our own, in any letter case.
struct Variable {
    name: &'static str,
    value: Option<OsString>,
}

impl Variable {
    fn parse<T>(self, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, String> {
        let Some(value) = self.value else { return Ok(None) };
        let parsed = value.to_str().and_then(|text| parse(&text.trim().to_ascii_lowercase()));
        parsed.map(Some).ok_or_else(|| format!("{} is {value:?}, but must be {expected}", self.name))
    }
}

/// AMD reads its numbers with `atoi`, so no value is an error: `true` is 0, and `1x` is 1.
fn leading_number(text: &str) -> i32 {
    let text = text.trim_start();
    let is_part = |(index, byte): &(usize, u8)| byte.is_ascii_digit() || (*index == 0 && b"+-".contains(byte));
    text[..text.bytes().enumerate().take_while(is_part).count()].parse().unwrap_or(0)
}

fn parse_devices(list: &str) -> Option<Vec<DeviceRequest>> {
    let request = |entry: &str| match entry.trim() {
        "cuda" => Some(DeviceRequest::Cuda),
        "cpu" => Some(DeviceRequest::Cpu { count: 1 }),
        other => {
            let count = other.strip_prefix("cpu:")?.parse().ok()?;
            (1..=MAX_CPU_DEVICES).contains(&count).then_some(DeviceRequest::Cpu { count })
        }
    };
    let requests: Vec<_> = list.split(',').map(request).collect::<Option<_>>()?;
    let gpu_requests = requests.iter().filter(|&&request| request == DeviceRequest::Cuda).count();
    (gpu_requests <= 1 && requests.len() - gpu_requests <= 1).then_some(requests)
}

fn parse_architecture(text: &str) -> Option<&'static Architecture> {
    Architecture::of_target_id(text).ok()
}

fn parse_processors(list: &str) -> Option<Vec<String>> {
    list.split(',').map(str::trim).map(|name| PORTABLE_PROCESSORS.contains(&name).then(|| name.to_owned())).collect()
}

/// The names of the instruction sets that this kind of machine has, for a message.
fn instruction_sets() -> String {
    let known = INSTRUCTION_SET_ALIASES.iter().filter(|(_, name)| PORTABLE_PROCESSORS.contains(name));
    let names: Vec<_> = known.map(|&(alias, _)| alias).chain(PORTABLE_PROCESSORS.iter().copied()).collect();
    format!("one of {}", names.join(", "))
}

fn parse_instruction_set(text: &str) -> Option<&'static str> {
    let name = INSTRUCTION_SET_ALIASES.iter().find(|&&(alias, _)| alias == text).map_or(text, |&(_, name)| name);
    PORTABLE_PROCESSORS.iter().copied().find(|&portable| portable == name)
}

fn parse_tier(text: &str) -> Option<Tier> {
    match text {
        "auto" => Some(Tier::Prompt),
        "cheap" => Some(Tier::Cheap),
        "optimised" | "optimized" => Some(Tier::Optimised),
        _ => None,
    }
}

fn parse_level(text: &str) -> Option<Level> {
    match text {
        "off" => Some(Level::Off),
        "error" => Some(Level::Error),
        "info" => Some(Level::Info),
        "debug" => Some(Level::Debug),
        "trace" => Some(Level::Trace),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<Settings, String> {
        Settings::parse(|wanted| (wanted == name).then(|| value.into()))
    }

    #[test]
    fn an_empty_variable_is_unset() {
        assert_eq!(with("ROSEHIP_DEVICES", ""), Ok(Settings::default()));
    }

    #[test]
    fn devices_keep_their_order() {
        let devices = with("ROSEHIP_DEVICES", "cuda, cpu:4").unwrap().devices;
        assert_eq!(devices, [DeviceRequest::Cuda, DeviceRequest::Cpu { count: 4 }]);
    }

    #[test]
    fn a_bad_value_is_named() {
        let bad = [
            ("ROSEHIP_DEVICES", "cpu:0"),
            ("ROSEHIP_DEVICES", "cpu,cpu"),
            ("ROSEHIP_DEVICES", "gpu"),
            ("ROSEHIP_THREADS", "0"),
            ("ROSEHIP_THREADS", "99999"),
            ("ROSEHIP_ARCH", "sm_90"),
            ("ROSEHIP_ARCH", "gfx1030:xnack+"),
            ("ROSEHIP_LOG", "loud"),
            ("ROSEHIP_ISA", "mmx"),
            ("ROSEHIP_TIER", "2"),
        ];
        for (name, value) in bad {
            assert!(with(name, value).unwrap_err().starts_with(&format!("{name} is \"{value}\"")));
        }
    }

    #[test]
    fn our_own_values_take_any_letter_case() {
        for (name, value) in [
            ("ROSEHIP_DEVICES", "CUDA,Cpu:2"),
            ("ROSEHIP_ARCH", "GFX90A"),
            ("ROSEHIP_LOG", "Info"),
            ("ROSEHIP_PRECOMPILE", "X86-64-V3"),
        ] {
            assert_eq!(with(name, value).unwrap(), with(name, &value.to_lowercase()).unwrap());
        }
    }

    #[test]
    fn amds_numbers_are_read_as_atoi_reads_them() {
        let waits = |name, value| {
            let Serialization { before, after } = with(name, value).unwrap().kernels;
            (before, after)
        };
        assert_eq!(waits("AMD_SERIALIZE_KERNEL", "1"), (true, false));
        assert_eq!(waits("AMD_SERIALIZE_KERNEL", " 3rd"), (true, true));
        assert_eq!(waits("HIP_LAUNCH_BLOCKING", "1"), (false, true));
        for value in ["true", "2", "-", "0"] {
            assert_eq!(waits("HIP_LAUNCH_BLOCKING", value), (false, false));
        }
    }

    #[test]
    fn amds_log_level_counts_unless_ours_is_set() {
        let levels = ["0", "1", "3", "loud"].map(|value| with("AMD_LOG_LEVEL", value).unwrap().log);
        assert_eq!(levels, [Level::Error, Level::Debug, Level::Trace, Level::Error]);
        let both = |name: &str| name.contains("_LOG").then(|| if name == "ROSEHIP_LOG" { "off" } else { "4" }.into());
        assert_eq!(Settings::parse(both).unwrap().log, Level::Off);
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn an_instruction_set_goes_by_two_names() {
        for (alias, name) in [("AVX512", "x86-64-v4"), ("avx2", "x86-64-v3"), ("baseline", "x86-64")] {
            assert_eq!(with("ROSEHIP_ISA", alias).unwrap().instruction_set, Some(name));
            assert_eq!(with("ROSEHIP_ISA", name).unwrap().instruction_set, Some(name));
        }
    }

    #[test]
    fn feature_suffixes_are_dropped() {
        assert_eq!(with("ROSEHIP_ARCH", "gfx90a:xnack-").unwrap().architecture, Architecture::named("gfx90a"));
    }
}
