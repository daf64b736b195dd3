//! Turns what becomes of a list's entries into the fewest changes of bytes, keeping every comment.

use super::layout::{BLANKS, LINE_ENDS, Layout, Pair, is_blank, line_end, literal};
use crate::model::List;
use crate::syntax::{Entry, LayerKind};
use crate::{Edit, File, Span};

/// What becomes of an entry.
pub(super) enum Rewrite<'a> {
    Keep,
    Remove,
    /// The first pair takes the entry's place, and the others follow it.
    Replace(Vec<Pair<'a>>),
}

/// Puts edits in written order. Two removals may claim the same blanks, which the first keeps.
pub(super) fn put_in_order(edits: &mut [Edit]) {
    edits.sort_by_key(|edit| edit.span);
    let mut end = 0;
    for Edit { span, .. } in edits {
        *span = Span::new(span.start.max(end), span.end.max(end));
        end = span.end;
    }
}

/// Edits a list, unless it is a hint that would be left empty and cannot simply be cut out.
pub(super) fn edit_list<'a>(
    file: &File,
    list: &List<'_>,
    mut rewrites: Vec<Rewrite<'a>>,
    mut added: Vec<Pair<'a>>,
    edits: &mut Vec<Edit>,
) -> bool {
    let mut editor = Editor { file, text: file.sql(), list, edits };
    if rewrites.iter().all(|it| matches!(it, Rewrite::Remove)) {
        match rewrites.first_mut() {
            None => {
                editor.fill_empty_list(&added);
                return true;
            }
            Some(first) if !added.is_empty() => {
                *first = Rewrite::Replace(std::mem::take(&mut added))
            }
            Some(_) if list.kind == LayerKind::Hint => return editor.remove_hint(),
            Some(_) => {}
        }
    }
    editor.rewrite(&rewrites, added);
    true
}

/// Edits a RESET list, and adds a statement for `set`. Where no key is left, the RESET becomes
/// that statement. Fails if a comment follows the keyword, or a variable names the table.
pub(super) fn edit_reset<'a>(
    file: &File,
    list: &List<'_>,
    rewrites: Vec<Rewrite<'a>>,
    set: Vec<Pair<'a>>,
    edits: &mut Vec<Edit>,
) -> bool {
    let is_emptied = rewrites.iter().all(|it| matches!(it, Rewrite::Remove));
    if !is_emptied && set.is_empty() {
        return edit_list(file, list, rewrites, set, edits);
    }
    let (open, close) = (list.options.open, list.options.close);
    let mut editor = Editor { file, text: file.sql(), list, edits };
    let Some(keyword) = editor.word_before(open.start, "RESET") else { return false };
    let set_keyword = if file.sql()[keyword.range()].starts_with('r') { "set" } else { "SET" };
    if is_emptied {
        editor.replace(keyword, set_keyword.to_owned());
        return edit_list(file, list, rewrites, set, edits);
    }
    let Some(statement) = file.script().statement_at(open.start) else { return false };
    let opening = Span::new(statement.span.start, keyword.start);
    if file.source().variable_at(opening).is_some() {
        return false;
    }
    let opening = &file.sql()[opening.range()];
    let (line_end, pairs) = (editor.line_end_near(close.end), Layout::PLAIN.joined(&set));
    editor.insert(close.end, format!(";{line_end}{opening}{set_keyword} ({pairs})"));
    editor.rewrite(&rewrites, Vec::new());
    true
}

struct Editor<'e> {
    file: &'e File,
    text: &'e str,
    list: &'e List<'e>,
    edits: &'e mut Vec<Edit>,
}

impl<'e> Editor<'e> {
    fn entries(&self) -> &'e [Entry<'e>] {
        &self.list.options.entries
    }

    fn rewrite(&mut self, rewrites: &[Rewrite<'_>], added: Vec<Pair<'_>>) {
        let entries = self.entries();
        let kept: Vec<_> =
            (0..rewrites.len()).filter(|&it| !matches!(rewrites[it], Rewrite::Remove)).collect();
        // Of the commas between two entries that stay, one stays.
        let mut keeps_comma = vec![false; entries.len()];
        for (&index, &next) in kept.iter().zip(kept.iter().skip(1)) {
            keeps_comma[if self.has_trailing_comma(index) { index } else { next - 1 }] = true;
        }
        // New options go after one that no template leaves out.
        let is_certain = |it: &&usize| !self.file.source().is_conditional(entries[**it].key.span);
        let anchor = kept.iter().rfind(is_certain).or(kept.last());
        let mut removed = Vec::new();
        let mut added = Some(added);
        for (index, (entry, rewrite)) in entries.iter().zip(rewrites).enumerate() {
            let mut following = Vec::new();
            match rewrite {
                Rewrite::Keep => {}
                Rewrite::Remove => removed.push(entry.key.span.to(entry.value.span)),
                Rewrite::Replace(pairs) => {
                    self.replace_entry(entry, &pairs[0]);
                    following.extend(&pairs[1..]);
                }
            }
            following.extend(added.take_if(|_| anchor == Some(&index)).into_iter().flatten());
            if !following.is_empty() {
                self.insert_after(index, &following, keeps_comma[index]);
            }
            removed.extend(entry.comma.filter(|_| !keeps_comma[index]));
        }
        self.remove(&removed);
    }

    fn has_trailing_comma(&self, index: usize) -> bool {
        let entry = &self.entries()[index];
        entry.comma.is_some_and(|it| !self.text[entry.value.span.end..it.start].contains(LINE_ENDS))
    }

    fn replace_entry(&mut self, entry: &Entry<'_>, pair: &Pair<'_>) {
        if let (Some(_), LayerKind::Reset) = (pair.value, self.list.kind) {
            return self.replace(entry.key.span, Layout::PLAIN.joined(std::slice::from_ref(pair)));
        }
        if pair.key != entry.key.text {
            self.replace(entry.key.span, literal(pair.key));
        }
        if let Some(value) = pair.value.filter(|&value| value != entry.value.text) {
            self.replace(entry.value.span, literal(value));
        }
    }

    /// Puts pairs after an entry, and after the comment that ends its line.
    fn insert_after(&mut self, index: usize, pairs: &[Pair<'_>], keeps_comma: bool) {
        let (entry, options) = (&self.entries()[index], &self.list.options);
        let layout = Layout::at(self.text, options.open, self.entries(), index);
        let (end, pairs) = (entry.value.span.end, layout.joined(pairs));
        let next = self.entries().get(index + 1).map_or(options.close, |it| it.key.span);
        let (Some(margin), Some(place)) = (layout.margin, self.end_of_remark(end, next.start))
        else {
            return self.insert(end, layout.separator() + &pairs);
        };
        let line_start = format!("{}{margin}", layout.line_end);
        let is_after_comma = keeps_comma && entry.comma.is_some_and(|comma| comma.start < place);
        match (layout.has_leading_commas(), is_after_comma) {
            (true, true) => self.insert(place, format!("{}{pairs},", line_start.replace(',', " "))),
            (false, true) => self.insert(place, format!("{line_start}{pairs},")),
            (true, false) => self.insert(place, line_start + &pairs),
            (false, false) => {
                self.insert(end, ",".to_owned());
                self.insert(place, line_start + &pairs);
            }
        }
    }

    /// Where the comments end that close the line of `start`, if that line ends before `end`.
    fn end_of_remark(&self, start: usize, end: usize) -> Option<usize> {
        let (mut place, mut found) = (start, None);
        for comment in self.comments_in(Span::new(start, end)) {
            if self.text[place..comment.start].contains(LINE_ENDS) {
                break;
            }
            place = self.trimmed(*comment).end;
            found = Some(place);
        }
        found.filter(|_| self.text[place..end].trim_start_matches(BLANKS).starts_with(LINE_ENDS))
    }

    /// Removes pairs and commas, with the blanks and lines that they leave over.
    fn remove(&mut self, spans: &[Span]) {
        let mut merged: Vec<Span> = Vec::new();
        for &span in spans {
            match merged.last_mut() {
                Some(last) if self.leaves_nothing_before(*last, span) => last.end = span.end,
                _ => merged.push(span),
            }
        }
        for span in merged {
            let span = self.with_leftovers(span);
            // Where a leading comma and a blank kept an entry in line, two blanks do.
            let cut = &self.text[span.range()];
            let is_in_line = cut.len() > 1 && cut.strip_prefix(',').is_some_and(is_blank);
            let is_padding = is_in_line && self.starts_line(span);
            self.replace(span, if is_padding { cut.replace(',', " ") } else { String::new() });
        }
    }

    /// A line that goes whole must go with the next, or that one would not see the comment above.
    fn leaves_nothing_before(&self, removed: Span, next: Span) -> bool {
        let gap = &self.text[removed.end..next.start];
        is_blank(gap) || (gap.trim_ascii().is_empty() && self.starts_line(removed))
    }

    fn starts_line(&self, span: Span) -> bool {
        self.text[..span.start].trim_end_matches(BLANKS).ends_with(LINE_ENDS)
    }

    fn with_leftovers(&self, span: Span) -> Span {
        if !self.comments_in(span).is_empty() {
            return span;
        }
        let before = self.text[..span.start].trim_end_matches(BLANKS);
        let after = self.text[span.end..].trim_start_matches(BLANKS);
        let (start, end) = (before.len(), self.text.len() - after.len());
        let previous_end = before.strip_suffix('\n').unwrap_or(before);
        let previous_end = previous_end.strip_suffix('\r').unwrap_or(previous_end).len();
        match (before.ends_with(LINE_ENDS), after.starts_with(LINE_ENDS)) {
            (true, true) => Span::new(previous_end, end),
            (true, false) if after.starts_with(')') && !self.is_in_comment(previous_end - 1) => {
                Span::new(previous_end, end)
            }
            (false, true) => Span::new(start, end),
            (true, false) => Span::new(span.start, end),
            _ if after.starts_with([')', ',']) => Span::new(start, span.end),
            _ if before.ends_with(['(', ',']) => Span::new(span.start, end),
            _ => span,
        }
    }

    fn fill_empty_list(&mut self, pairs: &[Pair<'_>]) {
        if pairs.is_empty() {
            return;
        }
        let open = self.list.options.open;
        let line_end = self.line_end_near(open.start);
        let layout = Layout::lines(line_end);
        let inside = format!("{line_end}  {}{line_end}", layout.joined(pairs));
        let text = if self.list.is_written() { inside } else { format!(" WITH ({inside})") };
        self.insert(open.end, text);
    }

    fn remove_hint(&mut self) -> bool {
        let span = self.list.options.span();
        let opener = self
            .word_before(span.start, "OPTIONS")
            .and_then(|it| self.word_before(it.start, "/*+"));
        let (Some(opener), Some(rest)) =
            (opener, self.text[span.end..].trim_start().strip_prefix("*/"))
        else {
            return false;
        };
        let mut hint = Span::new(opener.start, self.text.len() - rest.len());
        if rest.starts_with(|next: char| !next.is_whitespace() && !");,".contains(next)) {
            // The hint may be all that parts the table's name from the next word.
            self.replace(
                hint,
                if self.text[..hint.start].ends_with(BLANKS) { "" } else { " " }.to_owned(),
            );
        } else {
            hint.start = self.text[..hint.start].trim_end_matches(BLANKS).len();
            self.replace(self.with_leftovers(hint), String::new());
        }
        true
    }

    /// The span of `word`, if nothing but white space stands between it and `offset`.
    fn word_before(&self, offset: usize, word: &str) -> Option<Span> {
        let end = self.text[..offset].trim_end().len();
        let span = Span::new(end.checked_sub(word.len())?, end);
        let is_word = self.text.get(span.range())?.eq_ignore_ascii_case(word);
        (is_word && !self.is_in_comment(span.start)).then_some(span)
    }

    fn insert(&mut self, offset: usize, text: String) {
        self.edits.push(Edit { span: Span::new(offset, offset), text });
    }

    /// Comments within the span move to just after the new text.
    fn replace(&mut self, span: Span, mut text: String) {
        for &comment in self.comments_in(span) {
            let comment = self.trimmed(comment);
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(&self.text[comment.range()]);
            if !self.text[comment.range()].starts_with("/*") {
                text.push_str(line_end(&self.text[comment.end..]));
            }
        }
        self.edits.push(Edit { span, text });
    }

    fn comments_in(&self, span: Span) -> &'e [Span] {
        let first_at =
            |offset| self.file.script().comments.partition_point(|comment| comment.start < offset);
        &self.file.script().comments[first_at(span.start)..first_at(span.end)]
    }

    fn is_in_comment(&self, offset: usize) -> bool {
        self.comments_in(Span::new(0, offset))
            .last()
            .is_some_and(|comment| comment.contains(offset))
    }

    /// A comment without the line end that may close it.
    fn trimmed(&self, comment: Span) -> Span {
        let length = self.text[comment.range()].trim_end_matches(LINE_ENDS).len();
        Span::new(comment.start, comment.start + length)
    }

    /// The line end in use around `offset`. The search is short, as one huge line may have many lists.
    fn line_end_near(&self, offset: usize) -> &'static str {
        const REACH: usize = 4096;
        let start = self.text.floor_char_boundary(offset.saturating_sub(REACH));
        let end = self.text.floor_char_boundary(offset + REACH);
        line_end(self.text[start..end].trim_start_matches('\n'))
    }
}
