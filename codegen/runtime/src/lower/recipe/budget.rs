//! How much a candidate may cost and still matter.
//!
//! Rules lead from nearly any operation to any other, so a search with no bound would visit them all. A candidate hands
//! its inner keys only what it has left.

/// No bound.
pub(crate) const UNLIMITED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    limit: u32,
    /// The least that the rest of the candidate costs, beside any one of its inner keys.
    reserved: u32,
    /// What its instructions so far cost, if each of them counts.
    spent: Option<u32>,
    /// Whether a greater budget could change what the candidate gives.
    pub was_binding: bool,
}

impl Budget {
    /// For a candidate that costs at least `least`, and keeps every step that it makes.
    pub(crate) fn strict(limit: u32, least: u32) -> Self {
        Self { limit, reserved: least.saturating_sub(1), spent: Some(0), was_binding: false }
    }

    /// For one that may drop steps again, such as those on padding.
    pub(crate) fn loose(limit: u32) -> Self {
        Self { limit, reserved: 0, spent: None, was_binding: false }
    }

    pub(crate) fn limit(self) -> u32 {
        self.limit
    }

    /// What an inner key may cost. Of a result in several registers, half may go unused.
    pub(crate) fn for_inner(self, has_parts: bool) -> u32 {
        match self.spent {
            Some(spent) if self.limit != UNLIMITED => {
                self.limit.saturating_sub(spent.max(self.reserved)).saturating_mul(1 + u32::from(has_parts))
            }
            _ => self.limit,
        }
    }

    /// Counts steps that have been made, and says whether the candidate can still fit.
    pub(crate) fn spend(&mut self, cost: u32) -> bool {
        self.spent = self.spent.map(|spent| spent.saturating_add(cost));
        let fits = self.spent.is_none_or(|spent| spent <= self.limit);
        self.was_binding |= !fits;
        fits
    }
}
