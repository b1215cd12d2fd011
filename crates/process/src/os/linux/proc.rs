//! Reading `/proc`. A process can vanish at any moment, so what cannot be read is left out.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::sync::LazyLock;

/// The fields of a `stat` file that the grader uses.
pub(super) struct Stat {
    pub state: char,
    pub parent: u32,
    pub group: u32,
    pub session: u32,
    /// Processor time, that of its finished children included.
    pub ticks: u64,
    pub resident_pages: u64,
}

impl Stat {
    pub fn of_process(process: u32) -> Option<Self> {
        Self::read(&File::open(format!("/proc/{process}/stat")).ok()?)
    }

    /// An open file of `/proc` says what holds now, each time that it is read from its start.
    pub fn read(file: &File) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = file.read_at(&mut buffer, 0).ok()?;
        Self::parse(&buffer[..length])
    }

    fn parse(stat: &[u8]) -> Option<Self> {
        // The name comes second, in brackets, and may hold any bytes.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<&str> = after_name.split_ascii_whitespace().take(22).collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        let id = |index| number(index)?.try_into().ok();
        Some(Self {
            state: fields.first()?.chars().next()?,
            parent: id(1)?,
            group: id(2)?,
            session: id(3)?,
            ticks: (11..=14).map(number).sum::<Option<u64>>()?,
            resident_pages: number(21)?,
        })
    }
}

pub(super) fn threads(process: u32) -> Vec<u32> {
    numbered(&format!("/proc/{process}/task"))
}

pub(super) fn children(process: u32) -> Vec<u32> {
    static KERNEL_LISTS_THEM: LazyLock<bool> =
        LazyLock::new(|| fs::exists("/proc/thread-self/children").unwrap_or(false));
    if !*KERNEL_LISTS_THEM {
        let is_child = |&id: &u32| Stat::of_process(id).is_some_and(|stat| stat.parent == process);
        return numbered("/proc").into_iter().filter(is_child).collect();
    }
    let list = |thread| fs::read_to_string(format!("/proc/{process}/task/{thread}/children")).ok();
    let lists: String = threads(process).into_iter().filter_map(list).collect();
    lists.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

fn numbered(folder: &str) -> Vec<u32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}
