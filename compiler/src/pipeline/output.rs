//! Writing files so that none is ever half written.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a file aside, waits for the disk to have it, and renames it into place, making its folder if
/// need be. Whatever stops the program or the machine, the file is the whole old one or the whole new one.
///
/// # Errors
/// The folder or the file cannot be written. The old file is then untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let aside = write_aside(path, &[bytes])?;
    // Some file systems say only now that they are full, and some keep a rename through a power cut but not the bytes.
    aside.as_file().sync_data()?;
    aside.persist(path)?;
    Ok(())
}

/// As [`write_atomically`], without the wait. A power cut may leave the file damaged, so it needs a checksum.
///
/// # Errors
/// The folder or the file cannot be written. The old file is then untouched.
pub fn write_unflushed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_parts_unflushed(path, &[bytes])
}

pub(super) fn write_parts_unflushed(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    write_aside(path, parts)?.persist(path)?;
    Ok(())
}

/// A hidden file beside `path`, which is removed unless it is persisted.
fn write_aside(path: &Path, parts: &[&[u8]]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made as any new file is, since a temporary file's own mode would be private.
    let mut aside = tempfile::Builder::new().prefix(".fwc-").make_in(folder, |path| std::fs::File::create_new(path))?;
    parts.iter().try_for_each(|part| aside.write_all(part))?;
    Ok(aside)
}
