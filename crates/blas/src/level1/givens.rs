//! rotg and rotmg, which make the rotation that zeroes the second of two numbers.
//!
//! Numbers on the host are dealt with at once, with no wait for the stream. `kernels/givens.hip` takes the same steps
//! for numbers on the device.

use num_complex::Complex;
use num_traits::Float;

use super::grid::Grid;
use crate::prelude::*;

const MODULE: &str = "blas/givens";

/// What rotg leaves in its four arguments.
struct Rotation<T: Element> {
    a: T,
    b: T,
    c: T::Real,
    s: T,
}

trait Givens: Element {
    fn rotation(a: Self, b: Self) -> Rotation<Self>;
}

macro_rules! givens {
    ($($real:ty),*) => {$(
        impl Givens for $real {
            fn rotation(a: Self, b: Self) -> Rotation<Self> {
                real_rotation(a, b)
            }
        }

        impl Givens for Complex<$real> {
            fn rotation(a: Self, b: Self) -> Rotation<Self> {
                complex_rotation(a, b)
            }
        }
    )*};
}

givens!(f32, f64);

/// The length has the sign of the larger number. `b` becomes one number from which both `c` and `s` can be recovered.
fn real_rotation<T: Element<Real = T> + Float>(a: T, b: T) -> Rotation<T> {
    let first_is_larger = a.abs() > b.abs();
    let length = a.hypot(b).copysign(if first_is_larger { a } else { b });
    if length.is_zero() {
        return Rotation { a: T::ZERO, b: T::ZERO, c: T::ONE, s: T::ZERO };
    }
    let c = a / length;
    let s = b / length;
    let summary = match first_is_larger {
        true => s,
        false if c.is_zero() => T::ONE,
        false => c.recip(),
    };
    Rotation { a: length, b: summary, c, s }
}

/// The length has the phase of `a`.
fn complex_rotation<T: Float>(a: Complex<T>, b: Complex<T>) -> Rotation<Complex<T>>
where
    Complex<T>: Element<Real = T>,
{
    let size = a.re.hypot(a.im);
    if size.is_zero() {
        return Rotation { a: b, b, c: T::zero(), s: Element::ONE };
    }
    let length = size.hypot(b.re.hypot(b.im));
    let phase = a / size;
    Rotation { a: phase * length, b, c: size / length, s: phase * (b.conj() / length) }
}

#[blas(s, d, c, z)]
fn rotg<T: Givens>(
    call: &Call,
    a: Output<T>,
    b: Output<T>,
    c: Output<T::Real>,
    s: Output<T>,
    count: BatchCount,
) -> Outcome {
    if count <= 0 {
        return Ok(());
    }
    require(!(a.is_null() || b.is_null() || c.is_null() || s.is_null()), Failure::InvalidPointer)?;
    if call.has_device_pointers {
        let kernel = Kernel { module: MODULE, name: "rotg", variant: T::NAME };
        let arguments = [a.for_kernel(), b.for_kernel(), c.for_kernel(), s.for_kernel()];
        return Grid::new(call, count, 1).launch::<T>(call, kernel, &[], &arguments);
    }
    for i in 0..count {
        // SAFETY: the program gave these batches on the host.
        let (a, b, c, s) = unsafe { (a.on_host(i)?, b.on_host(i)?, c.on_host(i)?, s.on_host(i)?) };
        let rotation = T::rotation(a.get()?, b.get()?);
        c.set(rotation.c)?;
        s.set(rotation.s)?;
        a.set(rotation.a)?;
        b.set(rotation.b)?;
    }
    Ok(())
}

/// A modified rotation, after Gentleman: it keeps the squares of two weights apart, and so needs no root.
///
/// It turns the vector (√d1 x1, √d2 y1) into (√d1' x1', 0). For d1 = d2 = 1 and the vector (4, 2), the matrix is
/// [1 ½; -½ 1], both weights become 0.8, and x1 becomes 5.
struct Modified<T> {
    /// Which entries differ from ±1: all if it is -1, those off the diagonal if it is 0, and the diagonal if it is 1.
    flag: T,
    /// By rows.
    matrix: [[T; 2]; 2],
    weights: [T; 2],
    x1: T,
}

impl<T: Float> Modified<T> {
    /// Returns nothing if the vector needs no turning.
    fn new(d1: T, d2: T, x1: T, y1: T) -> Option<Self> {
        let zero = T::zero();
        let one = T::one();
        // Weights that give the vector no real length get this.
        let impossible = Self { flag: -one, matrix: [[zero; 2]; 2], weights: [zero; 2], x1: zero };
        let p1 = d1 * x1;
        let p2 = d2 * y1;
        if d1 < zero {
            return Some(impossible);
        }
        if p2 == zero {
            return None;
        }
        if (p1 * x1).abs() > (p2 * y1).abs() {
            let matrix = [[one, p2 / p1], [-y1 / x1, one]];
            let u = one - matrix[0][1] * matrix[1][0];
            let turned = Self { flag: zero, matrix, weights: [d1 / u, d2 / u], x1: x1 * u };
            return Some(if u > zero { turned } else { impossible });
        }
        let matrix = [[p1 / p2, one], [-one, x1 / y1]];
        let u = one + matrix[0][0] * matrix[1][1];
        let turned = Self { flag: one, matrix, weights: [d2 / u, d1 / u], x1: y1 * u };
        Some(if p2 * y1 < zero { impossible } else { turned })
    }

    /// Keeps the weights from drifting out of range over many rotations, by moving powers of two into the matrix.
    fn rescale(&mut self, step: T) {
        let limit = step * step;
        for (row, weight) in self.weights.iter_mut().enumerate() {
            while weight.is_finite() && !weight.is_zero() && (weight.abs() <= limit.recip() || weight.abs() >= limit) {
                let factor = if weight.abs() >= limit { step } else { step.recip() };
                *weight = *weight / (factor * factor);
                self.matrix[row] = self.matrix[row].map(|entry| entry * factor);
                self.flag = -T::one();
                if row == 0 {
                    self.x1 = self.x1 * factor;
                }
            }
        }
    }

    /// The entries that the flag implies are left as they were.
    fn write(&self, param: Out<T>) -> Result<()> {
        let [[xx, xy], [yx, yy]] = self.matrix;
        param.set(self.flag)?;
        if self.flag != T::zero() {
            param.set_at(1, xx)?;
            param.set_at(4, yy)?;
        }
        if self.flag <= T::zero() {
            param.set_at(2, yx)?;
            param.set_at(3, xy)?;
        }
        Ok(())
    }
}

#[blas(s, d)]
fn rotmg<T: Element + Float + From<i16>>(
    call: &Call,
    d1: Output<T>,
    d2: Output<T>,
    x1: Output<T>,
    y1: Input<T>,
    param: Output<T>,
    count: BatchCount,
) -> Outcome {
    const IDENTITY: i16 = -2;
    const RESCALING_STEP: i16 = 4096;
    if count <= 0 {
        return Ok(());
    }
    require(![d1, d2, x1, y1, param].iter().any(Arrays::is_null), Failure::InvalidPointer)?;
    if call.has_device_pointers {
        let kernel = Kernel { module: MODULE, name: "rotmg", variant: T::NAME };
        let arguments = [d1.for_kernel(), d2.for_kernel(), x1.for_kernel(), y1.for_kernel(), param.for_kernel()];
        return Grid::new(call, count, 1).launch::<T>(call, kernel, &[], &arguments);
    }
    for i in 0..count {
        // SAFETY: the program gave these batches on the host.
        let [d1, d2, x1, y1, param] = [d1, d2, x1, y1, param].map(|arrays| unsafe { arrays.on_host(i) });
        let [d1, d2, x1, y1, param] = [d1?, d2?, x1?, y1?, param?];
        let Some(mut rotation) = Modified::new(d1.get()?, d2.get()?, x1.get()?, y1.get()?) else {
            param.set(IDENTITY.into())?;
            continue;
        };
        rotation.rescale(RESCALING_STEP.into());
        d1.set(rotation.weights[0])?;
        d2.set(rotation.weights[1])?;
        x1.set(rotation.x1)?;
        rotation.write(param)?;
    }
    Ok(())
}
