//! The arguments of an operation, whatever its form. `kernels/arguments.h` has the kernels' side of them.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use crate::prelude::*;

/// A size, an increment or a leading dimension.
pub type Int = i64;
/// It is 1 in the single form.
pub type BatchCount = i64;
pub type Input<T> = Arrays<T>;
pub type Output<T> = Arrays<T>;

/// The element of an array whose type another argument gives.
#[derive(Clone, Copy)]
pub enum Void {}

/// A vector or a matrix for each member of a batch.
#[derive(Clone, Copy)]
pub struct Arrays<T> {
    layout: Layout,
    element: PhantomData<T>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Layout {
    /// That of the first array, or of a table of pointers.
    pub address: usize,
    pub is_table: i64,
    /// Both count elements: from one array to the next, and from the start of each to the part that is meant.
    pub stride: i64,
    pub offset: i64,
}

impl<T> Arrays<T> {
    pub fn strided(address: usize, stride: i64) -> Self {
        Self { layout: Layout { address, is_table: 0, stride, offset: 0 }, element: PhantomData }
    }

    pub fn table(address: usize) -> Self {
        Self { layout: Layout { address, is_table: 1, stride: 0, offset: 0 }, element: PhantomData }
    }

    pub fn is_null(&self) -> bool {
        self.layout.address == 0
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn cast<U>(self) -> Arrays<U> {
        Arrays { layout: self.layout, element: PhantomData }
    }

    /// Whether every member has the same array.
    pub fn is_one_array(&self) -> bool {
        self.layout.is_table == 0 && self.layout.stride == 0
    }

    /// # Safety
    /// The arrays and their table lie on the host, and the member is in the batch.
    pub unsafe fn on_host(&self, member: i64) -> Outcome<Out<T>> {
        let Layout { address, is_table, stride, offset } = self.layout;
        // SAFETY: as the caller promises.
        unsafe {
            let table = Out::<usize>::new(Ptr(address)).input();
            let start = if is_table == 0 { address } else { table.at(member as usize)? };
            require(start != 0, Failure::InvalidPointer)?;
            let elements = member.wrapping_mul(stride).wrapping_add(offset);
            Ok(Out::new(Ptr((start as *const T).wrapping_offset(elements as isize) as usize)))
        }
    }

    /// What lies so many elements into each array.
    pub fn offset(self, elements: i64) -> Self {
        Self { layout: Layout { offset: self.layout.offset.wrapping_add(elements), ..self.layout }, ..self }
    }

    /// Vectors that start at their first element, which is the last in memory if the increment is negative.
    pub fn vectors(self, n: Int, increment: Int) -> Vectors<T> {
        let start = if increment < 0 { (1 - n).wrapping_mul(increment) } else { 0 };
        Vectors { layout: Spaced { arrays: self.offset(start).layout, spacing: increment }, element: PhantomData }
    }

    pub fn matrices(self, leading_dimension: Int) -> Matrices<T> {
        Matrices { layout: Spaced { arrays: self.layout, spacing: leading_dimension }, element: PhantomData }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Spaced {
    arrays: Layout,
    spacing: i64,
}

#[derive(Clone, Copy)]
pub struct Vectors<T> {
    layout: Spaced,
    element: PhantomData<T>,
}

impl<T> Vectors<T> {
    pub fn is_null(&self) -> bool {
        self.layout.arrays.address == 0
    }

    pub fn is_adjacent(&self) -> bool {
        self.layout.spacing == 1
    }
}

/// They are stored by columns.
#[derive(Clone, Copy)]
pub struct Matrices<T> {
    layout: Spaced,
    element: PhantomData<T>,
}

/// A number such as `alpha`, on the host or the device.
#[derive(Clone, Copy)]
pub struct Scalar<T> {
    address: usize,
    element: PhantomData<T>,
}

impl<T> Scalar<T> {
    pub fn new(address: usize) -> Self {
        Self { address, element: PhantomData }
    }

    pub fn is_null(&self) -> bool {
        self.address == 0
    }

    pub fn cast<U>(self) -> Scalar<U> {
        Scalar::new(self.address)
    }
}

impl<T: Element> Scalar<T> {
    /// One on the host is read now, since the program may change it as soon as the call returns.
    pub fn take(self, call: &Call) -> Outcome<Value<T>> {
        require(!self.is_null(), Failure::InvalidPointer)?;
        if call.has_device_pointers {
            return Ok(Value::OnDevice(self.address));
        }
        // SAFETY: the program gave this pointer to a scalar.
        Ok(Value::Known(unsafe { Out::new(Ptr(self.address)) }.get()?))
    }
}

#[derive(Clone, Copy)]
pub enum Value<T> {
    Known(T),
    OnDevice(usize),
}

impl<T: Element> Value<T> {
    /// Whether the host knows that it has this value.
    pub fn is(&self, value: T) -> bool {
        matches!(self, Self::Known(known) if *known == value)
    }

    pub fn is_known(&self) -> bool {
        matches!(self, Self::Known(_))
    }

    /// A `Value<T>` for a kernel: the address or zero, and room for the largest element.
    pub fn for_kernel(&self) -> [u64; 3] {
        let mut words = [0; 3];
        match self {
            Self::OnDevice(address) => words[0] = *address as u64,
            Self::Known(value) => {
                bytemuck::cast_slice_mut(&mut words[1..])[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
            }
        }
        words
    }
}

/// Where a number for each member of a batch goes, on the host or the device.
#[derive(Clone, Copy)]
pub struct Results<T> {
    pub address: usize,
    element: PhantomData<T>,
}

impl<T> Results<T> {
    pub fn new(address: usize) -> Self {
        Self { address, element: PhantomData }
    }
}

/// Lets each be an argument of a kernel.
macro_rules! kernel_arguments {
    ($($name:ident),*) => {$(
        impl<T> $name<T> {
            pub fn for_kernel(&self) -> &dyn Argument {
                &self.layout
            }
        }
    )*};
}

kernel_arguments!(Arrays, Vectors, Matrices);
