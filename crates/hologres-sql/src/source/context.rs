//! Tells code from quotes and comments in SQL that arrives in parts, and is not yet whole.

/// What marks a comment as meant for the checker.
pub const ALLOW_MARK: &str = "hologres-with:";

/// Where in some SQL a reader stands.
#[derive(Debug, Clone, Copy, Default)]
pub struct Context {
    state: State,
    /// The last byte of code that is not white space.
    last: Option<u8>,
    /// What that was when the last quote opened.
    before_quote: Option<u8>,
    depth: isize,
    is_in_hint: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Code,
    Quoted(u8),
    LineComment,
    BlockComment,
    JinjaComment,
}

impl Context {
    /// The place at the end of `text`.
    pub fn after(text: &str) -> Self {
        let mut context = Self::default();
        context.pass(text);
        context
    }

    /// Moves past `text`.
    pub fn pass(&mut self, text: &str) {
        let mut offset = 0;
        while offset < text.len() {
            offset = self.step(text.as_bytes(), offset);
        }
    }

    /// Moves on from `offset` to just past the next `;` of code, and says where that stands.
    pub(super) fn next_semicolon(&mut self, text: &str, mut offset: usize) -> Option<usize> {
        while offset < text.len() {
            let at = offset;
            offset = self.step(text.as_bytes(), at);
            if self.is_code() && text.as_bytes()[at] == b';' {
                return Some(at);
            }
        }
        None
    }

    /// `text` from its first code on.
    pub fn skip_comments(text: &str) -> &str {
        let (mut context, mut offset) = (Self::default(), 0);
        let text = text.trim_start_matches('\u{feff}');
        while offset < text.len() {
            let next = context.step(text.as_bytes(), offset);
            if context.last.is_some() {
                break;
            }
            offset = next;
        }
        &text[offset..]
    }

    /// Whether this is outside all quotes and comments.
    pub fn is_code(&self) -> bool {
        self.state == State::Code
    }

    /// Whether this is inside a string literal or a comment.
    pub fn is_in_text(&self) -> bool {
        !matches!(self.state, State::Code | State::Quoted(b'`'))
    }

    /// Whether this is inside a string literal that follows an `=`.
    pub(super) fn is_in_value(&self) -> bool {
        self.state == State::Quoted(b'\'') && self.before_quote == Some(b'=')
    }

    pub(super) fn is_between_statements(&self) -> bool {
        !matches!(self.state, State::Quoted(_)) && matches!(self.last, None | Some(b';'))
    }

    /// How many more parentheses were opened than closed.
    pub(super) fn depth(&self) -> isize {
        self.depth
    }

    pub(super) fn last(&self) -> Option<u8> {
        self.last
    }

    /// What ends all that is open here.
    pub(super) fn closers(&self) -> String {
        let text = match self.state {
            State::Code => "",
            State::Quoted(b'`') => "${?}`",
            State::Quoted(_) => "${?}'",
            State::LineComment => "\n",
            State::BlockComment => " */",
            State::JinjaComment => " #}",
        };
        let parentheses = ")".repeat(self.depth.try_into().unwrap_or(0));
        let rest = if parentheses.is_empty() { "" } else { " ${?}" };
        [text, rest, &parentheses, if self.is_in_hint { " */" } else { "" }].concat()
    }

    /// Whether as much was closed as opened.
    pub fn is_balanced(&self) -> bool {
        self.depth == 0
            && !self.is_in_hint
            && matches!(self.state, State::Code | State::LineComment)
    }

    fn step(&mut self, bytes: &[u8], offset: usize) -> usize {
        let (state, length) = match (self.state, &bytes[offset..]) {
            (State::Code, [b'-', b'-', ..]) => (State::LineComment, 2),
            // The slashes of an address start no comment.
            (State::Code, [b':', b'/', b'/', ..]) => (State::Code, 3),
            (State::Code, [b'/', b'/', ..]) => (State::LineComment, 2),
            (State::Code, [b'/', b'*', b'+', ..]) => {
                (self.is_in_hint, self.last) = (true, Some(b'+'));
                (State::Code, 3)
            }
            (State::Code, [b'/', b'*', ..]) => (State::BlockComment, 2),
            (State::Code | State::BlockComment, [b'*', b'/', ..]) => {
                self.is_in_hint &= self.state == State::BlockComment;
                (State::Code, 2)
            }
            (State::Code, [b'{', b'#', ..]) => (State::JinjaComment, 2),
            (State::JinjaComment, [b'#', b'}', ..]) => (State::Code, 2),
            (State::Code, [0xef, 0xbb, 0xbf, ..]) => (State::Code, 3),
            (State::Code, &[byte, ..]) => (self.code(byte), 1),
            (State::Quoted(quote), &[a, b, ..]) if a == quote && b == quote => (self.state, 2),
            (State::Quoted(quote), &[byte, ..]) if byte == quote => (State::Code, 1),
            (State::LineComment | State::Quoted(b'`'), [b'\n' | b'\r', ..]) => (State::Code, 1),
            _ => (self.state, 1),
        };
        self.state = state;
        offset + length
    }

    fn code(&mut self, byte: u8) -> State {
        let before = self.last;
        if !byte.is_ascii_whitespace() {
            self.last = Some(byte);
        }
        match byte {
            b'(' => self.depth += 1,
            b')' => self.depth -= 1,
            b';' => self.depth = 0,
            b'\'' | b'`' => {
                self.before_quote = before;
                return State::Quoted(byte);
            }
            _ => {}
        }
        State::Code
    }
}
