//! Makes the C functions of a `#[sparse]` family.
//!
//! Each library has one entry, which converts the arguments and calls the Rust function. An export only passes its
//! name and precision on to that, so that the crate compiles quickly.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Ident, Type};

use super::{ENUMERATIONS, Family, Library, Member, Parameter, split};
use crate::declaration::Support;

/// How one argument travels from C to the Rust function.
struct Passage {
    /// Its type in the entry, and in the export too unless that depends on the precision.
    raw: TokenStream,
    converted: TokenStream,
}

pub fn expand(family: &Family) -> TokenStream {
    let Family { attributes, visibility, signature, body, .. } = family;
    let members = family.members();
    let exports = members.iter().map(|member| export(family, member));
    if let Support::None(_) = family.options.support {
        return quote!(#(#exports)*);
    }
    let is_used = |library: &Library| members.iter().any(|member| member.library == *library);
    let entries = [Library::Hip, Library::Roc].into_iter().filter(is_used).map(|library| entry(family, library));
    quote!(#(#attributes)* #[allow(clippy::too_many_arguments)] #visibility #signature #body #(#entries)* #(#exports)*)
}

fn entry_name(family: &Family, library: Library) -> Ident {
    format_ident!("enter_{}_{}", if library == Library::Hip { "hip" } else { "roc" }, family.signature.ident)
}

fn in_crate(library: Library) -> TokenStream {
    if library == Library::Hip { quote!(crate::Library::Hip) } else { quote!(crate::Library::Roc) }
}

fn entry(family: &Family, library: Library) -> TokenStream {
    let entry = entry_name(family, library);
    let function = &family.signature.ident;
    let library_value = in_crate(library);
    let parameters = family.c_parameters(library).map(|parameter| {
        let name = &parameter.name;
        let raw = passage(parameter, library).raw;
        quote!(#name: #raw)
    });
    let arguments = family.parameters.iter().map(|parameter| match split(&parameter.kind).0.as_str() {
        "Library" => library_value.clone(),
        _ if parameter.is_in(library) => passage(parameter, library).converted,
        _ => quote!(Default::default()),
    });
    quote! {
        #[allow(unused_variables, clippy::too_many_arguments)]
        fn #entry(entered_symbol: &'static str, entered_precision: crate::Datatype, #(#parameters),*) -> u32 {
            crate::enter(#library_value, entered_symbol, &mut || #function(#(#arguments),*))
        }
    }
}

fn passage(Parameter { name, kind, .. }: &Parameter, library: Library) -> Passage {
    let library = in_crate(library);
    let (outer, argument) = split(kind);
    let (raw, converted) = match outer.as_str() {
        "Call" => (quote!(usize), quote!(&crate::Call::begin(#name, #library)?)),
        "Int" => (quote!(i32), quote!(i64::from(#name))),
        "Input" | "Output" | "Scalar" => {
            let element = match argument.map(|element| split(element).0).as_deref() {
                Some("T") => quote!(entered_precision),
                Some("Real") => quote!(entered_precision.real()),
                Some("Int") => quote!(crate::Datatype::I32),
                Some("f32") => quote!(crate::Datatype::F32),
                Some("f64") => quote!(crate::Datatype::F64),
                _ => quote!(crate::Datatype::U8),
            };
            (quote!(usize), quote!(crate::Array::new(#name, #element)))
        }
        "Number" => (quote!(crate::Value), quote!(#name)),
        "Answer" => (quote!(usize), quote!(crate::Answer::new(#name, #library))),
        other if ENUMERATIONS.iter().any(|known| known.0 == other) => {
            (quote!(u32), quote!(<#kind as crate::Enumeration>::from_c(#name, #library)?))
        }
        _ => (quote!(#kind), quote!(#name)),
    };
    Passage { raw, converted }
}

/// The C type of `Number<T>` or `Number<Real>`, which is passed by value.
fn number_type(kind: &Type, precision: Option<char>) -> Option<TokenStream> {
    let (outer, argument) = split(kind);
    let is_real = argument.is_some_and(|element| split(element).0 == "Real");
    (outer == "Number").then(|| match (precision, is_real) {
        (Some('c'), false) => quote!(rosehip_library::Complex32),
        (Some('z'), false) => quote!(rosehip_library::Complex64),
        (Some('s' | 'c'), _) => quote!(f32),
        _ => quote!(f64),
    })
}

fn export(family: &Family, member: &Member) -> TokenStream {
    let &Member { library, ref symbol, precision, .. } = member;
    let export = format_ident!("export_{symbol}");
    let attributes = quote!(#[unsafe(export_name = #symbol)] #[allow(clippy::too_many_arguments)]);
    if let Support::None(reason) = &family.options.support {
        // C's caller removes its own arguments, so a function that reads none need not list them.
        let library = in_crate(library);
        return quote!(#attributes extern "C" fn #export() -> u32 { crate::refuse(#library, #symbol, #reason) });
    }
    let mut parameters = Vec::new();
    let mut arguments = Vec::new();
    for parameter @ Parameter { name, kind, .. } in family.c_parameters(library) {
        let number = number_type(kind, precision);
        arguments.push(if number.is_some() { quote!(crate::Value::known(#name)) } else { quote!(#name) });
        let raw = number.unwrap_or_else(|| passage(parameter, library).raw);
        parameters.push(quote!(#name: #raw));
    }
    let entry = entry_name(family, library);
    let precision = match precision {
        Some('s') => quote!(F32),
        Some('d') => quote!(F64),
        Some('c') => quote!(C32),
        Some('z') => quote!(C64),
        _ => quote!(U8),
    };
    quote! {
        #attributes
        extern "C" fn #export(#(#parameters),*) -> u32 {
            #entry(#symbol, crate::Datatype::#precision, #(#arguments),*)
        }
    }
}
