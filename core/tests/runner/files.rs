use std::{fs, io};

use puzzle_core::{
    input::Source,
    output::{SEAL, check_chosen_name, replace_file, sealed},
};

#[test]
fn saved_forms_read_alike() {
    let clean = "rød: 1 2\nblå: 3\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 4] = [
        windows.clone().into(),
        clean.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in forms {
        assert_eq!(Source::decode("f", &bytes[..], 100).unwrap().text(), clean);
    }
}

#[test]
fn other_encodings_are_refused_at_their_place() {
    for (bytes, position) in [(&b"a\nr\xf8d"[..], (2, 2)), (b"a\0b\0", (1, 2))] {
        let error = Source::decode("f", bytes, 100).unwrap_err();
        assert_eq!(error.message(), "this is not UTF-8 text");
        assert_eq!(error.position(), Some(position));
    }
}

#[test]
fn endless_input_is_refused() {
    let error = Source::decode("f", io::repeat(b'a'), 1 << 20).unwrap_err();
    assert_eq!(error.message(), "f is past the limit of 1 MiB");
}

#[test]
fn any_span_has_a_place() {
    let source = Source::new("f", "é\n\nxé");
    let positions: Vec<_> = (0..9)
        .map(|at| source.error(at..at + 3, "").position().unwrap())
        .collect();
    assert_eq!(
        positions,
        [
            (1, 1),
            (1, 1),
            (1, 2),
            (2, 1),
            (3, 1),
            (3, 2),
            (3, 2),
            (3, 3),
            (3, 3)
        ]
    );
}

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("with space.txt");
    fs::write(&path, "old").unwrap();
    let failed = replace_file(&path, |file| {
        file.write_all(&[b'x'; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(failed.unwrap_err().message().ends_with("no storage space"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    replace_file(&link, |file| file.write_all(b"new")).unwrap();
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");
}

#[test]
fn a_chosen_name_replaces_only_a_file_that_stands_as_it_was_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    assert_eq!(check_chosen_name(&path), Ok(()));
    let unsealed = format!("<!-- {SEAL} -->{}", "text ".repeat(400));
    let page = sealed(unsealed.as_str());
    fs::write(&path, &page).unwrap();
    assert_eq!(check_chosen_name(&path), Ok(()));

    let (edited, cut) = ([&page[..], b"\n"].concat(), &page[..30]);
    for theirs in [&b"mine"[..], b"", unsealed.as_bytes(), &edited, cut] {
        fs::write(&path, theirs).unwrap();
        let error = check_chosen_name(&path).unwrap_err();
        assert!(error.message().contains("did not write it"), "{error}");
    }
    assert!(check_chosen_name(folder.path()).is_err());
}

#[test]
fn gzip_is_unpacked_up_to_the_limit() {
    let packed = |text: &[u8]| {
        let mut bytes = Vec::new();
        io::copy(
            &mut flate2::read::GzEncoder::new(text, Default::default()),
            &mut bytes,
        )
        .unwrap();
        bytes
    };
    let read = |bytes: &[u8]| Source::decode("f", bytes, 100);
    let both = [packed(b"\xef\xbb\xbfa b\r\n"), packed(b"c")].concat();
    assert_eq!(read(&both).unwrap().text(), "a b\nc");
    assert!(
        read(&both[..both.len() - 9])
            .unwrap_err()
            .message()
            .starts_with("cannot read f")
    );
    assert!(
        read(&packed(&[b'a'; 101]))
            .unwrap_err()
            .message()
            .contains("past the limit")
    );
}
