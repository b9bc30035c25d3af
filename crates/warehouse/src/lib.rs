//! Exact SQL over snapshotted tables, with lineage.
