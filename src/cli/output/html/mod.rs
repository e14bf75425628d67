//! The frame of a page of games, which needs nothing else and loads nothing else.

use super::report::markup_escaped;

pub fn start(title: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n<main>\n",
        markup_escaped(title),
        include_str!("page.css"),
    )
}

pub fn end(script: &str) -> String {
    let script =
        if script.is_empty() { String::new() } else { format!("<script>\n{script}</script>\n") };
    format!("</main>\n{script}</html>\n")
}

/// Text from a record, with its line breaks.
pub fn lines(text: &str) -> String {
    text.lines()
        .map(|line| markup_escaped(&line.replace('\t', " ")))
        .collect::<Vec<_>>()
        .join("<br>")
}
