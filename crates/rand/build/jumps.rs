//! The polynomials with which `kernels/mt19937.hip` jumps ahead.
//!
//! A jump of J words is t^J modulo the recurrence's characteristic polynomial. The Berlekamp-Massey algorithm finds
//! that polynomial from the generator's output, and squaring t a thousand times then gives the jump of 2^1000.

const DEGREE: usize = 19937;
const FIRST_JUMP_LOG2: usize = 1000;
/// Thirteen doublings make 8,192 twisters from one.
const JUMPS: usize = 13;
/// The kernel's `Polynomial` has this many 32-bit words.
const STORED_WORDS: usize = 630;

/// A polynomial over GF(2), with room for a square. Bit k is the coefficient of t^k.
#[derive(Clone)]
struct Polynomial(Vec<u64>);

impl Polynomial {
    const WORDS: usize = 2 * DEGREE / 64 + 3;

    fn zero() -> Self {
        Self(vec![0; Self::WORDS])
    }

    fn power_of_t(exponent: usize) -> Self {
        let mut power = Self::zero();
        power.add_word(1, exponent);
        power
    }

    fn exponents(&self) -> impl Iterator<Item = usize> {
        (0..=DEGREE).filter(|exponent| self.0[exponent / 64] >> (exponent % 64) & 1 == 1)
    }

    /// The 64 coefficients from that of t^first.
    fn word(&self, first: usize) -> u64 {
        let pair = u128::from(self.0[first / 64 + 1]) << 64 | u128::from(self.0[first / 64]);
        (pair >> (first % 64)) as u64
    }

    fn add_word(&mut self, word: u64, first: usize) {
        let pair = u128::from(word) << (first % 64);
        self.0[first / 64] ^= pair as u64;
        self.0[first / 64 + 1] ^= (pair >> 64) as u64;
    }

    /// The modulus has few terms, and its two highest are far apart, so a word at a time can be cancelled.
    fn squared(&self, modulus_exponents: &[usize]) -> Self {
        let mut square = Self::zero();
        for exponent in self.exponents() {
            square.add_word(1, 2 * exponent);
        }
        for excess in (0..DEGREE).step_by(64).rev() {
            let word = square.word(DEGREE + excess);
            if word == 0 {
                continue;
            }
            for exponent in modulus_exponents {
                square.add_word(word, exponent + excess);
            }
        }
        square
    }
}

/// The top bits of 2 * DEGREE words of the recurrence, the latest in the lowest place. Any seed will do.
fn reversed_output() -> Polynomial {
    let mut words: Vec<u32> = (0..624).collect();
    let mut bits = Polynomial::zero();
    for k in 0..2 * DEGREE {
        let joined = words[k] & 0x8000_0000 | words[k + 1] & 0x7fff_ffff;
        let word = words[k + 397] ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
        words.push(word);
        bits.add_word((word >> 31).into(), 2 * DEGREE - 1 - k);
    }
    bits
}

fn characteristic_exponents() -> Vec<usize> {
    let output = reversed_output();
    let mut connection = Polynomial::power_of_t(0);
    let mut before_last_growth = connection.clone();
    let mut steps_since_growth = 0;
    let mut length = 0;
    for step in 0..2 * DEGREE {
        steps_since_growth += 1;
        let mut discrepancy = 0;
        for k in 0..=length / 64 {
            discrepancy ^= connection.0[k] & output.word(2 * DEGREE - 1 - step + 64 * k);
        }
        if discrepancy.count_ones() % 2 == 0 {
            continue;
        }
        let uncorrected = connection.clone();
        for k in 0..=length / 64 {
            connection.add_word(before_last_growth.0[k], 64 * k + steps_since_growth);
        }
        if 2 * length <= step {
            length = step + 1 - length;
            before_last_growth = uncorrected;
            steps_since_growth = 0;
        }
    }
    assert_eq!(length, DEGREE);
    connection.exponents().map(|exponent| DEGREE - exponent).collect()
}

/// The jumps of 2^1000 words, 2^1001 and so on.
pub fn polynomials() -> Vec<u32> {
    let modulus = characteristic_exponents();
    let mut jump = Polynomial::power_of_t(1);
    let mut words = Vec::new();
    for log2 in 1..FIRST_JUMP_LOG2 + JUMPS {
        jump = jump.squared(&modulus);
        if log2 >= FIRST_JUMP_LOG2 {
            words.extend((0..STORED_WORDS).map(|k| jump.word(32 * k) as u32));
        }
    }
    words
}
