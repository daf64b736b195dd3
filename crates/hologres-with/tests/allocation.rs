//! An all-literal clause costs nothing at run time. The counting allocator needs a binary of its own.

use std::hint::black_box;

use hologres_with::{WithClause, hologres_with};

fn literal() -> WithClause {
    hologres_with!(sink {
        endpoint = "holo.example.com:80",
        dbname = "shop",
        tablename = "public.orders",
        username = "${secret_values.id}",
        password = "${secret_values.key}",
        sink.write-mode = COPY_STREAM,
    })
}

#[test]
fn making_cloning_and_reading_a_literal_clause_allocates_nothing() {
    let counted = allocation_counter::measure(|| {
        let clause = black_box(literal()).clone();
        assert_eq!(clause.iter().count(), 7);
        assert_eq!(clause.get("dbname"), Some("shop"));
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn printing_it_allocates_once() {
    assert_eq!(allocation_counter::measure(|| _ = black_box(literal().to_sql())).count_total, 1);
}
