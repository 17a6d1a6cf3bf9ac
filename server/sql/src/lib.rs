//! The macro with which the store's statements name their parameters.

use proc_macro::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, LitStr};

/// Makes a `Query` of one or more string literals: `sql!("SELECT name FROM classes WHERE id = {id}")`.
///
/// Each expression in braces becomes a bound parameter, and never a part of the text. One that
/// stands twice is evaluated once. The store's tests prepare every such statement on both databases.
#[proc_macro]
pub fn sql(input: TokenStream) -> TokenStream {
    expand.parse(input).unwrap_or_else(|error| error.into_compile_error().into())
}

fn expand(input: ParseStream) -> syn::Result<TokenStream> {
    let (mut text, mut names, mut values) = (String::new(), Vec::new(), Vec::<Expr>::new());
    while !input.is_empty() {
        let literal: LitStr = input.parse()?;
        let written = literal.value();
        let mut pieces = written.split('{');
        text.extend(pieces.next());
        for piece in pieces {
            let unclosed = || syn::Error::new(literal.span(), "a `{` has no `}`");
            let (name, rest) = piece.split_once('}').ok_or_else(unclosed)?;
            let index = names.iter().position(|it| it == name).unwrap_or(names.len());
            if index == names.len() {
                names.push(name.to_owned());
                // With the literal's span, the expression sees the variables of whoever wrote it.
                values.push(LitStr::new(name, literal.span()).parse()?);
            }
            text += &format!("${}{rest}", index + 1);
        }
    }
    let query = quote!({
        #[cfg(test)]
        inventory::submit!(crate::store::tests::Statement(#text));
        crate::store::Query::new(#text) #(.bind(&(#values)))*
    });
    Ok(query.into())
}
