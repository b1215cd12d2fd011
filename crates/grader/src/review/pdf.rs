//! Whether a PDF may hold a script, which a browser's viewer would run whatever we tell it.

use std::io::Read;

use flate2::read::ZlibDecoder;

const MOST_UNPACKED: u64 = 64 << 20;

/// The names in the dictionary of an object stream that is compressed in the usual way.
const USUAL_NAMES: [&[u8]; 8] =
    [b"Type", b"ObjStm", b"N", b"First", b"Extends", b"Length", b"Filter", b"FlateDecode"];

/// Also true if some of its objects are packed or encrypted so that they cannot be read here.
pub fn may_hold_a_script(pdf: &[u8]) -> bool {
    let mut unpacked = Vec::new();
    let mut streams = names(pdf).filter(|(_, name)| name == b"ObjStm");
    if !streams.all(|(place, _)| unpack(pdf, place, &mut unpacked).is_some()) {
        return true;
    }
    // A script needs both. One alone turns up in links, and by chance in pictures.
    let has = |wanted: &[u8]| names(pdf).chain(names(&unpacked)).any(|(_, name)| name == wanted);
    has(b"JavaScript") && has(b"JS")
}

/// Adds the contents of the stream whose dictionary is at `place`.
fn unpack(pdf: &[u8], place: usize, unpacked: &mut Vec<u8>) -> Option<()> {
    const LONGEST_DICTIONARY: usize = 256;
    let mut before = (place.saturating_sub(LONGEST_DICTIONARY)..place).rev();
    let start = before.find(|&at| pdf[at..].starts_with(b"obj"))?;
    let end = (place..place + LONGEST_DICTIONARY)
        .find(|&at| pdf.get(at..).is_some_and(|rest| rest.starts_with(b"stream")))?;
    let dictionary: Vec<Vec<u8>> = names(&pdf[start..end]).map(|(_, name)| name).collect();
    let is_usual = dictionary.iter().all(|name| USUAL_NAMES.contains(&name.as_slice()));
    let is_packed = dictionary.iter().any(|name| name == b"Filter");
    match dictionary.iter().filter(|name| *name == b"FlateDecode").count() {
        0 if is_usual && !is_packed => Some(()),
        1 if is_usual => {
            let contents = ZlibDecoder::new(pdf[end + "stream".len()..].trim_ascii_start());
            let room = MOST_UNPACKED.checked_sub(unpacked.len() as u64)?;
            let length = contents.take(room).read_to_end(unpacked).ok()?;
            unpacked.push(b' ');
            ((length as u64) < room).then_some(())
        }
        _ => None,
    }
}

/// Each `/Name` with its place, and with escapes such as `#4A` undone.
fn names(bytes: &[u8]) -> impl Iterator<Item = (usize, Vec<u8>)> {
    let ends_a_name = |byte: &u8| !byte.is_ascii_graphic() || b"()<>[]{}/%".contains(byte);
    (0..bytes.len()).filter(|&place| bytes[place] == b'/').map(move |place| {
        let mut rest = bytes[place + 1..].split(ends_a_name).next().unwrap_or_default();
        let mut name = Vec::new();
        while let Some((&first, after)) = rest.split_first() {
            let digits =
                if first == b'#' { after.get(..2).map(String::from_utf8_lossy) } else { None };
            let escaped = digits.and_then(|digits| u8::from_str_radix(&digits, 16).ok());
            name.push(escaped.unwrap_or(first));
            rest = if escaped.is_some() { &after[2..] } else { after };
        }
        (place, name)
    })
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::ZlibEncoder;
    use rstest::rstest;

    use super::*;

    const SCRIPT: &str = "<</S/JavaScript/JS(app.alert(1))>>";
    const LINK: &str = "<</S/URI/URI(https://docs.example/JavaScript)>>";

    fn packed(filter: &str, objects: &str) -> Vec<u8> {
        let mut pdf = format!("1 0 obj<</Type/ObjStm/N 1/Filter{filter}>>stream\r\n").into_bytes();
        ZlibEncoder::new(objects.as_bytes(), Compression::fast()).read_to_end(&mut pdf).unwrap();
        [pdf, b"\nendstream".into()].concat()
    }

    #[rstest]
    #[case(LINK.into(), false)]
    #[case(SCRIPT.into(), true)]
    #[case("<</S /#4aava#53cript /J#53 2 0 R>>".into(), true)]
    #[case(packed("/FlateDecode", LINK), false)]
    #[case(packed("/FlateDecode", SCRIPT), true)]
    #[case(packed("/LZWDecode", LINK), true)]
    #[case(packed("[/FlateDecode/FlateDecode]", LINK), true)]
    #[case("1 0 obj<</Type/ObjStm/Filter/FlateDecode>>stream\nencrypted".into(), true)]
    fn a_script_is_found_or_cannot_be_ruled_out(#[case] pdf: Vec<u8>, #[case] expected: bool) {
        assert_eq!(may_hold_a_script(&pdf), expected);
    }
}
