//! The message for a name that is not known.

/// Says that `name` is no known `kind` of thing, and suggests the nearest that is.
pub fn unknown<'k>(kind: &str, name: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    const ALIKE: f64 = 0.75;
    let known: Vec<&str> = known.into_iter().collect();
    let similarity = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), other);
    match known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b))) {
        Some(nearest) if similarity(nearest) >= ALIKE => {
            format!("unknown {kind} `{name}`; did you mean `{nearest}`?")
        }
        _ => format!("unknown {kind} `{name}`; expected one of {}", known.join(", ")),
    }
}
