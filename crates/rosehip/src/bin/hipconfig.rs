//! `hipconfig` for `cargo install`, which cannot make the link to `rosehip` that a prefix has.

#[path = "../alias.rs"]
mod alias;

fn main() -> std::process::ExitCode {
    alias::run_rosehip_as("hipconfig")
}
