//! A change to a game's text that mends something.

use super::{Code, Span};

/// How far a repair may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    /// There is one right answer, and nothing is lost.
    Safe,
    /// The repair rests on a guess, or drops some text.
    Unsafe,
}

impl Safety {
    pub(crate) fn safe_if(is_certain: bool) -> Safety {
        if is_certain { Safety::Safe } else { Safety::Unsafe }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    /// Each stretch of text to replace, with its replacement. The stretches do not overlap.
    pub parts: Vec<(Span, String)>,
    /// A description of the edit, for the user.
    pub message: String,
    pub safety: Safety,
    /// The kind of fault that the edit mends. `None` if the text that it changes is no fault.
    pub code: Option<Code>,
}

impl Edit {
    pub fn of_parts(parts: Vec<(Span, String)>, message: impl Into<String>) -> Edit {
        Edit { parts, message: message.into(), safety: Safety::Safe, code: None }
    }

    pub fn replace(span: Span, text: impl Into<String>, message: impl Into<String>) -> Edit {
        Edit::of_parts(vec![(span, text.into())], message)
    }

    /// Supplies missing punctuation.
    pub fn insert(at: u32, text: &str) -> Edit {
        Edit::replace(Span::at(at), text, format!("added `{text}`"))
    }

    pub fn mending(self, code: Code) -> Edit {
        Edit { code: Some(code), ..self }
    }

    pub fn rated(self, safety: Safety) -> Edit {
        Edit { safety, ..self }
    }
}
