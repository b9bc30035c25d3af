REVOKE ALL ON SCHEMA countersign FROM :role;
REVOKE ALL ON ALL TABLES IN SCHEMA countersign FROM :role;

GRANT USAGE ON SCHEMA countersign TO :role;
GRANT SELECT ON ALL TABLES IN SCHEMA countersign TO :role;
GRANT INSERT ON runs, events, backlog, checkpoints, packs, discarded TO :role;
GRANT INSERT, UPDATE ON heads, nodes, secrets TO :role;
GRANT INSERT, UPDATE, DELETE ON files, objects, entries, totals, notes, listings, marks, timers, owners TO :role;
GRANT EXECUTE ON FUNCTION place_events, erase_content TO :role;
