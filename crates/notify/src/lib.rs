//! Tells people of gates and outcomes, and verifies the callbacks of chat platforms.
