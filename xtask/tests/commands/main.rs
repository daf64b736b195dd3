//! The xtask's commands, run as a maintainer runs them.

mod checkout;
mod diff;
mod generate;
mod import;
mod manual;
mod site;
mod sources;
mod translations;
mod watch;
