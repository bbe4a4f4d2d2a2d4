//! Users' text, made fit to show.

/// Replaces whatever a terminal would obey, or that would reorder the text around it.
pub fn inert(text: &str) -> String {
    let is_active =
        |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_active, "\u{fffd}")
}
