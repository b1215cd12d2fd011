//! The file names in Canvas and Moodle downloads.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum System {
    Canvas,
    /// Canvas with anonymous grading, whose ids are not the students'.
    Anonymous,
    Moodle,
    #[default]
    Plain,
}

/// What the name of an entry says.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Label {
    pub system: System,
    pub student: String,
    pub id: Option<String>,
    pub late: bool,
    /// Higher for a later upload.
    pub upload: u64,
    /// The name that the student gave the file.
    pub file: String,
}

pub(super) fn parse(name: &str) -> Option<Label> {
    moodle(name).or_else(|| canvas(name))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `<Full Name>_<id>_assignsubmission_file`, as a folder or with `_<file>` after it.
fn moodle(name: &str) -> Option<Label> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest
        .split_once('_')
        .map(|(_, file)| file)
        .filter(|file| !file.starts_with('.') && !file.is_empty());
    let (student, id, file) = (student.into(), Some(id.into()), file.unwrap_or("files").into());
    Some(Label { system: System::Moodle, student, id, file, ..Label::default() })
}

/// `<name>[_LATE]_<user id>_<attachment id>_<file>`, or `[LATE_]anon_<id>_<attachment id>_<file>`.
fn canvas(name: &str) -> Option<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_late = |part: &&str| part.eq_ignore_ascii_case("late");
    let start = usize::from(is_late(&parts[0]));
    // What is typed into the page, or given as a link, has no attachment id.
    let has_an_upload = |at: usize| at + 2 < parts.len() && is_number(parts[at + 1]);
    let is_an_id = |at: usize| {
        has_an_upload(at) || matches!(parts.get(at + 1..), Some(["text.html" | "link.html"]))
    };
    let ids = (1..parts.len()).filter(|&at| is_number(parts[at]) && is_an_id(at));
    let (system, at) = if parts.get(start) == Some(&"anon") && is_an_id(start + 1) {
        (System::Anonymous, start + 1)
    } else {
        // A name may end in a short number of its own, as in `student_7`.
        (
            System::Canvas,
            ids.clone().find(|&at| {
                parts[at].len() > 2 || !has_an_upload(at + 1) || parts[at + 1].len() <= 2
            })?,
        )
    };
    let marked_late = at > 1 && is_late(&parts[at - 1]);
    let student = match system {
        System::Anonymous => parts[start..=at].join("_"),
        _ => parts[..at - usize::from(marked_late)].join("_"),
    };
    let late = marked_late || system == System::Anonymous && start == 1;
    let file = first_name(&parts[at + 1 + usize::from(has_an_upload(at))..].join("_"));
    Some(Label {
        system,
        student,
        id: Some(parts[at].into()),
        late,
        upload: parts[at + 1].parse().unwrap_or(0),
        file,
    })
}

/// Takes off the `-1` that Canvas adds to the stem of a resubmission.
fn first_name(file: &str) -> String {
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    let stem = stem
        .rsplit_once('-')
        .filter(|(_, count)| is_number(count) && count.len() <= 2)
        .map_or(stem, |(stem, _)| stem);
    // A name such as `..` must not become a path, nor `.py` a hidden file.
    format!(
        "{}{stem}{extension}",
        if stem.is_empty() || stem.starts_with('.') { "file" } else { "" }
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("doejo_1234_56789_TicTacToe-1.java", "doejo|1234|false|TicTacToe.java")]
    #[case("de_la_peña_LATE_12_34_my_game_2.py", "de_la_peña|12|true|my_game_2.py")]
    #[case("student_7_1234_56789_2016_11_a.py", "student_7|1234|false|2016_11_a.py")]
    #[case("LATE_anon_x9Qz_56789_a.py", "anon_x9Qz|x9Qz|true|a.py")]
    #[case("doejo_1234_text.html", "doejo|1234|false|text.html")]
    #[case("doejo_1234_5_..", "doejo|1234|false|file..")]
    #[case("Jo de_Doe_77_assignsubmission_file", "Jo de_Doe|77|false|files")]
    #[case("Jo Doe_77_assignsubmission_file_", "Jo Doe|77|false|files")]
    #[case("Jo Doe_77_assignsubmission_file_my_1_2_a.py", "Jo Doe|77|false|my_1_2_a.py")]
    fn a_name_is_taken_apart(#[case] name: &str, #[case] expected: &str) {
        let Label { student, id, late, file, .. } = parse(name).unwrap();
        assert_eq!(format!("{student}|{}|{late}|{file}", id.unwrap()), expected);
    }

    #[rstest]
    fn other_names_are_left_alone(
        #[values("jo.py", "late", "jo_2016_11.py", "anon_1", "_")] name: &str,
    ) {
        assert_eq!(parse(name), None);
    }
}
