//! Drawing from a loot table, and rolling gear.

mod gear_roll;
mod plain_catalog;
mod weighted_draw;

use fwc_tests::timing::is_wanted;

pub fn run() {
    if is_wanted("weighted_draw") {
        weighted_draw::run();
    }
    if is_wanted("gear_roll") {
        gear_roll::run();
    }
}
