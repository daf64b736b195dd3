//! Works out whether the rows of each query are ever updated or deleted.
