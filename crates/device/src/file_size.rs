//! `ulimit -f`.

use std::io;

/// Comes before any file is written. Growing one past the limit, even in memory, raises a signal that ends the process.
pub fn check_file_size(bytes: usize) -> io::Result<()> {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer is to a local.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit) };
    if bytes as u64 > limit.rlim_cur {
        let text = format!("`ulimit -f` allows no file of {bytes} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, text));
    }
    Ok(())
}
