//! Hosts packs for a team.
