//! The part of the checker that runs inside the checked program.
//!
//! `rosehip check` names a file in the environment, and every process under it appends its findings there. Nothing here
//! prints, reads source files or debug information, or changes an exit status: the `rosehip` process does all that.
//!
//! - A finding is certain. What might be ordered by means that cannot be seen is not reported.
//! - Ordering is judged by happens-before and never by timing, so a lucky run reports what an unlucky one does.
//! - While [`session::is_on`] is false, nothing else here is called.

pub mod finding;
pub mod host;
pub mod kernel;
pub mod memory;
pub mod report;
pub mod session;
mod site;

pub use self::finding::Finding;
pub use self::site::CallSite;
