// What `fwc report` measured. The page works out no rule of the game: it only draws these figures.

/** @typedef {{ id: string, name: string }} Named */
/**
 * @typedef {Named & { about: string, damage: number, rate: number, burstDps: number, sustainedDps: number,
 *   magazine: number | null, reload: number | null, range: number, falloff: number[][], recoil: number[][] }} Weapon
 * `falloff` has [metres, damage of a shot]. `recoil` has [right, up, cone] for each shot, in degrees.
 */
/** @typedef {Named & { about: string }} Target */
/**
 * @typedef {{ tables: string[], distances: number[], weapons: number[], gear: Target[], gearDistances: number, targets: Target[],
 *   seconds: (number | null)[], shots: (number | null)[], ends: string, spreads: Record<number, Spread | undefined>,
 *   omitted: string | null }} Duels
 * `weapons` are indices, and at the first `gearDistances` distances the rows of `gear` follow theirs.
 * The figures go by distance, row, table and then target; null is never.
 * `ends` has a letter for each: killed, out of ammunition, out of range, unharmed or outlasted (k, a, r, u, o).
 * @typedef {[lowSeconds: number, highSeconds: number, lowShots: number, highShots: number, kills: number]} Spread
 * Where the figure is a mean: what 9 fights in 10 lie between, and the share that end in a kill.
 */
/** @typedef {{ id: string, otherwise: number, listed: number[][], armor: string }} DamageTable `listed` has [type, class, multiplier]. */
/** @typedef {{ types: Target[], classes: Named[], tables: DamageTable[] }} Damage */
/**
 * @typedef {{ name: string, levels: [level: number, total: number | string, cost: number | string][] }} Curve
 * A figure that a double cannot hold is a string.
 */
/**
 * @typedef {{ tables: LootTable[], outcomes: (Named & { kind: string })[], flags: string[], inputs: LootInput[],
 *   omitted: string | null }} Loot
 * @typedef {{ id: string, values: number[] }} LootInput The first value is the default.
 */
/**
 * @typedef {{ id: string, levels: number[], flags: number[], inputs: number[], cases: Record<string, number | undefined>,
 *   odds: DropOdds[][] }} LootTable
 * `levels` has the first level of each band in which the odds stay the same. `flags` and `inputs` index those of `Loot`.
 * A key of `cases` has an index for the band, then 0 or 1 for each flag, then an index of a value for each input, joined by
 * commas. Its value indexes `odds`. A case that is missing was not worked out.
 * @typedef {[outcome: number, chance: number, expected: number, rolls: number | null, pity: number | null, withPity: number]} DropOdds
 */
/**
 * @typedef {{ name: string, rarities: string[], levels: number[], stats: { name: string, ranges: (number[] | null)[][] }[] }} GearBase
 * `ranges` go by level and then rarity.
 */
/** @typedef {Named & { about: string, needs: Need[], facts: [string, string][] }} Mission It needs all of `needs`. */
/** @typedef {{ name: string, needs: Need[] }} Condition "any of" or "all of" its `needs`, or with none, one fact such as "level 5". */
/** @typedef {[node: number, sense: "needs" | "not"]} Need `node` indexes the missions, followed by the conditions. */
/** @typedef {{ name: string, about: string, image: string | null }} Picture */
/**
 * @typedef {{ id: string, what: string, why: string | null, readings: number, holds: boolean, warn: boolean,
 *   actual: string, wanted: string, room: string | null, details: string[],
 *   value: number | null, min: number | null, max: number | null }} Expectation
 * Of its `readings`, this is the one with the least room to spare.
 */
/**
 * @typedef {object} Figures
 * @property {string} title
 * @property {string} folders
 * @property {string} fingerprint
 * @property {string} version
 * @property {[string, number][]} counts
 * @property {{ code: string, message: string, at: string }[]} warnings
 * @property {Expectation[]} expectations
 * @property {Weapon[]} weapons
 * @property {Duels} duels
 * @property {Damage} damage
 * @property {Curve[]} curves
 * @property {Loot} loot
 * @property {{ bases: GearBase[], omitted: string | null }} gear
 * @property {Mission[]} missions
 * @property {Condition[]} conditions
 * @property {{ pictures: Picture[], omitted: string | null }} effects
 * @property {{ pictures: Picture[], omitted: string | null }} packs
 * @property {Language[]} languages
 */

/** @typedef {{ tag: string, translated: number, total: number }} Language */

/** @type {Figures} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
