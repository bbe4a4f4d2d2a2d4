//! The constants, enumerations and structures.
//!
//! A structure whose name does not start with `hip` is written where it is used, and has no name in C unless
//! `#[doc(alias)]` gives it a tag. A field called `anonymous` has no name either.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Field, Item, LitStr, Type};

use super::{check_header, declare, items, spell, tags};

/// These have constructors, bit fields or attributes, so they are written apart.
const HANDWRITTEN: [&str; 3] = ["dim3", "hipDeviceArch_t", "hipError_t"];

/// The modules whose types a program can get without the rest. Each has a header of its own, such as `linker_types.h`.
const EARLY_MODULES: [&str; 2] = ["linker", "texture"];
/// The modules whose types a program gets only by asking for more than `hip_runtime_api.h`.
const LATE_MODULES: [&str; 2] = ["old_properties", "opengl"];
const MAIN_MODULES: [&str; 7] = ["mod", "array", "device", "graph", "interop", "launch", "memory"];

fn module_items(module: &str) -> Vec<Item> {
    items(&format!("crates/capi/src/types/{module}.rs"))
}

fn invocations(items: &[Item], name: &str) -> Vec<TokenTree> {
    let body = |item: &Item| match item {
        Item::Macro(item) if item.mac.path.is_ident(name) => item.mac.tokens.clone(),
        _ => TokenStream::new(),
    };
    items.iter().flat_map(body).collect()
}

fn is_punctuation(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == wanted)
}

/// The name of each enumeration, and its members as `NAME = VALUE`.
pub fn enumerations(items: &[Item]) -> Vec<(String, Vec<String>)> {
    let read = |pair: &[TokenTree]| {
        let [name, TokenTree::Group(members)] = pair else { panic!("expected `name {{ members }}`") };
        let members = members.stream().to_string().replace('\n', " ");
        let members = members.split(',').map(|member| member.trim().to_owned()).filter(|member| !member.is_empty());
        (name.to_string(), members.collect())
    };
    invocations(items, "enumerations").chunks(2).map(read).collect()
}

/// The name of each handle, and the tag of the structure that it points to.
pub fn handles(items: &[Item]) -> Vec<(String, String)> {
    let read = |handle: &[TokenTree]| match handle {
        [name, _, tag] => Some((name.to_string(), tag.to_string())),
        _ => None,
    };
    invocations(items, "handles").split(|token| is_punctuation(token, ',')).filter_map(read).collect()
}

pub fn member_lines(members: &[String]) -> String {
    members.chunks(2).map(|pair| format!("  {},\n", pair.join(", "))).collect()
}

/// The statement that defines the type called `name`.
fn statement(definition: &str, name: &str) -> String {
    if tags::has_typedef(name) { format!("typedef {definition} {name};\n") } else { format!("{definition};\n") }
}

#[test]
fn the_error_codes_are_current() {
    let tokens = invocations(&items("crates/core/src/error.rs"), "errors");
    let codes = tokens.split(|token| is_punctuation(token, ';')).flat_map(|entry| {
        let value = entry.iter().find(|token| matches!(token, TokenTree::Literal(_)));
        let names = entry.iter().filter(|token| matches!(token, TokenTree::Ident(_)));
        names.map(move |name| format!("hipError{name} = {}", value.unwrap()))
    });
    let members: Vec<_> = ["hipSuccess = 0".to_owned()].into_iter().chain(codes).collect();
    let attribute = "#if defined(__cplusplus) && __cplusplus >= 201703L\n[[nodiscard]]\n#endif";
    let definition = format!("enum\n{attribute}\nhipError_t {{\n{}}}", member_lines(&members));
    check_header("errors.h", &statement(&definition, "hipError_t"));
}

#[test]
fn the_types_are_current() {
    let definitions = module_items("*").iter().filter_map(named).collect();
    let mut structures = Structures::default();
    let whole = |items: Vec<Item>, structures: &mut Structures| {
        constants(&items) + &enumeration_definitions(&items) + &structures.of(&items, &definitions)
    };
    for module in EARLY_MODULES {
        check_header(&format!("{module}_types.h"), &whole(module_items(module), &mut structures));
    }
    let main: Vec<_> = MAIN_MODULES.into_iter().flat_map(module_items).collect();
    check_header("constants.h", &constants(&main));
    check_header("enums.h", &enumeration_definitions(&main));
    check_header("structs.h", &structures.of(&main, &definitions));
    for module in LATE_MODULES {
        check_header(&format!("{module}_types.h"), &whole(module_items(module), &mut structures));
    }
}

#[test]
fn every_module_of_types_has_a_header() {
    let listed = [&EARLY_MODULES[..], &MAIN_MODULES, &LATE_MODULES].concat();
    assert_eq!(listed.into_iter().flat_map(module_items).count(), module_items("*").len());
}

fn constants(items: &[Item]) -> String {
    let mut text = String::new();
    for item in items {
        if let Item::Const(constant) = item {
            writeln!(text, "#define {} {}", constant.ident, constant.expr.to_token_stream()).unwrap();
        }
    }
    text
}

fn enumeration_definitions(items: &[Item]) -> String {
    let mut text = String::new();
    for (name, members) in enumerations(items) {
        text += &statement(&format!("enum {name} {{\n{}}}", member_lines(&members)), &name);
    }
    text
}

fn named(item: &Item) -> Option<(String, Item)> {
    let name = match item {
        Item::Struct(item) => item.ident.to_string(),
        Item::Union(item) => item.ident.to_string(),
        Item::Type(item) => item.ident.to_string(),
        _ => return None,
    };
    (!HANDWRITTEN.contains(&&*name)).then(|| (name, item.clone()))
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
    /// The handles and structures among `items`, and those that they need, unless an earlier call gave them.
    fn of(&mut self, items: &[Item], definitions: &Definitions) -> String {
        for (name, tag) in handles(items) {
            writeln!(self.text, "typedef struct {tag}* {name};").unwrap();
            self.tags.insert(name, tag);
        }
        let names: BTreeSet<_> = items.iter().filter_map(named).map(|(name, _)| name).collect();
        for name in names.iter().filter(|name| is_public(name)) {
            self.define(name, definitions);
        }
        std::mem::take(&mut self.text)
    }

    fn define(&mut self, name: &str, definitions: &Definitions) {
        let Some(item) = definitions.get(name).filter(|_| self.defined.insert(name.to_owned())) else { return };
        self.define_parts(item.to_token_stream(), definitions);
        let text = match item {
            _ if !is_public(name) => return,
            Item::Type(alias) => format!("typedef {};\n", self.alias(name, &alias.ty)),
            _ => statement(&aggregate(item, name, definitions), name),
        };
        self.text += &text;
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
        declare(kind, name)
    }
}

fn aggregate(item: &Item, tag: &str, definitions: &Definitions) -> String {
    let (keyword, attributes, fields): (_, _, Vec<&Field>) = match item {
        Item::Struct(item) => ("struct", &item.attrs, item.fields.iter().collect()),
        Item::Union(item) => ("union", &item.attrs, item.fields.named.iter().collect()),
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
        let inner_tag = attributes.iter().find_map(documented_alias).map(|tag| tag + " ").unwrap_or_default();
        return format!("{keyword} {inner_tag}{{ {} }}", members.join(" "));
    }
    let lines: String = members.chunks(3).map(|line| format!("  {}\n", line.join(" "))).collect();
    format!("{keyword} {tag} {{\n{lines}}}")
}

/// The name in `#[doc(alias = "NAME")]`.
fn documented_alias(attribute: &Attribute) -> Option<String> {
    let mut alias = None;
    let read = attribute.parse_nested_meta(|option| {
        if option.path.is_ident("alias") {
            alias = Some(option.value()?.parse::<LitStr>()?.value());
        }
        Ok(())
    });
    read.ok().and(alias)
}
