//! Writing files so that none is ever half written.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

/// Writes a file aside, waits for the disk to have it, and renames it into place, making its folder if
/// need be. Whatever stops the program or the machine, the file is the whole old one or the whole new one.
///
/// # Errors
/// The folder or the file cannot be written. The old file is then untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let aside = write_aside(path, &[bytes])?;
    // Some file systems say only now that they are full, and some keep a rename through a power cut but not the bytes.
    aside.as_file().sync_data()?;
    rename_over(&mut aside.into_temp_path(), path)
}

/// As [`write_atomically`], without the wait. A power cut may leave the file damaged, so it needs a checksum.
///
/// # Errors
/// The folder or the file cannot be written. The old file is then untouched.
pub fn write_unflushed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_parts_unflushed(path, &[bytes])
}

pub(super) fn write_parts_unflushed(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    rename_over(&mut write_aside(path, parts)?.into_temp_path(), path)
}

/// Puts a temporary file in place of `path`, even while another program reads that.
///
/// On Windows, tempfile's `persist` fails if the old file is open at all. The standard library's rename fails only if it
/// was opened without leave to delete it, as by C's `fopen` or a virus scanner, and those get a second to let go.
///
/// # Errors
/// The file cannot be replaced. Both files are then untouched.
pub fn rename_over(aside: &mut TempPath, path: &Path) -> io::Result<()> {
    let mut pauses = (0..10).map(|doublings| Duration::from_millis(1 << doublings));
    while let Err(error) = std::fs::rename(&aside, path) {
        if !may_be_in_use(&error) {
            return Err(error);
        }
        let Some(pause) = pauses.next() else {
            return Err(io::Error::new(error.kind(), format!("{error}; another program may have it open")));
        };
        std::thread::sleep(pause);
    }
    aside.disable_cleanup(true);
    Ok(())
}

fn may_be_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// A hidden file beside `path`, which is removed unless it is renamed.
fn write_aside(path: &Path, parts: &[&[u8]]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made as any new file is, since a temporary file's own mode would be private.
    let mut aside = tempfile::Builder::new().prefix(".fwc-").make_in(folder, |path| std::fs::File::create_new(path))?;
    parts.iter().try_for_each(|part| aside.write_all(part))?;
    Ok(aside)
}
