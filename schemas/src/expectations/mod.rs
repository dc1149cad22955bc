//! What designers expect of the game.
