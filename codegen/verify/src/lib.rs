//! What tdgen's operations mean: evaluation, counterexample search and proof.
