//! Which AMD architecture the devices present, and so which of an image's programs runs.

use rosehip_abi::architecture::Architecture;
use rosehip_abi::image::{Image, Program};

use crate::{Settings, registry, unregistered};

/// That of the program's own code, if it has any.
pub struct Target {
    /// It may be generic, and then the devices report its [`Architecture::hardware`].
    pub architecture: &'static Architecture,
    pub wave_size: u32,
}

impl Target {
    pub(crate) fn of_this_process(settings: &Settings) -> Self {
        let preferred = |image: Image| {
            let distance = |program: &Program| settings.architecture.map(|wanted| distance(program, wanted));
            image.programs.into_iter().min_by_key(distance)
        };
        let fallback = settings.architecture.unwrap_or(Architecture::DEFAULT);
        match registry::images().find_map(preferred).or_else(|| unregistered::images().find_map(preferred)) {
            Some(own) => {
                let architecture = Architecture::named(&own.architecture).unwrap_or(fallback);
                Self { architecture, wave_size: own.wave_size }
            }
            None => Self { architecture: fallback, wave_size: fallback.wave_size },
        }
    }

    /// The program for the nearest architecture, else one with the same wave size, else the first.
    pub(crate) fn choose(&self, image: Image) -> Option<Program> {
        let distance = |program: &Program| (distance(program, self.architecture), program.wave_size != self.wave_size);
        image.programs.into_iter().min_by_key(distance)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Same,
    /// One of the two is a generic target, and the other is the GPU that stands for it.
    SameHardware,
    Other,
}

fn distance(program: &Program, wanted: &'static Architecture) -> Distance {
    match Architecture::named(&program.architecture) {
        Some(own) if own == wanted => Distance::Same,
        Some(own) if own.hardware() == wanted.hardware() => Distance::SameHardware,
        _ => Distance::Other,
    }
}
