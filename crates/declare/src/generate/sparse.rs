//! The C prototypes of a `#[sparse]` function's members.

use syn::Type;

use super::spell;
use crate::sparse::{ENUMERATIONS, Family, Library, Member, Parameter, split};

/// Each other type that the libraries spell differently: its name in Rust, in hipSPARSE and in rocSPARSE.
const TYPES: [(&str, &str, &str); 13] = [
    ("Call", "hipsparseHandle_t", "rocsparse_handle"),
    ("Handle", "hipsparseHandle_t", "rocsparse_handle"),
    ("Int", "int", "rocsparse_int"),
    ("Void", "void", "void"),
    ("ColorInfo", "hipsparseColorInfo_t", "rocsparse_color_info"),
    ("DnMat", "hipsparseDnMatDescr_t", "rocsparse_dnmat_descr"),
    ("DnVec", "hipsparseDnVecDescr_t", "rocsparse_dnvec_descr"),
    ("HybId", "hipsparseHybMat_t", "rocsparse_hyb_mat"),
    ("MatDescr", "hipsparseMatDescr_t", "rocsparse_mat_descr"),
    ("MatInfo", "", "rocsparse_mat_info"),
    ("SpGemm", "hipsparseSpGEMMDescr_t", ""),
    ("SpMat", "hipsparseSpMatDescr_t", "rocsparse_spmat_descr"),
    ("SpVec", "hipsparseSpVecDescr_t", "rocsparse_spvec_descr"),
];

pub fn prototype(family: &Family, member: &Member) -> String {
    let parameters: Vec<_> = family.c_parameters(member.library).map(|given| parameter(given, member)).collect();
    let mark = if family.options.deprecated && member.library == Library::Roc { "ROCSPARSE_DEPRECATED\n" } else { "" };
    let status = choose(member, "hipsparseStatus_t", "rocsparse_status");
    format!("{mark}{status} {}({});\n", member.symbol, parameters.join(", "))
}

fn choose<'a>(member: &Member, hip: &'a str, roc: &'a str) -> &'a str {
    if member.library == Library::Hip { hip } else { roc }
}

fn parameter(Parameter { name, kind, spellings, .. }: &Parameter, member: &Member) -> String {
    let applies = |place: &str| place == choose(member, "hip", "roc") || member.symbol.ends_with(place);
    let c_type = match spellings.iter().find(|(place, _)| applies(place)) {
        Some((_, irregular)) => irregular.replace('?', element(member, false)),
        None => c_type(kind, member),
    };
    let name = if split(kind).0 == "Call" { "handle".into() } else { name.to_string() };
    format!("{c_type} {}", name.trim_start_matches('_'))
}

fn c_type(kind: &Type, member: &Member) -> String {
    let (outer, argument) = split(kind);
    let inner = || c_type(argument.expect("a type argument"), member);
    let constant = || inner().replace("hipsparse", "hipsparseConst").replace("rocsparse_", "rocsparse_const_");
    match outer.as_str() {
        "T" => element(member, false).into(),
        "Real" => element(member, true).into(),
        "Input" | "Scalar" => format!("const {}*", inner()),
        "Output" if member.is_const => format!("const {}*", inner()),
        "Output" | "Answer" | "Out" => format!("{}*", inner()),
        "Ptr" if member.is_const => "const void*".into(),
        "ConstId" => constant(),
        "Id" if member.is_const => constant(),
        "Id" | "Number" => inner(),
        name => match ENUMERATIONS.iter().chain(&TYPES).find(|known| known.0 == name) {
            Some((_, hip, roc)) => choose(member, hip, roc).into(),
            None => spell(kind),
        },
    }
}

fn element(member: &Member, is_real: bool) -> &'static str {
    match (member.precision, is_real) {
        (Some('c'), false) => choose(member, "hipComplex", "rocsparse_float_complex"),
        (Some('z'), false) => choose(member, "hipDoubleComplex", "rocsparse_double_complex"),
        (Some('s' | 'c'), _) => "float",
        _ => "double",
    }
}
