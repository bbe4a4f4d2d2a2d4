//! Notes that follow clang's errors, where users would otherwise take the error for a gap in rosehip or not know the way
//! out.
//!
//! Stand-in headers or macros with an `#error` would fool `__has_include` and `#ifdef`, so the advice goes by clang's own
//! message instead.

const LEFT_OUT: &str = "is in the prefix only if rosehip's build could get it. If its folder is missing there, build rosehip \
                        again with ROCM_HEADERS set to a ROCm 7 prefix";
const PRECOMPILED: &str = "is not supported: AMD ships it as machine code for AMD GPUs, and rosehip has no replacement";

/// Each library's name, how its headers' paths start, and the advice.
const LIBRARIES: &[(&str, &str, &str)] = &[
    ("rocPRIM", "rocprim/", LEFT_OUT),
    ("hipCUB", "hipcub/", LEFT_OUT),
    ("rocThrust", "thrust/", LEFT_OUT),
    ("hipRAND", "hiprand/", LEFT_OUT),
    ("rocRAND", "rocrand/", LEFT_OUT),
    ("hipBLASLt", "hipblaslt", PRECOMPILED),
    ("hipSPARSELt", "hipsparselt", PRECOMPILED),
    ("MIOpen", "miopen/", PRECOMPILED),
    ("The HSA runtime", "hsa/", "is not supported: rosehip offers HIP alone"),
    ("CUDA", "cuda", "is not what hipcc compiles; convert the source to HIP first, for example with hipify-perl"),
];

/// Code that CUDA or an earlier ROCm accepts.
struct Refusal {
    /// One of these is in the error's own line.
    messages: &'static [&'static str],
    /// This is in the error, or in the source and the notes that follow it.
    subject: &'static str,
    remedy: &'static str,
}

const REFUSALS: &[Refusal] = &[
    Refusal {
        messages: &["constant expression", "variable length array", "integer constant", "in __host__ "],
        subject: "warpSize",
        remedy: "warpSize is no constant, and only device code has it. Size arrays for 64 lanes, or pass the size as a \
                 template argument that the host chooses by hipDeviceProp_t::warpSize",
    },
    Refusal {
        messages: &["undeclared identifier"],
        subject: "'__AMDGCN_WAVEFRONT_SIZE",
        remedy: "Use warpSize in device code. Where a constant is needed, test __GFX9__, whose waves have 64 lanes",
    },
    Refusal {
        messages: &["file not found with <angled> include"],
        subject: "",
        remedy: "Use quotes, or name the source's directory with -I",
    },
    Refusal {
        messages: &["-Wmissing-template-arg-list-after-template-kw"],
        subject: "",
        remedy: "Drop the word `template`, or add -Wno-missing-template-arg-list-after-template-kw",
    },
];

/// The notes to print after these diagnostics of clang's, each on a line of its own.
pub fn advice_on(diagnostics: &str) -> String {
    let errors: Vec<&str> = diagnostics.split("error: ").skip(1).collect();
    let refused = REFUSALS.iter().filter(|refusal| errors.iter().any(|error| refusal.explains(error)));
    let notes = refused.map(|refusal| format!("note: ROCm 7.2 refuses this too. {}.\n", refusal.remedy));
    notes.chain(errors.iter().find_map(|error| missing_library(error))).collect()
}

impl Refusal {
    fn explains(&self, error: &str) -> bool {
        let heading = error.lines().next().unwrap_or_default();
        self.messages.iter().any(|message| heading.contains(message)) && error.contains(self.subject)
    }
}

fn missing_library(error: &str) -> Option<String> {
    let (before, _) = error.split_once("' file not found")?;
    let (_, header) = before.rsplit_once('\'')?;
    let (library, _, advice) = LIBRARIES.iter().find(|(_, start, _)| header.starts_with(start))?;
    Some(format!("note: {library} {advice}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_libraries_get_advice() {
        let missing = |header| advice_on(&format!("it's.hip:1:10: fatal error: '{header}' file not found"));
        assert!(missing("miopen/miopen.h").starts_with("note: MIOpen is not supported"));
        assert!(missing("thrust/sort.h").contains("ROCM_HEADERS"));
        assert_eq!(missing("mine.h"), "");
    }

    #[test]
    fn a_refusal_needs_its_message_and_its_subject_in_one_error() {
        let not_constant = |name| {
            format!("a.hip:2:3: error: non-type template argument is not a constant expression\n 2 | f<{name}>();\n")
        };
        let unrelated = "a.hip:3:9: error: expected ';'\n 3 | x = warpSize\n";
        assert!(advice_on(&not_constant("warpSize")).starts_with("note: ROCm 7.2 refuses this too. warpSize"));
        assert_eq!(advice_on(&format!("{}{unrelated}", not_constant("lanes"))), "");
    }
}
