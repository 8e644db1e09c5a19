//! The front end for agent hosts' hook events.
