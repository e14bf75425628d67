//! A tar stores a file's second name as a link to an earlier member, which a stream has passed. So
//! the input is read a second time, for the links alone.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;

use super::{Unpacking, past_limit};
use crate::cli::source::{Holds, Kind, Source};

#[derive(Default)]
pub(super) struct HardLinks {
    /// The links to each member, which is known by its path in the input.
    to: HashMap<String, Vec<Source>>,
    is_second_pass: bool,
}

impl HardLinks {
    pub fn is_first_pass(&self) -> bool {
        !self.is_second_pass
    }

    /// Starts the second pass over the input. Returns false if there is no need for one.
    pub fn start_second_pass(&mut self) -> bool {
        self.is_second_pass = !self.to.is_empty();
        self.is_second_pass
    }

    /// Whether the second pass has to open `member`.
    pub fn needs(&self, member: &Source, name: &str) -> bool {
        self.to.contains_key(&member.member_path())
            || Holds::by_name(Path::new(name)) == Holds::Archive
    }
}

impl Unpacking<'_> {
    pub(super) fn note_link(&mut self, link: Source, target: &Source) {
        if matches!(link.kind, Kind::Stdin | Kind::Special) {
            let message =
                format!("it is a hard link to {}, which a pipe cannot go back to", target.name());
            self.report(&link, true, io::Error::other(message));
        } else if self.hard_links.is_first_pass() {
            self.hard_links.to.entry(target.member_path()).or_default().push(link);
        }
    }

    /// In the second pass, reads the links to `member`. False if there are none.
    pub(super) fn read_links(
        &mut self,
        member: &Source,
        content: &mut dyn Read,
        depth: u32,
    ) -> io::Result<bool> {
        if self.hard_links.is_first_pass() {
            return Ok(false);
        }
        let Some(links) = self.hard_links.to.remove(&member.member_path()) else {
            return Ok(false);
        };
        let (mut held, limit) = (Vec::new(), self.unpacker.limits.max_held_size);
        let is_too_large =
            content.take(limit.saturating_add(1)).read_to_end(&mut held)? as u64 > limit;
        self.hard_links.is_second_pass = false;
        for link in links {
            if is_too_large {
                let message = format!(
                    "it is a hard link to more than {limit} bytes; --max-held-size raises the limit"
                );
                self.report(&link, true, past_limit(message));
            } else {
                self.open(&link, &mut self.expanding(&held[..]), depth);
            }
        }
        self.hard_links.is_second_pass = true;
        Ok(true)
    }

    pub(super) fn report_unread_links(&mut self) {
        let mut links: Vec<Source> =
            std::mem::take(&mut self.hard_links).to.into_values().flatten().collect();
        tiny_sort::stable::sort_by_key(&mut links, Source::member_path);
        for link in links {
            self.report(
                &link,
                true,
                io::Error::other("it is a hard link to a member that is not there"),
            );
        }
    }
}
