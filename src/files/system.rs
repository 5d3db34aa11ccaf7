//! The calls to the file system that need care on Windows, macOS or a network drive.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

const TRIES: u32 = 7;

/// A path with its links followed, in the form that people know: on Windows, without `\\?\`.
///
/// Some drives cannot tell where links lead. There, a path that has none is taken as it is.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path).or_else(|error| {
        let path = std::path::absolute(path)?;
        let is_plain = |part: &Path| part.symlink_metadata().is_ok_and(|it| !it.is_symlink());
        let goes_up = path.components().any(|part| part == std::path::Component::ParentDir);
        if !goes_up && path.ancestors().all(is_plain) { Ok(path) } else { Err(error) }
    })
}

/// Renames, and waits up to a second for a virus scanner or a reader to let go of the file.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|error| cfg!(windows) && is_in_use(error), || fs::rename(from, to))
}

/// What Windows says of a file that is open elsewhere: access denied, or a sharing or lock
/// violation.
fn is_in_use(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

fn patiently(
    may_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for tries in 1..TRIES {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(8 << tries)),
            result => return result,
        }
    }
    attempt()
}

/// Waits until a file is on the disk. A drive that cannot promise that, such as a shared one on a
/// Mac, is no reason to lose the write; a full or failing disk is still an error.
pub(crate) fn flush(file: &fs::File) -> io::Result<()> {
    /// `ENOTTY` and `ENOTSUP`, which Rust gives no kind on a Mac.
    const NOT_OFFERED: [i32; 2] = [25, 45];
    file.sync_data().or_else(|error| {
        let is_not_offered =
            matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
                || cfg!(target_os = "macos")
                    && error.raw_os_error().is_some_and(|code| NOT_OFFERED.contains(&code));
        if is_not_offered { Ok(()) } else { Err(error) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_in_use_is_waited_for_and_other_faults_are_not() {
        for (code, is_done, attempts) in [(32, true, 3), (2, false, 1)] {
            let mut made = 0;
            let result = patiently(is_in_use, || {
                made += 1;
                if made < 3 { Err(io::Error::from_raw_os_error(code)) } else { Ok(()) }
            });
            assert_eq!((result.is_ok(), made), (is_done, attempts));
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_place_that_cannot_be_flushed_is_no_fault() {
        let file = fs::File::create("/dev/null").unwrap();
        assert!(file.sync_all().is_err());
        flush(&file).unwrap();
    }
}
