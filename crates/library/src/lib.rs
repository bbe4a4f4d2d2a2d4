//! What the math libraries share: their C boundary, their handles, and the two ways in which they give a stream work.
//!
//! A library holds no runtime. It reaches the process's own through [`rosehip_abi::interface`], and through HIP's
//! public functions for copies and waits. Its work is either a kernel from its `kernels` folder, which runs on any
//! device, or a task of native code that declares its operands. Either way, capture, priorities, the trace and the
//! checker need nothing from the library.

pub mod boundary;
mod element;
mod error;
mod exchange;
mod foreign_code;
mod handles;
pub mod hip;
mod runtime;
mod staging;
mod stream;
mod task;

pub use half::{bf16, f16};
pub use rosehip_boundary::{ConstPtr, Ptr, enumerations, handles};

pub use self::boundary::{Code, Status};
pub use self::element::{Complex32, Complex64, Element};
pub use self::error::{Error, Result};
pub use self::exchange::{Assistant, Caller, Exchange, Fault, Ticket};
pub use self::handles::Handles;
pub use self::hip::hipStream_t;
pub use self::runtime::{architecture, explain};
pub use self::staging::Staging;
pub use self::stream::{Argument, Engine, Kernel, Name, Scratch, Stream};
pub use self::task::{Axis, Operand, Operands, Part};

pub type In<T> = rosehip_boundary::In<T, Error>;
pub type Out<T> = rosehip_boundary::Out<T, Error>;
pub type Text = rosehip_boundary::Text<Error>;
