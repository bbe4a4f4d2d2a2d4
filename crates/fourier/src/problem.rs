//! What is to be transformed, and where its elements lie.

/// Three dimensions, with the fastest first, and then the batch. Those that are not needed have a length of one.
pub const AXES: usize = 4;
pub const BATCH: usize = 3;

/// No machine has so much memory. The limit leaves room to pad and double a size without overflow.
const MAX_POINTS: usize = 1 << 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Complex,
    /// The output has the first `n / 2 + 1` elements along the first axis. The rest follow by symmetry.
    RealToComplex,
    ComplexToReal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// It is computed in single precision.
    Half,
    Single,
    Double,
}

/// Neither direction is normalised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Inverse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// In elements, as the offsets are.
    pub strides: [usize; AXES],
    /// One for each plane. The addresses that a plan is given already include them.
    pub offsets: [usize; 2],
    /// Whether the real and imaginary parts are in two arrays.
    pub is_planar: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    pub kind: Kind,
    pub precision: Precision,
    /// For a real transform, those of the real side.
    pub lengths: [usize; AXES],
    pub input: Layout,
    pub output: Layout,
    /// The result is multiplied by this.
    pub scale: f64,
    pub is_in_place: bool,
}

/// The input or the output.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub lengths: [usize; AXES],
    pub layout: Layout,
    pub is_real: bool,
    /// The size of an element in one plane.
    pub element_bytes: usize,
}

impl Precision {
    /// The size of a real number in the program's memory.
    pub fn stored_bytes(self) -> usize {
        match self {
            Self::Half => 2,
            Self::Single => 4,
            Self::Double => 8,
        }
    }

    /// The size of a complex number while it is being transformed.
    pub fn point_bytes(self) -> usize {
        if self == Self::Double { 16 } else { 8 }
    }
}

impl Direction {
    /// That of the exponent.
    pub fn sign(self) -> i32 {
        if self == Self::Forward { -1 } else { 1 }
    }
}

impl Layout {
    /// Elements of these lengths with no gaps.
    pub fn dense(lengths: [usize; AXES]) -> Self {
        let strides =
            std::array::from_fn(|axis| lengths[..axis].iter().fold(1, |all: usize, &one| all.saturating_mul(one)));
        Self { strides, ..Self::default() }
    }

    pub fn planes(&self) -> usize {
        if self.is_planar { 2 } else { 1 }
    }
}

impl Side {
    /// Whether each axis that has several elements has the stride that is wanted.
    pub fn has_strides(&self, wanted: [usize; AXES]) -> bool {
        (0..AXES).all(|axis| self.lengths[axis] <= 1 || self.layout.strides[axis] == wanted[axis])
    }

    pub fn is_dense(&self) -> bool {
        !self.layout.is_planar && self.has_strides(Layout::dense(self.lengths).strides)
    }

    fn is_addressable(&self) -> bool {
        let mut end = self.layout.offsets[0].max(self.layout.offsets[1]).saturating_add(1);
        for (length, stride) in self.lengths.into_iter().zip(self.layout.strides) {
            end = end.saturating_add(length.saturating_sub(1).saturating_mul(stride));
        }
        end <= isize::MAX as usize / self.element_bytes
    }
}

impl Problem {
    /// The lengths of the complex side.
    pub fn spectrum_lengths(&self) -> [usize; AXES] {
        let mut lengths = self.lengths;
        if self.kind != Kind::Complex {
            lengths[0] = lengths[0] / 2 + 1;
        }
        lengths
    }

    pub fn input_side(&self) -> Side {
        self.side(self.input, self.kind == Kind::RealToComplex)
    }

    pub fn output_side(&self) -> Side {
        self.side(self.output, self.kind == Kind::ComplexToReal)
    }

    fn side(&self, layout: Layout, is_real: bool) -> Side {
        let lengths = if is_real { self.lengths } else { self.spectrum_lengths() };
        let parts = if is_real || layout.is_planar { 1 } else { 2 };
        Side { lengths, layout, is_real, element_bytes: parts * self.precision.stored_bytes() }
    }

    /// Whether its sizes can be computed with. Everything that plans a problem assumes so.
    pub fn is_addressable(&self) -> bool {
        let points = self.lengths.iter().fold(1, |all: usize, &one| all.saturating_mul(one.max(1)));
        points <= MAX_POINTS && self.input_side().is_addressable() && self.output_side().is_addressable()
    }

    /// Whether the output of one line may land on the input of another, so that the input must all be read first.
    pub fn has_crossing_lines(&self) -> bool {
        let (input, output) = (self.input_side(), self.output_side());
        let (real, complex) = match self.kind {
            _ if !self.is_in_place => return false,
            Kind::Complex => {
                return !input.has_strides(self.output.strides) || self.input.offsets != self.output.offsets;
            }
            Kind::RealToComplex => (input, output),
            Kind::ComplexToReal => (output, input),
        };
        let mut padded = complex.layout.strides.map(|stride| stride.saturating_mul(2));
        padded[0] = 1;
        let start_together = real.layout.offsets[0] == 2 * complex.layout.offsets[0];
        !(start_together && complex.layout.strides[0] == 1 && real.has_strides(padded))
    }
}
