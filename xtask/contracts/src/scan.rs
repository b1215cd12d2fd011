//! Walking one file's syntax tree.

use anyhow::{Result, anyhow, ensure};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Lit, Meta, ReturnType, Signature};

use crate::{Contract, Function, Source};

struct Scan<'a> {
    file: &'a str,
    source: &'a mut Source,
    /// The type or trait whose methods are being read.
    owner: Option<String>,
    in_trait_impl: bool,
    errors: Vec<String>,
}

pub(crate) fn scan(file: &str, text: &str, source: &mut Source) -> Result<()> {
    let tree = syn::parse_file(text)
        .map_err(|error| anyhow!("{file}:{}: {error}", error.span().start().line))?;
    let mut scan = Scan { file, source, owner: None, in_trait_impl: false, errors: Vec::new() };
    scan.visit_file(&tree);
    if scan.errors.is_empty() { Ok(()) } else { Err(anyhow!(scan.errors.join("\n"))) }
}

impl Scan<'_> {
    fn function(&mut self, attributes: &[Attribute], signature: &Signature, block: Option<&Block>) {
        let (file, line) = (self.file.to_owned(), signature.ident.span().start().line);
        let owner = self.owner.as_ref().map(|owner| format!("{owner}::")).unwrap_or_default();
        let name = format!("{owner}{}", signature.ident);
        let body = block.map(code_lines).unwrap_or_default();
        let comment = comment(attributes);
        let keeps_the_traits_contract = self.in_trait_impl && comment.is_empty() && body.len() <= 1;
        let read = || {
            let contract = Contract::parse(&comment)?;
            ensure!(
                !contract.steps.is_empty() || is_an_accessor(signature, &contract, &body),
                "has no Steps in its comment, and is no accessor; add `/// - Steps: this; then that.`"
            );
            Ok(contract)
        };
        match (!keeps_the_traits_contract).then(read).transpose() {
            Ok(contract) => {
                self.source.functions.push(Function { name, file, line, body, contract })
            }
            Err(error) => self.errors.push(format!("{file}:{line}: `{name}` {error}")),
        }
    }

    fn global(&mut self, span: Span) {
        self.source.globals.push(format!("{}:{}", self.file, span.start().line));
    }
}

impl Visit<'_> for Scan<'_> {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if !is_test(&item.attrs) {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        (self.owner, self.in_trait_impl) =
            (item.self_ty.span().source_text(), item.trait_.is_some());
        visit::visit_item_impl(self, item);
        (self.owner, self.in_trait_impl) = (None, false);
    }

    fn visit_item_trait(&mut self, item: &syn::ItemTrait) {
        self.owner = Some(item.ident.to_string());
        visit::visit_item_trait(self, item);
        self.owner = None;
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        if !is_test(&item.attrs) {
            self.function(&item.attrs, &item.sig, Some(&item.block));
            visit::visit_item_fn(self, item);
        }
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.function(&item.attrs, &item.sig, Some(&item.block));
        visit::visit_impl_item_fn(self, item);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        self.function(&item.attrs, &item.sig, item.default.as_ref());
        visit::visit_trait_item_fn(self, item);
    }

    fn visit_item_static(&mut self, item: &syn::ItemStatic) {
        self.global(item.ident.span());
    }

    fn visit_item_const(&mut self, item: &syn::ItemConst) {
        self.global(item.ident.span());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.segments.last().map(|last| &last.ident);
        if name.is_some_and(|name| name == "thread_local" || name == "lazy_static") {
            self.global(call.span());
        }
    }
}

/// Whether a function only looks a value up: it asks nothing of its caller, changes nothing, and
/// is one line or one choice between two.
fn is_an_accessor(signature: &Signature, contract: &Contract, body: &[String]) -> bool {
    let changes = signature.inputs.span().source_text().is_some_and(|text| text.contains("&mut"));
    let is_short = body.len() == 1 || (body.len() == 4 && body[0].starts_with("match "));
    let returns = !matches!(signature.output, ReturnType::Default);
    is_short && returns && !changes && contract.parts.contains(&("Preconditions", "none.".into()))
}

fn is_test(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "test",
        other => other.path().is_ident("test"),
    })
}

fn comment(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| {
        let pair =
            attribute.meta.require_name_value().ok().filter(|pair| pair.path.is_ident("doc"))?;
        let Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) = &pair.value else { return None };
        Some(text.value())
    };
    attributes.iter().filter_map(line).collect()
}

fn code_lines(block: &Block) -> Vec<String> {
    let text = block.span().source_text().unwrap_or_default();
    let inside = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(&text);
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with("//");
    let lines = inside.lines().filter(is_code);
    let margin = lines.clone().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    lines.map(|line| line[margin..].to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const COMMENT: &str = "/// Does.\n/// - Parameters: a.\n/// - Preconditions: b.\n\
        /// - Postconditions: c\n///   and d.\n/// - Returns: e.\n/// - Steps: f; g.\n";

    fn read(text: &str) -> Result<Source> {
        let mut source = Source::default();
        scan("a.rs", text, &mut source).map(|()| source)
    }

    #[test]
    fn a_method_is_read_with_its_contract_and_code() {
        let source =
            read(&format!("impl A {{\n{COMMENT}fn b() {{\n  // c\n\n  d()\n}} }}")).unwrap();
        let [Function { name, body, contract: Some(contract), .. }] = &source.functions[..] else {
            panic!("{source:?}")
        };
        assert_eq!((name.as_str(), body.concat()), ("A::b", "d()".into()));
        assert_eq!(contract.parts[2], ("Postconditions", "c and d.".into()));
        assert_eq!(contract.steps, ["f", "g"]);
    }

    #[rstest]
    #[case("\nfn a() {}".into(), "a.rs:2: `a` has no description")]
    #[case(COMMENT.replace(" e.", "") + "fn a() {}", "a.rs:8: `a` has no Returns")]
    #[case("impl A for B {\nfn a() {\nb();\nc()\n} }".into(), "a.rs:2: `B::a` has no description")]
    fn a_missing_part_is_named(#[case] text: String, #[case] expected: &str) {
        assert!(read(&text).unwrap_err().to_string().starts_with(expected));
    }

    #[rstest]
    #[case("none.", "fn a(b: u8) -> u8 { b }", true)]
    #[case("b is odd.", "fn a(b: u8) -> u8 { b }", false)]
    #[case("none.", "fn a(b: &mut B) -> u8 { b.c() }", false)]
    #[case("none.", "fn a(b: u8) -> u8 {\nlet c = b;\nc\n}", false)]
    fn only_an_accessor_needs_no_steps(#[case] needs: &str, #[case] code: &str, #[case] ok: bool) {
        let comment = COMMENT.replace("/// - Steps: f; g.\n", "").replace("b.", needs);
        assert_eq!(read(&(comment + code)).is_ok(), ok);
    }

    #[rstest]
    fn globals_are_found(
        #[values("static A: u8 = 0;", "const A: u8 = 0;", "thread_local! {}")] item: &str,
    ) {
        assert_eq!(read(&format!("mod m {{\n{item} }}")).unwrap().globals, ["a.rs:2"]);
    }
}
