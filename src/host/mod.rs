//! Hosts a game for browsers.
