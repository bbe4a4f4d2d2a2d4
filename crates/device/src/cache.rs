//! Compiled code on disk, shared by any number of processes without locks.
//!
//! An entry is the file `SHARD/REQUEST-COMPILER`, named by two hashes. It holds its contents and then a checksum, so a
//! shared object can be loaded where it lies. It appears by rename, and one that is damaged or that somebody else could
//! have written is a miss.
//!
//! An alias is a second key for an entry. It is a symbolic link, and only the name in it is read.

use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{cmp, env};

use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::check_file_size;

/// Each shard keeps to its share of the limit, so that a store never reads the whole cache.
const SHARDS: u128 = 16;
const UNFINISHED_PREFIX: &str = ".rosehip-unfinished-";
const ALIAS_PREFIX: &str = ".alias-";
/// An entry's time is its last use, to within this much.
const USE_RESOLUTION: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug)]
pub struct Cache {
    directory: PathBuf,
    limit_bytes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CacheUsage {
    pub entries: usize,
    pub bytes: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub request: u128,
    pub compiler: u64,
}

impl Key {
    fn name(self) -> String {
        format!("{:032x}-{:016x}", self.request, self.compiler)
    }

    fn named(name: &str) -> Option<Self> {
        let (request, compiler) = name.split_once('-')?;
        let key = Self {
            request: u128::from_str_radix(request, 16).ok()?,
            compiler: u64::from_str_radix(compiler, 16).ok()?,
        };
        (key.name() == name).then_some(key)
    }
}

impl Cache {
    /// Beyond this, the entries that were used longest ago are removed.
    pub const LIMIT_BYTES: u64 = 1 << 30;

    /// The directory is made when the first entry is stored.
    pub fn new(directory: PathBuf) -> Self {
        Self { directory: std::path::absolute(&directory).unwrap_or(directory), limit_bytes: Self::LIMIT_BYTES }
    }

    /// `rosehip` in the user's XDG cache directory.
    pub fn default_directory() -> Option<PathBuf> {
        let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        Some(chosen.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("rosehip"))
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Whether another user could write to the directory, which is then not used.
    pub fn is_exposed(&self) -> bool {
        fs::metadata(&self.directory).is_ok_and(|metadata| !is_trusted(&metadata))
    }

    pub fn usage(&self) -> io::Result<CacheUsage> {
        let files = self.all_files()?;
        Ok(CacheUsage { entries: files.len(), bytes: files.iter().map(|(_, metadata)| metadata.len()).sum() })
    }

    /// Removes every entry, and nothing else that the directory may hold.
    pub fn clear(&self) -> io::Result<()> {
        self.all_files()?.iter().try_for_each(|(path, _)| unless_absent(fs::remove_file(path)))?;
        (0..SHARDS).try_for_each(|n| remove_dangling_aliases(&self.shard(n)))
    }

    pub(crate) fn load(&self, key: Key) -> Option<(PathBuf, Vec<u8>)> {
        self.read(self.path(key), key.request)
    }

    pub(crate) fn load_by_alias(&self, alias: Key) -> Option<(PathBuf, Vec<u8>)> {
        let link = self.alias_path(alias);
        if !fs::metadata(link.parent()?).is_ok_and(|shard| is_trusted(&shard)) {
            return None;
        }
        self.load(Key::named(fs::read_link(link).ok()?.file_name()?.to_str()?)?)
    }

    pub(crate) fn store_alias(&self, alias: Key, entry: Key) -> io::Result<()> {
        self.make_shard(alias.request)?;
        let link = self.alias_path(alias);
        let target = self.path(entry);
        unless_absent(fs::remove_file(&link))?;
        symlink(Path::new("..").join(target.strip_prefix(&self.directory).map_err(io::Error::other)?), link)
    }

    /// The newest answer to this request from any build of the compiler.
    pub(crate) fn load_from_any_compiler(&self, request: u128) -> Option<(PathBuf, Vec<u8>)> {
        let prefix = format!("{request:032x}-");
        let mut files = files_newest_first(&self.shard(request), |name| name.starts_with(&prefix)).ok()?.into_iter();
        files.find_map(|(path, _)| self.read(path, request))
    }

    pub(crate) fn store(&self, key: Key, contents: &[u8]) -> io::Result<PathBuf> {
        let checksum = checksum(contents, key.request);
        check_file_size(contents.len() + checksum.len())?;
        let shard = self.make_shard(key.request)?;
        self.make_room(&shard, contents.len() as u64)?;
        let mut file = tempfile::Builder::new().prefix(UNFINISHED_PREFIX).tempfile_in(&shard)?;
        file.write_all(contents)?;
        file.write_all(&checksum)?;
        let path = self.path(key);
        file.persist(&path)?;
        Ok(path)
    }

    fn make_shard(&self, request: u128) -> io::Result<PathBuf> {
        let shard = self.shard(request);
        for directory in [&self.directory, &shard] {
            DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
            if !is_trusted(&fs::metadata(directory)?) {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
        }
        Ok(shard)
    }

    fn read(&self, path: PathBuf, request: u128) -> Option<(PathBuf, Vec<u8>)> {
        let mut file = File::options().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(&path).ok()?;
        let metadata = file.metadata().ok()?;
        let mut parents = path.ancestors().skip(1).take(2);
        let is_private =
            is_trusted(&metadata) && parents.all(|parent| fs::metadata(parent).is_ok_and(|m| is_trusted(&m)));
        if !is_private || !metadata.is_file() || metadata.len() > self.limit_bytes {
            return None;
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let (contents, stored) = bytes.split_last_chunk()?;
        if *stored != checksum(contents, request) {
            return None;
        }
        bytes.truncate(contents.len());
        if metadata.modified().ok()?.elapsed().is_ok_and(|age| age > USE_RESOLUTION) {
            // A read-only cache is still of use.
            _ = file.set_modified(SystemTime::now());
        }
        Some((path, bytes))
    }

    fn make_room(&self, shard: &Path, mut bytes: u64) -> io::Result<()> {
        for (path, metadata) in files_newest_first(shard, is_ours)? {
            bytes += metadata.len();
            if bytes > self.limit_bytes / SHARDS as u64 {
                unless_absent(fs::remove_file(path))?;
            }
        }
        // All shards fill alike, so aliases begin to dangle at about the time that this one is full.
        if bytes > self.limit_bytes / SHARDS as u64 { remove_dangling_aliases(shard) } else { Ok(()) }
    }

    fn all_files(&self) -> io::Result<Vec<(PathBuf, Metadata)>> {
        let shards: io::Result<Vec<_>> = (0..SHARDS).map(|n| files_newest_first(&self.shard(n), is_ours)).collect();
        Ok(shards?.concat())
    }

    fn shard(&self, request: u128) -> PathBuf {
        self.directory.join(format!("{:x}", request % SHARDS))
    }

    fn path(&self, key: Key) -> PathBuf {
        self.shard(key.request).join(key.name())
    }

    fn alias_path(&self, alias: Key) -> PathBuf {
        self.shard(alias.request).join(format!("{ALIAS_PREFIX}{}", alias.name()))
    }
}

fn remove_dangling_aliases(shard: &Path) -> io::Result<()> {
    let is_alias = |name: &str| name.strip_prefix(ALIAS_PREFIX).and_then(Key::named).is_some();
    for (path, _) in files_newest_first(shard, is_alias)? {
        if !path.exists() {
            unless_absent(fs::remove_file(path))?;
        }
    }
    Ok(())
}

/// Covers the request too, so that an entry under the wrong name counts as damaged.
fn checksum(contents: &[u8], request: u128) -> [u8; 16] {
    xxh3_128_with_seed(contents, request as u64).to_le_bytes()
}

/// Whether only this user, their own group or root can have written it.
fn is_trusted(metadata: &Metadata) -> bool {
    // SAFETY: neither call has requirements.
    let (user, group) = unsafe { (libc::geteuid(), libc::getegid()) };
    // Where each user has a group of their own, the usual umask lets that group write.
    let others = if metadata.gid() == group && group == user { libc::S_IWOTH } else { libc::S_IWOTH | libc::S_IWGRP };
    [user, 0].contains(&metadata.uid()) && metadata.mode() & others == 0
}

fn is_ours(name: &str) -> bool {
    name.starts_with(UNFINISHED_PREFIX) || Key::named(name).is_some()
}

fn files_newest_first(shard: &Path, wanted: impl Fn(&str) -> bool) -> io::Result<Vec<(PathBuf, Metadata)>> {
    let entries: Vec<_> = unless_absent(fs::read_dir(shard).and_then(Iterator::collect))?;
    let mut files: Vec<_> = entries
        .into_iter()
        .filter(|entry| entry.file_name().to_str().is_some_and(&wanted))
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
        .collect();
    files.sort_by_key(|(_, metadata)| cmp::Reverse(metadata.modified().ok()));
    Ok(files)
}

/// Another process may remove anything at any time.
fn unless_absent<T: Default>(result: io::Result<T>) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entries_used_longest_ago_are_evicted() {
        let directory = tempfile::tempdir().unwrap();
        let cache = Cache { directory: directory.path().into(), limit_bytes: 3500 * SHARDS as u64 };
        let key = |n: u32| Key { request: u128::from(n) * SHARDS, compiler: 1 };
        for n in 0..3 {
            let path = cache.store(key(n), &[0; 1000]).unwrap();
            File::open(path).unwrap().set_modified(SystemTime::now() - USE_RESOLUTION * (10 - n)).unwrap();
        }
        cache.load(key(0)).unwrap();
        cache.store(key(3), &[0; 1000]).unwrap();
        assert_eq!([0, 1, 2, 3].map(|n| cache.load(key(n)).is_some()), [true, false, true, true]);
    }
}
