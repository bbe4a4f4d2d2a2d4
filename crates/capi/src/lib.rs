//! The C functions of `libamdhip64`.
//!
//! Raw pointers, handles and panics stop here: a function converts its arguments, looks its handles up and calls
//! [`rosehip_core`]. [`rosehip_declare`] says how a function is declared. This is a static library, to be linked
//! into a shared one with `exports.map` as its version script.
#![allow(non_snake_case, non_upper_case_globals)]

/// Gives `$to` the named fields of `$from`, where two C structures say the same things in different layouts.
macro_rules! copy_fields {
    ($from:ident => $to:expr; $($field:ident)*) => {{
        let mut to = $to;
        $(to.$field = $from.$field;)*
        to
    }};
}

mod advice;
mod allocate;
mod array;
mod batch_copy;
mod boundary;
mod configuration;
mod context;
mod copy;
mod device;
mod entry_points;
mod error;
mod event;
mod fill;
mod function;
mod graph;
mod interface;
mod interprocess;
mod launch;
mod launch_attributes;
mod library;
mod link;
mod module;
mod old_properties;
mod peer;
mod pitched_copy;
mod pointer;
mod pointer_attributes;
mod pool;
mod properties;
mod registration;
mod stream;
mod stream_value;
mod texture;
pub mod types;
mod unsupported;
mod virtual_memory;
mod volume_copy;

mod prelude {
    pub use std::sync::Arc;

    pub use rosehip_core::table::Table;
    pub use rosehip_core::{Device, Error, Result, Runtime, Stream, require, valid};
    pub use rosehip_declare::hip;

    pub use crate::boundary::{Recode, Status};
    pub use crate::pointer::Typed;
    pub use crate::stream::{DefaultStream, NULL_STREAM};
    pub use crate::types::*;
}
