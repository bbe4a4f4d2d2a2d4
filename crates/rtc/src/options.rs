//! The options of one compilation.

use std::hash::{DefaultHasher, Hash, Hasher};

use rosehip_abi::image::Options;
use rosehip_toolchain::Targets;
use rosehip_toolchain::flags::{self, Scope};

use crate::Error;

#[derive(Debug, Default)]
pub struct Request {
    pub targets: Targets,
    pub options: Options,
    pub relocatable: bool,
    pub for_clang: Vec<String>,
    /// Those that ask what the optimiser does: for its remarks, and for listings of the code between its passes.
    pub remarks: Vec<String>,
    pub listings: Vec<String>,
}

impl Request {
    pub fn parse(options: &[impl AsRef<str>], native: &str) -> Result<Self, Error> {
        let invalid = |error: &dyn ToString| Error::InvalidOption(error.to_string());
        let mut request = Self::default();
        let mut words = options.iter().flat_map(|option| split(option.as_ref()));
        // An empty word is no option, but it may be a value.
        while let Some(option) = words.find(|word| !word.is_empty()) {
            let needs_value = || invalid(&format!("{option} needs a value"));
            let next = flags::takes_next_argument(option).then(|| words.next().ok_or_else(needs_value)).transpose()?;
            match option.split_once('=').unwrap_or((option, next.unwrap_or_default())) {
                ("--gpu-architecture" | "--offload-arch" | "-arch", list) => {
                    request.targets.add(list, native).map_err(|error| invalid(&error))?;
                }
                ("-mwavefrontsize64", _) => request.targets.wave64 = true,
                ("-mno-wavefrontsize64", _) => request.targets.wave64 = false,
                ("-mprintf-kind", kind) => request.targets.buffers_printf = kind == "buffered",
                ("--check-amd-codegen", _) => request.targets.checks_amd_codegen = true,
                ("-use_fast_math" | "--use_fast_math", _) => request.for_clang.push("-ffast-math".into()),
                _ if !option.starts_with('-') => return Err(invalid(&format!("{option:?} is not an option"))),
                _ if flags::scope(option, next.unwrap_or_default()) != Scope::All => {}
                ("-Rpass" | "-Rpass-missed" | "-Rpass-analysis", _) => request.remarks.push(option.into()),
                ("-mllvm", setting) if setting.trim_start_matches('-').starts_with("print-") => {
                    request.listings.extend(["-mllvm".into(), setting.into()]);
                }
                _ => {
                    flags::observe(option, &mut request.options);
                    request.relocatable = option == "-fgpu-rdc" || (request.relocatable && option != "-fno-gpu-rdc");
                    request.for_clang.extend([option].into_iter().chain(next).map(String::from));
                }
            }
        }
        if request.targets.is_empty() {
            request.targets.add(native, native).map_err(|error| invalid(&error))?;
        }
        Ok(request)
    }

    /// Those that steer the optimiser, and that bitcode does not record.
    pub fn optimizer_options(&self) -> impl Iterator<Item = &String> {
        let steers = |option: &str| {
            option.starts_with("-O") || option.ends_with("vectorize") || option.ends_with("unroll-loops")
        };
        self.for_clang.iter().filter(move |option| option.starts_with('-') && steers(option))
    }

    /// Keeps the internal names of linked programs apart.
    pub fn cuid(&self, source: &[u8]) -> String {
        let mut hasher = DefaultHasher::new();
        (source, &self.for_clang).hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }
}

/// Clients often give an option and its value as one string, such as `-I /some dir`.
fn split(option: &str) -> Vec<&str> {
    match option.trim().split_once(' ') {
        Some((name, value)) if flags::takes_next_argument(name) => vec![name, value.trim_start()],
        _ => vec![option.trim()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_sorted_out() {
        let options = ["--gpu-architecture=gfx90a:xnack-", "-I /a b", "-DX=a b", "-mllvm", "-amdgpu-x", "-O0", ""];
        let request = Request::parse(&options, "gfx1030").unwrap();
        assert_eq!(request.targets.architectures(), ["gfx90a"]);
        assert_eq!(request.for_clang, ["-I", "/a b", "-DX=a b", "-O0"]);
        assert!(request.options.unoptimized);
    }

    #[test]
    fn an_empty_value_does_not_swallow_the_next_option() {
        let request = Request::parse(&["", "-I", "", "-DX", "-I", ""], "gfx1030").unwrap();
        assert_eq!(request.for_clang, ["-I", "", "-DX", "-I", ""]);
    }

    #[test]
    fn what_is_no_option_is_refused() {
        for option in ["other.cpp", "-I", "--offload-arch=volta"] {
            assert!(matches!(Request::parse(&[option], "gfx1030"), Err(Error::InvalidOption(_))), "{option}");
        }
    }
}
