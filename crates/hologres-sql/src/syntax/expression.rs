//! Takes expressions apart.
