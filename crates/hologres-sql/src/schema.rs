//! The Hologres side: tables as their own DDL defines them.
