//! Reads printed Chinese and English from pictures.
