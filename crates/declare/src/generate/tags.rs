//! The types that HIP names only by a tag, so that C must write `enum hipLimit_t`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use quote::ToTokens;
use syn::Item;

use super::items;
use super::types::enumerations;

/// Besides these, a type that has an alias is only the alias's tag.
const WITHOUT_TYPEDEF: [&str; 11] = [
    "hipComputeMode",
    "hipFlushGPUDirectRDMAWritesOptions",
    "hipGPUDirectRDMAWritesOrdering",
    "hipGraphDebugDotFlags",
    "hipLimit_t",
    "hipResourceViewDesc",
    "hipSurfaceBoundaryMode",
    "hipTextureAddressMode",
    "hipTextureFilterMode",
    "hipTextureReadMode",
    "surfaceReference",
];

/// The keyword of each.
static KEYWORDS: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    let items = items("crates/capi/src/types/*.rs");
    let mut keywords: BTreeMap<_, _> = enumerations(&items).into_iter().map(|(name, _)| (name, "enum")).collect();
    let mut aliased = Vec::new();
    for item in items {
        match item {
            Item::Struct(item) => keywords.extend([(item.ident.to_string(), "struct")]),
            Item::Union(item) => keywords.extend([(item.ident.to_string(), "union")]),
            Item::Type(alias) => aliased.push(alias.ty.to_token_stream().to_string()),
            _ => {}
        }
    }
    keywords.retain(|name, _| aliased.contains(name) || WITHOUT_TYPEDEF.contains(&name.as_str()));
    keywords
});

pub fn has_typedef(name: &str) -> bool {
    !KEYWORDS.contains_key(name)
}

/// How C names the type.
pub fn spell(name: &str) -> String {
    KEYWORDS.get(name).map_or_else(|| name.to_owned(), |keyword| format!("{keyword} {name}"))
}
