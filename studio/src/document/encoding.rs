//! A file's text, and the way back to its bytes.

use anyhow::{Context, Result, ensure};

#[derive(Clone)]
pub struct Text {
    pub text: String,
    encoding: Encoding,
    /// Every line ends in a carriage return alone, which `text` has as a line feed.
    has_bare_returns: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Little,
    Utf16Big,
}

impl Text {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let (pairs, rest) = bytes.as_chunks();
            ensure!(rest.is_empty(), "it is cut short");
            String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).context("it is not text")
        };
        let narrow = |bytes: &[u8]| String::from_utf8(bytes.into()).context("it is not UTF-8 text");
        let (text, encoding) = match bytes {
            [0xef, 0xbb, 0xbf, rest @ ..] => (narrow(rest)?, Encoding::MarkedUtf8),
            [0xff, 0xfe, rest @ ..] => (wide(rest, u16::from_le_bytes)?, Encoding::Utf16Little),
            [0xfe, 0xff, rest @ ..] => (wide(rest, u16::from_be_bytes)?, Encoding::Utf16Big),
            _ => (narrow(bytes)?, Encoding::Utf8),
        };
        let has_bare_returns = text.contains('\r') && !text.contains('\n');
        Ok(Self { text: if has_bare_returns { text.replace('\r', "\n") } else { text }, encoding, has_bare_returns })
    }

    /// Other text, saved as this was.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.has_bare_returns { text.replace('\n', "\r") } else { text.into() };
        let marked = || format!("\u{feff}{text}");
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::MarkedUtf8 => marked().into_bytes(),
            Encoding::Utf16Little => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
