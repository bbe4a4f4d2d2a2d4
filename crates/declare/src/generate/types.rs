//! The constants, enumerations and structures.
//!
//! A structure whose name does not start with `hip` has no name in C, and is written where it is used. A field called
//! `anonymous` has none either.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Field, GenericArgument, Item, PathArguments, ReturnType, Type};

use super::{check_header, declare, items, spell};

/// These have constructors or bit fields, so they are written by hand in C.
const HANDWRITTEN: [&str; 2] = ["dim3", "hipDeviceArch_t"];

fn type_items() -> Vec<Item> {
    items("crates/capi/src/types/*.rs")
}

fn invocations(items: Vec<Item>, name: &str) -> Vec<TokenTree> {
    let body = |item| match item {
        Item::Macro(item) if item.mac.path.is_ident(name) => item.mac.tokens,
        _ => TokenStream::new(),
    };
    items.into_iter().flat_map(body).collect()
}

fn is_punctuation(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == wanted)
}

fn enumeration(name: &str, members: impl Iterator<Item = String>) -> String {
    let members: Vec<_> = members.collect();
    let lines: String = members.chunks(2).map(|pair| format!("  {},\n", pair.join(", "))).collect();
    format!("typedef enum {name} {{\n{lines}}} {name};\n")
}

#[test]
fn the_error_codes_are_current() {
    let tokens = invocations(items("crates/core/src/error.rs"), "errors");
    let codes = tokens.split(|token| is_punctuation(token, ';')).flat_map(|entry| {
        let value = entry.iter().find(|token| matches!(token, TokenTree::Literal(_)));
        let names = entry.iter().filter(|token| matches!(token, TokenTree::Ident(_)));
        names.map(move |name| format!("hipError{name} = {}", value.unwrap()))
    });
    check_header("errors.h", &enumeration("hipError_t", ["hipSuccess = 0".to_owned()].into_iter().chain(codes)));
}

#[test]
fn the_constants_are_current() {
    let mut text = String::new();
    for item in type_items() {
        if let Item::Const(constant) = item {
            writeln!(text, "#define {} {}", constant.ident, constant.expr.to_token_stream()).unwrap();
        }
    }
    check_header("constants.h", &text);
}

#[test]
fn the_enumerations_are_current() {
    let definition = |pair: &[TokenTree]| {
        let [name, TokenTree::Group(members)] = pair else { panic!("expected `name {{ members }}`") };
        let members = members.stream().to_string().replace('\n', " ");
        let members = members.split(',').map(|member| member.trim().to_owned()).filter(|member| !member.is_empty());
        enumeration(&name.to_string(), members)
    };
    check_header("enums.h", &invocations(type_items(), "enumerations").chunks(2).map(definition).collect::<String>());
}

#[test]
fn the_structures_are_current() {
    let mut writer = Structures::default();
    for handle in invocations(type_items(), "handles").split(|token| is_punctuation(token, ',')) {
        if let [name, _, tag] = handle {
            let name = name.to_string();
            writeln!(writer.text, "typedef struct {tag}* {name};").unwrap();
            writer.tags.insert(name, tag.to_string());
        }
    }
    let definitions: BTreeMap<_, _> = type_items().into_iter().filter_map(named).collect();
    for name in definitions.keys().filter(|name| is_public(name)) {
        writer.define(name, &definitions);
    }
    check_header("structs.h", &writer.text);
}

fn named(item: Item) -> Option<(String, Item)> {
    let name = match &item {
        Item::Struct(item) => item.ident.to_string(),
        Item::Union(item) => item.ident.to_string(),
        Item::Type(item) => item.ident.to_string(),
        _ => return None,
    };
    (!HANDWRITTEN.contains(&&*name) && name != "hipError_t").then_some((name, item))
}

fn is_public(name: &str) -> bool {
    name.starts_with("hip") || name.starts_with("HIP") || name.ends_with("Reference")
}

#[derive(Default)]
struct Structures {
    text: String,
    tags: BTreeMap<String, String>,
    defined: BTreeSet<String>,
}

type Definitions = BTreeMap<String, Item>;

impl Structures {
    fn define(&mut self, name: &str, definitions: &Definitions) {
        let Some(item) = definitions.get(name).filter(|_| self.defined.insert(name.to_owned())) else { return };
        self.define_parts(item.to_token_stream(), definitions);
        let definition = match item {
            _ if !is_public(name) => return,
            Item::Type(alias) => self.alias(name, &alias.ty),
            _ => format!("{} {name}", aggregate(item, name, definitions)),
        };
        writeln!(self.text, "typedef {definition};").unwrap();
    }

    fn define_parts(&mut self, tokens: TokenStream, definitions: &Definitions) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.define_parts(group.stream(), definitions),
                other => self.define(&other.to_string(), definitions),
            }
        }
    }

    fn alias(&self, name: &str, kind: &Type) -> String {
        if name.ends_with("_const_t") {
            return format!("const struct {}* {name}", self.tags[&spell(kind)]);
        }
        if let Type::Path(path) = kind
            && let PathArguments::AngleBracketed(list) = &path.path.segments[0].arguments
            && let GenericArgument::Type(Type::BareFn(function)) = &list.args[0]
            && matches!(function.output, ReturnType::Default)
        {
            let parameters: Vec<_> = function.inputs.iter().map(|parameter| spell(&parameter.ty)).collect();
            return format!("void (*{name})({})", parameters.join(", "));
        }
        declare(kind, name)
    }
}

fn aggregate(item: &Item, tag: &str, definitions: &Definitions) -> String {
    let (keyword, fields): (_, Vec<&Field>) = match item {
        Item::Struct(item) => ("struct", item.fields.iter().collect()),
        Item::Union(item) => ("union", item.fields.named.iter().collect()),
        _ => panic!("expected a structure"),
    };
    let member = |field: &&Field| {
        let name = field.ident.as_ref().unwrap().to_string();
        let kind = field.ty.to_token_stream().to_string();
        match definitions.get(&kind).filter(|_| !is_public(&kind)) {
            Some(inner) if name == "anonymous" => aggregate(inner, "", definitions) + ";",
            Some(inner) => format!("{} {name};", aggregate(inner, "", definitions)),
            None => declare(&field.ty, &name) + ";",
        }
    };
    let members: Vec<_> = fields.iter().map(member).collect();
    if tag.is_empty() {
        return format!("{keyword} {{ {} }}", members.join(" "));
    }
    let lines: String = members.chunks(3).map(|line| format!("  {}\n", line.join(" "))).collect();
    format!("{keyword} {tag} {{\n{lines}}}")
}
