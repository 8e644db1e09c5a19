//! What only the viewer asks of a store.
