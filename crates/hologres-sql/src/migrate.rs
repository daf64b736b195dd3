//! Takes jobs from VVR 8 to VVR 11 without changing what they do.
