//! The text of tdgen's prelude and shipped target descriptions.
