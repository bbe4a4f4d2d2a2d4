//! Makes the C functions of a family. A query calls the one Rust function too, which then stops after its checks.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Family, Member, Parameter, Role, Slot};
use crate::declaration::Support;

pub fn expand(family: &Family) -> TokenStream {
    let Family { attributes, signature, body, .. } = family;
    let function = match family.options.support {
        Support::None(_) => quote!(),
        _ => quote!(#(#attributes)* #[allow(clippy::too_many_arguments)] #signature #body),
    };
    let exports = family.members().into_iter().map(|member| export(family, member));
    quote!(#function #(#exports)*)
}

fn export(family: &Family, member: Member) -> TokenStream {
    let symbol = family.symbol(member);
    let export = format_ident!("export_{symbol}");
    let parameters = family.slots(member).into_iter().map(|slot| c_parameter(slot, member));
    let call = match &family.options.support {
        Support::None(reason) => quote!(crate::boundary::unsupported(#symbol, #reason)),
        _ => call(family, member),
    };
    quote! {
        #[unsafe(export_name = #symbol)]
        #[allow(unused_variables, non_snake_case, clippy::too_many_arguments, clippy::needless_question_mark)]
        extern "C" fn #export(#(#parameters),*) -> crate::types::hipsolverStatus_t {
            crate::boundary::library_status(#symbol, &mut || #call)
        }
    }
}

fn element(member: Member) -> Option<syn::Ident> {
    member.precision.map(|precision| format_ident!("{}", precision.element))
}

fn c_parameter(slot: Slot, member: Member) -> TokenStream {
    match slot {
        Slot::Work(_) => quote!(work: usize),
        Slot::Length(workspace) => {
            let kind = if workspace.role == Role::ByteWorkspace { quote!(usize) } else { quote!(i32) };
            if member.is_query { quote!(lwork: Out<#kind>) } else { quote!(lwork: #kind) }
        }
        Slot::Own(Parameter { name, kind, role, .. }) => {
            let element = element(member);
            match role {
                Role::Int => quote!(#name: i32),
                Role::Real => quote!(#name: Real<#element>),
                Role::Plain => quote!(#name: #kind),
                _ => quote!(#name: usize),
            }
        }
    }
}

fn call(family: &Family, member: Member) -> TokenStream {
    let function = &family.signature.ident;
    let element = element(member);
    let arguments = family.parameters.iter().map(|parameter| argument(parameter, member));
    let call = quote!(#function::<#element>(#(#arguments),*));
    match family.parameters.iter().find(|parameter| parameter.role == Role::Call) {
        Some(Parameter { name, .. }) if member.is_query => quote!(Ok(crate::hip::ask(#name, lwork, &|#name| #call)?)),
        Some(Parameter { name, .. }) => quote!({
            let #name = &crate::Call::begin(#name, false)?;
            Ok(#call?)
        }),
        None => quote!(Ok(#call?)),
    }
}

fn argument(parameter: &Parameter, member: Member) -> TokenStream {
    let name = &parameter.name;
    let value = if parameter.is_in(member) { quote!(#name) } else { parameter.assumed.clone().unwrap_or(quote!(0)) };
    match parameter.role {
        Role::Call | Role::Real | Role::Plain => value,
        Role::Int => quote!(i64::from(#value)),
        Role::Input | Role::Output | Role::Results => quote!(crate::Arrays::new(#value)),
        Role::Table => quote!(crate::Arrays::table(#value)),
        Role::Workspace | Role::ByteWorkspace => quote!(Default::default()),
    }
}
