//! The math libraries' prototypes and enumerations, and their coverage page.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::functions::{CLOSE_PROTOTYPES, OPEN_PROTOTYPES, prototype};
use super::types::{enumerations, handles, member_lines};
use super::{NOTICE, annotated, check, families, items};
use crate::declaration::{Declaration, Support};
use crate::family::Family;

struct Library {
    title: &'static str,
    /// Its functions' names start with this, and it names its folder of headers and its module of types.
    prefix: &'static str,
    source: &'static str,
    /// The tag of an enumeration is its name with this ending. Without one it has no tag.
    tag_ending: Option<&'static str>,
    /// If not, the installation has AMD's own.
    has_headers: bool,
}

const LIBRARIES: &[Library] = &[
    Library { title: "hipBLAS", prefix: "hipblas", source: "blas", tag_ending: None, has_headers: true },
    Library { title: "rocBLAS", prefix: "rocblas", source: "blas", tag_ending: Some("_"), has_headers: true },
    Library { title: "hipFFT", prefix: "hipfft", source: "fft", tag_ending: Some("_t"), has_headers: true },
    Library { title: "rocFFT", prefix: "rocfft", source: "fft", tag_ending: Some("_e"), has_headers: true },
    Library { title: "hipSOLVER", prefix: "hipsolver", source: "solver", tag_ending: None, has_headers: true },
    Library { title: "rocSOLVER", prefix: "rocsolver", source: "solver", tag_ending: Some("_"), has_headers: true },
    Library { title: "hipRAND", prefix: "hiprand", source: "rand", tag_ending: None, has_headers: false },
    Library { title: "rocRAND", prefix: "rocrand", source: "rand", tag_ending: None, has_headers: false },
    Library { title: "hipSPARSE", prefix: "hipsparse", source: "sparse", tag_ending: None, has_headers: true },
    Library { title: "rocSPARSE", prefix: "rocsparse", source: "sparse", tag_ending: Some("_"), has_headers: true },
    Library { title: "RCCL", prefix: "rccl", source: "rccl", tag_ending: None, has_headers: true },
];

/// It has types and no functions.
const HIPBLAS_COMMON: Library = Library { prefix: "hipblas-common", ..LIBRARIES[0] };

/// It is here for the coverage page, and [`super::comgr`] makes its headers.
const COMGR: Library =
    Library { title: "comgr", prefix: "amd_comgr", source: "comgr", tag_ending: None, has_headers: false };

/// hipSOLVER's headers define these enumerations too, and whichever header comes first defines the macro.
const GUARDS: [(&str, &str); 4] = [
    ("hipblasOperation_t", "HIPBLAS_OPERATION_DECLARED"),
    ("hipblasFillMode_t", "HIPBLAS_FILL_MODE_DECLARED"),
    ("hipblasDiagType_t", "HIPBLAS_DIAG_TYPE_DECLARED"),
    ("hipblasSideMode_t", "HIPBLAS_SIDE_MODE_DECLARED"),
];

/// The enumerations whose names start so are in a header of their own, which `hipfft.h` does not include.
const LATE_TYPES: [(&str, &str); 3] =
    [("hipfftXt", "xt_types.h"), ("hipfftMp", "mp_types.h"), ("hiplib", "descriptor_types.h")];

struct Function {
    /// That of a precision's plain form stands for all its forms.
    listed_as: String,
    prototype: String,
    /// Its prototype is in `NAME_functions.h`, and not in `functions.h`.
    header: Option<String>,
    support: Support,
}

impl Library {
    fn functions(&self) -> BTreeMap<String, Function> {
        let sources = format!("crates/{}/src/**/*.rs", self.source);
        let mut functions = BTreeMap::new();
        for (options, item) in annotated(&sources, "hip") {
            let declaration = Declaration::parse(options, item).unwrap();
            let name = declaration.signature.ident.to_string();
            let symbols = [Some(name.clone()), declaration.options.profiled.then(|| format!("p{name}"))];
            let declared = symbols.iter().flatten().filter(|_| self.has_headers);
            let prototype = declared.map(|symbol| prototype(symbol, &declaration)).collect();
            let (header, support) = (declaration.options.header, declaration.options.support);
            functions.insert(name.clone(), Function { listed_as: name, prototype, header, support });
        }
        let blas = annotated(&sources, "blas").into_iter().map(|(options, item)| Family::parse(options, item));
        let solvers =
            annotated(&sources, "rocsolver").into_iter().map(|(options, item)| Family::parse_rocsolver(options, item));
        for family in blas.chain(solvers).map(Result::unwrap) {
            for member in family.members() {
                let plainest = crate::family::Member { form: family.options.forms[0], is_64: false, ..member };
                let prototype = families::prototype(&family, member);
                let support = family.options.support.clone();
                let header = family.options.is_beta.then(|| "beta".to_owned());
                functions
                    .insert(member.symbol(), Function { listed_as: plainest.symbol(), prototype, header, support });
            }
        }
        for (options, item) in annotated(&sources, "sparse") {
            let family = crate::sparse::Family::parse(options, item).unwrap();
            for member in family.members() {
                let prototype = super::sparse::prototype(&family, &member);
                let support = family.options.support.clone();
                let function = Function { listed_as: member.symbol.clone(), prototype, header: None, support };
                functions.insert(member.symbol, function);
            }
        }
        for (options, item) in annotated(&sources, "hipsolver") {
            let family = crate::hipsolver::Family::parse(options, item).unwrap();
            for member in family.members() {
                let prototype = super::hipsolver::prototype(&family, member);
                let header = super::hipsolver::header(member);
                let support = family.options.support.clone();
                let listed_as = family.symbol(member);
                functions.insert(listed_as.clone(), Function { listed_as, prototype, header, support });
            }
        }
        // A crate that is named as its library is linked only once.
        functions.retain(|name, _| name.starts_with(self.prefix) || self.source == self.prefix);
        functions
    }

    fn check_types(&self) {
        let items = items(&format!("crates/{}/src/types/{}.rs", self.source, self.prefix.replace('-', "_")));
        let mut text = String::new();
        for (name, tag) in handles(&items) {
            let target = if tag == "void" { tag } else { format!("struct {tag}") };
            let qualifier = if name.to_lowercase().contains("const") { "const " } else { "" };
            writeln!(text, "typedef {qualifier}{target}* {name};").unwrap();
        }
        let mut headers = BTreeMap::from([("types.h", text)]);
        for (name, members) in enumerations(&items) {
            let file = LATE_TYPES.iter().find(|(start, _)| name.starts_with(start)).map_or("types.h", |(_, file)| file);
            let tag = self.tag_ending.map(|ending| format!("{name}{ending} ")).unwrap_or_default();
            let definition = format!("typedef enum {tag}{{\n{}}} {name};\n", member_lines(&members));
            *headers.entry(file).or_default() += &match GUARDS.iter().find(|(guarded, _)| *guarded == name) {
                Some((_, guard)) => format!("#ifndef {guard}\n#define {guard}\n{definition}#endif\n"),
                None => definition,
            };
        }
        for (file, text) in headers {
            self.check_header(file, &text);
        }
    }

    fn check_header(&self, name: &str, text: &str) {
        check(&format!("include/{}/api/{name}", self.prefix), &format!("/* {NOTICE} */\n#pragma once\n\n{text}"));
    }
}

#[test]
fn the_libraries_headers_are_current() {
    for library in LIBRARIES.iter().filter(|library| library.has_headers) {
        let mut headers = BTreeMap::<_, String>::new();
        for Function { header, prototype, .. } in library.functions().into_values() {
            let is_beta = header.as_deref() == Some("beta");
            let mark = if is_beta { "ROCBLAS_DEPRECATED_MSG(\"This is a beta feature.\")\n" } else { "" };
            let file = header.map_or("functions.h".into(), |name| format!("{name}_functions.h"));
            headers.entry(file).or_default().extend([mark, &prototype]);
        }
        for (file, prototypes) in headers {
            library.check_header(&file, &format!("{OPEN_PROTOTYPES}\n{prototypes}\n{CLOSE_PROTOTYPES}"));
        }
        library.check_types();
    }
    HIPBLAS_COMMON.check_types();
}

#[test]
fn the_libraries_coverage_page_is_current() {
    let mut counts =
        String::from("| Library | Functions | Working | Partly | Not done |\n| --- | --: | --: | --: | --: |\n");
    let mut details = String::new();
    for library in LIBRARIES.iter().chain([&COMGR]) {
        let functions = library.functions();
        let mut limits = BTreeMap::<_, Vec<_>>::new();
        let mut tally = [0; 3];
        for Function { listed_as, support, .. } in functions.values() {
            let (column, limit) = match support {
                Support::Full => (0, None),
                Support::Partial(limit) => (1, Some(("Partly", limit))),
                Support::None(reason) => (2, Some(("Not done", reason))),
            };
            tally[column] += 1;
            if let Some(names) = limit.map(|limit| limits.entry(limit).or_default()) {
                let name = format!("`{listed_as}`");
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        let [working, partial, missing] = tally;
        writeln!(counts, "| {} | {} | {working} | {partial} | {missing} |", library.title, functions.len()).unwrap();
        if !limits.is_empty() {
            writeln!(details, "\n## {}\n\n| State | Why | Functions |\n| --- | --- | --- |", library.title).unwrap();
        }
        for ((state, why), names) in limits {
            writeln!(details, "| {state} | {why} | {} |", names.join(", ")).unwrap();
        }
    }
    let preface = include_str!("libraries_preface.md");
    check("docs/library-api.md", &format!("<!-- {NOTICE} -->\n{preface}\n{counts}{details}"));
}
