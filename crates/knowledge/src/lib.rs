//! Versioned passages, and one search over words, vectors and links.
