//! Numbers as spreadsheets write them, in any locale.

use crate::tree::Value;

pub const DECIMAL_MARKS: [char; 2] = ['.', ','];
/// A spreadsheet keeps this many digits of a number, and replaces the rest with zeros.
pub const KEPT_DIGITS: usize = 15;

/// The number that a text is with a point as its decimal mark, and with a comma.
pub fn readings(text: &str) -> [Option<Value>; 2] {
    let text = text.trim().replace('\u{2212}', "-");
    [read(&text, '.', ','), read(&text, ',', '.')]
}

pub fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && readings(text).iter().any(Option::is_some)
}

/// Thousands may be set off by `other_mark`, a space or an apostrophe, but only in threes.
fn read(text: &str, decimal_mark: char, other_mark: char) -> Option<Value> {
    let (whole, fraction) = match text.split_once(decimal_mark) {
        Some((whole, fraction)) => (whole, format!(".{fraction}")),
        None => (text, String::new()),
    };
    let groups: Vec<_> =
        whole.split(|c: char| c == other_mark || c.is_whitespace() || matches!(c, '\'' | '’')).collect();
    if let [first, later @ ..] = &groups[..]
        && !later.is_empty()
    {
        let first = first.trim_start_matches(['-', '+']);
        let is_three_digits = |group: &&str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
        if !(1..=3).contains(&first.len()) || first.starts_with('0') || !later.iter().all(is_three_digits) {
            return None;
        }
    }
    Value::decimal(&(groups.concat() + &fraction))
}

/// Whether a text is a long number as a spreadsheet shortens it for display, such as `4.81516E+14`.
pub fn is_shortened(text: &str) -> bool {
    let Some((digits, exponent)) = text.trim_start_matches('-').split_once("E+") else { return false };
    let Ok(exponent) = exponent.parse::<usize>() else { return false };
    let digits = digits.replacen(DECIMAL_MARKS, "", 1);
    let is_digits = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    // Below twelve digits, a spreadsheet writes this form only when asked to, and `1E+06` loses nothing.
    is_digits && digits.len() <= exponent && (digits.len() > 1 || exponent >= 11)
}

/// Whether a text has the six digits that a spreadsheet keeps of a long number, whatever its column takes.
/// A true figure in science, such as `6.02E+23`, has fewer digits or a larger exponent.
pub fn is_shortened_to_fit(text: &str) -> bool {
    let Some((digits, exponent)) = text.split_once("E+") else { return false };
    is_shortened(text)
        && (5..=6).contains(&significant_digits(digits))
        && exponent.parse::<u32>().is_ok_and(|exponent| exponent < 20)
}

/// A number in a cell's RON that its author may have meant as thousands: `1.000`, or `1,250` among spaced commas.
pub fn grouped_in_ron(ron: &str, decimal_mark: Option<char>, is_comma_separated: bool) -> Option<&str> {
    let unquoted = ron.split('"').step_by(2);
    let words = unquoted
        .flat_map(|part| part.split(|c: char| !(c.is_alphanumeric() || c == '_' || DECIMAL_MARKS.contains(&c))));
    words.map(|word| word.trim_matches(',')).find(|word| {
        if word.len() < 5 || !word.starts_with(|c: char| c.is_ascii_digit()) {
            return false;
        }
        let [with_point, with_comma] = readings(word).map(|reading| reading.is_some());
        match (word.contains(','), word.contains('.')) {
            (true, _) => with_point && ron.contains(", "),
            (false, true) if decimal_mark == Some(',') => with_comma,
            (false, true) => with_comma && decimal_mark.is_none() && !is_comma_separated && word.ends_with("00"),
            (false, false) => false,
        }
    })
}

/// How many digits a whole number has, without the zeros that end it.
pub fn significant_digits(text: &str) -> usize {
    text.trim_matches(|c: char| !matches!(c, '1'..='9')).bytes().filter(u8::is_ascii_digit).count()
}

/// Whether a text is a date, such as `1-Feb`, `01. Mai` or `1/2/2026`, which is what spreadsheets make of `1-2` and `1.5`.
pub fn is_like_a_date(text: &str) -> bool {
    let parts: Vec<_> = text.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    let is_month = |part: &&str| (3..=5).contains(&part.chars().count()) && part.chars().all(char::is_alphabetic);
    let numbers =
        parts.iter().filter(|part| part.len() <= 4 && part.bytes().all(|digit| digit.is_ascii_digit())).count();
    let is_separated = text.contains(['-', '/', '.']);
    is_separated
        && (parts.len() == 3 && numbers == 3
            || (2..=3).contains(&parts.len()) && numbers + 1 == parts.len() && parts.iter().any(is_month))
}

/// Whether a text is what a spreadsheet writes in place of a value that it could not work out or show.
pub fn is_error_value(text: &str) -> bool {
    // As English, German, French, Spanish, Portuguese, Italian, Dutch, Polish and Russian editions spell them.
    const NAMES: &str = "REF N/A DIV/0 VALUE NAME NUM NULL ERROR SPILL CALC FIELD BLOCKED CONNECT BUSY GETTING_DATA \
        BEZUG NV WERT ZAHL ÜBERLAUF VALEUR NOM NOMBRE NUL N/D VALOR NULO NOME NÚM RIF VALORE VERW N/B WAARDE NAAM \
        GETAL DEEL/0 DELING.DOOR.0 LEEG ADR ARG DZIEL/0 NAZWA LICZBA ССЫЛКА Н/Д ЗНАЧ ДЕЛ/0 ИМЯ ЧИСЛО ПУСТО";
    if let Some(number) = text.strip_prefix("Err:").or_else(|| text.strip_prefix("Fehler:")) {
        return number.len() == 3 && number.bytes().all(|digit| digit.is_ascii_digit());
    }
    let Some(name) = text.strip_prefix('#') else { return false };
    let bare = name.trim_matches(['!', '?', '¡', '¿', ' ', '\u{a0}']);
    let is_marked = bare.len() < name.len() || bare.contains(['/', '_']) || bare == "NV";
    is_marked && NAMES.split_whitespace().any(|known| known == bare)
}
