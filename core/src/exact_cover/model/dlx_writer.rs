//! Writing DLX text that Knuth's own programs read: names of 8 bytes, colours of one character.

use std::io::{self, Write};

use hashbrown::{HashMap, HashSet};

use super::{Entry, NO_COLOR, Problem, dlx_reader::is_comment_mark};
use crate::Error;

const LONGEST_NAME: usize = 8;
/// Every visible ASCII character but `:` and `|`.
const COLOR_NAMES: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\
                             !\"#$%&'()*+,-./;<=>?@[\\]^_`{}~";

impl<I, O> Problem<I, O> {
    /// Writes the problem as DLX text, with the options in their order.
    ///
    /// Where `name` gives a text that is empty, repeated, longer than 8 bytes or not allowed in
    /// the format, a short name replaces it, and a comment says so. The format cannot state an
    /// item that is covered 0 times at most, so the options that hold one are left out. What
    /// Knuth's programs cannot read is written all the same: see [`dlx_warning`](Self::dlx_warning).
    ///
    /// ```
    /// use puzzle_core::exact_cover::Builder;
    ///
    /// let mut builder = Builder::new();
    /// builder.primary("a").secondary("a long name").option((), ["a", "a long name"]);
    /// let mut text = Vec::new();
    /// builder.build()?.write_dlx(&mut text, |item| item.to_string())?;
    /// assert_eq!(text, b"| #0 is \"a long name\"\na | #0\na #0\n");
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn write_dlx(&self, out: &mut dyn Write, name: impl FnMut(&I) -> String) -> io::Result<()> {
        let mut names: Vec<String> = self.items.iter().map(name).collect();
        // An item line cannot start with `|`, so a problem with no primary item gets an idle one.
        let idle = self.matrix.items.iter().all(|item| !item.primary);
        names.extend(idle.then(|| "idle".to_owned()));
        shorten(&mut names, out)?;
        if let Some(warning) = self.dlx_warning() {
            writeln!(out, "| {warning}")?;
        }
        let renumbered = self.renumbered_colors();

        let declared = || self.matrix.items.iter().zip(&names);
        let primary = declared().filter(|(item, _)| item.primary);
        let mut words: Vec<String> = primary
            .map(|(item, name)| match (item.lower, item.upper.max(1)) {
                (1, 1) => name.clone(),
                (lower, upper) if lower == upper => format!("{upper}|{name}"),
                (lower, upper) => format!("{lower}:{upper}|{name}"),
            })
            .collect();
        words.extend(
            names
                .last()
                .filter(|_| idle)
                .map(|name| format!("0:1|{name}")),
        );
        if declared().any(|(item, _)| !item.primary) {
            words.push("|".to_owned());
            words.extend(
                declared()
                    .filter(|(item, _)| !item.primary)
                    .map(|(_, name)| name.clone()),
            );
        }
        writeln!(out, "{}", words.join(" "))?;

        for option in 0..self.options.len() as u32 {
            let entries = self.matrix.option(option);
            if entries
                .iter()
                .any(|entry| self.matrix.items[entry.item as usize].upper == 0)
            {
                continue;
            }
            for (position, entry) in entries.iter().enumerate() {
                let space = if position == 0 { "" } else { " " };
                write!(out, "{space}{}", names[entry.item as usize])?;
                if entry.color != NO_COLOR {
                    let color = renumbered
                        .get(entry)
                        .copied()
                        .unwrap_or(entry.color as usize - 1);
                    match COLOR_NAMES.get(color) {
                        Some(&letter) => write!(out, ":{}", char::from(letter))?,
                        None => write!(out, ":{color}")?,
                    }
                }
            }
            if self.has_costs() && !entries.is_empty() {
                write!(out, " |{}", self.matrix.cost(option as usize))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// Why Knuth's programs will refuse what [`write_dlx`](Self::write_dlx) writes, if they will.
    pub fn dlx_warning(&self) -> Option<Error> {
        let most = COLOR_NAMES.len();
        let cause = if self
            .renumbered_colors()
            .values()
            .any(|&color| color >= most)
        {
            format!("an item has more than {most} colours, so some take several characters")
        } else if (0..self.options.len()).any(|option| self.matrix.cost(option) < 0) {
            "a cost is negative".to_owned()
        } else {
            return None;
        };
        Some(Error::new(format!(
            "{cause}: exact-cover reads this, but Knuth's programs do not"
        )))
    }

    /// Colours are compared only on one item. So an item that has one past the characters numbers
    /// its own from 0.
    fn renumbered_colors(&self) -> HashMap<Entry, usize> {
        let colored = || {
            self.matrix
                .entries
                .iter()
                .filter(|entry| entry.color != NO_COLOR)
        };
        let past = colored().filter(|entry| entry.color as usize > COLOR_NAMES.len());
        let mut counts: HashMap<u32, usize> = past.map(|entry| (entry.item, 0)).collect();
        let mut numbers = HashMap::new();
        for &entry in colored() {
            if let Some(count) = counts.get_mut(&entry.item) {
                numbers
                    .entry(entry)
                    .or_insert_with(|| std::mem::replace(count, *count + 1));
            }
        }
        numbers
    }
}

/// Replaces the names that a reader would refuse, and writes a comment for each.
fn shorten(names: &mut [String], out: &mut dyn Write) -> io::Result<()> {
    let is_allowed = |name: &str| {
        (1..=LONGEST_NAME).contains(&name.len())
            && !is_comment_mark(name)
            && name
                .bytes()
                .all(|byte| byte.is_ascii_graphic() && !b":|".contains(&byte))
    };
    let mut taken = HashSet::new();
    let refused: Vec<usize> = (0..names.len())
        .filter(|&index| !(is_allowed(&names[index]) && taken.insert(names[index].clone())))
        .collect();
    let fresh = (0_u32..)
        .map(|number| format!("#{number:x}"))
        .filter(|name| !taken.contains(name));
    for (index, short) in refused.into_iter().zip(fresh) {
        writeln!(out, "| {short} is {:?}", names[index])?;
        names[index] = short;
    }
    Ok(())
}
