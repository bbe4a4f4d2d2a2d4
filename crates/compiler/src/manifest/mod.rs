//! What the runtime needs to know about a program.
