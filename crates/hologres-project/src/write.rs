//! Replaces the text of files, and loses nothing if that fails.
