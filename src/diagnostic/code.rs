//! The catalogue: every kind of fault, with its severity, explanation, example and remedy.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::parse_error::ParseError;

/// How much a fault matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The moves cannot be trusted: illegal play, or data lost to broken syntax.
    Error,
    /// Readable, but not standard or not plausible.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

struct Listed {
    name: &'static str,
    severity: Severity,
    explanation: &'static str,
    example: &'static [u8],
    remedy: &'static str,
}

macro_rules! catalogue {
    ($($code:ident $name:literal $severity:ident $explanation:literal $example:literal $remedy:literal)*) => {
        /// A kind of fault. Displays and serializes as its name, such as `off-board`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $explanation] $code,)*
        }

        impl Code {
            /// Every code, in the order of the manual.
            pub const ALL: &[Code] = &[$(Code::$code),*];
        }

        const ENTRIES: &[Listed] = &[$(Listed {
            name: $name,
            severity: Severity::$severity,
            explanation: $explanation,
            example: $example,
            remedy: $remedy,
        }),*];
    };
}

catalogue! {
    Occupied "occupied" Error
    "A stone is played on a point that already holds one."
    b"(;SZ[9];B[ee];W[ee])"
    "Look for a mistyped coordinate here, or for an earlier one that missed a capture."

    OffBoard "off-board" Error
    "A move or a setup stone lies outside the board."
    b"(;SZ[9];B[ee];W[kk])"
    "Check `SZ`. Write a pass as `B[]` or `W[]`."

    Suicide "suicide" Error
    "A move leaves its own chain without liberties, and the rules forbid that."
    b"(;SZ[9]AW[ba][ab];B[aa])"
    "If the game's rules allow suicide, name them in `RU` or with `--rules`."

    Ko "ko" Error
    "A single stone is retaken at once. It is a warning where the record explains it: the move has `KO[]`, or it ends a game lost by forfeit."
    b"(;SZ[9]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb])"
    "Look for a missing ko threat and its answer."

    Superko "superko" Error
    "A move brings back an earlier position, and the rules forbid that. It is a warning in a void or drawn game, and where no rules are named and the players went on to a result."
    b"(;SZ[9]AB[ba][ab]AW[bb][cb][da];B[ca];W[aa];B[ba])"
    "A record with no `RU` is judged by positional superko. Name its rules in `RU` or with `--default-rules`."

    Repetition "repetition" Warning
    "A move brings back an earlier position under simple ko, which allows it."
    b"(;SZ[9]RU[Japanese]AB[ba][ab]AW[bb][cb][da];B[ca];W[aa];B[ba])"
    "None is needed, unless the cycle should have ended the game without a result."

    TurnOrder "turn-order" Warning
    "A side moves twice in a row, or the wrong side begins. Black's opening moves count as handicap instead."
    b"(;SZ[9];B[ee];W[cc];W[gg])"
    "Add the missing move or pass."

    PlayAfterEnd "play-after-end" Warning
    "Stones are played after two passes in a row had ended the game."
    b"(;SZ[9];B[ee];W[];B[];W[cc])"
    "None is needed if play was resumed. Otherwise move the extra stones into a variation."

    LateSetup "late-setup" Warning
    "Stones are added, moved or removed on the main line after play has begun."
    b"(;SZ[9];B[ee];W[cc];AE[ee]AB[ef];B[gg])"
    "Correct the move itself, or move the diagram into a variation."

    BadMove "bad-move" Error
    "A move or a setup stone is not a pair of SGF letters."
    b"(;SZ[9];B[E5])"
    "Write the column and the row as letters, from `aa` at the top left."

    HandicapMismatch "handicap-mismatch" Warning
    "`HA` disagrees with the stones that Black starts with."
    b"(;SZ[9]HA[3]AB[cg][gc];W[ee])"
    "Correct `HA`, or add the missing stones."

    ImpliedHandicap "implied-handicap" Warning
    "`HA` gives a handicap and White begins, but no stones are set up. The fixed points are assumed."
    b"(;SZ[9]HA[2];W[ee])"
    "List the stones in `AB`."

    ImplausibleResult "implausible-result" Warning
    "The result does not fit the komi, or has a half point though there is no komi."
    b"(;SZ[9]KM[6.5]RE[B+3];B[ee];W[cc])"
    "Check `RE` and `KM` against the source."

    ResultMismatch "result-mismatch" Warning
    "The recorded result lies outside the range of the count. Counting takes time, so this check runs only when it is given a level."
    b"(;SZ[5]KM[0]RE[W+5]AB[ca:ce]AW[da:de]TB[aa:be]TW[ea:ee])"
    "See the count with `sgfkit score --explain`, and check `RE`, `KM` and the last moves against the source."

    LeagueCondition "league-condition" Error
    "The game breaks one of the conditions under `league` in `sgfkit.toml`."
    b"(;SZ[13])"
    "Correct the record, or the condition. The example breaks `size = 19`."

    BadKomi "bad-komi" Warning
    "The komi is not written as a plain number of points, or is doubtful. The message says how it was read."
    b"(;SZ[19]KM[375])"
    "Write it in points, such as `KM[7.5]`."

    BadResult "bad-result" Warning
    "The result is not in the standard form. The message says how it was read."
    b"(;KM[6.5]RE[White wins by 3.5])"
    "Write `B+R`, `W+T`, `B+F`, `W+3.5`, `0`, `Void` or `?`."

    BadDate "bad-date" Warning
    "The date is not in the standard form, is ambiguous, or does not exist."
    b"(;DT[03/04/2019])"
    "Write `YYYY-MM-DD`, `YYYY-MM` or `YYYY`, with commas between several days."

    UnknownRules "unknown-rules" Warning
    "`RU` names no ruleset that is known, so the rules are assumed."
    b"(;RU[House rules])"
    "Name the ruleset in `RU`, or give `--default-rules`."

    BadSize "bad-size" Error
    "`SZ` is not a size from 1 to 52, so no move can be checked."
    b"(;SZ[0])"
    "Write `SZ[19]`, or `SZ[columns:rows]` for a rectangle."

    NotGo "not-go" Error
    "`GM` says that the record is of another game."
    b"(;GM[3])"
    "Leave the file out, or write `GM[1]` if it is Go."

    BadValue "bad-value" Warning
    "A value does not have the form that its property calls for."
    b"(;FF[4];B[ee]TR[e5])"
    "Correct the value, or remove the property."

    MisplacedProperty "misplaced-property" Warning
    "A property stands where SGF forbids it: a root property outside the root, game information twice on one line, setup beside a move, or annotations that clash."
    b"(;FF[4];B[ee]SZ[19])"
    "Move the property to its own node or to the root."

    RepeatedProperty "repeated-property" Warning
    "A node has a property twice. Lists and comments are joined; otherwise the first value that is not blank counts."
    b"(;KM[6.5]KM[0])"
    "Keep one, with all its values."

    BadPropertyName "bad-property-name" Warning
    "A property's name has lower-case letters in an FF4 record, is broken over two lines, or has no capitals at all. A move in lower case is an error."
    b"(;FF[4]KoMi[6.5])"
    "Write the name in capitals only."

    NoGame "no-game" Error
    "The file holds no game record."
    b"404 Not Found"
    "Fetch the file again, or leave it out."

    BadFormat "bad-format" Error
    "An archive or a record in a format other than SGF is damaged, or comes from a newer sgfkit."
    br#"{"format":"sgfkit-game","version":1,"nodes":[]}"#
    "Fetch or convert the file again."

    CutOff "cut-off" Error
    "The record stops before its end."
    b"(;SZ[9];B[ee];W[c"
    "Fetch the file again."

    MissingDelimiter "missing-delimiter" Warning
    "A `(`, `;`, `]` or `)` is missing. It is an error where moves stand outside any game."
    b"(SZ[9];B[ee])"
    "Add it."

    EmptyVariation "empty-variation" Warning
    "A variation holds no node."
    b"(;SZ[9];B[ee]())"
    "Remove the `()`."

    UnescapedBracket "unescaped-bracket" Warning
    "A `]` inside a text lacks its backslash. It is read as part of the text."
    b"(;C[ada [2k]: hello])"
    "Write it with a backslash before it."

    StrayText "stray-text" Warning
    "Text stands outside any property, and is skipped. A value without a name is an error."
    b"Saved from a mail (;SZ[9];B[ee])"
    "Remove it, or move it into a comment."

    GuessedEncoding "guessed-encoding" Warning
    "The text is not ASCII, and `CA` is absent or wrong, so the encoding is a guess. A copy that was converted on a guess from very few characters says so in `SKE`, and keeps the warning."
    b"(;PB[Ren\xe9e])"
    "Convert the file to UTF-8. `--encoding` corrects the guess or confirms it, in such a copy too."

    DamagedText "damaged-text" Warning
    "Some characters are lost. Either their bytes are not valid in the record's encoding, and each is read as U+FFFD, or an earlier conversion has written U+FFFD in their place."
    b"(;CA[UTF-8]PB[\xe6\x9e\x97\xe5\xb0?])"
    "Retype the text: the lost bytes cannot be recovered."

    LimitExceeded "limit-exceeded" Error
    "The input is past a limit on size, and was not read."
    b"(;SZ[52];AB[aa:ZZ];AE[aa:ZZ];AB[aa:ZZ];AE[aa:ZZ])"
    "Raise the limit with the flag that the message names. The example is past `--max-setup-stones 1000`."
}

impl Code {
    const fn entry(self) -> &'static Listed {
        &ENTRIES[self as usize]
    }

    /// The stable name, such as `off-board`.
    pub const fn name(self) -> &'static str {
        self.entry().name
    }

    /// The usual severity.
    pub const fn severity(self) -> Severity {
        self.entry().severity
    }

    /// The text that explains the fault.
    pub const fn explanation(self) -> &'static str {
        self.entry().explanation
    }

    /// A small record that has the fault.
    pub const fn example(self) -> &'static [u8] {
        self.entry().example
    }

    /// Advice on how to mend the fault.
    pub const fn remedy(self) -> &'static str {
        self.entry().remedy
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl FromStr for Code {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Code, Self::Err> {
        Code::ALL
            .iter()
            .copied()
            .find(|code| code.name() == name)
            .ok_or(ParseError::expected("a code such as ko or bad-komi"))
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Code, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
