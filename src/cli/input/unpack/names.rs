//! The names of an archive's members, which may be in any encoding.

use sgfkit::Encoding;

/// Decodes the names of one archive. One name is too short to guess an encoding from, so the guess
/// grows surer with each.
pub struct MemberNames {
    forced: Option<Encoding>,
    sample: Vec<u8>,
    guess: Option<Encoding>,
}

impl MemberNames {
    pub fn new(forced: Option<Encoding>) -> MemberNames {
        MemberNames { forced, sample: Vec::new(), guess: None }
    }

    pub fn learn(&mut self, name: &[u8]) {
        const ENOUGH: usize = 2048;
        if self.sample.len() < ENOUGH && str::from_utf8(name).is_err() {
            self.sample.extend(name.iter().chain(b"\n"));
            self.guess = None;
        }
    }

    pub fn read(&mut self, name: &[u8]) -> String {
        str::from_utf8(name).map(str::to_owned).unwrap_or_else(|_| {
            let guess = || *self.guess.get_or_insert_with(|| Encoding::guess(&self.sample));
            self.forced.unwrap_or_else(guess).decode(name).into_owned()
        })
    }
}
