//! Arrays and scalars, which know the type of their elements.

use bytemuck::{Pod, Zeroable};

use crate::prelude::*;

/// A size that C gives as `int`.
pub type Int = i64;

/// These are all an [`Array`]. They differ in the C prototype.
pub type Input<X> = <X as Spelling>::Pointer;
pub type Output<X> = <X as Spelling>::Pointer;
/// A number such as `alpha`, which lies where the handle's pointer mode says. [`Call::scalar`] takes it.
pub type Scalar<X> = <X as Spelling>::Pointer;
pub type Number<X> = <X as Spelling>::Number;

/// In a declaration, the type of the precision.
pub enum T {}
/// In a declaration, the type of the precision's parts.
pub enum Real {}
/// In a declaration, a type that another argument gives, or bytes.
pub enum Void {}

/// Lets a declaration name an element that the Rust type does not depend on.
pub trait Spelling {
    type Pointer;
    type Number;
}

impl<X> Spelling for X {
    type Pointer = Array;
    type Number = Value;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Array {
    pub address: usize,
    pub element: Datatype,
}

impl Array {
    pub fn new(address: usize, element: Datatype) -> Self {
        Self { address, element }
    }

    pub fn is_null(self) -> bool {
        self.address == 0
    }

    /// The same memory, with elements of another type.
    pub fn of(self, element: impl Into<Datatype>) -> Self {
        Self { element: element.into(), ..self }
    }

    /// What lies so many elements further on.
    pub fn offset(self, elements: i64) -> Self {
        let bytes = (elements as usize).wrapping_mul(self.element.bytes());
        Self { address: self.address.wrapping_add(bytes), ..self }
    }

    pub fn bytes(self, length: i64) -> usize {
        (length.max(0) as usize).saturating_mul(self.element.bytes())
    }

    /// Its first elements, as a task declares them.
    pub fn operand(self, length: i64) -> Operand {
        Operand::new(self.address, self.element.bytes(), &[Axis::new(length.max(0) as usize, 1)])
    }

    pub fn indices(self, base: Base) -> Indices {
        Indices { address: self.address, is_wide: (self.element == Datatype::I64).into(), base: base as i32 }
    }

    /// For an argument that the interface places on the host.
    pub fn get_on_host<V: Pod>(self) -> Outcome<V> {
        // SAFETY: the program gave this pointer to such a value.
        Ok(unsafe { Out::new(Ptr(self.address)) }.get()?)
    }

    pub fn set_on_host<V: Pod>(self, value: V) -> Outcome {
        // SAFETY: the program gave this pointer to such a value.
        Ok(unsafe { Out::new(Ptr(self.address)) }.set(value)?)
    }
}

/// A scalar that the host knows, or else its address on the device. A kernel takes it as `Value<T>`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Value {
    pub address: usize,
    known: [u64; 2],
}

impl Value {
    pub const ZERO: Self = Self { address: 0, known: [0; 2] };

    pub fn known<V: Pod>(number: V) -> Self {
        Self::from_bytes(bytemuck::bytes_of(&number))
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut value = Self::ZERO;
        bytemuck::bytes_of_mut(&mut value.known)[..bytes.len()].copy_from_slice(bytes);
        value
    }

    pub fn on_device(address: usize) -> Self {
        Self { address, ..Self::ZERO }
    }

    pub fn one(element: Datatype) -> Self {
        match element.real() {
            Datatype::F32 => Self::known(1f32),
            Datatype::F64 => Self::known(1f64),
            Datatype::F16 => Self::known(f16::ONE),
            Datatype::Bf16 => Self::known(bf16::ONE),
            _ => Self::known(1i64),
        }
    }

    /// Returns the number if the host knows it.
    pub fn get<V: Pod>(&self) -> Option<V> {
        (self.address == 0).then(|| bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&self.known)[..size_of::<V>()]))
    }

    /// Whether the host knows that it is zero.
    pub fn is_zero(&self) -> bool {
        self.address == 0 && self.known == [0; 2]
    }

    /// Whether the host knows that it is one.
    pub fn is_one(&self, element: Datatype) -> bool {
        self.address == 0 && self.known == Self::one(element).known
    }
}
