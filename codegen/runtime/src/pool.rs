//! Rows of a table refer to runs of shared pools and not to slices of their own, which keeps generated code small.

/// The start and length of consecutive items in a pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// Packed, since a target has over ten thousand steps that hold one or two.
#[repr(C, packed(2))]
pub struct Run(pub u32, pub u32);

impl Run {
    /// Its items.
    #[inline]
    pub fn of<T>(self, pool: &[T]) -> &[T] {
        &pool[self.0 as usize..self.0 as usize + self.1 as usize]
    }
}
