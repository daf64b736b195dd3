//! `catalog/hologres.json`: the one input of the Rust and site emitters, and its JSON Schema.

pub(crate) mod meaning;

use std::path::Path;

use hologres_core::{Catalog, Reference};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::digest::digest;
use crate::input::Input;
use crate::report::{Location, Report, Stop};
use crate::sync::Output;

pub(crate) const PATH: &str = "catalog/hologres.json";
pub(crate) const SCHEMA_PATH: &str = "catalog/hologres.schema.json";

/// Goes up when a file of the previous format could no longer be read as it is.
const FORMAT: u32 = 1;

/// The options of Flink's Hologres connector on VVR 11, the rules between them, and their reference.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[schemars(title = "Hologres connector catalog")]
pub(crate) struct CatalogFile {
    /// The version of this file's format.
    #[schemars(extend("const" = FORMAT))]
    format: u32,
    #[serde(flatten)]
    pub(crate) catalog: Catalog,
    #[serde(flatten)]
    pub(crate) reference: Reference,
    /// A digest of all else as it was built, by which `site --out` notices that the sources have changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) built_as: Option<&'static str>,
}

impl CatalogFile {
    pub(crate) fn new(catalog: Catalog, reference: Reference) -> CatalogFile {
        let file = CatalogFile { format: FORMAT, catalog, reference, built_as: None };
        CatalogFile { built_as: Some(digest(&pretty(&file)).leak()), ..file }
    }

    /// Reads the checkout's catalog, unless it makes no sense.
    pub(crate) fn read(root: &Path, report: &mut Report) -> Result<CatalogFile, Stop> {
        let file = CatalogFile::parse(&Input::read(root, PATH, report)?, report)?;
        for problem in meaning::problems(&file.catalog, &file.reference) {
            let advice = "correct it, or run `cargo xtask generate`";
            report.error(&Location::file(PATH), format!("{problem}; {advice}"));
        }
        report.stop_on_errors().map(|()| file)
    }

    /// Stops unless the checkout's catalog was built from the sources that now give `fresh`.
    pub(crate) fn refuse_stale(
        root: &Path,
        fresh: &CatalogFile,
        report: &mut Report,
    ) -> Result<(), Stop> {
        let stored = CatalogFile::parse(&Input::read(root, PATH, report)?, report)?;
        let at = Location::file(PATH);
        if (stored.catalog, stored.reference) == (fresh.catalog, fresh.reference) {
            Ok(())
        } else if stored.built_as == fresh.built_as {
            report.warning(&at, "the catalog was edited by hand, and is published as it is");
            Ok(())
        } else {
            let problem = "the catalog is older than docs-src; run `cargo xtask generate` first";
            Err(report.error(&at, problem))
        }
    }

    /// Reads the form alone, which is all that a comparison needs.
    pub(crate) fn parse(input: &Input, report: &mut Report) -> Result<CatalogFile, Stop> {
        let json: Value = serde_json::from_str(&input.text).map_err(|error| {
            report.error(&input.line(error.line().max(1)), format!("this is not JSON: {error}"))
        })?;
        let at = Location::file(&input.name);
        if json["format"] != FORMAT {
            let message = format!(
                "the catalog's format is {}, and this xtask reads format {FORMAT}",
                json["format"]
            );
            return Err(report.error(&at, message));
        }
        // The model borrows its `'static` strings from the leaked document.
        let json: &'static Value = Box::leak(Box::new(json));
        let (catalog, reference) = (part(json, &at, report)?, part(json, &at, report)?);
        Ok(CatalogFile { format: FORMAT, catalog, reference, built_as: json["built_as"].as_str() })
    }

    /// The catalog and its schema.
    pub(crate) fn output(&self) -> Output {
        let mut output = Output::default();
        output.add(PATH, pretty(self));
        output.add(SCHEMA_PATH, pretty(&schemars::schema_for!(CatalogFile)));
        output
    }
}

fn part<T: Deserialize<'static>>(
    json: &'static Value,
    at: &Location,
    report: &mut Report,
) -> Result<T, Stop> {
    serde_path_to_error::deserialize(json)
        .map_err(|error| report.error(at, format!("this is not a catalog: {error}")))
}

pub(crate) fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("the model has only string keys") + "\n"
}
