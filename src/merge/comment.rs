//! Whether one comment says all that another does, however the two are wrapped.

use foldhash::HashSet;

/// A paragraph of fewer bytes may be a heading or a figure, which means nothing by itself.
const SHORT_PARAGRAPH: usize = 24;
/// In a longer text only whole passages are looked for, to keep the time in step with the input.
const LONGEST_SEARCHED: usize = 64 << 10;

/// All the comments of one place.
#[derive(Default)]
pub(super) struct Comments {
    /// The text of the comments, with only the spaces that separate two words.
    text: String,
    /// The places in `text` where a line or a sentence ends or starts, in order.
    stops: Vec<usize>,
    passages: HashSet<String>,
}

/// Appends a `word` to `text`. A space stays only between two letters or digits of a script that has
/// spaces, so `1 1` is not `11`, and Chinese may be wrapped anywhere. True if a space was added.
fn push_word(text: &mut String, word: &str) -> bool {
    let is_spaced = |character: char| character.is_alphanumeric() && character < '\u{0E00}';
    let needs_space = text.ends_with(is_spaced) && word.starts_with(is_spaced);
    text.extend([if needs_space { " " } else { "" }, word]);
    needs_space
}

fn squeezed(text: &str) -> String {
    let mut squeezed = String::new();
    text.split_whitespace().for_each(|word| _ = push_word(&mut squeezed, word));
    squeezed
}

/// The paragraphs of a comment, each short one together with the next.
fn passages(comment: &str) -> Vec<&str> {
    let (mut passages, mut start, mut paragraph, mut end) = (Vec::new(), 0, 0, 0);
    for line in comment.split_inclusive('\n') {
        end += line.len();
        if line.trim().is_empty() {
            if comment[paragraph..end].trim().len() >= SHORT_PARAGRAPH
                && comment[end..].trim_start().len() >= SHORT_PARAGRAPH
            {
                passages.push(comment[start..end].trim());
                start = end;
            }
            paragraph = end;
        }
    }
    passages.extend(Some(comment[start..].trim()).filter(|last| !last.is_empty()));
    passages
}

impl Comments {
    pub fn add(&mut self, comment: &str) {
        for line in comment.lines() {
            for word in
                line.split_whitespace().flat_map(|word| word.split_inclusive(['。', '！', '？']))
            {
                let start = self.text.len();
                if push_word(&mut self.text, word) && self.stops.last() == Some(&start) {
                    self.stops.push(start + 1);
                }
                if word.ends_with(['.', '!', '?', '。', '！', '？']) {
                    self.stops.push(self.text.len());
                }
            }
            self.stops.push(self.text.len());
        }
        self.passages.extend(passages(comment).into_iter().map(squeezed));
    }

    /// Whether the comments hold `passage` as whole lines or sentences: "incorrect" does not hold
    /// "correct".
    fn holds(&self, passage: &str) -> bool {
        let passage = squeezed(passage);
        let is_stop = |at: usize| at == 0 || self.stops.binary_search(&at).is_ok();
        self.passages.contains(&passage)
            || self.text.len() <= LONGEST_SEARCHED
                && self
                    .text
                    .match_indices(&passage)
                    .any(|(at, _)| is_stop(at) && is_stop(at + passage.len()))
    }

    /// The passages of `comment` that none of the `places` holds.
    pub fn missing_from(places: &[&Comments], comment: &str) -> String {
        let is_missing = |passage: &&str| !places.iter().any(|place| place.holds(passage));
        if !is_missing(&comment) {
            return String::new();
        }
        passages(comment).into_iter().filter(is_missing).collect::<Vec<_>>().join("\n\n")
    }
}
