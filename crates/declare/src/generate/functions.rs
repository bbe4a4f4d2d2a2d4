//! The prototypes, the version script and the coverage table.

use std::collections::BTreeMap;
use std::fmt::Write;

use syn::ReturnType;

use super::{NOTICE, annotated, check, check_header, declare, spell};
use crate::declaration::{Declaration, Support};

pub const OPEN_PROTOTYPES: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif\n#pragma GCC visibility push(default)\n";
pub const CLOSE_PROTOTYPES: &str = "#pragma GCC visibility pop\n#ifdef __cplusplus\n}\n#endif\n";

/// Every function, by name.
fn declarations() -> BTreeMap<String, Declaration> {
    let read = |(options, function)| {
        let declaration = Declaration::parse(options, function).unwrap();
        (declaration.signature.ident.to_string(), declaration)
    };
    annotated("crates/capi/src/**/*.rs", "hip").into_iter().map(read).collect()
}

fn symbols(name: &str, declaration: &Declaration) -> impl Iterator<Item = String> {
    [Some(name.to_owned()), declaration.options.per_thread.then(|| format!("{name}_spt"))].into_iter().flatten()
}

pub fn prototype(symbol: &str, declaration: &Declaration) -> String {
    let is_twin = declaration.signature.ident != symbol;
    let parameters: Vec<_> = declaration
        .c_parameters()
        .map(|parameter| {
            if parameter.is_variadic() {
                return "...".to_owned();
            }
            let default = if is_twin { &parameter.twin_default } else { &parameter.plain_default };
            let default = default.as_ref().map(|value| format!(" __dparm({value})"));
            declare(&parameter.kind, &parameter.name.to_string()) + &default.unwrap_or_default()
        })
        .collect();
    let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
    let returned = match &declaration.signature.output {
        ReturnType::Default => "void".to_owned(),
        ReturnType::Type(_, kind) => spell(kind),
    };
    let is_deprecated = declaration.options.deprecated && !is_twin;
    let deprecation = if is_deprecated { "HIP_DEPRECATED(HIP_DEPRECATED_MSG)\n" } else { "" };
    format!("{deprecation}{returned} {symbol}({parameters});\n")
}

fn has_prototype(name: &str) -> bool {
    // clang declares the registration hooks itself.
    let is_hook = name.starts_with("__hipRegister") || name.starts_with("__hipUnregister");
    let is_for_tools = name.starts_with("rosehip")
        || name.starts_with("amd_")
        || matches!(name, "hipGetCmdName" | "hipRegisterTracerCallback");
    let is_macro = matches!(name, "hipGetDeviceProperties" | "hipChooseDevice");
    !(is_hook || is_for_tools || is_macro)
}

#[test]
fn the_prototypes_are_current() {
    let mut headers = BTreeMap::<_, String>::new();
    let mut renames = String::new();
    for (name, declaration) in declarations().into_iter().filter(|(name, _)| has_prototype(name)) {
        let header = match &declaration.options.header {
            Some(group) => format!("{group}_functions.h"),
            None if name.contains("Graph") => "graph_functions.h".to_owned(),
            None => "functions.h".to_owned(),
        };
        let prototypes = symbols(&name, &declaration).map(|symbol| prototype(&symbol, &declaration));
        headers.entry(header).or_default().extend(prototypes);
        if declaration.options.per_thread {
            writeln!(renames, "#define {name} __HIP_API_SPT({name})").unwrap();
        }
    }
    for (header, prototypes) in headers {
        check_header(&header, &format!("{OPEN_PROTOTYPES}\n{prototypes}\n{CLOSE_PROTOTYPES}"));
    }
    check_header("per_thread_names.h", &renames);
}

#[test]
fn the_version_script_is_current() {
    let mut versions = BTreeMap::<_, String>::new();
    for (name, declaration) in declarations() {
        let names: Vec<_> = symbols(&name, &declaration).collect();
        // Most twins came with 5.2 and 5.3, whatever the age of the plain function.
        let oldest_twin = if TWINS_OF_5_2.contains(&&*name) { "5.2" } else { "5.3" };
        let version = declaration.options.version.as_deref().expect("a version");
        let mangled = declaration.options.mangled.iter().map(|symbol| (symbol, version));
        for (symbol, version) in names.iter().zip([version, version.max(oldest_twin)]).chain(mangled) {
            writeln!(versions.entry(version.to_owned()).or_default(), "    {symbol};").unwrap();
        }
    }
    check("crates/capi/exports.map", &version_script("hip", versions));
}

/// Takes the lines that name each version's symbols.
pub fn version_script(library: &str, versions: BTreeMap<String, String>) -> String {
    let (mut script, mut parent) = (format!("/* {NOTICE} */\n"), String::new());
    for (version, names) in versions {
        let hidden = if parent.is_empty() { "  local: *;\n" } else { "" };
        writeln!(script, "{library}_{version} {{\n  global:\n{names}{hidden}}}{parent};").unwrap();
        parent = format!(" {library}_{version}");
    }
    script
}

#[rustfmt::skip]
const TWINS_OF_5_2: &[&str] = &[
    "hipMemcpy", "hipMemcpyAsync", "hipStreamSynchronize", "hipMemcpyToSymbol", "hipMemcpyFromSymbol", "hipMemcpy2D",
    "hipMemcpy2DToArray", "hipMemcpy2DFromArray", "hipMemcpy3D", "hipMemset", "hipMemset2D", "hipMemset3D",
    "hipStreamQuery", "hipStreamGetFlags", "hipStreamGetPriority", "hipStreamWaitEvent", "hipEventRecord",
    "hipLaunchKernel", "hipLaunchCooperativeKernel",
];

#[test]
fn the_coverage_page_is_current() {
    let (mut working, mut partial, mut unsupported) = (Vec::new(), String::new(), BTreeMap::<_, Vec<_>>::new());
    for (name, declaration) in declarations().into_iter().filter(|(name, _)| !name.starts_with("rosehip")) {
        let name = format!("`{name}`{}", if declaration.options.per_thread { "†" } else { "" });
        match declaration.options.support {
            Support::Full => working.push(name),
            Support::Partial(limit) => writeln!(partial, "| {name} | {limit} |").unwrap(),
            Support::None(reason) => unsupported.entry(reason).or_default().push(name),
        }
    }
    let mut page = format!("<!-- {NOTICE} -->\n{}", include_str!("coverage_preface.md"));
    writeln!(page, "\n## Partly working\n\n| Function | Limit |\n| --- | --- |\n{partial}").unwrap();
    page += "## Unsupported\n\nThese link, say why they cannot work, and return `hipErrorNotSupported` if they return a status.\n\n| Reason | Functions |\n| --- | --- |\n";
    for (reason, names) in unsupported {
        writeln!(page, "| {reason} | {} |", names.join(", ")).unwrap();
    }
    writeln!(page, "\n## Working\n\n{} functions:\n", working.len()).unwrap();
    page.extend(working.chunks(4).map(|names| names.join(" ") + "\n"));
    check("docs/api.md", &page);
}
