//! The indexes by which the parts of a model name each other.

macro_rules! ids {
    ($($id:ident: $part:literal;)*) => {$(
        #[doc = concat!("The index of ", $part, " in its model.")]
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub usize);
    )*};
}

ids! {
    JobId: "a job";
    ObjectId: "an object";
    ListId: "a list";
    ShapeId: "a shape";
    UseId: "a use";
    QueryId: "a query";
}

impl ShapeId {
    /// The shape of a table whose columns are not in sight.
    pub const UNKNOWN: Self = Self(0);
}
