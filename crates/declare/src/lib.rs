//! The attributes by which each C function of every library is declared once: `#[hip]`, and [`blas`] for a family.
//!
//! ```text
//! #[hip("4.2", per_thread, partly = "what is lacking")]
//! fn hipMemsetAsync(to: Ptr, value: i32, bytes: usize, #[default(0)] stream: hipStream_t) -> Status { … }
//! ```
//!
//! - The string is the symbol's version: `4.2` where AMD's library has `hipMemsetAsync@@hip_4.2`. A math library's
//!   function has none, and returns `Status<CODE>`, such as `Status<hipfftResult>`.
//! - `per_thread` adds the `_spt` twin, in which the null stream means the calling thread's. A last parameter of type
//!   `DefaultStream` is not passed from C, and tells the twins apart.
//! - `mangled = "_Z…"` exports it under its C++ symbol too.
//! - `profiled` adds the same function with a `p` before its name, which a profiler that replaces it can call.
//! - `deprecated` marks its prototype, where AMD's header does. A twin is never marked.
//! - `header = "opengl"` puts its prototype in `api/opengl_functions.h`, which `hip_runtime_api.h` does not include.
//! - `#[default]` is the C++ default argument. `#[plain_default]` and `#[twin_default]` give it to one twin alone.
//! - A last parameter of type `Variadic` is C's `...`, and holds the next 32 words. Linux passes whole numbers there as it
//!   does named ones.
//! - `partly` qualifies the line in the coverage page. With `unsupported = "why"` the function has no body, and fails.
//!
//! The attribute makes the exports. This crate's tests make the C headers, the version script and the coverage page
//! from the same declarations, and fail if those are stale. After adding a function, or a type in a `types` module:
//!
//! 1. Run `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. Until then the function has no prototype, and stays hidden.
//! 2. Add each new symbol, as `NAME@@hip_VERSION` and in byte order, to
//!    its list in `tests/commands/support/exports`. `make test-commands ONLY=exports` prints the lines.

mod declaration;
mod family;
#[cfg(test)]
mod generate;
mod hipsolver;
mod sparse;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use declaration::{Declaration, Parameter, Support, is_named, status_code};

#[proc_macro_attribute]
pub fn hip(options: proc_macro::TokenStream, function: proc_macro::TokenStream) -> proc_macro::TokenStream {
    match Declaration::parse(options.into(), function.into()) {
        Ok(declaration) => expand(&declaration),
        Err(error) => error.into_compile_error(),
    }
    .into()
}

/// Declares a BLAS function in each precision, in its single, batched, strided and `_64` forms, in hipBLAS and rocBLAS.
///
/// ```text
/// #[blas(s, d, c, z, csscal<Complex32, f32>)]
/// fn scal<T: Element>(call: &Call, n: Int, alpha: Scalar<T>, x: Output<T>, incx: Int, count: BatchCount) -> Outcome { … }
/// ```
///
/// A letter makes an instance such as `sscal<f32>`, and any other instance is written out. With none, the function's own
/// name is the only one. The parameters are in C's order, and their types say what they are in each form:
///
/// | Type | In C |
/// | --- | --- |
/// | `&Call` | The handle |
/// | `Form` | Nothing. It says which form was called. |
/// | `Int` | `int`, or `int64_t` |
/// | `BatchCount` | The same, but absent from the single form |
/// | `Input<T>`, `Output<T>` | A pointer; or a table of pointers; or a pointer, and a stride after its `inc…` or `ld…` |
/// | `Scalar<T>`, `Results<T>` | A pointer to what is on the host or the device, as the handle's pointer mode says |
/// | `Operation`, `Fill`, `Diagonal`, `Side`, `Datatype` | Each library's own enumeration |
///
/// The other options are `name = "…"`, `only_hip`, `only_roc`, `no_single`, `no_batched`, `no_strided`, `no_64`,
/// `no_hip_64`, `beta` (for `rocblas-beta.h`), and `partly` and `unsupported` as for `#[hip]`.
///
/// Where AMD's prototype is irregular, an attribute on the parameter gives its C type. The name says where, with any of
/// `hip`, `roc`, `single`, `batched`, `strided` and an instance's name, and `stride` means the array's stride. A
/// leading `T` is the element:
///
/// ```text
/// #[spelled(hip_batched = "const void**", hip_stride = "long long")] a: Input<Void>
/// ```
#[proc_macro_attribute]
pub fn blas(options: proc_macro::TokenStream, function: proc_macro::TokenStream) -> proc_macro::TokenStream {
    match family::Family::parse(options.into(), function.into()) {
        Ok(family) => family::expand(&family),
        Err(error) => error.into_compile_error(),
    }
    .into()
}

/// Declares a rocSOLVER function as [`blas`] does a BLAS one. It has `_64` forms only with `with_64`, and `only_single`
/// leaves out both batched forms. `undeclared` keeps it out of the headers. `name = "orgqr|ungqr org2r|ung2r"` gives it
/// two names, each with a real and a complex spelling. These types are known besides:
///
/// | Type | In C |
/// | --- | --- |
/// | `Strided<T>`, `StridedInput<T>` | A pointer, and in both batched forms a stride |
/// | `Real<T>` | A `float` or a `double` |
/// | `Direction`, `Storage` | `rocblas_direct` and `rocblas_storev` |
#[proc_macro_attribute]
pub fn rocsolver(options: proc_macro::TokenStream, function: proc_macro::TokenStream) -> proc_macro::TokenStream {
    match family::Family::parse_rocsolver(options.into(), function.into()) {
        Ok(family) => family::expand(&family),
        Err(error) => error.into_compile_error(),
    }
    .into()
}

/// Declares a hipSOLVER function under its regular name and its `Dn` one. A generic function has each precision, and one
/// with a workspace has a `_bufferSize` query too, which is made from the same parameters.
///
/// ```text
/// #[hipsolver(mutable_queries)]
/// fn geqrf<T: Number>(
///     call: &Call, m: Int, n: Int, a: Output<T>, lda: Int,
///     #[unasked] tau: Output<T>, _work: Workspace<T>, info: Results<Int>,
/// ) -> Outcome { … }
/// ```
///
/// | Type | In C |
/// | --- | --- |
/// | `&Call` | The handle |
/// | `Int`, `BatchCount` | `int` |
/// | `Real<T>` | A `float` or a `double` |
/// | `Input<X>`, `Output<X>` | A pointer. An input is const in the `Dn` form, and in a `Dn` query both are. |
/// | `Table<T>` | A table of pointers |
/// | `Results<X>` | A pointer, which queries lack |
/// | `Workspace<T>`, `ByteWorkspace` | A pointer and a length, or in a query a pointer to the length |
///
/// Queries lack a parameter that is `#[unasked]`, and the function then gets null, or the value in `#[unasked(m)]`.
/// `#[unasked_in_dense]` says the same of the `Dn` query alone.
///
/// | Option | Meaning |
/// | --- | --- |
/// | `complex = "ungqr"` | Its name in the complex precisions |
/// | `two_letters` | The precision is named twice, as in `hipsolverDDgesv`. |
/// | `only_dense`, `only_sparse`, `only_real` | It has only a `Dn` name, an `Sp` name, or real precisions. |
/// | `dense_without_workspace`, `dense_without_length` | What the `Dn` form lacks |
/// | `const_queries`, `mutable_queries` | The arrays are const in both queries, or in neither. |
/// | `partly`, `unsupported` | As for `#[hip]` |
#[proc_macro_attribute]
pub fn hipsolver(options: proc_macro::TokenStream, function: proc_macro::TokenStream) -> proc_macro::TokenStream {
    match hipsolver::Family::parse(options.into(), function.into()) {
        Ok(family) => hipsolver::expand(&family),
        Err(error) => error.into_compile_error(),
    }
    .into()
}

/// Declares a sparse function in each precision, in hipSPARSE and rocSPARSE.
///
/// ```text
/// #[sparse(hip = "?gthr", roc = "?gthr")]
/// fn gthr(call: &Call, nnz: Int, y: Input<T>, values: Output<T>, indices: Input<Int>, base: Base) -> Outcome { … }
/// ```
///
/// `hip` and `roc` each give a name without the library's prefix, and may be repeated. A `?` stands for each of `s`,
/// `d`, `c` and `z`, or for two of them with `real`, `complex` or `single`. `const_hip` and `const_roc` name a form whose
/// descriptors and arrays are const. `deprecated` marks rocSPARSE's prototype, and `partly` and `unsupported` are as for
/// `#[hip]`. The function is not generic: each array knows the type of its elements.
///
/// | Type | In C |
/// | --- | --- |
/// | `&Call` | The handle |
/// | `Library` | Nothing. It says which library was called. |
/// | `Int` | `int`. In Rust it has 64 bits. |
/// | `Input<X>`, `Output<X>`, `Scalar<X>` | A pointer to `T`, `Real`, `Int`, `Void`, `f32` or `f64` |
/// | `Number<T>`, `Number<Real>` | A number that is passed by value |
/// | `Operation`, `Base` and their kin | Each library's own enumeration, and `Answer<Base>` points to one |
/// | `Id<SpMat>`, `ConstId<SpMat>` and their kin | Each library's own descriptor |
///
/// A parameter that is `#[only_hip]` or `#[only_roc]` has its default value in the other library.
/// `#[spelled(hip = "const ?*")]` gives an irregular C type: in `hip`, in `roc`, or in the names with some other ending.
#[proc_macro_attribute]
pub fn sparse(options: proc_macro::TokenStream, function: proc_macro::TokenStream) -> proc_macro::TokenStream {
    match sparse::Family::parse(options.into(), function.into()) {
        Ok(family) => sparse::expand(&family),
        Err(error) => error.into_compile_error(),
    }
    .into()
}

fn expand(declaration: &Declaration) -> TokenStream {
    let Declaration { attributes, visibility, signature, body, .. } = declaration;
    let function = match &declaration.options.support {
        Support::None(_) => quote!(),
        _ => quote!(#(#attributes)* #[allow(clippy::too_many_arguments)] #visibility #signature #body),
    };
    let name = signature.ident.to_string();
    let plain = export(declaration, &name, false);
    let twin = declaration.options.per_thread.then(|| export(declaration, &format!("{name}_spt"), true));
    let mangled = declaration.options.mangled.as_ref().map(|symbol| export(declaration, symbol, false));
    let profiled = declaration.options.profiled.then(|| export(declaration, &format!("p{name}"), false));
    quote!(#function #plain #twin #mangled #profiled)
}

fn export(declaration: &Declaration, symbol: &str, twin: bool) -> TokenStream {
    let name = &declaration.signature.ident;
    let export = format_ident!("export_{symbol}");
    let arguments = declaration.parameters.iter().map(|parameter| {
        let name = &parameter.name;
        match twin {
            _ if parameter.is_variadic() => {
                let words = variadic_words();
                quote!([#(#words),*])
            }
            true if parameter.is_hidden() => quote!(crate::stream::DefaultStream::PER_THREAD),
            false if parameter.is_hidden() => quote!(crate::stream::DefaultStream::NULL),
            true if is_named(&parameter.kind, "hipStream_t") => quote!(#name.or_per_thread()),
            _ => quote!(#name),
        }
    });
    let call = match &declaration.options.support {
        Support::None(reason) => quote!(crate::boundary::unsupported(#symbol, #reason)),
        _ => quote!(#name(#(#arguments),*)),
    };
    let (returned, guarded) = match &declaration.signature.output {
        syn::ReturnType::Type(_, kind) if is_named(kind, "Status") => {
            (quote!(-> crate::types::hipError_t), quote!(crate::boundary::status(#symbol, || #call)))
        }
        syn::ReturnType::Type(_, kind) if status_code(kind).is_some() => {
            let code = status_code(kind);
            (quote!(-> #code), quote!(crate::boundary::library_status(#symbol, &mut || #call)))
        }
        other => match &declaration.options.support {
            Support::None(reason) => {
                (quote!(#other), quote!(crate::boundary::value(#symbol, || crate::boundary::nothing(#symbol, #reason))))
            }
            _ => (quote!(#other), quote!(crate::boundary::value(#symbol, || #call))),
        },
    };
    let parameters = declaration.c_parameters().map(|parameter @ Parameter { name, kind, .. }| {
        let words = variadic_words();
        if parameter.is_variadic() { quote!(#(#words: usize),*) } else { quote!(#name: #kind) }
    });
    quote! {
        #[unsafe(export_name = #symbol)]
        #[allow(unused_variables, non_snake_case, clippy::too_many_arguments)]
        extern "C" fn #export(#(#parameters),*) #returned {
            #guarded
        }
    }
}

/// Stable Rust cannot define a function with `...`, so the export has these parameters in its place.
fn variadic_words() -> impl Iterator<Item = syn::Ident> {
    (0..32).map(|index| format_ident!("word_{index}"))
}
