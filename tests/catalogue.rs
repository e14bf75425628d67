//! The catalogue of checks is true of the product.

use sgfkit::diagnostic::Code;
use sgfkit::go::Size;
use sgfkit::{Conditions, ReadOptions, ValidateOptions};

#[test]
fn each_example_has_its_fault_and_no_other() {
    let mut options = ReadOptions::default();
    options.limits.setup_stones = 1000;
    let mut league = Conditions::default();
    league.sizes = vec![Size::STANDARD];
    for &code in Code::ALL {
        let mut checks = ValidateOptions::default();
        checks.conditions = (code == Code::LeagueCondition).then(|| league.clone());
        checks.check_result = code == Code::ResultMismatch;
        let found = sgfkit::read(code.example(), &options)[0].validate_with(&checks).diagnostics;
        let found: Vec<_> = found.iter().map(|found| (found.code, found.severity)).collect();
        assert_eq!(found, [(code, code.severity())]);
    }
}
