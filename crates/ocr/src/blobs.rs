//! Pixels that touch.

use std::ops::Range;

use crate::plane::{Plane, Region, runs};

#[derive(Clone, Debug)]
pub(crate) struct Blob {
    pub region: Region,
    pub pixels: i32,
}

/// The groups of pixels above `floor`, from the top. Gaps of up to `bridge` within a row do not part them.
pub(crate) fn find(plane: &Plane, floor: u8, bridge: i32) -> Vec<Blob> {
    // Each run starts as a blob of its own, and then points to an earlier one that took it in.
    let (mut blobs, mut owners) = (Vec::<Option<Blob>>::new(), Vec::<usize>::new());
    let mut above = Vec::<(Range<i32>, usize)>::new();
    for y in 0..plane.height {
        let mut here = Vec::new();
        for x in runs(0..plane.width, bridge, |x| plane.at(x, y) > floor) {
            let own = blobs.len();
            blobs.push(Some(Blob { pixels: x.end - x.start, region: Region { x: x.clone(), y: y..y + 1 } }));
            owners.push(own);
            let first = above.partition_point(|(run, _)| run.end < x.start);
            for (_, other) in above.iter().skip(first).take_while(|(run, _)| run.start <= x.end) {
                join([own, *other], &mut blobs, &mut owners);
            }
            here.push((x, own));
        }
        above = here;
    }
    blobs.into_iter().flatten().collect()
}

fn join(pair: [usize; 2], blobs: &mut [Option<Blob>], owners: &mut [usize]) {
    let root = |start| {
        let up = |index: &usize| owners.get(*index).copied().filter(|owner| owner < index);
        std::iter::successors(Some(start), up).last().unwrap_or(start)
    };
    let [one, other] = pair.map(root);
    let (first, second) = (one.min(other), one.max(other));
    for index in pair.into_iter().chain([second]) {
        owners.get_mut(index).into_iter().for_each(|owner| *owner = first);
    }
    if let Ok([Some(kept), taken]) = blobs.get_disjoint_mut([first, second])
        && let Some(taken) = taken.take()
    {
        *kept = Blob { region: kept.region.union(&taken.region), pixels: kept.pixels + taken.pixels };
    }
}
