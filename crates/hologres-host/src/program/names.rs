//! The variables of a program that hold strings.

use std::collections::HashMap;
use std::rc::Rc;

use super::lexer::Block;
use super::text::Text;
use super::value::{Found, Use, Value};

/// A name is forgotten when the block that last assigned it ends, as that block may not have run.
#[derive(Debug, Default)]
pub(super) struct Names {
    variables: HashMap<String, Variable>,
    /// The names in the order of their assignments, each with the depth of its block.
    assigned: Vec<(String, usize)>,
}

#[derive(Debug)]
pub(super) struct Variable {
    pub(super) value: Value,
    pub(super) block: Block,
}

impl Names {
    pub(super) fn get(&self, name: &str) -> Option<&Variable> {
        self.variables.get(name)
    }

    pub(super) fn value(&self, name: &str) -> Value {
        self.get(name).map(|variable| variable.value.clone()).unwrap_or_default()
    }

    pub(super) fn is_builder(&self, name: &str) -> bool {
        matches!(self.value(name), Value::Text(text) if text.separator.is_some())
    }

    pub(super) fn assign(&mut self, name: &str, value: Value, block: Block, found: &mut Found) {
        self.forget(name, found);
        if !matches!(value, Value::Unknown) {
            self.assigned.push((name.into(), block.depth));
            self.variables.insert(name.into(), Variable { value, block });
        }
    }

    pub(super) fn take(&mut self, name: &str) -> Value {
        self.variables.remove(name).map(|variable| variable.value).unwrap_or_default()
    }

    pub(super) fn forget(&mut self, name: &str, found: &mut Found) {
        found.offer(self.take(name), Use::Unseen);
    }

    /// Forgets what was assigned at `depth` or deeper.
    pub(super) fn leave(&mut self, depth: usize, found: &mut Found) {
        while let Some((name, _)) = self.assigned.pop_if(|(_, assigned)| *assigned >= depth) {
            self.forget(&name, found);
        }
    }

    /// Adds to the string or the list that `name` holds, from code in `block`.
    pub(super) fn append(&mut self, name: &str, block: Block, more: Text, found: &mut Found) {
        let Some(variable) = self.variables.get_mut(name) else {
            return found.offer(Value::text(more), Use::Unseen);
        };
        let add = |text: &mut Text, more| match block == variable.block {
            true => text.append(more),
            false => text.append_in(block.start, more),
        };
        match &mut variable.value {
            Value::Text(text) if Rc::strong_count(text) == 1 || found.room.takes(text) => {
                let more = text.separated(more);
                add(Rc::make_mut(text), more);
            }
            Value::List(items) if Rc::strong_count(items) == 1 => {
                let mut item = Text::default();
                add(&mut item, more);
                Rc::make_mut(items).push(item);
            }
            _ => {
                self.forget(name, found);
                found.offer(Value::text(more), Use::Unseen);
            }
        }
    }
}
