//! The C functions of `librccl`, for ranks on one machine.
//!
//! The ranks of a communicator, whether threads or processes, share a [`board`] in memory, which [`setup`] finds and
//! joins. A call only checks its arguments and makes an [`operation`]. The end of its [`group`] gives the stream one
//! exchange for each communicator, and when the stream reaches that, the [`engine`] moves the data.
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]

mod api;
mod board;
mod communicator;
mod engine;
mod failure;
mod group;
mod member;
mod operation;
mod reduction;
mod runtime;
mod setup;
mod streaming;
mod types;

use rosehip_library::boundary;

mod prelude {
    pub use std::sync::atomic::Ordering::SeqCst;
    pub use std::sync::{Arc, Mutex};

    pub use bytemuck::{Pod, Zeroable};
    pub use rosehip_declare::hip;
    pub use rosehip_device::{Address, Unpoisoned};
    pub use rosehip_library::{ConstPtr, In, Out, Ptr, Status, Text, hipStream_t};

    pub use crate::failure::{Failure, Result, refuse, require};
    pub use crate::types::*;
}
