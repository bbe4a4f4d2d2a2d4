//! A generator: its settings, and the checks and preparations that come before its sequence fills an output.

use std::sync::{Mutex, PoisonError};

use crate::device::PrivateStream;
use crate::directions::MAX_DIMENSIONS;
use crate::discrete::check_poisson_mean;
use crate::distribution::Distribution;
use crate::kind::Kind;
use crate::poisson::PoissonTables;
use crate::prelude::*;
use crate::request::{Parameters, Request};
use crate::sequences::{self, Sequence, Settings};

// SAFETY: only this line names the kind.
static GENERATORS: Handles<Mutex<Generator>> = unsafe { Handles::new("rocrand_generator") };

/// Each word of LFSR113's seed must be at least this, which is also its default seed.
const LEAST_LFSR113_SEED: [u32; 4] = [2, 8, 16, 128];
/// No group of values is larger.
const MAX_GROUP_BYTES: usize = 32;

/// Where the output lies. A host generator makes its numbers on the device too, and copies them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    Device,
    /// The numbers arrive in the order of the generator's stream.
    Host,
    /// The numbers are there when the call returns, whatever the stream is doing.
    HostAtOnce,
}

pub struct Generator {
    kind: Kind,
    location: Location,
    stream: hipStream_t,
    settings: Settings,
    /// It is made at first use, and keeps its memory from then on.
    sequence: Option<Box<dyn Sequence>>,
    /// Whether the sequence has been started from the present settings.
    is_started: bool,
    poisson_tables: PoissonTables,
    private_stream: Option<PrivateStream>,
}

pub fn create(kind: Kind, location: Location) -> Outcome<usize> {
    let seed = if kind.rng_type == ROCRAND_RNG_PSEUDO_LFSR113 { LEAST_LFSR113_SEED } else { [0; 4] };
    Ok(GENERATORS.add(Mutex::new(Generator {
        kind,
        location,
        stream: hipStream_t::default(),
        settings: Settings { seed, offset: 0, dimensions: 1 },
        sequence: None,
        is_started: false,
        poisson_tables: PoissonTables::default(),
        private_stream: None,
    }))?)
}

/// As with `delete`, null is no error.
pub fn destroy(handle: usize) -> Outcome {
    // The last reference is ours, so the wait for the device comes after the runtime has forgotten the handle.
    let _last = GENERATORS.get(handle);
    require(handle == 0 || GENERATORS.remove(handle), ROCRAND_STATUS_NOT_CREATED)
}

pub fn with(handle: usize, action: impl FnOnce(&mut Generator) -> Outcome) -> Outcome {
    let generator = GENERATORS.get(handle).ok_or(ROCRAND_STATUS_NOT_CREATED)?;
    action(&mut generator.lock().unwrap_or_else(PoisonError::into_inner))
}

pub fn generate<T: Copy>(handle: usize, output: Out<T>, count: usize, distribution: Distribution) -> Outcome {
    with(handle, |generator| generator.generate(output.input().address(), size_of::<T>(), count, distribution))
}

fn raise_lfsr113_seed(words: &mut [u32]) {
    for (word, least) in words.iter_mut().zip(LEAST_LFSR113_SEED) {
        if *word < least {
            *word += least;
        }
    }
}

impl Generator {
    fn change(&mut self, settings: Settings) -> Outcome {
        self.settings = settings;
        self.is_started = false;
        Ok(())
    }

    pub fn set_stream(&mut self, stream: hipStream_t) -> Outcome {
        Stream::find(stream)?;
        self.stream = stream;
        Ok(())
    }

    pub fn set_seed(&mut self, seed: u64) -> Outcome {
        if self.kind.is_quasi_random() {
            return Ok(());
        }
        let mut words = [seed as u32, (seed >> 32) as u32, 0, 0];
        if self.kind.rng_type == ROCRAND_RNG_PSEUDO_LFSR113 {
            words = [0, 16, 32, 48].map(|shift| (seed >> shift) as u32);
            // rocRAND leaves the last two as they are.
            raise_lfsr113_seed(&mut words[..2]);
        }
        self.change(Settings { seed: words, ..self.settings })
    }

    pub fn set_wide_seed(&mut self, mut seed: [u32; 4]) -> Outcome {
        require(self.kind.rng_type == ROCRAND_RNG_PSEUDO_LFSR113, ROCRAND_STATUS_TYPE_ERROR)?;
        raise_lfsr113_seed(&mut seed);
        self.change(Settings { seed, ..self.settings })
    }

    pub fn set_offset(&mut self, offset: u64) -> Outcome {
        require(self.kind.takes_offset(), ROCRAND_STATUS_TYPE_ERROR)?;
        self.change(Settings { offset, ..self.settings })
    }

    /// All orderings give the same numbers, but choosing one starts the sequence again.
    pub fn set_ordering(&mut self, ordering: rocrand_ordering) -> Outcome {
        require(self.kind.takes_ordering(ordering, self.location != Location::Device), ROCRAND_STATUS_OUT_OF_RANGE)?;
        self.change(self.settings)
    }

    pub fn set_dimensions(&mut self, dimensions: u32) -> Outcome {
        require(self.kind.is_quasi_random(), ROCRAND_STATUS_TYPE_ERROR)?;
        require((1..=MAX_DIMENSIONS).contains(&dimensions), ROCRAND_STATUS_OUT_OF_RANGE)?;
        self.change(Settings { dimensions, ..self.settings })
    }

    /// Programs do this before they give the generator another stream, so it waits for the seeding.
    pub fn initialize(&mut self) -> Outcome {
        if self.is_started {
            return Ok(());
        }
        let stream = self.working_stream()?;
        self.start(&stream)?;
        if !stream.captures() {
            stream.synchronize()?;
        }
        Ok(())
    }

    fn working_stream(&mut self) -> Outcome<Stream> {
        match &self.private_stream {
            Some(private) => private.get(),
            None if self.location == Location::HostAtOnce => self.private_stream.insert(PrivateStream::new()?).get(),
            None => Ok(Stream::find(self.stream)?),
        }
    }

    fn start(&mut self, stream: &Stream) -> Outcome<&mut dyn Sequence> {
        let sequence = match &mut self.sequence {
            Some(sequence) => sequence,
            empty => empty.insert(sequences::new(self.kind, stream)?),
        };
        if !self.is_started {
            sequence.restart(stream, &self.settings)?;
            self.is_started = true;
        }
        Ok(sequence.as_mut())
    }

    fn generate(&mut self, output: usize, value_bytes: usize, count: usize, distribution: Distribution) -> Outcome {
        match distribution {
            Distribution::Bits => require(value_bytes <= self.kind.words.bytes, ROCRAND_STATUS_TYPE_ERROR)?,
            Distribution::Poisson { mean } => check_poisson_mean(mean)?,
            _ => {}
        }
        require(count.is_multiple_of(self.settings.dimensions as usize), ROCRAND_STATUS_LENGTH_NOT_MULTIPLE)?;
        if output == 0 {
            return self.initialize();
        }
        require(count <= isize::MAX as usize / value_bytes, ROCRAND_STATUS_OUT_OF_RANGE)?;
        let stream = self.working_stream()?;
        if self.location == Location::Device {
            return self.fill(&stream, output, value_bytes, count, distribution);
        }
        // The numbers depend on the output's alignment, so the copy on the device has the same.
        let misalignment = output % MAX_GROUP_BYTES;
        let scratch = stream.scratch(misalignment + count * value_bytes)?;
        let staged = scratch.address() + misalignment;
        self.fill(&stream, staged, value_bytes, count, distribution)?;
        // SAFETY: the program vouches for its output.
        unsafe { stream.copy(output, staged, count * value_bytes) }?;
        if self.location == Location::HostAtOnce {
            stream.synchronize()?;
        }
        Ok(())
    }

    fn fill(
        &mut self,
        stream: &Stream,
        data: usize,
        value_bytes: usize,
        count: usize,
        distribution: Distribution,
    ) -> Outcome {
        let (parameters, _table) = match distribution {
            Distribution::Bits | Distribution::Uniform => (Parameters::default(), None),
            Distribution::Normal { mean, deviation, is_log_normal } => {
                (Parameters { mean, deviation, is_log_normal: is_log_normal.into(), ..Parameters::default() }, None)
            }
            Distribution::Poisson { mean } => self.poisson_tables.prepare(stream, mean, self.kind.is_quasi_random())?,
        };
        let (name, variant) = distribution.kernel_name(value_bytes);
        let kernel = Kernel { module: self.kind.module, name, variant };
        let draw = distribution.draw(self.kind.words, value_bytes);
        self.start(stream)?.fill(&Request { stream, kernel, parameters, draw, data, value_bytes, count: count as u64 })
    }
}
