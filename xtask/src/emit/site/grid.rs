//! Asks the checker which options have an effect in which mode of a role.

use std::cmp::Reverse;

use hologres_core::{
    Catalog, Diagnosis, DiagnosisKind, Entry, ListKind, OptionSpec, Origin, Reference, Role, Rule,
    RuleKind, Severity, Target, ValueType, diagnose,
};

use super::snippet::{self, Pair};

pub(super) struct Grid {
    pub(super) role: Role,
    pub(super) modes: Vec<Mode>,
    /// The options whose verdict differs between modes.
    pub(super) rows: Vec<Row>,
    /// The role's other options.
    pub(super) unaffected: Vec<&'static str>,
}

/// Values of the options on which most of a role's rules turn.
pub(super) struct Mode {
    pub(super) settings: Vec<Pair>,
    /// How the mode itself fares on a table with a primary key, and on one without.
    pub(super) alone: [Cell; 2],
}

pub(super) struct Row {
    pub(super) key: &'static str,
    /// The values that the row is about; empty for any.
    pub(super) values: Vec<&'static str>,
    /// One for each mode.
    pub(super) cells: Vec<Cell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) verdict: Verdict,
    /// The name of the rule that decides it.
    pub(super) rule: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Works,
    /// Another option or the primary key decides.
    Depends,
    Risky,
    /// The option takes the mode's effect away.
    Overrides,
    NoEffect,
    Error,
}

const WORKS: Cell = Cell { verdict: Verdict::Works, rule: None };

/// The minimal table of a role.
struct Table<'a> {
    catalog: &'a Catalog,
    reference: &'a Reference,
    role: Role,
}

/// Returns `None` if no rule turns on an option of the role.
pub(super) fn grid(catalog: &Catalog, reference: &Reference, role: Role) -> Option<Grid> {
    let table = Table { catalog, reference, role };
    let modes = modes(&table)?;
    let (mut rows, mut unaffected) = (Vec::new(), Vec::new());
    for option in catalog.options.iter().filter(|it| it.is_allowed_in(ListKind::Table)) {
        let is_axis = modes.iter().any(|mode| has_key(&mode.settings, option.key));
        if is_axis || option.required || !option.suits([role].into_iter().collect()) {
            continue;
        }
        let own_rows = rows_of(&table, option, &modes);
        if own_rows.iter().any(Row::varies) {
            rows.extend(own_rows);
        } else if option.scope.role().is_some() {
            unaffected.push(option.key);
        }
    }
    Some(Grid { role, modes, rows, unaffected })
}

/// One mode for each value of the first axis. A mere switch says little, so where the second axis
/// has an effect, that splits the mode further.
fn modes(table: &Table<'_>) -> Option<Vec<Mode>> {
    let axes = axes(table.catalog, table.role);
    let first = axes.first()?;
    let second = axes.get(1).filter(|_| first.value_type == ValueType::Boolean);
    let mut all = Vec::new();
    for value in choices(first) {
        let mode = (first.key, value);
        let has_effect = |second: &&&OptionSpec| {
            let mut cells =
                choices(second).into_iter().map(|it| table.cell(&[mode], (second.key, it)));
            cells.all(|cell| cell.verdict != Verdict::NoEffect)
        };
        match second.filter(has_effect) {
            Some(second) => {
                all.extend(choices(second).into_iter().map(|it| vec![mode, (second.key, it)]))
            }
            None => all.push(vec![mode]),
        }
    }
    let mode = |settings: Vec<Pair>| Mode {
        alone: [true, false].map(|has_key| table.cell_of(&[], &settings, has_key)),
        settings,
    };
    Some(all.into_iter().map(mode).collect())
}

/// The role's options that decide whether others have an effect, those that decide the most first.
fn axes(catalog: &Catalog, role: Role) -> Vec<&'static OptionSpec> {
    let weight = |option: &OptionSpec| -> usize {
        let turns_on = |rule: &&Rule| {
            rule.kind == RuleKind::NoEffectUnless
                && rule.conditions().any(|condition| condition.key() == Some(option.key))
        };
        catalog.rules.iter().filter(turns_on).map(|rule| rule.subjects.len()).sum()
    };
    let own = catalog.options.iter().filter(|option| option.scope.role() == Some(role));
    let mut axes: Vec<_> = own.filter(|it| choices(it).len() > 1 && weight(it) > 0).collect();
    axes.sort_by_cached_key(|option| Reverse(weight(option)));
    axes
}

/// The values that rules can judge.
fn choices(option: &OptionSpec) -> Vec<&'static str> {
    let mut words = option.words();
    words.retain(|word| !option.value(word).is_some_and(|value| value.automatic));
    words
}

/// The values that people write an option for: the checker lets a default pass in every mode.
pub(super) fn telling_values(option: &OptionSpec) -> Vec<&'static str> {
    let mut values = choices(option);
    if values.is_empty() {
        let is_number = matches!(option.value_type, ValueType::Integer | ValueType::Long);
        values.push(if is_number { "7" } else { snippet::sample_value(option) });
    }
    let is_switch = option.value_type == ValueType::Boolean;
    values.retain(|&value| Some(value) != option.default.or(is_switch.then_some("false")));
    values
}

/// One row for each group of values that fare alike.
fn rows_of(table: &Table<'_>, option: &OptionSpec, modes: &[Mode]) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for value in telling_values(option) {
        let cells: Vec<_> =
            modes.iter().map(|mode| table.cell(&mode.settings, (option.key, value))).collect();
        match rows.iter_mut().find(|row| row.cells == cells) {
            Some(row) => row.values.push(value),
            None => rows.push(Row { key: option.key, values: vec![value], cells }),
        }
    }
    if let [only] = &mut rows[..] {
        only.values.clear();
    }
    rows
}

impl Table<'_> {
    fn cell(&self, mode: &[Pair], setting: Pair) -> Cell {
        match [true, false].map(|has_key| self.cell_with_help(mode, setting, has_key)) {
            [keyed, keyless] if (keyed == WORKS) == (keyless == WORKS) => keyed,
            [keyed, keyless] => {
                Cell { verdict: Verdict::Depends, rule: keyed.rule.or(keyless.rule) }
            }
        }
    }

    /// A finding depends on other options if those of its rule's good example make it go away.
    fn cell_with_help(&self, mode: &[Pair], setting: Pair, has_primary_key: bool) -> Cell {
        let mut added = vec![setting];
        let alone = self.cell_of(mode, &added, has_primary_key);
        let mut cell = alone;
        while let Some(example) = cell.rule.and_then(|rule| self.reference.example(rule)) {
            let is_new = |(key, _): &&Pair| !has_key(mode, key) && !has_key(&added, key);
            let Some(&pair) = example.good.options.iter().find(is_new) else { break };
            added.push(pair);
            cell = self.cell_of(mode, &added, has_primary_key);
            if cell == WORKS {
                return Cell { verdict: Verdict::Depends, ..alone };
            }
        }
        alone
    }

    /// The first finding that adding some options to a mode brings.
    fn cell_of(&self, mode: &[Pair], added: &[Pair], has_primary_key: bool) -> Cell {
        let before = self.findings(mode, has_primary_key);
        let after = self.findings(&[mode, added].concat(), has_primary_key);
        let is_new =
            |new: &&Diagnosis| !before.iter().any(|old| old.rule == new.rule && old.key == new.key);
        let Some(finding) = after.iter().find(is_new) else { return WORKS };
        let verdict = match (finding.severity, finding.kind) {
            (Severity::Error, _) => Verdict::Error,
            (_, DiagnosisKind::NoEffect) if has_key(mode, &finding.key) => Verdict::Overrides,
            (_, DiagnosisKind::NoEffect) => Verdict::NoEffect,
            _ => Verdict::Risky,
        };
        Cell { verdict, rule: Some(finding.rule) }
    }

    fn findings(&self, pairs: &[Pair], has_primary_key: bool) -> Vec<Diagnosis> {
        let pairs = snippet::required(self.catalog).chain(pairs.iter().copied());
        let entries: Vec<_> = pairs.map(|(key, value)| Entry::new(key, value)).collect();
        let table = Target::table([self.role].into_iter().collect(), Origin::Sql);
        let target = Target { primary_key: Some(has_primary_key), ..table };
        diagnose(self.catalog, &target, &entries, &|_, _| false)
    }
}

fn has_key(pairs: &[Pair], key: &str) -> bool {
    pairs.iter().any(|(it, _)| *it == key)
}

impl Row {
    fn varies(&self) -> bool {
        self.cells.windows(2).any(|pair| pair[0].verdict != pair[1].verdict)
    }
}

impl Verdict {
    pub(super) const ALL: [Verdict; 6] = [
        Verdict::Works,
        Verdict::Depends,
        Verdict::Risky,
        Verdict::Overrides,
        Verdict::NoEffect,
        Verdict::Error,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Verdict::Works => "works",
            Verdict::Depends => "depends",
            Verdict::Risky => "risky",
            Verdict::Overrides => "overrides",
            Verdict::NoEffect => "no-effect",
            Verdict::Error => "error",
        }
    }
}
