//! Drives `tdgen lsp` over its real protocol.

mod editor;
mod features;
mod includes;
mod protocol;
mod roots;
