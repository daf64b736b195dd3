//! Tells whether an edit of names bears on other files. Most half-typed names match nothing, and
//! finding that out is far quicker than linking a large project anew.

use std::collections::BTreeSet;

use crate::Outline;
use crate::names::FullName;

/// Whether the [`Links`](crate::Links) of `all` files may change when one's outline does.
pub fn may_change_links(before: &Outline, after: &Outline, all: &[Outline]) -> bool {
    before.has_hidden_uses != after.has_hidden_uses
        || before.shares_any() != after.shares_any()
        || differ_in_any([&before.needs, &after.needs], all.iter().flat_map(|it| &it.shares))
        || differ_in_any([&before.shares, &after.shares], all.iter().flat_map(|it| &it.needs))
}

fn differ_in_any<'a, T: Ord, U: 'a>(
    lists: [&[(FullName<'static>, T)]; 2],
    mut others: impl Iterator<Item = &'a (FullName<'static>, U)>,
) -> bool {
    let [before, after] = lists.map(BTreeSet::from_iter);
    let differing: BTreeSet<_> =
        before.symmetric_difference(&after).map(|(name, _)| name).collect();
    !differing.is_empty() && others.any(|(name, _)| differing.contains(name))
}
