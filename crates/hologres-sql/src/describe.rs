//! Says what each table and job will do, for `show` and the editor.
