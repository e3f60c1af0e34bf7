//! Games played an action at a time.

mod bout;
mod fight;
mod fight_d20;
mod fight_digest;
mod fight_export;
mod fight_field;
mod fight_powers;
mod fight_rooms;
mod fight_rulings;
mod fight_secrets;
mod fight_sense;
mod fight_table;
mod mirror;
