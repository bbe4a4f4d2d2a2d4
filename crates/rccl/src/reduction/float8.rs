//! The 8-bit floats. Each has a sign, an exponent and a fraction, as IEEE's formats do, but fewer special values.

const SIGN: u8 = 0x80;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// The magnitude after the largest is NaN.
    Nan,
    /// That one is infinity, and the rest are NaN.
    InfinityAndNan,
    /// "FNUZ": what would be negative zero is NaN, and all else is finite.
    NanForNegativeZero,
}

#[derive(Clone, Copy)]
pub struct Float8 {
    fraction_bits: i32,
    bias: i32,
    /// The bits of the largest finite value.
    largest: u8,
    specials: Specials,
}

fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent + 127) as u32) << 23)
}

impl Float8 {
    pub const E4M3: Self = Self { fraction_bits: 3, bias: 7, largest: 0x7e, specials: Specials::Nan };
    pub const E5M2: Self = Self { fraction_bits: 2, bias: 15, largest: 0x7b, specials: Specials::InfinityAndNan };
    pub const E4M3_FNUZ: Self = Self::E4M3.without_negative_zero();
    pub const E5M2_FNUZ: Self = Self::E5M2.without_negative_zero();

    const fn without_negative_zero(self) -> Self {
        Self { bias: self.bias + 1, largest: !SIGN, specials: Specials::NanForNegativeZero, ..self }
    }

    pub fn decode(self, bits: u8) -> f32 {
        let magnitude = bits & !SIGN;
        let value = match self.specials {
            Specials::NanForNegativeZero if bits == SIGN => f32::NAN,
            Specials::InfinityAndNan if magnitude == self.largest + 1 => f32::INFINITY,
            _ if magnitude > self.largest => f32::NAN,
            _ => {
                let exponent = (i32::from(magnitude) >> self.fraction_bits).max(1);
                let steps = i32::from(magnitude) - ((exponent - 1) << self.fraction_bits);
                steps as f32 * power_of_two(exponent - self.bias - self.fraction_bits)
            }
        };
        if bits & SIGN == 0 { value } else { -value }
    }

    /// Rounds to nearest, with ties to even. A finite value that is too large becomes the largest, as in HIP's types.
    pub fn encode(self, value: f32) -> u8 {
        let sign = if value.is_sign_negative() { SIGN } else { 0 };
        if !value.is_finite() {
            return match self.specials {
                Specials::NanForNegativeZero => SIGN,
                Specials::InfinityAndNan if value.is_infinite() => sign | (self.largest + 1),
                _ => sign | !SIGN,
            };
        }
        let exponent = ((value.abs().to_bits() >> 23) as i32 - 127).clamp(1 - self.bias, 32);
        let steps = (value.abs() * power_of_two(self.fraction_bits - exponent)).min(256.0).round_ties_even() as i32;
        let magnitude = (((exponent + self.bias - 1) << self.fraction_bits) + steps).min(self.largest.into()) as u8;
        if magnitude == 0 && self.specials == Specials::NanForNegativeZero { 0 } else { sign | magnitude }
    }
}
