//! A typed, checked model of a tdgen target description.
