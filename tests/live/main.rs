//! Games played an action at a time.

mod bout;
