//! The options that many operations take, and LAPACK's letters for them. hipSOLVER numbers them as rocSOLVER does.

use crate::prelude::*;

macro_rules! options {
    ($($name:ident { $($member:ident = $constant:ident: $letter:literal,)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($member,)*
        }

        impl $name {
            pub fn letter(self) -> u8 {
                match self {
                    $(Self::$member => $letter,)*
                }
            }
        }

        impl TryFrom<u32> for $name {
            type Error = Failure;

            fn try_from(number: u32) -> Outcome<Self> {
                $(if number == $constant.0 {
                    return Ok(Self::$member);
                })*
                Err(Failure::InvalidValue)
            }
        }
    )*};
}

options! {
    Operation {
        None = rocblas_operation_none: b'N',
        Transpose = rocblas_operation_transpose: b'T',
        ConjugateTranspose = rocblas_operation_conjugate_transpose: b'C',
    }
    Fill {
        Upper = rocblas_fill_upper: b'U',
        Lower = rocblas_fill_lower: b'L',
    }
    Diagonal {
        NonUnit = rocblas_diagonal_non_unit: b'N',
        Unit = rocblas_diagonal_unit: b'U',
    }
    Side {
        Left = rocblas_side_left: b'L',
        Right = rocblas_side_right: b'R',
    }
    Direction {
        Forward = rocblas_forward_direction: b'F',
        Backward = rocblas_backward_direction: b'B',
    }
    Storage {
        Columns = rocblas_column_wise: b'C',
        Rows = rocblas_row_wise: b'R',
    }
}

impl Operation {
    /// The letter for an orthogonal matrix, which is transposed only if it is real, and conjugated only if it is not.
    pub fn letter_for<T: Number>(self) -> Outcome<u8> {
        require(self == Self::None || self.letter() == T::ADJOINT, Failure::InvalidValue)?;
        Ok(self.letter())
    }
}

impl Fill {
    pub fn part(self) -> Part {
        if self == Self::Upper { Part::Upper } else { Part::Lower }
    }
}

impl Side {
    /// The order of a matrix that multiplies one of this size.
    pub fn order_of(self, [rows, columns]: [Int; 2]) -> Int {
        if self == Self::Left { rows } else { columns }
    }
}

impl Storage {
    /// The size of a matrix that holds so many reflectors of this order.
    pub fn size_of(self, order: Int, count: Int) -> [Int; 2] {
        if self == Self::Columns { [order, count] } else { [count, order] }
    }
}
