use std::fs;

use clap::Parser;

use super::*;
use crate::cli::input::item::Item;
use crate::cli::output::saving::Loss;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    shared: Shared,
}

/// Rewrites every game, but panics at the one with this number.
struct PanicsAt(u64);

impl Command for PanicsAt {
    type Product = ();

    fn handle(&self, item: &Item, output: &mut Output<()>) {
        assert_ne!(item.number, self.0);
        output.save(item.source, Content::Part(b"(;FF[4]SZ[9];B[ee])\n".to_vec(), Loss::None));
    }
}

#[test]
fn a_panic_leaves_its_file_as_it_was_and_spares_the_others() {
    let game = "(;SZ[9];B[ee])\n";
    for (games, fatal) in [(3, 2), (3, 3), (20_000, 2), (20_000, 9000), (20_000, 20_000)] {
        let folder = tempfile::tempdir().unwrap();
        let [hit, spared] = ["a.sgf", "b.sgf"].map(|name| folder.path().join(name));
        fs::write(&hit, game.repeat(games)).unwrap();
        fs::write(&spared, game).unwrap();
        let arguments = Arguments::parse_from(["sgfkit", "-q", folder.path().to_str().unwrap()]);
        let plan = Plan { place: Place::Input, force: true, ..Plan::STDOUT };
        let totals =
            Batch::saving(&arguments.shared, plan).unwrap().run(&PanicsAt(fatal), Ok).unwrap();
        assert_eq!(totals.outcome(), Outcome::Incomplete);
        assert_eq!(fs::read_to_string(hit).unwrap(), game.repeat(games));
        assert!(fs::read_to_string(spared).unwrap().contains("FF[4]"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
