//! Users' text, made fit to show.

use std::borrow::Cow;

use cpp_demangle::{DemangleOptions, Symbol};

/// Replaces whatever a terminal would obey, or that would reorder the text around it.
pub fn inert(text: &str) -> String {
    let is_active =
        |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_active, "\u{fffd}")
}

/// Without its parameters.
pub fn function_name(symbol: &str) -> Cow<'_, str> {
    let options = DemangleOptions::new().no_params().no_return_type();
    let symbol_of_cxx = Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    symbol_of_cxx.and_then(|symbol| symbol.demangle_with_options(&options).ok()).map_or(symbol.into(), Cow::Owned)
}
