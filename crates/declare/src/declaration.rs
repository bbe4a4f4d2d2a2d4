//! Reads one `#[hip]` function.
#![cfg_attr(not(test), expect(dead_code, reason = "some fields are only for the generators, which are tests"))]

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, Error, FnArg, GenericArgument, Ident, LitStr, Pat, PathArguments, Result, Signature, Token, Type,
    Visibility,
};

pub struct Declaration {
    pub options: Options,
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: Signature,
    pub parameters: Vec<Parameter>,
    pub body: TokenStream,
}

/// What stands between the attribute's parentheses.
#[derive(Default)]
pub struct Options {
    /// A math library's symbols have none.
    pub version: Option<String>,
    pub per_thread: bool,
    pub profiled: bool,
    pub deprecated: bool,
    /// The group of prototypes that it belongs to, if `hip_runtime_api.h` does not declare it.
    pub header: Option<String>,
    /// Its C++ symbol, if it has one too.
    pub mangled: Option<String>,
    pub support: Support,
}

#[derive(Clone, Default)]
pub enum Support {
    #[default]
    Full,
    Partial(String),
    None(String),
}

pub struct Parameter {
    pub name: Ident,
    pub kind: Type,
    /// The C++ default argument.
    pub plain_default: Option<String>,
    /// The same, in the `_spt` twin.
    pub twin_default: Option<String>,
}

impl Declaration {
    pub fn parse(options: TokenStream, function: TokenStream) -> Result<Self> {
        let parts = |input: ParseStream| {
            Ok((Attribute::parse_outer(input)?, input.parse()?, input.parse::<Signature>()?, input.parse()?))
        };
        let (attributes, visibility, mut signature, body) = parts.parse2(function)?;
        let parameters = signature.inputs.iter_mut().map(Parameter::take).collect::<Result<_>>()?;
        let options = parse_options.parse2(options)?;
        Ok(Self { options, attributes, visibility, signature, parameters, body })
    }

    pub fn c_parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| !parameter.is_hidden())
    }
}

fn parse_options(input: ParseStream) -> Result<Options> {
    let version = input.parse::<Option<LitStr>>()?.map(|literal| literal.value());
    let mut options = Options { version, ..Options::default() };
    let text = || input.parse::<Token![=]>().and_then(|_| input.parse::<LitStr>()).map(|literal| literal.value());
    while input.parse::<Option<Token![,]>>().is_ok() && !input.is_empty() {
        let option: Ident = input.parse()?;
        match option.to_string().as_str() {
            "per_thread" => options.per_thread = true,
            "profiled" => options.profiled = true,
            "deprecated" => options.deprecated = true,
            "header" => options.header = Some(text()?),
            "mangled" => options.mangled = Some(text()?),
            "partly" => options.support = Support::Partial(text()?),
            "unsupported" => options.support = Support::None(text()?),
            _ => return Err(Error::new(option.span(), "`#[hip]` has no such option")),
        }
    }
    Ok(options)
}

impl Parameter {
    /// Removes the attributes for default arguments, which Rust does not know.
    fn take(argument: &mut FnArg) -> Result<Self> {
        let FnArg::Typed(typed) = argument else { return Err(Error::new_spanned(argument, "expected a parameter")) };
        let Pat::Ident(pattern) = &*typed.pat else { return Err(Error::new_spanned(typed, "expected a name")) };
        let mut parameter =
            Self { name: pattern.ident.clone(), kind: (*typed.ty).clone(), plain_default: None, twin_default: None };
        for attribute in typed.attrs.drain(..) {
            let value = Some(attribute.parse_args::<TokenStream>()?.to_string());
            match attribute.path().require_ident()?.to_string().as_str() {
                "default" => {
                    parameter.plain_default = value.clone();
                    parameter.twin_default = value;
                }
                "plain_default" => parameter.plain_default = value,
                "twin_default" => parameter.twin_default = value,
                _ => return Err(Error::new_spanned(attribute, "expected a default argument")),
            }
        }
        Ok(parameter)
    }

    pub fn is_variadic(&self) -> bool {
        is_named(&self.kind, "Variadic")
    }

    pub fn is_hidden(&self) -> bool {
        is_named(&self.kind, "DefaultStream")
    }
}

pub fn is_named(kind: &Type, name: &str) -> bool {
    matches!(kind, Type::Path(path) if path.path.is_ident(name))
}

/// `C` in a math library's `Status<C>`.
pub fn status_code(kind: &Type) -> Option<&Type> {
    let Type::Path(path) = kind else { return None };
    let segment = path.path.segments.first().filter(|segment| segment.ident == "Status")?;
    let PathArguments::AngleBracketed(list) = &segment.arguments else { return None };
    if let GenericArgument::Type(code) = list.args.first()? { Some(code) } else { None }
}
