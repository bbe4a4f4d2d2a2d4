//! The 8-bit floats. Each has a sign, an exponent and a fraction, as IEEE's formats do, but fewer special values.

const SIGN: u8 = 0x80;

#[derive(Clone, Copy)]
enum Specials {
    /// The magnitude after the largest is NaN.
    Nan,
    /// That one is infinity, and the rest are NaN.
    InfinityAndNan,
    /// "FNUZ": what would be negative zero is NaN, and all else is finite.
    NanForNegativeZero,
}

pub struct Float8 {
    fraction_bits: i32,
    bias: i32,
    /// The bits of the largest finite value.
    largest: u8,
    specials: Specials,
    /// What each pattern of bits stands for.
    values: [f32; 256],
}

pub static E4M3: Float8 = Float8::new(3, 7, 0x7e, Specials::Nan);
pub static E5M2: Float8 = Float8::new(2, 15, 0x7b, Specials::InfinityAndNan);
pub static E4M3_FNUZ: Float8 = Float8::new(3, 8, 0x7f, Specials::NanForNegativeZero);
pub static E5M2_FNUZ: Float8 = Float8::new(2, 16, 0x7f, Specials::NanForNegativeZero);

const fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent + 127) as u32) << 23)
}

impl Float8 {
    const fn new(fraction_bits: i32, bias: i32, largest: u8, specials: Specials) -> Self {
        let mut format = Self { fraction_bits, bias, largest, specials, values: [0.0; _] };
        let mut bits = 0;
        while bits < format.values.len() {
            format.values[bits] = format.value_of(bits as u8);
            bits += 1;
        }
        format
    }

    const fn value_of(&self, bits: u8) -> f32 {
        let magnitude = bits & !SIGN;
        let value = match self.specials {
            Specials::NanForNegativeZero if bits == SIGN => f32::NAN,
            Specials::InfinityAndNan if magnitude == self.largest + 1 => f32::INFINITY,
            _ if magnitude > self.largest => f32::NAN,
            _ => {
                let field = magnitude as i32 >> self.fraction_bits;
                let exponent = if field == 0 { 1 } else { field };
                let steps = magnitude as i32 - ((exponent - 1) << self.fraction_bits);
                steps as f32 * power_of_two(exponent - self.bias - self.fraction_bits)
            }
        };
        if bits & SIGN == 0 { value } else { -value }
    }

    #[inline]
    pub fn decode(&self, bits: u8) -> f32 {
        self.values[usize::from(bits)]
    }

    /// Rounds to nearest, with ties to even. A finite value that is too large becomes the largest, as in HIP's types.
    #[inline]
    pub fn encode(&self, value: f32) -> u8 {
        let sign = (value.to_bits() >> 24) as u8 & SIGN;
        let exponent = ((value.abs().to_bits() >> 23) as i32 - 127).max(1 - self.bias).min(self.bias + 2);
        // The last bit of a sum with this is worth one step of the format, so the addition does the rounding.
        let anchor = power_of_two(exponent - self.fraction_bits + 23);
        let steps = (value.abs() + anchor).to_bits().wrapping_sub(anchor.to_bits()).min(SIGN.into()) as i32;
        let magnitude = (((exponent + self.bias - 1) << self.fraction_bits) + steps).min(self.largest.into()) as u8;
        match self.specials {
            Specials::NanForNegativeZero if !value.is_finite() => SIGN,
            Specials::NanForNegativeZero if magnitude == 0 => 0,
            Specials::InfinityAndNan if value.is_infinite() => sign | (self.largest + 1),
            _ if !value.is_finite() => sign | !SIGN,
            _ => sign | magnitude,
        }
    }
}
