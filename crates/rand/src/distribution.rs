//! The distributions, and how many words and values a draw of each has. `kernels/distributions.h` must agree.

#[derive(Clone, Copy)]
pub enum Distribution {
    Bits,
    Uniform,
    Normal { mean: f64, deviation: f64, is_log_normal: bool },
    Poisson { mean: f64 },
}

impl Distribution {
    pub fn normal<T: Into<f64>>(mean: T, deviation: T) -> Self {
        Self::Normal { mean: mean.into(), deviation: deviation.into(), is_log_normal: false }
    }

    pub fn log_normal<T: Into<f64>>(mean: T, deviation: T) -> Self {
        Self::Normal { mean: mean.into(), deviation: deviation.into(), is_log_normal: true }
    }

    /// The two parts of its kernel's name, for values of this size.
    pub fn kernel_name(self, value_bytes: usize) -> (&'static str, &'static str) {
        let size = value_bytes.ilog2() as usize;
        let unsigned = ["u8", "u16", "u32", "u64"][size];
        let real = ["f8", "f16", "f32", "f64"][size];
        match self {
            Self::Bits => ("bits", unsigned),
            Self::Uniform => ("uniform", real),
            Self::Normal { .. } => ("normal", real),
            Self::Poisson { .. } => ("poisson", unsigned),
        }
    }

    pub fn draw(self, words: Words, value_bytes: usize) -> Draw {
        let (inputs, outputs) = match (self, value_bytes, words.meaning) {
            (_, _, Meaning::Coordinate) | (Self::Poisson { .. }, _, _) => (1, 1),
            (Self::Bits, _, _) | (Self::Uniform, 2, _) => (1, words.bytes / value_bytes),
            (Self::Uniform, _, Meaning::Residue) => (1, 1),
            (Self::Uniform, _, _) => (value_bytes.div_ceil(words.bytes), 1),
            (Self::Normal { .. }, 2, _) => (1, 2),
            (Self::Normal { .. }, 8, Meaning::BitPairs) => (1, 1),
            (Self::Normal { .. }, _, Meaning::Residue) => (2, 2),
            (Self::Normal { .. }, _, _) => (2 * value_bytes / words.bytes, 2),
        };
        Draw { inputs: inputs as u64, outputs: outputs as u64 }
    }
}

/// One use of a distribution takes `inputs` words from an engine, and gives `outputs` values.
#[derive(Clone, Copy)]
pub struct Draw {
    pub inputs: u64,
    pub outputs: u64,
}

/// What an engine gives.
#[derive(Clone, Copy)]
pub struct Words {
    pub bytes: usize,
    pub meaning: Meaning,
}

/// The kernels' enumeration of this name explains each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Bits,
    BitPairs,
    Residue,
    Coordinate,
}
