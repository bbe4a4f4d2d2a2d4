//! Roots of unity, and the twiddle factors between the two passes of a split transform.

use std::collections::TryReserveError;
use std::f64::consts::FRAC_PI_2;

use multiversion::multiversion;
use num_complex::{Complex, Complex64};

use crate::{Direction, Float};

/// Returns `exp(±2πi · power / order)`. Whole quarter turns are taken out first, exactly, so the angle stays small.
pub fn root_of_unity(power: usize, order: usize, direction: Direction) -> Complex64 {
    let quarters = (4 * power + order / 2) / order;
    let rest = (4 * power).wrapping_sub(quarters * order).cast_signed();
    let (sine, cosine) = (FRAC_PI_2 * (rest as f64 / order as f64)).sin_cos();
    let (re, im) = [(cosine, sine), (-sine, cosine), (-cosine, -sine), (sine, -cosine)][quarters % 4];
    Complex::new(re, im * f64::from(direction.sign()))
}

pub fn narrow<T: Float>(value: Complex64) -> Complex<T> {
    Complex::new(T::narrow(value.re), T::narrow(value.im))
}

pub fn table<T: Float>(count: usize, entry: impl Fn(usize) -> Complex64) -> Result<Vec<Complex<T>>, TryReserveError> {
    let mut table = Vec::new();
    table.try_reserve_exact(count)?;
    table.extend((0..count).map(|index| narrow(entry(index))));
    Ok(table)
}

/// Element `k` of line `j` is multiplied by `w^(j k)`.
///
/// A table of those would be as large as the data. So a line is cut into groups, and its factors are products of one
/// for the start of the group and one for the place within it.
pub struct Twiddles<T> {
    groups: usize,
    of_groups: Vec<Complex<T>>,
    within_group: Vec<Complex<T>>,
}

const GROUP_POINTS: usize = 32;

impl<T: Float> Twiddles<T> {
    pub fn new(length: usize, lines: usize, direction: Direction) -> Result<Self, TryReserveError> {
        let root = |line: usize, index: usize| root_of_unity(line * index, length * lines, direction);
        let groups = length.div_ceil(GROUP_POINTS);
        let of_groups = table(lines * groups, |entry| root(entry / groups, entry % groups * GROUP_POINTS))?;
        let within_group = table(lines * GROUP_POINTS, |entry| root(entry / GROUP_POINTS, entry % GROUP_POINTS))?;
        Ok(Self { groups, of_groups, within_group })
    }

    pub fn apply(&self, number: usize, line: &mut [Complex<T>]) {
        let of_groups = &self.of_groups[number * self.groups..][..self.groups];
        multiply(line, of_groups, &self.within_group.as_chunks().0[number]);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn multiply<T: Float>(line: &mut [Complex<T>], of_groups: &[Complex<T>], within_group: &[Complex<T>; GROUP_POINTS]) {
    // The products vectorise with fewer shuffles if the parts lie apart.
    let real = within_group.map(|factor| factor.re);
    let imaginary = within_group.map(|factor| factor.im);
    for (group, of_group) in line.chunks_mut(GROUP_POINTS).zip(of_groups) {
        for ((element, re), im) in group.iter_mut().zip(&real).zip(&imaginary) {
            *element = *element * (of_group * Complex::new(*re, *im));
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn scale<T: Float>(line: &mut [Complex<T>], factor: T) {
    for element in line {
        *element = element.scale(factor);
    }
}
