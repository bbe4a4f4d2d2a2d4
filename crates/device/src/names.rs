//! Symbols, as the user wrote them.

use cpp_demangle::{DemangleOptions, Symbol};

/// A template's name can run to many pages.
const MAX_CHARACTERS: usize = 600;

/// A kernel's name and parameters, fit for one line of a message.
pub fn readable_name(symbol: &str) -> String {
    demangle(symbol, &DemangleOptions::new()).chars().take(MAX_CHARACTERS).flat_map(char::escape_debug).collect()
}

/// A function's name without its parameters.
pub fn short_name(symbol: &str) -> String {
    demangle(symbol, &DemangleOptions::new().no_params().no_return_type())
}

fn demangle(symbol: &str, options: &DemangleOptions) -> String {
    // A short C name such as `f` would be read as the mangling of a type.
    let parsed = Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    parsed.and_then(|parsed| parsed.demangle_with_options(options).ok()).unwrap_or_else(|| symbol.into())
}
