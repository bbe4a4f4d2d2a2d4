//! The exported functions. Each checks its arguments in RCCL's order.

mod collectives;
mod communication;
mod config;
mod creation;
mod groups;
mod memory;
mod operators;
mod queries;
mod transfers;
