//! Reads one `#[hipsolver]` function, and lists the C functions that it stands for.
#![cfg_attr(not(test), expect(dead_code, reason = "some items are only for the generators, which are tests"))]

mod exports;

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, FnArg, Ident, LitStr, Pat, Result, Signature, Token, Type};

pub use self::exports::expand;
use crate::declaration::Support;

/// A precision's letter, and the names of its element in Rust and in C, and of its real type in C.
pub struct Precision {
    letter: &'static str,
    element: &'static str,
    pub c_element: &'static str,
    pub c_real: &'static str,
}

const PRECISIONS: [Precision; 4] = [
    Precision { letter: "S", element: "f32", c_element: "float", c_real: "float" },
    Precision { letter: "D", element: "f64", c_element: "double", c_real: "double" },
    Precision { letter: "C", element: "Complex32", c_element: "hipFloatComplex", c_real: "float" },
    Precision { letter: "Z", element: "Complex64", c_element: "hipDoubleComplex", c_real: "double" },
];

pub struct Family {
    pub options: Options,
    attributes: Vec<Attribute>,
    signature: Signature,
    parameters: Vec<Parameter>,
    body: TokenStream,
}

#[derive(Default)]
pub struct Options {
    complex_name: Option<String>,
    only: Option<Api>,
    is_only_real: bool,
    has_two_letters: bool,
    is_dense_without_workspace: bool,
    is_dense_without_length: bool,
    /// Whether the arrays of both queries are const. Without it, only those of the `Dn` one are.
    has_const_queries: Option<bool>,
    pub support: Support,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Api {
    Regular,
    Dense,
    Sparse,
}

pub struct Parameter {
    pub name: Ident,
    pub kind: Type,
    pub role: Role,
    /// The interfaces whose queries leave it out.
    unasked_in: &'static [Api],
    /// Its value in those queries, if that is not null.
    assumed: Option<TokenStream>,
}

/// What a parameter's type makes of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Call,
    Int,
    Real,
    Input,
    Output,
    Table,
    Results,
    Workspace,
    ByteWorkspace,
    /// It is a C type already.
    Plain,
}

/// One C function.
#[derive(Clone, Copy)]
pub struct Member {
    pub precision: Option<&'static Precision>,
    pub api: Api,
    /// Whether it is the `_bufferSize` function.
    pub is_query: bool,
}

/// One parameter of a C function.
pub enum Slot<'a> {
    Own(&'a Parameter),
    /// The workspace, and then its length, which a query sets.
    Work(&'a Parameter),
    Length(&'a Parameter),
}

impl Family {
    pub fn parse(options: TokenStream, function: TokenStream) -> Result<Self> {
        let parts =
            |input: ParseStream| Ok((Attribute::parse_outer(input)?, input.parse::<Signature>()?, input.parse()?));
        let (attributes, mut signature, body) = parts.parse2(function)?;
        let parameters = signature.inputs.iter_mut().map(Parameter::take).collect::<Result<_>>()?;
        Ok(Self { options: Options::parse.parse2(options)?, attributes, signature, parameters, body })
    }

    pub fn members(&self) -> Vec<Member> {
        let precisions = match self.signature.generics.params.len() {
            0 => vec![None],
            _ => PRECISIONS.iter().take(if self.options.is_only_real { 2 } else { 4 }).map(Some).collect(),
        };
        let mut members = Vec::new();
        for api in self.options.only.map_or(vec![Api::Regular, Api::Dense], |api| vec![api]) {
            let queries: &[bool] = if self.has_workspace(api) { &[false, true] } else { &[false] };
            for &precision in &precisions {
                members.extend(queries.iter().map(|&is_query| Member { precision, api, is_query }));
            }
        }
        members
    }

    /// Such as `hipsolverDnZungqr_bufferSize`.
    pub fn symbol(&self, member: Member) -> String {
        let api = match member.api {
            Api::Regular => "",
            Api::Dense => "Dn",
            Api::Sparse => "Sp",
        };
        let letter = member.precision.map_or("", |precision| precision.letter);
        let letters = letter.repeat(if self.options.has_two_letters { 2 } else { 1 });
        let complex_name = self.options.complex_name.clone().filter(|_| matches!(letter, "C" | "Z"));
        let name = complex_name.unwrap_or_else(|| self.signature.ident.to_string());
        format!("hipsolver{api}{letters}{name}{}", if member.is_query { "_bufferSize" } else { "" })
    }

    pub fn slots(&self, member: Member) -> Vec<Slot<'_>> {
        let is_dense = member.api == Api::Dense;
        let mut slots = Vec::new();
        for parameter in &self.parameters {
            if !parameter.is_workspace() {
                slots.extend(parameter.is_in(member).then_some(Slot::Own(parameter)));
            } else if self.has_workspace(member.api) {
                let has_work = !member.is_query || (is_dense && parameter.role == Role::ByteWorkspace);
                let has_length = member.is_query || !(is_dense && self.options.is_dense_without_length);
                slots.extend(has_work.then_some(Slot::Work(parameter)));
                slots.extend(has_length.then_some(Slot::Length(parameter)));
            }
        }
        slots
    }

    /// Whether C sees this array's elements as const.
    pub fn is_const(&self, array: &Parameter, member: Member) -> bool {
        if member.is_query {
            self.options.has_const_queries.unwrap_or(member.api == Api::Dense)
        } else {
            array.role == Role::Input && member.api != Api::Regular
        }
    }

    fn has_workspace(&self, api: Api) -> bool {
        self.parameters.iter().any(Parameter::is_workspace)
            && !(api == Api::Dense && self.options.is_dense_without_workspace)
    }
}

impl Options {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut options = Self::default();
        let text = || input.parse::<Token![=]>().and_then(|_| input.parse::<LitStr>()).map(|literal| literal.value());
        while !input.is_empty() {
            let word: Ident = input.parse()?;
            match word.to_string().as_str() {
                "complex" => options.complex_name = Some(text()?),
                "only_dense" => options.only = Some(Api::Dense),
                "only_sparse" => options.only = Some(Api::Sparse),
                "only_real" => options.is_only_real = true,
                "two_letters" => options.has_two_letters = true,
                "dense_without_workspace" => options.is_dense_without_workspace = true,
                "dense_without_length" => options.is_dense_without_length = true,
                "const_queries" => options.has_const_queries = Some(true),
                "mutable_queries" => options.has_const_queries = Some(false),
                "partly" => options.support = Support::Partial(text()?),
                "unsupported" => options.support = Support::None(text()?),
                _ => return Err(Error::new(word.span(), "`#[hipsolver]` has no such option")),
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(options)
    }
}

impl Parameter {
    /// Removes the attributes for queries, which Rust does not know.
    fn take(argument: &mut FnArg) -> Result<Self> {
        const BOTH: &[Api] = &[Api::Regular, Api::Dense];
        let FnArg::Typed(typed) = argument else { return Err(Error::new_spanned(argument, "expected a parameter")) };
        let Pat::Ident(pattern) = &*typed.pat else { return Err(Error::new_spanned(typed, "expected a name")) };
        let role = match crate::sparse::split(&typed.ty).0.as_str() {
            "Call" => Role::Call,
            "Int" | "BatchCount" => Role::Int,
            "Real" => Role::Real,
            "Input" => Role::Input,
            "Output" => Role::Output,
            "Table" => Role::Table,
            "Results" => Role::Results,
            "Workspace" => Role::Workspace,
            "ByteWorkspace" => Role::ByteWorkspace,
            _ => Role::Plain,
        };
        let unasked_in = if role == Role::Results { BOTH } else { &[] };
        let mut parameter =
            Self { name: pattern.ident.clone(), kind: (*typed.ty).clone(), role, unasked_in, assumed: None };
        for attribute in typed.attrs.drain(..) {
            parameter.unasked_in = match attribute.path().require_ident()?.to_string().as_str() {
                "unasked" => BOTH,
                "unasked_in_dense" => &[Api::Dense],
                _ => return Err(Error::new_spanned(attribute, "expected `unasked` or `unasked_in_dense`")),
            };
            parameter.assumed = attribute.meta.require_list().ok().map(|list| list.tokens.clone());
        }
        Ok(parameter)
    }

    fn is_workspace(&self) -> bool {
        matches!(self.role, Role::Workspace | Role::ByteWorkspace)
    }

    fn is_in(&self, member: Member) -> bool {
        !(member.is_query && self.unasked_in.contains(&member.api))
    }
}
