//! Reads one `#[sparse]` function, and lists the C functions that it stands for.
#![cfg_attr(not(test), expect(dead_code, reason = "some fields are only for the generators, which are tests"))]

mod exports;

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, Error, FnArg, GenericArgument, Ident, LitStr, Pat, PathArguments, Result, Signature, Token, Type,
    Visibility,
};

pub use self::exports::expand;
use crate::declaration::Support;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    Hip,
    Roc,
}

/// Each enumeration that becomes a Rust one at the boundary: its name in Rust, in hipSPARSE and in rocSPARSE.
pub const ENUMERATIONS: [(&str, &str, &str); 14] = [
    ("Action", "hipsparseAction_t", "rocsparse_action"),
    ("Base", "hipsparseIndexBase_t", "rocsparse_index_base"),
    ("Datatype", "hipDataType", "rocsparse_datatype"),
    ("Diagonal", "hipsparseDiagType_t", "rocsparse_diag_type"),
    ("Direction", "hipsparseDirection_t", "rocsparse_direction"),
    ("Fill", "hipsparseFillMode_t", "rocsparse_fill_mode"),
    ("Format", "hipsparseFormat_t", "rocsparse_format"),
    ("IndexType", "hipsparseIndexType_t", "rocsparse_indextype"),
    ("MatrixType", "hipsparseMatrixType_t", "rocsparse_matrix_type"),
    ("Operation", "hipsparseOperation_t", "rocsparse_operation"),
    ("Order", "hipsparseOrder_t", "rocsparse_order"),
    ("Partition", "hipsparseHybPartition_t", "rocsparse_hyb_partition"),
    ("PointerMode", "hipsparsePointerMode_t", "rocsparse_pointer_mode"),
    ("Storage", "", "rocsparse_storage_mode"),
];

pub struct Family {
    pub options: Options,
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: Signature,
    pub parameters: Vec<Parameter>,
    pub body: TokenStream,
}

pub struct Options {
    names: Vec<Name>,
    precisions: &'static str,
    pub deprecated: bool,
    pub support: Support,
}

struct Name {
    library: Library,
    /// It lacks the library's prefix, and `?` stands for a precision's letter.
    pattern: String,
    is_const: bool,
}

pub struct Parameter {
    pub name: Ident,
    pub kind: Type,
    /// The library that has it, if the other does not.
    only: Option<Library>,
    /// Each C type that AMD's header has in place of the regular one, after the word that says where.
    pub spellings: Vec<(String, String)>,
}

/// One C function.
pub struct Member {
    pub library: Library,
    pub symbol: String,
    /// One of `sdcz`, if its name has a precision.
    pub precision: Option<char>,
    /// Whether it takes const descriptors and arrays, as `hipsparseCreateConstCsr` does.
    pub is_const: bool,
}

impl Family {
    pub fn parse(options: TokenStream, function: TokenStream) -> Result<Self> {
        let parts = |input: ParseStream| {
            Ok((Attribute::parse_outer(input)?, input.parse()?, input.parse::<Signature>()?, input.parse()?))
        };
        let (attributes, visibility, mut signature, body) = parts.parse2(function)?;
        let parameters = signature.inputs.iter_mut().map(Parameter::take).collect::<Result<_>>()?;
        Ok(Self { options: Options::parse.parse2(options)?, attributes, visibility, signature, parameters, body })
    }

    pub fn members(&self) -> Vec<Member> {
        let mut members = Vec::new();
        for &Name { library, ref pattern, is_const } in &self.options.names {
            let precisions: Vec<_> =
                if pattern.contains('?') { self.options.precisions.chars().map(Some).collect() } else { vec![None] };
            for precision in precisions {
                let letter = precision.map(String::from).unwrap_or_default();
                let symbol = match library {
                    Library::Hip => format!("hipsparse{}", pattern.replace('?', &letter.to_uppercase())),
                    Library::Roc => format!("rocsparse_{}", pattern.replace('?', &letter)),
                };
                members.push(Member { library, symbol, precision, is_const });
            }
        }
        members
    }

    pub fn c_parameters(&self, library: Library) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(move |parameter| parameter.is_in(library))
    }
}

impl Options {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut options = Self { names: Vec::new(), precisions: "sdcz", deprecated: false, support: Support::Full };
        let text = || input.parse::<Token![=]>().and_then(|_| input.parse::<LitStr>()).map(|literal| literal.value());
        while !input.is_empty() {
            let word: Ident = input.parse()?;
            match word.to_string().as_str() {
                key @ ("hip" | "roc" | "const_hip" | "const_roc") => {
                    let library = if key.ends_with("hip") { Library::Hip } else { Library::Roc };
                    options.names.push(Name { library, pattern: text()?, is_const: key.starts_with("const") });
                }
                "real" => options.precisions = "sd",
                "complex" => options.precisions = "cz",
                "single" => options.precisions = "sc",
                "deprecated" => options.deprecated = true,
                "partly" => options.support = Support::Partial(text()?),
                "unsupported" => options.support = Support::None(text()?),
                _ => return Err(Error::new(word.span(), "`#[sparse]` has no such option")),
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(options)
    }
}

impl Parameter {
    /// Removes the attributes, which Rust does not know.
    fn take(argument: &mut FnArg) -> Result<Self> {
        let FnArg::Typed(typed) = argument else { return Err(Error::new_spanned(argument, "expected a parameter")) };
        let Pat::Ident(pattern) = &*typed.pat else { return Err(Error::new_spanned(typed, "expected a name")) };
        let mut parameter =
            Self { name: pattern.ident.clone(), kind: (*typed.ty).clone(), only: None, spellings: Vec::new() };
        for attribute in typed.attrs.drain(..) {
            match attribute.path().require_ident()?.to_string().as_str() {
                "only_hip" => parameter.only = Some(Library::Hip),
                "only_roc" => parameter.only = Some(Library::Roc),
                "spelled" => attribute.parse_nested_meta(|option| {
                    let place = option.path.require_ident()?.to_string();
                    parameter.spellings.push((place, option.value()?.parse::<LitStr>()?.value()));
                    Ok(())
                })?,
                _ => return Err(Error::new_spanned(attribute, "expected `only_hip`, `only_roc` or `spelled`")),
            }
        }
        Ok(parameter)
    }

    /// A parameter of type `Library` is in neither C function, and says which one was called.
    fn is_in(&self, library: Library) -> bool {
        self.only.is_none_or(|only| only == library) && split(&self.kind).0 != "Library"
    }
}

/// Splits `Input<T>` into `Input` and `T`. The name of `&Call` is `Call`.
pub fn split(kind: &Type) -> (String, Option<&Type>) {
    let segment = match kind {
        Type::Reference(reference) => return split(&reference.elem),
        Type::Path(path) => &path.path.segments[0],
        _ => return (String::new(), None),
    };
    let argument = match &segment.arguments {
        PathArguments::AngleBracketed(list) => list.args.first(),
        _ => None,
    };
    let argument = if let Some(GenericArgument::Type(argument)) = argument { Some(argument) } else { None };
    (segment.ident.to_string(), argument)
}
