pub mod arena;
pub mod dice;
pub mod percentile;
