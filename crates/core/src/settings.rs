//! The environment variables, read once.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use rosehip_abi::architecture::Architecture;
use rosehip_device::PORTABLE_PROCESSORS;

const MAX_CPU_DEVICES: usize = 64;
const MAX_THREADS: usize = 4096;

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
    /// `ROSEHIP_LOG`
    pub log: Level,
    /// `HIP_VISIBLE_DEVICES`, up to its first entry that is no index.
    pub visible_devices: Option<Vec<usize>>,
    /// `HIP_LAUNCH_BLOCKING`
    pub launch_blocking: bool,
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
}

impl Settings {
    /// The error names the variable, and says what it may hold.
    pub fn from_environment() -> Result<Self, String> {
        Self::parse(|name| std::env::var_os(name))
    }

    pub fn parse(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self, String> {
        let lookup = |name: &str| lookup(name).filter(|value| !value.is_empty());
        let variable = |name| Variable { name, value: lookup(name) };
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
            log: variable("ROSEHIP_LOG").parse("`off`, `error`, `info` or `debug`", parse_level)?.unwrap_or_default(),
            visible_devices: lookup("HIP_VISIBLE_DEVICES")
                .map(|list| list.to_string_lossy().split(',').map_while(|index| index.trim().parse().ok()).collect()),
            launch_blocking: variable("HIP_LAUNCH_BLOCKING")
                .parse("0 or 1", |text| text.parse::<u32>().ok())?
                .is_some_and(|value| value != 0),
            xnack: lookup("HSA_XNACK").is_some_and(|value| value == "1"),
        })
    }
}

struct Variable {
    name: &'static str,
    value: Option<OsString>,
}

impl Variable {
    fn parse<T>(self, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, String> {
        let Some(value) = self.value else { return Ok(None) };
        let parsed = value.to_str().map(str::trim).and_then(parse);
        parsed.map(Some).ok_or_else(|| format!("{} is {value:?}, but must be {expected}", self.name))
    }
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

fn parse_level(text: &str) -> Option<Level> {
    match text {
        "off" => Some(Level::Off),
        "error" => Some(Level::Error),
        "info" => Some(Level::Info),
        "debug" => Some(Level::Debug),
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
            ("ROSEHIP_LOG", "loud"),
            ("HIP_LAUNCH_BLOCKING", "yes"),
        ];
        for (name, value) in bad {
            assert!(with(name, value).unwrap_err().starts_with(&format!("{name} is \"{value}\"")));
        }
    }

    #[test]
    fn visible_devices_end_at_the_first_bad_entry() {
        assert_eq!(with("HIP_VISIBLE_DEVICES", "2,0,-1,1").unwrap().visible_devices, Some(vec![2, 0]));
    }

    #[test]
    fn feature_suffixes_are_dropped() {
        assert_eq!(with("ROSEHIP_ARCH", "gfx90a:xnack-").unwrap().architecture, Architecture::named("gfx90a"));
    }
}
