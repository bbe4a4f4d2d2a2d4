//! Makes the C functions of a family, each of which converts its arguments and calls the one Rust function.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Family, Form, Instance, Library, Member, Parameter, Role, Slot};
use crate::declaration::Support;

pub fn expand(family: &Family) -> TokenStream {
    let Family { attributes, visibility, signature, body, .. } = family;
    let function = match family.options.support {
        Support::None(_) => quote!(),
        _ => quote!(#(#attributes)* #[allow(clippy::too_many_arguments)] #visibility #signature #body),
    };
    let exports = family.members().into_iter().map(|member| export(family, member));
    quote!(#function #(#exports)*)
}

fn export(family: &Family, member: Member) -> TokenStream {
    let symbol = member.symbol();
    let export = format_ident!("export_{symbol}");
    let status = match member.library {
        Library::Hip => quote!(crate::types::hipblasStatus_t),
        Library::Roc | Library::Solver => quote!(crate::types::rocblas_status),
    };
    let parameters = family.slots(member.form).into_iter().map(|slot| c_parameter(slot, member));
    let call = match &family.options.support {
        Support::None(reason) => quote!(crate::boundary::unsupported(#symbol, #reason)),
        _ => call(family, member),
    };
    quote! {
        #[unsafe(export_name = #symbol)]
        #[allow(unused_variables, non_snake_case, clippy::too_many_arguments, clippy::useless_conversion)]
        extern "C" fn #export(#(#parameters),*) -> #status {
            crate::boundary::library_status(#symbol, &mut || #call)
        }
    }
}

fn c_parameter(slot: Slot, member: Member) -> TokenStream {
    let (name, kind) = match slot {
        Slot::StrideOf(array) => (array.stride_name(), quote!(i64)),
        Slot::Own(Parameter { name, kind, role, .. }) => {
            let kind = match role {
                Role::Int | Role::BatchCount if member.is_64 => quote!(i64),
                Role::Int | Role::BatchCount => quote!(i32),
                Role::Enumeration(_) => quote!(u32),
                Role::Plain | Role::Form => quote!(#kind),
                Role::Real => {
                    let element = &member.instance.types[0];
                    quote!(Real<#element>)
                }
                Role::Call | Role::Scalar | Role::Results => quote!(usize),
                Role::Input | Role::Output | Role::Strided | Role::StridedInput => quote!(usize),
            };
            (name.clone(), kind)
        }
    };
    quote!(#name: #kind)
}

/// hipBLAS refuses a bad enumeration before it looks at the handle, and rocBLAS after.
fn call(family: &Family, member: Member) -> TokenStream {
    let Member { instance: Instance { types, .. }, is_64, form, .. } = member;
    let library = match member.library {
        Library::Hip => quote!(crate::Library::Hip),
        Library::Roc | Library::Solver => quote!(crate::Library::Roc),
    };
    let mut conversions = Vec::new();
    let mut arguments = Vec::new();
    for parameter in &family.parameters {
        let name = &parameter.name;
        let stride = parameter.stride_name();
        arguments.push(match (parameter.role, form) {
            (Role::Call, _) if member.library == Library::Solver => quote!(&crate::Call::begin(#name, #is_64)?),
            (Role::Call, _) => quote!(&*crate::Call::begin(#name, #is_64)?),
            (Role::Form, Form::Single) => quote!(Form::Single),
            (Role::Form, Form::Batched) => quote!(Form::Batched),
            (Role::Form, Form::Strided) => quote!(Form::Strided),
            (Role::BatchCount, Form::Single) => quote!(1),
            (Role::Int | Role::BatchCount, _) => quote!(#name.into()),
            (Role::Scalar, _) => quote!(crate::Scalar::new(#name)),
            (Role::Results, _) => quote!(crate::Results::new(#name)),
            (Role::Input | Role::Output, Form::Batched) => quote!(crate::Arrays::table(#name)),
            (Role::Input | Role::Output | Role::Strided | Role::StridedInput, _) => {
                let stride = if parameter.has_stride(form) { quote!(#stride) } else { quote!(0) };
                quote!(crate::Arrays::strided(#name, #stride))
            }
            (Role::Enumeration(_), _) if member.library == Library::Solver => quote!(#name.try_into()?),
            (Role::Enumeration(_), _) if member.library == Library::Hip => {
                conversions.push(quote!(let #name = crate::Enumeration::from_c(#name, #library)?;));
                quote!(#name)
            }
            (Role::Enumeration(_), _) => quote!(crate::Enumeration::from_c(#name, #library)?),
            (Role::Plain | Role::Real, _) => quote!(#name),
        });
    }
    let function = &family.signature.ident;
    quote!({ #(#conversions)* Ok(#function::<#(#types),*>(#(#arguments),*)?) })
}
