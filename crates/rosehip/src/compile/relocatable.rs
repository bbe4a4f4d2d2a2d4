//! `-fgpu-rdc`: device code that is linked across files.
//!
//! Each object carries its bitcode, as an image with no manifest, in a section that the linker discards. It leaves two
//! symbols undefined: the image, and the handle that registering it returns. The link packs all the bitcode into one
//! image, and points every object's symbols at that and at one shared handle.

use std::collections::{BTreeSet, HashSet};
use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectKind, ObjectSection, ObjectSymbol, ReadCache, ReadRef};
use rosehip_abi::image::{Image, MAGIC, Options, Program, Ptx};
use rosehip_toolchain::{Step, Toolchain};

use super::arguments::Invocation;

/// Where clang's `-fembed-offload-object` puts a file.
const SECTION: &str = ".llvm.offloading";
const SECTION_ALIGNMENT: usize = 8;
const IMAGE_SYMBOL: &str = "__hip_fatbin";
const HANDLE_SYMBOL: &str = "__hip_gpubin_handle";

/// What one object embeds, given a bitcode file for each architecture.
pub fn bundle(invocation: &Invocation, bitcode: &[PathBuf]) -> Result<Vec<u8>> {
    let targets = &invocation.targets;
    let programs = targets.architectures().into_iter().zip(bitcode).map(|(architecture, file)| {
        Ok(Program {
            architecture: architecture.into(),
            wave_size: targets.wave_size(architecture),
            options: invocation.device_options,
            bitcode: fs::read(file)?,
            ptx: targets.ptx.iter().map(|&capability| Ptx { capability, ..Ptx::default() }).collect(),
            ..Program::default()
        })
    });
    Ok(Image { programs: programs.collect::<Result<_>>()? }.encode()?)
}

/// Two steps that leave one more object for the host's link.
pub struct DeviceLink {
    pub pack: Step,
    pub assemble: Step,
    pub object: PathBuf,
}

/// None if nothing that is being linked needs it.
pub fn plan_link(
    invocation: &Invocation,
    toolchain: &Toolchain,
    inputs: &[PathBuf],
    scratch: &Path,
) -> Result<Option<DeviceLink>> {
    let mut found = DeviceCode::default();
    for path in inputs.iter().cloned().chain(static_libraries(invocation)) {
        found.scan_file(&path).with_context(|| format!("cannot read the device code in {}", path.display()))?;
    }
    let Some((_, first)) = found.bundles.first().filter(|_| !found.symbols.is_empty()) else { return Ok(None) };

    let mut targets = invocation.targets.clone();
    let mut options = Options { unoptimized: true, debug: false };
    let mut programs = Vec::new();
    let mut lacking = None;
    for wanted in &first.programs {
        let architecture = wanted.architecture.as_str();
        let matches = |part: &&Program| part.architecture == architecture && part.wave_size == wanted.wave_size;
        let parts = found.bundles.iter().map(|(origin, bundle)| bundle.programs.iter().find(matches).ok_or(origin));
        let Ok(parts) = parts.collect::<Result<Vec<_>, _>>().map_err(|origin| lacking = Some((origin, wanted))) else {
            continue;
        };
        let mut files = Vec::new();
        for part in parts {
            files.push(scratch.join(format!("linked-{}-{}.bc", programs.len(), files.len())));
            fs::write(&files[files.len() - 1], &part.bitcode)?;
            options.unoptimized &= part.options.unoptimized;
            options.debug |= part.options.debug;
            targets.ptx.extend(part.ptx.iter().map(|ptx| ptx.capability));
            targets.wave64 |= part.wave_size != targets.wave_size(architecture);
        }
        programs.push((architecture, files));
    }
    if let Some((origin, Program { architecture, wave_size, .. })) = lacking {
        ensure!(
            !programs.is_empty(),
            "{} has no device code for {architecture} with waves of {wave_size}; give every -fgpu-rdc file the same \
             --offload-arch",
            origin.display()
        );
    }
    targets.ptx.sort_unstable();
    targets.ptx.dedup();

    let [image, assembly, object] =
        ["image", "s", "o"].map(|extension| scratch.join(format!("device-link.{extension}")));
    fs::write(&assembly, definitions(&found.symbols, &image)?)?;
    Ok(Some(DeviceLink {
        pack: toolchain.prefix.pack(&targets, options, &programs, &image),
        assemble: Step::new(&toolchain.clang).arg("-c").arg(assembly).arg("-o").arg(&object),
        object,
    }))
}

/// The archives that `-l` options stand for, among the directories that `-L` names.
fn static_libraries(invocation: &Invocation) -> impl Iterator<Item = PathBuf> {
    let only_static = invocation.has_option("-static") || invocation.has_option("-Wl,-Bstatic");
    invocation.values_of("-l").filter_map(move |name| {
        let spelled = |ending: &str| ["lib".as_ref(), name, ending.as_ref()].into_iter().collect::<OsString>();
        let files = match name.as_bytes().strip_prefix(b":") {
            Some(exact) => vec![OsStr::from_bytes(exact).into()],
            None if only_static => vec![spelled(".a")],
            None => vec![spelled(".so"), spelled(".a")],
        };
        let directories = invocation.values_of("-L").map(Path::new);
        directories.flat_map(|directory| files.iter().map(|file| directory.join(file))).find(|path| path.is_file())
    })
}

#[derive(Default)]
struct DeviceCode {
    /// Each with the file that it came from.
    bundles: Vec<(PathBuf, Image)>,
    /// The undefined image and handle symbols.
    symbols: BTreeSet<String>,
    /// An archive may be named twice.
    seen: HashSet<Vec<u8>>,
}

impl DeviceCode {
    /// A file that is missing, or is no object or archive, is left for the linker to judge.
    fn scan_file(&mut self, path: &Path) -> Result<()> {
        let Ok(file) = File::open(path) else { return Ok(()) };
        let data = ReadCache::new(file);
        let Ok(archive) = ArchiveFile::parse(&data) else { return self.scan_object(path, &data) };
        // Every member counts: device code may call into one that no host code refers to.
        for member in archive.members().map_while(Result::ok) {
            if member.is_thin() {
                self.scan_file(&path.with_file_name(OsStr::from_bytes(member.name())))?;
            } else {
                let (offset, bytes) = member.file_range();
                self.scan_object(path, data.range(offset, bytes))?;
            }
        }
        Ok(())
    }

    fn scan_object<'data>(&mut self, origin: &Path, data: impl ReadRef<'data>) -> Result<()> {
        let object = ElfFile64::<Endianness, _>::parse(data).ok().filter(|file| file.kind() == ObjectKind::Relocatable);
        let Some(object) = object else { return Ok(()) };
        let Some(section) = object.section_by_name(SECTION) else { return Ok(()) };
        // A partial link joins several objects' sections.
        let mut rest = section.data()?;
        while rest.starts_with(&MAGIC) {
            let bundle = Image::decode(rest)?;
            let size = Image::encoded_size(rest)?;
            if self.seen.insert(rest[..size].to_vec()) {
                self.bundles.push((origin.into(), bundle));
            }
            rest = rest.get(size.next_multiple_of(SECTION_ALIGNMENT)..).unwrap_or_default();
        }
        let undefined = object.symbols().filter(ObjectSymbol::is_undefined).filter_map(|symbol| symbol.name().ok());
        let is_ours = |name: &&str| {
            (name.starts_with(IMAGE_SYMBOL) || name.starts_with(HANDLE_SYMBOL))
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        self.symbols.extend(undefined.filter(is_ours).map(String::from));
        Ok(())
    }
}

/// Assembly that defines the symbols, hidden so that each shared library keeps its own.
fn definitions(symbols: &BTreeSet<String>, image: &Path) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    let labels = |text: &mut String, kind| {
        let mut names = symbols.iter().filter(|name| name.starts_with(kind));
        names.try_for_each(|name| writeln!(text, ".globl {name}\n.hidden {name}\n{name}:"))
    };
    text.push_str(".section .hip_fatbin,\"a\"\n.p2align 12\n");
    labels(&mut text, IMAGE_SYMBOL)?;
    text.push_str(".incbin \"");
    image.as_os_str().as_bytes().iter().try_for_each(|byte| write!(text, "\\{byte:03o}"))?;
    text.push_str("\"\n.bss\n.p2align 3\n");
    labels(&mut text, HANDLE_SYMBOL)?;
    text.push_str(".zero 8\n.section .note.GNU-stack,\"\",%progbits\n");
    Ok(text)
}
