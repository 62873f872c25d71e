//! Drawings side by side, and under a line of text.

use super::{Drawing, Type};

impl Drawing {
    /// The `parts` from left to right with a `gap` between them, in rows that pass `width` only
    /// where one part does.
    pub fn in_rows(parts: &[Self], width: f32, gap: f32) -> Self {
        let (mut all, mut at) = (Self::default(), (0.0, 0.0));
        for part in parts {
            if at.0 > 0.0 && at.0 + part.width > width {
                at = (0.0, all.height + gap);
            }
            all.place(part, at, 1.0);
            all.width = all.width.max(at.0 + part.width);
            all.height = all.height.max(at.1 + part.height);
            at.0 += part.width + gap;
        }
        all
    }

    /// The drawing under a line of text.
    #[must_use]
    pub fn under(&self, style: Type, text: &str) -> Self {
        let (width, line) = (self.width.max(style.width(text)), 1.3 * style.size);
        let mut both = Self::new(width, line + self.height);
        both.text(style, (0.0, 0.9 * style.size), text);
        both.place(self, (0.0, line), 1.0);
        both
    }
}
