//! What a job does with a table.

use std::fmt;

use crate::Message;

crate::messages! {
    "message.role":
    source() = "source";
    sink() = "sink";
    lookup() = "lookup";
    both(first, second) = "{first} + {second}";
}

/// One thing that a job does with a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "catalog-file",
    derive(schemars::JsonSchema),
    schemars(rename_all = "lowercase")
)]
pub enum Role {
    /// The table is scanned or streamed.
    Source,
    /// The table is written to.
    Sink,
    /// A lookup join reads the table.
    Lookup,
}

/// The roles of a table. The empty set means that they are not known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Roles(u8);

impl Role {
    /// Every role.
    pub const ALL: [Role; 3] = [Role::Source, Role::Sink, Role::Lookup];

    /// The role's name, as the macro and the command spell it.
    pub fn name(self) -> &'static str {
        match self {
            Role::Source => "source",
            Role::Sink => "sink",
            Role::Lookup => "lookup",
        }
    }

    /// The role for a sentence in any language.
    pub(crate) fn word(self) -> Message {
        match self {
            Role::Source => source(),
            Role::Sink => sink(),
            Role::Lookup => lookup(),
        }
    }

    /// The role with this name.
    pub fn from_name(name: &str) -> Option<Role> {
        Role::ALL.iter().find(|role| role.name() == name).copied()
    }
}

impl Roles {
    /// No known role.
    pub const UNKNOWN: Roles = Roles(0);

    /// These roles and one more.
    #[must_use]
    pub const fn with(self, role: Role) -> Roles {
        Roles(self.0 | 1 << role as u8)
    }

    /// The roles that are in either set.
    #[must_use]
    pub const fn union(self, other: Roles) -> Roles {
        Roles(self.0 | other.0)
    }

    /// Whether the table is known to have the role.
    pub fn contains(self, role: Role) -> bool {
        self.with(role).0 == self.0
    }

    /// Whether the table has the role, or `None` if its roles are not known.
    pub fn has(self, role: Role) -> Option<bool> {
        (!self.is_unknown()).then_some(self.contains(role))
    }

    /// Whether the table may have one of `roles`.
    pub(crate) fn may_include(self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.has(role) != Some(false))
    }

    /// Whether no role is known.
    pub fn is_unknown(self) -> bool {
        self.0 == 0
    }

    /// The roles for a sentence in any language; none if they are not known.
    pub fn words(self) -> Option<Message> {
        self.iter().map(Role::word).reduce(both)
    }

    /// The known roles.
    pub fn iter(self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(move |&role| self.contains(role))
    }
}

impl From<Role> for Roles {
    fn from(role: Role) -> Roles {
        Roles::UNKNOWN.with(role)
    }
}

impl FromIterator<Role> for Roles {
    fn from_iter<I: IntoIterator<Item = Role>>(roles: I) -> Roles {
        roles.into_iter().fold(Roles::UNKNOWN, Roles::with)
    }
}

// By hand, so that reading a configuration file needs no derive macro.
#[cfg(feature = "serde")]
impl serde::Serialize for Role {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Role {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Role, D::Error> {
        let name = String::deserialize(deserializer)?;
        let unknown = || serde::de::Error::unknown_variant(&name, &["source", "sink", "lookup"]);
        Role::from_name(&name).ok_or_else(unknown)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Joins the roles as the macro does: `source + lookup`.
impl fmt::Display for Roles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for &role in &Role::ALL {
            if self.contains(role) {
                write!(f, "{separator}{role}")?;
                separator = " + ";
            }
        }
        Ok(())
    }
}
