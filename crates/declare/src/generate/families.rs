//! The C prototypes of a `#[blas]` function's members.

use quote::ToTokens;
use syn::{GenericArgument, PathArguments, Type};

use super::declare;
use crate::family::{ENUMERATIONS, Family, Form, Library, Member, Parameter, Role, Slot, Spelling};

/// Each element's name in Rust, in hipBLAS and in rocBLAS, and the Rust name of its real type.
const ELEMENTS: [(&str, &str, &str, &str); 7] = [
    ("f32", "float", "float", "f32"),
    ("f64", "double", "double", "f64"),
    ("Complex32", "hipComplex", "rocblas_float_complex", "f32"),
    ("Complex64", "hipDoubleComplex", "rocblas_double_complex", "f64"),
    ("f16", "hipblasHalf", "rocblas_half", "f16"),
    ("bf16", "hipblasBfloat16", "rocblas_bfloat16", "bf16"),
    ("Void", "void", "void", "Void"),
];

pub fn prototype(family: &Family, member: Member) -> String {
    if family.options.is_undeclared {
        return String::new();
    }
    let speller = Speller { family, member };
    let parameters: Vec<_> = family.slots(member.form).into_iter().map(|slot| speller.parameter(slot)).collect();
    format!("{} {}({});\n", speller.choose("hipblasStatus_t", "rocblas_status"), member.symbol(), parameters.join(", "))
}

struct Speller<'a> {
    family: &'a Family,
    member: Member<'a>,
}

impl Speller<'_> {
    fn choose(&self, hip: &'static str, roc: &'static str) -> &'static str {
        if self.member.library == Library::Hip { hip } else { roc }
    }

    fn int(&self) -> &'static str {
        if self.member.is_64 { "int64_t" } else { self.choose("int", "rocblas_int") }
    }

    /// The first of a parameter's spellings that is for this member, and for the parameter itself or for its stride.
    fn irregular<'a>(&self, parameter: &'a Parameter, of_stride: bool) -> Option<&'a str> {
        let holds = |place: &String| match place.as_str() {
            "hip" => self.member.library == Library::Hip,
            "roc" => self.member.library == Library::Roc,
            "single" => self.member.form == Form::Single,
            "batched" => self.member.form == Form::Batched,
            "strided" | "stride" => self.member.form == Form::Strided,
            other => self.member.instance.name == other,
        };
        let applies = |Spelling { places, .. }: &&Spelling| {
            places.iter().all(holds) && places.iter().any(|place| place == "stride") == of_stride
        };
        parameter.spellings.iter().find(applies).map(|spelling| spelling.c_type.as_str())
    }

    fn parameter(&self, slot: Slot) -> String {
        let parameter @ Parameter { name, kind, role, .. } = match slot {
            Slot::StrideOf(array) => {
                let c_type = self.irregular(array, true).unwrap_or(self.choose("hipblasStride", "rocblas_stride"));
                return format!("{c_type} {}", array.stride_name());
            }
            Slot::Own(parameter) => parameter,
        };
        let name = name.to_string();
        let name = name.trim_start_matches('_');
        if let Some(c_type) = self.irregular(parameter, false) {
            return match c_type.strip_prefix('T') {
                Some(stars) => format!("{}{stars} {name}", self.element(kind)),
                None => format!("{c_type} {name}"),
            };
        }
        // A table of arrays whose type another argument gives is passed as `void*`.
        let is_table = self.member.form == Form::Batched && !(parameter.is_array() && self.element(kind) == "void");
        match *role {
            Role::Call => format!("{} handle", self.choose("hipblasHandle_t", "rocblas_handle")),
            Role::Int | Role::BatchCount => format!("{} {name}", self.int()),
            Role::Input if is_table => format!("const {}* const {name}[]", self.element(kind)),
            Role::Output if is_table => format!("{}* const {name}[]", self.element(kind)),
            Role::Scalar | Role::Input | Role::StridedInput => format!("const {}* {name}", self.element(kind)),
            Role::Results | Role::Output | Role::Strided => format!("{}* {name}", self.element(kind)),
            Role::Real => format!("{} {name}", self.element(kind)),
            Role::Enumeration(index) => format!("{} {name}", self.choose(ENUMERATIONS[index].1, ENUMERATIONS[index].2)),
            Role::Plain | Role::Form => declare(kind, name),
        }
    }

    /// The C name of `X` in `Input<X>`, where `X` may be a type parameter `T` or `T::Real`.
    fn element(&self, kind: &Type) -> &'static str {
        let argument = || {
            let Type::Path(outer) = kind else { return None };
            let PathArguments::AngleBracketed(list) = &outer.path.segments[0].arguments else { return None };
            let GenericArgument::Type(Type::Path(inner)) = &list.args[0] else { return None };
            Some(&inner.path.segments)
        };
        let path = argument().unwrap_or_else(|| panic!("{} has no element", kind.to_token_stream()));
        let first = &path[0].ident;
        let is_real = matches!(kind, Type::Path(outer) if outer.path.segments[0].ident == "Real");
        if first == "Int" {
            return self.int();
        }
        let place = self.family.signature.generics.type_params().position(|parameter| parameter.ident == *first);
        let find = |name: &str| ELEMENTS.iter().find(|known| known.0 == name).expect("an element with a C name");
        let element = find(&place.map_or(first, |place| &self.member.instance.types[place]).to_string());
        let element = if path.len() > 1 || is_real { find(element.3) } else { element };
        self.choose(element.1, element.2)
    }
}
