//! What must be known of clang's options. Any other option goes to every step unchanged.

use rosehip_abi::image::Options;

/// The steps that an option is given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    /// Steps that work on host code, and the link.
    Host,
    Link,
    /// It tunes AMD's code generator or names AMD's files, so it is accepted and has no effect.
    Nothing,
}

/// In these lists, a `*` at the end stands for any ending.
const TAKES_NEXT_ARGUMENT: &str = "
    -o -x -I -D -U -L -l -A -B -F -G -T -e -u -z -MF -MT -MQ -MJ -include -include-pch -imacros -isystem -isystem-after
    -iquote -idirafter -isysroot -iprefix -iwithprefix -iwithprefixbefore -iwithsysroot -imultilib -ivfsoverlay
    -cxx-isystem -stdlib++-isystem -Xclang -Xlinker -Xassembler -Xpreprocessor -Xanalyzer -Xarch_* -Xcuda-ptxas
    -Xcuda-fatbinary -Xoffload-linker* -Xoffload-compiler* -Xopenmp-target* -mllvm -target -arch -rpath -resource-dir
    -working-directory -dumpdir -dependency-file -serialize-diagnostics --serialize-diagnostics -mthread-model
    -fdebug-compilation-dir --sysroot --param --config --output --language --include --include-directory --define-macro
    --undefine-macro --library-directory --std --stdlib --rtlib --system-header-prefix --no-system-header-prefix
    --offload-arch --amdgpu-target";

const WITHOUT_EFFECT: &str = "
    --rocm-path=* --hip-path=* --rocm-device-lib-path=* --hip-device-lib* --hip-version=* -mcode-object-version=*
    -parallel-jobs=* --offload-jobs=* --offload-compress* --no-offload-compress --offload-new-driver
    --no-offload-new-driver --gpu-bundle-output --no-gpu-bundle-output -foffload-lto* -flto-partitions=*
    -Xoffload-linker* -Xoffload-compiler* -Xcuda-* --hipcc-func-supp --hipcc-no-func-supp -mxnack
    -mno-xnack -msram-ecc -mno-sram-ecc -mcumode -mno-cumode -mtgsplit -mno-tgsplit -fgpu-sanitize -fno-gpu-sanitize
    -fgpu-inline-threshold=* -Rpass-analysis=kernel-resource-usage -lineinfo -use-sharedlib -use-staticlib";

const FOR_LINK: &str = "
    -l* -L* -Wl,* -Xlinker -rpath -z -u -T -e -r -s -shared -rdynamic -static-lib* -pie -no-pie -fuse-ld=* --ld-path=*";

/// Instrumentation that needs a host library, and side outputs that a second pass would overwrite.
const FOR_HOST: &str = "
    -M* -Wp,-M* -dependency-file -serialize-diagnostics --serialize-diagnostics -save-temps* --save-temps*
    -ftime-trace* -fsave-optimization-record* -fstack-usage -gsplit-dwarf* -fsanitize* -fno-sanitize* --coverage
    -coverage -fprofile* -fcs-profile* -ftest-coverage -fcoverage* -pg -finstrument-functions* -fxray* -flto*
    -fwhole-program-vtables -fstack-protector* -fstack-clash-protection -fcf-protection* -emit-llvm -H -v";

fn listed(list: &str, option: &str) -> bool {
    list.split_whitespace()
        .any(|entry| entry.strip_suffix('*').map_or(entry == option, |start| option.starts_with(start)))
}

pub fn takes_next_argument(option: &str) -> bool {
    listed(TAKES_NEXT_ARGUMENT, option)
}

pub fn scope(option: &str, value: &str) -> Scope {
    let for_llvm = if option == "-mllvm" { Some(value) } else { option.strip_prefix("-mllvm=") };
    if for_llvm.is_some_and(|setting| setting.contains("amdgpu")) || listed(WITHOUT_EFFECT, option) {
        Scope::Nothing
    } else if listed(FOR_LINK, option) {
        Scope::Link
    } else if listed(FOR_HOST, option) {
        Scope::Host
    } else {
        Scope::All
    }
}

/// Notes an option that matters to the back ends too.
pub fn observe(option: &str, options: &mut Options) {
    match option {
        "-g0" | "-ggdb0" | "-g1" | "-ggdb1" | "-gline-tables-only" => options.debug = false,
        "-g" | "-g2" | "-g3" | "-ggdb" | "-ggdb2" | "-ggdb3" => options.debug = true,
        _ if option.starts_with("-gdwarf") => options.debug = true,
        _ if option.starts_with("-O") => options.unoptimized = option == "-O0",
        _ => {}
    }
}
