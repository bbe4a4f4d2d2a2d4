//! Reads one `#[blas]` or `#[rocsolver]` function, and lists the C functions that it stands for.
#![cfg_attr(not(test), expect(dead_code, reason = "some fields are only for the generators, which are tests"))]

mod exports;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, FnArg, Ident, LitStr, Pat, Result, Signature, Token, Type, Visibility};

pub use self::exports::expand;
use crate::declaration::Support;

/// The letter of each precision, and its Rust type.
const PRECISIONS: [(&str, &str); 5] =
    [("s", "f32"), ("d", "f64"), ("c", "Complex32"), ("z", "Complex64"), ("h", "f16")];

/// Each enumeration's name in Rust, in hipBLAS if that has it, and in rocBLAS or rocSOLVER.
pub const ENUMERATIONS: [(&str, &str, &str); 7] = [
    ("Operation", "hipblasOperation_t", "rocblas_operation"),
    ("Fill", "hipblasFillMode_t", "rocblas_fill"),
    ("Diagonal", "hipblasDiagType_t", "rocblas_diagonal"),
    ("Side", "hipblasSideMode_t", "rocblas_side"),
    ("Datatype", "hipDataType", "rocblas_datatype"),
    ("Direction", "", "rocblas_direct"),
    ("Storage", "", "rocblas_storev"),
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
    pub instances: Vec<Instance>,
    pub libraries: Vec<Library>,
    pub forms: Vec<Form>,
    /// The libraries that have its `_64` forms.
    pub with_64: Vec<Library>,
    /// Whether its prototypes are in `rocblas-beta.h`.
    pub is_beta: bool,
    /// Whether it is in no header.
    pub is_undeclared: bool,
    pub support: Support,
}

/// One precision, such as `csscal<Complex32, f32>`.
pub struct Instance {
    pub name: String,
    pub types: Vec<Ident>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    Hip,
    Roc,
    /// rocSOLVER, which has rocBLAS's types.
    Solver,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Single,
    Batched,
    Strided,
}

pub struct Parameter {
    pub name: Ident,
    pub kind: Type,
    pub role: Role,
    pub spellings: Vec<Spelling>,
}

/// A C type that AMD's header has in place of the regular one.
pub struct Spelling {
    /// The words that say where, such as `hip` and `batched`.
    pub places: Vec<String>,
    pub c_type: String,
}

/// What a parameter's type makes of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Call,
    /// It tells the function which form was called, and is not passed from C.
    Form,
    Int,
    BatchCount,
    Scalar,
    Results,
    Input,
    Output,
    /// An array that has a stride in the batched form too, and no table.
    Strided,
    StridedInput,
    /// A real number of the instance's precision, by value.
    Real,
    /// By its place in [`ENUMERATIONS`].
    Enumeration(usize),
    /// It is a C type already.
    Plain,
}

/// One C function.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub instance: &'a Instance,
    pub library: Library,
    pub form: Form,
    pub is_64: bool,
}

/// One parameter of a C function.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    Own(&'a Parameter),
    StrideOf(&'a Parameter),
}

impl Family {
    pub fn parse(options: TokenStream, function: TokenStream) -> Result<Self> {
        let parts = |input: ParseStream| {
            Ok((Attribute::parse_outer(input)?, input.parse()?, input.parse::<Signature>()?, input.parse()?))
        };
        let (attributes, visibility, mut signature, body) = parts.parse2(function)?;
        let parameters = signature.inputs.iter_mut().map(Parameter::take).collect::<Result<_>>()?;
        let options = (|input: ParseStream| Options::parse(input, &signature.ident.to_string())).parse2(options)?;
        Ok(Self { options, attributes, visibility, signature, parameters, body })
    }

    /// Reads a `#[rocsolver]` function, whose options differ only in what they start from.
    pub fn parse_rocsolver(options: TokenStream, function: TokenStream) -> Result<Self> {
        Self::parse(quote!(only_solver, no_64, #options), function)
    }

    pub fn members(&self) -> Vec<Member<'_>> {
        let Options { instances, libraries, forms, with_64, .. } = &self.options;
        let mut members = Vec::new();
        for &library in libraries {
            let widths: &[bool] = if with_64.contains(&library) { &[false, true] } else { &[false] };
            for instance in instances {
                for &form in forms {
                    members.extend(widths.iter().map(|&is_64| Member { instance, library, form, is_64 }));
                }
            }
        }
        members
    }

    /// An array's stride follows its increment or leading dimension, or else the array itself.
    pub fn slots(&self, form: Form) -> Vec<Slot<'_>> {
        let mut slots = Vec::new();
        let mut awaiting_stride = None;
        for (index, parameter) in self.parameters.iter().enumerate() {
            if parameter.role != Role::Form && (parameter.role != Role::BatchCount || form != Form::Single) {
                slots.push(Slot::Own(parameter));
            }
            if parameter.has_stride(form) {
                awaiting_stride = Some(parameter);
            }
            let mut rest_of_array = self.parameters[index + 1..].iter().take_while(|later| !later.is_array());
            if parameter.is_spacing() || !rest_of_array.any(Parameter::is_spacing) {
                slots.extend(awaiting_stride.take().map(Slot::StrideOf));
            }
        }
        slots
    }
}

impl Options {
    fn parse(input: ParseStream, function: &str) -> Result<Self> {
        let mut options = Self {
            instances: Vec::new(),
            libraries: vec![Library::Hip, Library::Roc],
            forms: vec![Form::Single, Form::Batched, Form::Strided],
            with_64: vec![Library::Hip, Library::Roc],
            is_beta: false,
            is_undeclared: false,
            support: Support::Full,
        };
        let text = || input.parse::<Token![=]>().and_then(|_| input.parse::<LitStr>()).map(|literal| literal.value());
        let mut name = function.to_owned();
        let mut letters = Vec::new();
        while !input.is_empty() {
            let word: Ident = input.parse()?;
            match word.to_string().as_str() {
                instance if input.peek(Token![<]) => {
                    input.parse::<Token![<]>()?;
                    let types = Punctuated::<Ident, Token![,]>::parse_separated_nonempty(input)?;
                    input.parse::<Token![>]>()?;
                    options.instances.push(Instance { name: instance.into(), types: types.into_iter().collect() });
                }
                "name" => name = text()?,
                "only_hip" => options.libraries = vec![Library::Hip],
                "only_roc" => options.libraries = vec![Library::Roc],
                "only_solver" => options.libraries = vec![Library::Solver],
                "only_single" => options.forms = vec![Form::Single],
                "with_64" => options.with_64 = options.libraries.clone(),
                "no_single" => options.forms.retain(|&form| form != Form::Single),
                "no_batched" => options.forms.retain(|&form| form != Form::Batched),
                "no_strided" => options.forms.retain(|&form| form != Form::Strided),
                "no_64" => options.with_64.clear(),
                "no_hip_64" => options.with_64.retain(|&library| library != Library::Hip),
                "beta" => options.is_beta = true,
                "undeclared" => options.is_undeclared = true,
                "partly" => options.support = Support::Partial(text()?),
                "unsupported" => options.support = Support::None(text()?),
                letter => match PRECISIONS.iter().find(|(known, _)| *known == letter) {
                    Some(precision) => letters.push(precision),
                    None => return Err(Error::new(word.span(), "`#[blas]` has no such option")),
                },
            }
            input.parse::<Option<Token![,]>>()?;
        }
        for pair in name.split(' ') {
            let (real, complex) = pair.split_once('|').unwrap_or((pair, pair));
            for (letter, element) in &letters {
                let name = format!("{letter}{}", if element.starts_with("Complex") { complex } else { real });
                options.instances.push(Instance { name, types: vec![format_ident!("{element}")] });
            }
        }
        if options.instances.is_empty() {
            options.instances.push(Instance { name, types: Vec::new() });
        }
        Ok(options)
    }
}

impl Parameter {
    /// Removes the attributes for spellings, which Rust does not know.
    fn take(argument: &mut FnArg) -> Result<Self> {
        let FnArg::Typed(typed) = argument else { return Err(Error::new_spanned(argument, "expected a parameter")) };
        let Pat::Ident(pattern) = &*typed.pat else { return Err(Error::new_spanned(typed, "expected a name")) };
        let role = match &*typed.ty {
            Type::Reference(_) => Role::Call,
            Type::Path(path) => match path.path.segments[0].ident.to_string().as_str() {
                "Form" => Role::Form,
                "Int" => Role::Int,
                "BatchCount" => Role::BatchCount,
                "Scalar" => Role::Scalar,
                "Results" => Role::Results,
                "Input" => Role::Input,
                "Output" => Role::Output,
                "Strided" => Role::Strided,
                "StridedInput" => Role::StridedInput,
                "Real" => Role::Real,
                name => ENUMERATIONS.iter().position(|known| known.0 == name).map_or(Role::Plain, Role::Enumeration),
            },
            _ => Role::Plain,
        };
        let mut spellings = Vec::new();
        for attribute in typed.attrs.extract_if(.., |attribute| attribute.path().is_ident("spelled")) {
            attribute.parse_nested_meta(|option| {
                let places = option.path.require_ident()?.to_string().split('_').map(str::to_owned).collect();
                spellings.push(Spelling { places, c_type: option.value()?.parse::<LitStr>()?.value() });
                Ok(())
            })?;
        }
        Ok(Self { name: pattern.ident.clone(), kind: (*typed.ty).clone(), role, spellings })
    }

    pub fn is_array(&self) -> bool {
        matches!(self.role, Role::Input | Role::Output | Role::Strided | Role::StridedInput)
    }

    pub fn has_stride(&self, form: Form) -> bool {
        match self.role {
            Role::Input | Role::Output => form == Form::Strided,
            Role::Strided | Role::StridedInput => form != Form::Single,
            _ => false,
        }
    }

    fn is_spacing(&self) -> bool {
        let name = self.name.to_string();
        self.role == Role::Int && ["ld", "inc"].iter().any(|start| name.trim_start_matches('_').starts_with(start))
    }

    pub fn stride_name(&self) -> Ident {
        format_ident!("stride_{}", self.name.to_string().trim_start_matches('_'))
    }
}

impl Member<'_> {
    /// Such as `rocblas_gemm_strided_batched_ex_64`, which hipBLAS calls `hipblasGemmStridedBatchedEx_64`.
    pub fn symbol(&self) -> String {
        let name = &self.instance.name;
        let (stem, ending) = name.split_at(name.find("_ex").unwrap_or(name.len()));
        let form = match self.form {
            Form::Single => "",
            Form::Batched => "_batched",
            Form::Strided => "_strided_batched",
        };
        let words = format!("{stem}{form}{ending}");
        let width = if self.is_64 { "_64" } else { "" };
        match self.library {
            Library::Roc => format!("rocblas_{words}{width}"),
            Library::Solver => format!("rocsolver_{words}{width}"),
            Library::Hip => {
                let capitalized: String = words.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
                format!("hipblas{capitalized}{width}")
            }
        }
    }
}
