//! A seed that is refused at the door teaches the fuzzer nothing.

use std::fs;
use std::path::Path;

#[test]
fn every_target_has_seeds_and_takes_them_all() {
    for (name, target) in countersign_fuzz::TARGETS {
        let seeds = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name)).unwrap();
        let seeds: Vec<_> = seeds.map(|seed| seed.unwrap().path()).collect();
        assert!(!seeds.is_empty(), "{name} has no seed");
        for seed in seeds {
            target(&fs::read(&seed).unwrap()).unwrap_or_else(|error| panic!("{}: {error}", seed.display()));
        }
    }
}
