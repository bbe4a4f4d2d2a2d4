//! What to do about a header that belongs to another part of ROCm.
//!
//! Stand-in headers with an `#error` would fool `__has_include`, so the advice follows clang's own message instead.

const HEADER_ONLY: &str = "is not part of rosehip, but it is header-only and works with it. Get it from \
                           https://github.com/ROCm/rocm-libraries and add its include directory with -I";
const PRECOMPILED: &str = "is not supported: AMD ships it as machine code for AMD GPUs, and rosehip has no replacement";
const RANDOM: &str = "is not part of rosehip. Get its source from https://github.com/ROCm/rocm-libraries: the device API is \
                      header-only, and the host library must be built with this hipcc, since AMD's build cannot run here";

/// Each library's name, how its headers' paths start, and the advice.
const LIBRARIES: &[(&str, &str, &str)] = &[
    ("rocPRIM", "rocprim/", HEADER_ONLY),
    ("hipCUB (which needs rocPRIM)", "hipcub/", HEADER_ONLY),
    ("rocThrust (which needs rocPRIM)", "thrust/", HEADER_ONLY),
    ("hipRAND", "hiprand", RANDOM),
    ("rocRAND", "rocrand", RANDOM),
    ("hipBLAS", "hipblas", PRECOMPILED),
    ("rocBLAS", "rocblas", PRECOMPILED),
    ("hipFFT", "hipfft", PRECOMPILED),
    ("rocFFT", "rocfft", PRECOMPILED),
    ("hipSPARSE", "hipsparse", PRECOMPILED),
    ("rocSPARSE", "rocsparse", PRECOMPILED),
    ("hipSOLVER", "hipsolver", PRECOMPILED),
    ("rocSOLVER", "rocsolver", PRECOMPILED),
    ("MIOpen", "miopen/", PRECOMPILED),
    ("RCCL", "rccl", PRECOMPILED),
    ("The HSA runtime", "hsa/", "is not supported: rosehip offers HIP alone"),
    ("CUDA", "cuda", "is not what hipcc compiles; convert the source to HIP first, for example with hipify-perl"),
];

/// A note to print after these diagnostics of clang's, if they are about such a header.
pub fn advice_on_missing_header(diagnostics: &str) -> Option<String> {
    let (before, _) = diagnostics.split_once("' file not found")?;
    let (_, header) = before.rsplit_once('\'')?;
    let (library, _, advice) = LIBRARIES.iter().find(|(_, start, _)| header.starts_with(start))?;
    Some(format!("note: {library} {advice}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_libraries_get_advice() {
        let advice =
            |header| advice_on_missing_header(&format!("it's.hip:1:10: fatal error: '{header}' file not found"));
        assert!(advice("hipblas/hipblas.h").unwrap().starts_with("note: hipBLAS is not supported"));
        assert!(advice("thrust/sort.h").unwrap().contains("header-only"));
        assert_eq!(advice("mine.h"), None);
    }
}
