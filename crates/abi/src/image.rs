//! The image: the device half of a program, embedded in its executable or stored as a module.
//!
//! Users keep images, so every released [`FORMAT_VERSION`] must stay readable. The bytes are [`MAGIC`], the version
//! (`u32`), the payload's length (`u64`), both little-endian, then the payload: [`Image`] in postcard's encoding, and
//! the XXH3 hash of that (`u64`).

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::architecture::Architecture;

pub const MAGIC: [u8; 8] = *b"ROSEHIP\0";
pub const FORMAT_VERSION: u32 = 1;
pub const HEADER_BYTES: usize = 20;
/// The largest payload that is read.
pub const MAX_PAYLOAD_BYTES: u64 = 1 << 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Image {
    /// One for each architecture, in the order given to `hipcc`.
    pub programs: Vec<Program>,
}

/// The device code for one AMD architecture, with all that the runtime needs to know about it without LLVM.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// Such as `gfx1030`, without feature suffixes.
    pub architecture: String,
    pub wave_size: u32,
    pub options: Options,
    /// A hash of the bitcode and the options, for cache keys.
    pub digest: [u8; 32],
    pub kernels: Vec<Kernel>,
    pub variables: Vec<Variable>,
    pub data: DataSegment,
    /// Unoptimised LLVM bitcode for `amdgcn`.
    #[serde(with = "serde_bytes")]
    pub bitcode: Vec<u8>,
    pub ptx: Vec<Ptx>,
}

/// The wave size when no flag says otherwise. A name that the table lacks is taken for a newer architecture's.
pub fn default_wave_size(architecture: &str) -> u32 {
    Architecture::named(architecture).unwrap_or(Architecture::DEFAULT).wave_size
}

/// The user's flags that matter after the front end. Fast-math flags travel in the bitcode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Built with `-O0`.
    pub unoptimized: bool,
    /// Built with `-g`.
    pub debug: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    /// The mangled name, as the host registers it.
    pub name: String,
    /// Where each source parameter lies in the argument buffer.
    pub parameters: Vec<Extent>,
    pub argument_bytes: u64,
    /// From `__launch_bounds__`, else 1024.
    pub max_block_threads: u32,
    /// Padded so that dynamic shared memory can follow it.
    pub static_shared_bytes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    pub offset: u64,
    pub bytes: u64,
}

/// A `__device__` or `__constant__` variable. That of a `__managed__` one holds a pointer, which the runtime sets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// Its place in the [`DataSegment`].
    pub extent: Extent,
    pub constant: bool,
}

/// The memory that a program's kernels share on a CPU device. It starts on a page and is zero unless stated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DataSegment {
    pub bytes: u64,
    pub initializers: Vec<Initializer>,
    /// Offsets of 64-bit words, perhaps unaligned, to which the segment's address is added.
    pub relocations: Vec<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Initializer {
    pub offset: u64,
    #[serde(with = "serde_bytes")]
    pub contents: Vec<u8>,
}

/// A whole program for NVIDIA GPUs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ptx {
    /// The least compute capability that runs it: 90 for `sm_90`.
    pub capability: u32,
    pub text: String,
    /// Kernels that are missing from the text.
    pub refused: Vec<Refusal>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub kernel: String,
    /// Names the construct and its source line.
    pub reason: String,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("the device code was not built by rosehip's hipcc")]
    Foreign,
    #[error("the device code has format {0}, from a newer rosehip; this one reads up to {FORMAT_VERSION}")]
    TooNew(u32),
    #[error("the device code is larger than the limit of {MAX_PAYLOAD_BYTES} bytes")]
    TooLarge,
    #[error("the device code is damaged")]
    Damaged,
}

impl Image {
    /// The size of the whole image that starts with these [`HEADER_BYTES`] bytes.
    pub fn encoded_size(header: &[u8]) -> Result<usize, ImageError> {
        let rest = header.strip_prefix(&MAGIC).ok_or(ImageError::Foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(ImageError::Damaged)?;
        let length = u64::from_le_bytes(*rest.first_chunk().ok_or(ImageError::Damaged)?);
        match u32::from_le_bytes(*version) {
            0 => Err(ImageError::Damaged),
            newer if newer > FORMAT_VERSION => Err(ImageError::TooNew(newer)),
            _ if length > MAX_PAYLOAD_BYTES => Err(ImageError::TooLarge),
            _ => Ok(HEADER_BYTES + length as usize),
        }
    }

    fn payload(bytes: &[u8]) -> Result<&[u8], ImageError> {
        bytes.get(HEADER_BYTES..Self::encoded_size(bytes)?).ok_or(ImageError::Damaged)
    }

    /// Finds any changed byte. Start-up skips this for an embedded image, which is as sound as the code around it.
    pub fn verify(bytes: &[u8]) -> Result<(), ImageError> {
        let (encoded, hash) = Self::payload(bytes)?.split_last_chunk().ok_or(ImageError::Damaged)?;
        if xxh3_64(encoded).to_le_bytes() == *hash { Ok(()) } else { Err(ImageError::Damaged) }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let image: Self = postcard::from_bytes(Self::payload(bytes)?).map_err(|_| ImageError::Damaged)?;
        if image.programs.iter().all(Program::is_consistent) { Ok(image) } else { Err(ImageError::Damaged) }
    }

    pub fn encode(&self) -> postcard::Result<Vec<u8>> {
        let mut payload = postcard::to_stdvec(self)?;
        payload.extend(xxh3_64(&payload).to_le_bytes());
        Ok([&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &(payload.len() as u64).to_le_bytes(), &payload].concat())
    }
}

impl Program {
    /// Back ends write through these offsets, so each must lie within its buffer.
    fn is_consistent(&self) -> bool {
        let fits = |offset: u64, bytes: u64, limit: u64| offset.checked_add(bytes).is_some_and(|end| end <= limit);
        let data = &self.data;
        matches!(self.wave_size, 32 | 64)
            && self.kernels.iter().all(|k| k.parameters.iter().all(|p| fits(p.offset, p.bytes, k.argument_bytes)))
            && self.variables.iter().all(|v| fits(v.extent.offset, v.extent.bytes, data.bytes))
            && data.initializers.iter().all(|i| fits(i.offset, i.contents.len() as u64, data.bytes))
            && data.relocations.iter().all(|&offset| fits(offset, 8, data.bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Image {
        let program =
            Program { architecture: "gfx1030".into(), wave_size: 32, bitcode: vec![1, 2], ..Program::default() };
        Image { programs: vec![program] }
    }

    #[test]
    fn an_image_survives_encoding() {
        assert_eq!(Image::decode(&sample().encode().unwrap()), Ok(sample()));
    }

    #[test]
    fn every_truncation_is_refused() {
        let bytes = sample().encode().unwrap();
        assert!((0..bytes.len()).all(|length| Image::decode(&bytes[..length]).is_err()));
    }

    #[test]
    fn verifying_finds_any_changed_byte() {
        let bytes = sample().encode().unwrap();
        assert_eq!(Image::verify(&bytes), Ok(()));
        for index in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[index] ^= 1;
            assert!(Image::verify(&changed).is_err(), "byte {index}");
        }
    }

    #[test]
    fn a_newer_format_is_named() {
        let mut bytes = sample().encode().unwrap();
        bytes[8] = 99;
        assert_eq!(Image::decode(&bytes), Err(ImageError::TooNew(99)));
    }

    #[test]
    fn an_offset_outside_its_buffer_is_refused() {
        let mut image = sample();
        image.programs[0].data.relocations.push(0);
        assert_eq!(Image::decode(&image.encode().unwrap()), Err(ImageError::Damaged));
    }
}
