//! Proof that whatever the schema lets an author write fits the stored format. The schemas and the runtime do not
//! know each other, so the two sets of limits meet only here.

use fwc_runtime::effects::format as stored;
use fwc_schemas::effects::limits as authored;

const MICROS: u64 = 1_000_000;

const _: () = {
    assert!(authored::MAX_SECONDS as u64 * MICROS <= stored::MAX_TIME);
    assert!(authored::MAX_PREWARM_SECONDS as u64 * MICROS <= stored::MAX_PREWARM);
    assert!((authored::MIN_LAP_SECONDS * MICROS as f64) as u64 >= stored::MIN_LAP);
    assert!((authored::MIN_BURST_SECONDS * MICROS as f64) as u64 >= stored::MIN_BURST_INTERVAL);
    assert!(authored::MAX_PARTICLES <= stored::MAX_SLOTS);
    assert!(authored::MAX_CHILDREN <= stored::MAX_CHILDREN);
    assert!(authored::MAX_TRAIL_SEGMENTS <= stored::MAX_TRAIL_SEGMENTS);
};
