//! Drives the file system with arbitrary calls, for the fuzzer and for a property test.

use std::io::SeekFrom;
use std::sync::Arc;

use super::{Access, FileSystem, Kind};
use crate::limits::{FILE_BYTES, FILE_COUNT};

const NAMES: [&str; 8] = ["a", "b", "data", "given", "..", ".", "", "main.py"];

/// Makes one call for each four bytes. Panics if the tree breaks a limit or comes apart, or if it
/// cannot be restored.
pub fn calls(bytes: &[u8]) {
    let given = [("data/given".to_owned(), Arc::new(b"1\n".to_vec()))].into();
    let mut files = FileSystem::new("pass", &given, 0);
    let before = files.tree.clone();
    for &[call, a, b, c] in bytes.as_chunks().0 {
        make_call(&mut files, call, [a, b, c]);
        let tree = &files.tree;
        for place in tree.paths.keys() {
            assert_eq!(tree.resolve(place).as_ref(), Ok(place), "every folder above it exists");
            assert!(tree.find(place).is_ok());
        }
        let size: usize = tree.nodes.values().flat_map(|it| &it.content).map(|it| it.len()).sum();
        assert!(size <= 3 * FILE_BYTES && tree.paths.len() <= FILE_COUNT + before.paths.len());
    }
    files.restart(true);
    assert_eq!((files.tree.changes_since(&before), files.tree.paths), (vec![], before.paths));
}

fn make_call(files: &mut FileSystem, call: u8, [a, b, c]: [u8; 3]) {
    let path = |byte: u8| {
        let names = [byte & 7, byte >> 3 & 7, byte % 5].map(|it| NAMES[usize::from(it)]);
        names[..=usize::from(byte >> 6) % 3].join("/")
    };
    let (fd, size, flag) =
        (u32::from(a % 8), u64::from(b) << (c % 57), |bit: u8| b >> bit & 1 == 1);
    let access = Access {
        reads: flag(0),
        writes: flag(1),
        appends: flag(2),
        creates: flag(3),
        must_be_new: flag(4),
        truncates: flag(5),
    };
    let _ = match call % 14 {
        0 | 1 => files.open(&path(a), access).map(drop),
        2 => files.close(fd),
        3 => files.read(fd, &mut vec![0; b.into()]).map(drop),
        4 => files.write(fd, &vec![c; b.into()]).map(drop),
        5 => files.resize(fd, size).map(drop),
        6 => files.seek(fd, SeekFrom::Current(size.cast_signed())).map(drop),
        7 => files.make_folder(&path(a)),
        8 => files.remove(&path(a), if flag(0) { Kind::File } else { Kind::Folder }),
        9 => files.rename(&path(a), &path(b)),
        10 => files.change_folder(&path(a)),
        11 => files.open_folder(&path(a)).map(|fd| drop(files.next_entry(fd))),
        12 => files.status_of(fd).map(drop),
        _ => files.status(&path(a)).map(|_| files.restore()),
    };
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..Config::default()
        })]

        #[test]
        fn no_series_of_calls_breaks_the_tree(bytes in prop::collection::vec(any::<u8>(), 0..2000)) {
            super::calls(&bytes);
        }
    }
}
