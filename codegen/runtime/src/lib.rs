//! The feature resolver, type legalizer and lowering that run on tdgen's tables.
