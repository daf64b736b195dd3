//! Versions of VVR and Hologres, which compare as numbers.

use std::fmt;
use std::str::FromStr;

/// A version such as `11.3` or `2.1.27`. Parts that are left out count as zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "catalog-file", derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct Version {
    /// The first number.
    pub major: u16,
    /// The second number.
    pub minor: u16,
    /// The third number.
    pub patch: u16,
}

/// Why a text is not a usable version.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InvalidVersion {
    /// It is not one to three numbers with dots between them.
    Malformed,
    /// It is a VVR version whose connector has other options.
    BeforeVvr11,
}

impl Version {
    /// The version with these three numbers.
    pub const fn new(major: u16, minor: u16, patch: u16) -> Version {
        Version { major, minor, patch }
    }

    /// Whether this version of VVR has the connector that came before VVR 11's.
    #[doc(hidden)]
    pub fn is_vvr_8(self) -> bool {
        self.major < 11
    }

    /// Reads the VVR version of a SQL job, which may also be one of VVR 8. `8` and `8.0.x` stand for
    /// the last release that the sources describe.
    #[doc(hidden)]
    pub fn parse_job_vvr(text: &str) -> Result<Version, InvalidVersion> {
        let version: Version = text.strip_suffix(".x").unwrap_or(text).parse()?;
        match version {
            Version { major: 8, minor: 0, patch: 0 } => Ok(Version::new(8, 0, 11)),
            Version { major: 8, .. } => Ok(version),
            _ => Version::parse_vvr(text),
        }
    }

    /// Reads a VVR version that the catalog describes.
    pub fn parse_vvr(text: &str) -> Result<Version, InvalidVersion> {
        let version: Version = text.parse()?;
        if version.is_vvr_8() { Err(InvalidVersion::BeforeVvr11) } else { Ok(version) }
    }
}

impl FromStr for Version {
    type Err = InvalidVersion;

    fn from_str(text: &str) -> Result<Version, InvalidVersion> {
        let mut numbers = [0; 3];
        // The vendor writes Hologres versions as `V3.2`.
        for (index, part) in text.strip_prefix(['v', 'V']).unwrap_or(text).split('.').enumerate() {
            match (numbers.get_mut(index), part.parse()) {
                (Some(slot), Ok(number)) if !part.starts_with('+') => *slot = number,
                _ => return Err(InvalidVersion::Malformed),
            }
        }
        Ok(Version::new(numbers[0], numbers[1], numbers[2]))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)?;
        if self.patch == 0 { Ok(()) } else { write!(f, ".{}", self.patch) }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Version {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<Version> for String {
    fn from(version: Version) -> String {
        version.to_string()
    }
}

impl fmt::Display for InvalidVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            InvalidVersion::Malformed => "expected a version such as \"11.3\" or \"3.0.28\"",
            InvalidVersion::BeforeVvr11 => {
                "these options exist from VVR 11 on; give version 11 or later"
            }
        })
    }
}

impl std::error::Error for InvalidVersion {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compares_as_numbers() {
        let version = |text: &str| text.parse::<Version>().unwrap();
        assert!(version("11.10") > version("11.5"));
        assert!(version("2.1") < version("2.1.27"));
        assert_eq!(version("V4.1"), version("4.1.0"));
        assert_eq!(version("2.1.27").to_string(), "2.1.27");
    }

    #[test]
    fn refuses_what_is_no_version() {
        for text in ["", "11.", "11.x", "1.2.3.4", "+11", "11,3", " 11", "99999"] {
            assert_eq!(text.parse::<Version>(), Err(InvalidVersion::Malformed), "{text}");
        }
        assert_eq!(Version::parse_vvr("8.0.11"), Err(InvalidVersion::BeforeVvr11));
    }

    #[test]
    fn only_jobs_may_be_on_vvr_8() {
        for text in ["8", "8.0", "8.0.11", "8.0.x"] {
            assert_eq!(Version::parse_job_vvr(text), Ok(Version::new(8, 0, 11)), "{text}");
        }
        assert_eq!(Version::parse_job_vvr("8.0.3"), Ok(Version::new(8, 0, 3)));
        assert_eq!(Version::parse_job_vvr("11.3"), Ok(Version::new(11, 3, 0)));
        assert_eq!(Version::parse_job_vvr("6.0.7"), Err(InvalidVersion::BeforeVvr11));
    }
}
