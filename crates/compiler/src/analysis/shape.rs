//! How a value varies over the lanes of a wave.

/// A wave's lanes, cut into rows of equal length. In a block that is 16 threads wide, `threadIdx.x` counts up along
/// each row of 16 and `threadIdx.y` is the same along it. Both numbers are powers of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    pub width: u32,
    pub row_length: u32,
}

impl Lanes {
    pub fn rows(self) -> u32 {
        self.width / self.row_length
    }
}

/// A lattice, from `Unknown` up to `Varying`. `zeros` counts the low bits that are known to be clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Not yet reached, or undefined.
    Unknown,
    /// The same in every active lane.
    Uniform {
        zeros: u8,
    },
    /// Along each row it rises by `stride` from a base of the row's own, which `zeros` describes. Sums wrap.
    Strided {
        stride: i64,
        zeros: u8,
    },
    /// As `Strided`, but for a jump at one lane of a row, where a 32-bit index may have wrapped. It is varying as a number.
    /// As an address it is strided, once a proof or a test has shown that there is no jump.
    Wrapping {
        stride: i64,
    },
    Varying,
}

impl Shape {
    pub const UNIFORM: Shape = Shape::Uniform { zeros: 0 };

    /// The simplest shape that has this stride.
    pub fn strided(stride: i64, zeros: u8, lanes: Lanes) -> Self {
        let stride = if lanes.row_length == 1 { 0 } else { stride };
        if stride == 0 && lanes.rows() == 1 { Shape::Uniform { zeros } } else { Shape::Strided { stride, zeros } }
    }

    pub fn is_uniform(self) -> bool {
        matches!(self, Shape::Unknown | Shape::Uniform { .. })
    }

    /// Whether each row's first lane and a stride give every lane exactly.
    pub fn is_exact(self) -> bool {
        !matches!(self, Shape::Wrapping { .. } | Shape::Varying)
    }

    pub fn stride(self) -> Option<i64> {
        match self {
            Shape::Unknown | Shape::Uniform { .. } => Some(0),
            Shape::Strided { stride, .. } | Shape::Wrapping { stride } => Some(stride),
            Shape::Varying => None,
        }
    }

    /// How many low bits hold the lane's own part of a value, if that never carries into the bits above.
    pub fn lane_bits(self, lanes: Lanes) -> Option<u32> {
        let Shape::Strided { stride: stride @ 1.., zeros } = self else { return None };
        let bits = stride.checked_mul((lanes.row_length - 1).into())?.checked_ilog2()? + 1;
        (bits <= zeros.into()).then_some(bits)
    }

    /// Of an address: whether neighbouring lanes may lie more than a `float4` apart.
    pub fn is_scattered(self) -> bool {
        self.stride().is_none_or(|stride| stride.unsigned_abs() > 16)
    }

    /// Whether it is the same along each row.
    pub fn is_flat(self) -> bool {
        self.is_exact() && self.stride() == Some(0)
    }

    pub fn zeros(self) -> u8 {
        match self {
            Shape::Uniform { zeros } | Shape::Strided { zeros, .. } => zeros,
            _ => 0,
        }
    }

    /// The least shape that covers both.
    pub fn join(self, other: Shape) -> Shape {
        let zeros = self.zeros().min(other.zeros());
        match (self, other, self.stride()) {
            (Shape::Unknown, shape, _) | (shape, Shape::Unknown, _) => shape,
            (Shape::Uniform { .. }, Shape::Uniform { .. }, _) => Shape::Uniform { zeros },
            (_, _, Some(stride)) if other.stride() == Some(stride) => {
                if self.is_exact() && other.is_exact() {
                    Shape::Strided { stride, zeros }
                } else {
                    Shape::Wrapping { stride }
                }
            }
            _ => Shape::Varying,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn join_obeys_the_lattice_laws() {
        let mut shapes = vec![Shape::Unknown, Shape::Varying];
        for (stride, zeros) in [(0, 0), (0, 3), (1, 0), (1, 5), (-4, 2)] {
            shapes.extend([Shape::Uniform { zeros }, Shape::Strided { stride, zeros }, Shape::Wrapping { stride }]);
        }
        for &a in &shapes {
            assert_eq!(a.join(a), a);
            assert_eq!(a.join(Shape::Unknown), a);
            assert_eq!(a.join(Shape::Varying), Shape::Varying);
            for &b in &shapes {
                assert_eq!(a.join(b), b.join(a));
                shapes.iter().for_each(|&c| assert_eq!(a.join(b).join(c), a.join(b.join(c))));
            }
        }
    }
}
