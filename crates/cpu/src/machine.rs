//! This process's share of the machine.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::{env, mem, thread};

/// Where Open MPI, MPICH, MVAPICH, Cray's launcher and Slurm state the number of ranks on this machine.
const RANK_COUNTS: [&str; 5] = [
    "OMPI_COMM_WORLD_LOCAL_SIZE",
    "MPI_LOCALNRANKS",
    "MV2_COMM_WORLD_LOCAL_SIZE",
    "PALS_LOCAL_SIZE",
    "SLURM_STEP_TASKS_PER_NODE",
];
const USUAL_CACHE_BYTES: usize = 8 << 20;

pub struct Machine {
    pub name: String,
    pub cores: usize,
    /// What devices may allocate; the rest is left to the program and the system.
    pub memory_bytes: usize,
    pub cache_bytes: usize,
}

impl Machine {
    pub fn detect() -> Self {
        let ranks = RANK_COUNTS.iter().find_map(|name| leading_number(&env::var(name).ok()?)).unwrap_or(1);
        let usable = thread::available_parallelism().map_or(1, usize::from);
        Self {
            name: model_name().unwrap_or_else(|| env::consts::ARCH.into()),
            // SAFETY: the call has no requirements.
            cores: share_of_cores(usable, affinity(0), affinity(unsafe { libc::getppid() }), ranks),
            memory_bytes: memory_limit() / 4 * 3 / ranks,
            cache_bytes: last_level_cache().unwrap_or(USUAL_CACHE_BYTES),
        }
    }
}

/// A launcher may have bound each rank to some of its own cores. Under a quota, `usable` is less than `own`, and is for
/// all ranks together.
fn share_of_cores(usable: usize, own: usize, launchers: usize, ranks: usize) -> usize {
    let all = if usable < own { usable } else { launchers.max(usable) };
    (all / ranks).clamp(1, usable)
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok().filter(|&number| number > 0)
}

fn read_number(path: impl AsRef<Path>) -> Option<usize> {
    leading_number(&fs::read_to_string(path).ok()?)
}

/// Zero if unknown.
fn affinity(process: libc::pid_t) -> usize {
    // SAFETY: zeros are an empty set, which is passed with its size.
    unsafe {
        let mut set = mem::zeroed();
        libc::sched_getaffinity(process, size_of_val(&set), &mut set);
        libc::CPU_COUNT(&set) as usize
    }
}

fn model_name() -> Option<String> {
    let lines = BufReader::new(File::open("/proc/cpuinfo").ok()?).lines().map_while(Result::ok);
    let mut first_processor = lines.take_while(|line| !line.is_empty());
    first_processor.find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim().to_owned()))
}

fn last_level_cache() -> Option<usize> {
    let kib = |level| read_number(format!("/sys/devices/system/cpu/cpu0/cache/index{level}/size"));
    Some(kib(3).or_else(|| kib(2))? << 10)
}

fn memory_limit() -> usize {
    // SAFETY: the call has no requirements.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
    let physical = (pages as usize).saturating_mul(crate::memory::page_bytes());
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = group_limit(Path::new("/sys/fs/cgroup"), &groups).unwrap_or(usize::MAX);
    let soft_limit = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the pointer is to a local.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur as usize
    };
    physical.min(group).min(soft_limit(libc::RLIMIT_AS)).min(soft_limit(libc::RLIMIT_DATA))
}

/// The tightest limit of these control groups and their ancestors, in either version of the interface.
fn group_limit(root: &Path, groups: &str) -> Option<usize> {
    let limit = |line: &str| {
        let (controller, group) = line.split_once(':')?.1.split_once(":/")?;
        let files: &[&str] = match controller {
            // Beyond `memory.high` a process is not killed, but slowed almost to a halt.
            "" => &["memory.max", "memory.high"],
            "memory" => &["memory.limit_in_bytes"],
            _ => return None,
        };
        let directories = Path::new(group).ancestors().map(|group| root.join(controller).join(group));
        directories.flat_map(|directory| files.iter().filter_map(move |file| read_number(directory.join(file)))).min()
    };
    groups.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_share_out_the_cores() {
        assert_eq!(share_of_cores(16, 16, 16, 1), 16);
        assert_eq!(share_of_cores(16, 16, 16, 4), 4);
        assert_eq!(share_of_cores(16, 16, 32, 4), 8, "bound to one of two sockets");
        assert_eq!(share_of_cores(1, 1, 32, 2), 1, "bound to a core");
        assert_eq!(share_of_cores(8, 64, 64, 4), 2, "under a quota");
        assert_eq!(share_of_cores(2, 2, 0, 4), 1);
        assert_eq!(["4(x2),3", "0", ""].map(leading_number), [Some(4), None, None]);
    }

    #[test]
    fn the_tightest_control_group_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("a/b/memory.max", "max"),
            ("a/memory.max", "500"),
            ("a/c/memory.high", "300"),
            ("memory/memory.limit_in_bytes", "70"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{limit}\n")).unwrap();
        }
        assert_eq!(group_limit(root.path(), "0::/a/b\n"), Some(500));
        assert_eq!(group_limit(root.path(), "0::/a/c\n"), Some(300));
        assert_eq!(group_limit(root.path(), "3:cpu:/a\n4:memory:/docker/x\n"), Some(70));
        assert_eq!(group_limit(root.path(), "0::/\n"), None);
    }
}
