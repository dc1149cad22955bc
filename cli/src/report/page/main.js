// The overview, the galleries, and the page that holds every section.

function overview() {
  const counts = new Map(report.counts);
  const tiles = [
    ["weapons", "weapons", "weapons"],
    ["targets", "targets", "time-to-kill"],
    ["loot_tables", "loot tables", "drop-odds"],
    ["items", "items", "drop-odds"],
    ["missions", "missions", "missions"],
    ["effects", "effects", "effects"],
    ["expectations", "expectations", "expectations"],
  ].map(([kind, words, section]) => {
    const count = counts.get(kind) ?? 0;
    const label = el("span", { class: "soft" }, count === 1 ? words.slice(0, -1) : words);
    return count > 0 && el("a", { class: "card", href: `#${section}` }, el("b", {}, number(count)), label);
  });
  const kinds = report.counts.map(([kind, count]) => el("div", {}, el("dt", {}, kind), el("dd", {}, number(count))));
  const total = counted(report.counts.reduce((sum, [, count]) => sum + count, 0), "definition");
  const warnings = report.warnings.length > 0 ? counted(report.warnings.length, "warning") : "no warnings";
  const header = el(
    "header",
    {},
    el("p", { class: "eyebrow" }, "Balance report"),
    el("h1", {}, report.title),
    el("p", {}, `${total} in ${report.folders}, with ${warnings}. Every figure comes from the code that the game runs.`),
  );
  const everyKind = el("details", {}, el("summary", {}, "Every kind"), el("dl", { class: "counts" }, kinds));
  return el("section", { id: "overview" }, header, div("tiles", tiles), everyKind);
}

function warningList() {
  /** @type {Column<Figures["warnings"][0]>[]} */
  const columns = [
    { title: "Warning", classes: "text wrap", cell: ({ message }) => message },
    { title: "Code", classes: "text roomy", key: ({ code }) => code, cell: ({ code }) => el("code", {}, code) },
    { title: "Where", classes: "text wrap", cell: ({ at }) => el("code", {}, at) },
  ];
  const list = listing("warnings", 8, columns, () => report.warnings);
  list.draw();
  return [div("card", list.element)];
}

function expectationList() {
  /** Where the figure lies between its bounds. @param {Expectation} expectation */
  const room = ({ value, min, max, holds }) => {
    if (value === null) return null;
    const figures = [0, value, min ?? 0, max ?? 0];
    const [start, span] = [least(figures) * 1.25, (greatest(figures) - least(figures)) * 1.25 || 1];
    /** @param {number} figure */
    const share = (figure) => (figure - start) / span;
    const mark = el("i", { class: holds ? "mark" : "mark broken", style: `left: ${share(value) * 100}%` });
    return div("track", stretch(share(min ?? start), max === null ? 1 : share(max), "allowed"), mark);
  };
  /** @param {Expectation} expectation */
  const measure = ({ id, what, readings, why }) => {
    const detail = [id, readings > 1 && `the tightest of ${number(readings)}`, why].filter(Boolean).join(" · ");
    return [what[0].toUpperCase() + what.slice(1), el("br"), el("small", {}, detail)];
  };
  /** @param {Expectation} expectation */
  const verdict = ({ actual, wanted, holds }) => [
    el("b", { class: !holds && "broken" }, holds ? actual : `✗ ${actual}`),
    el("br"),
    el("small", {}, wanted),
  ];
  const query = search("Find an expectation", () => list.draw());
  /** @type {Column<Expectation>[]} */
  const columns = [
    { title: "Measure", classes: "text wrap", cell: measure },
    { title: "", classes: "bar roomy", cell: room },
    { title: "Actual and expected", classes: "verdict", cell: verdict },
  ];
  const brokenFirst = report.expectations.toSorted((a, b) => Number(a.holds) - Number(b.holds));
  const list = listing("expectations", 12, columns, () => brokenFirst.filter(({ id, what }) => matches(query.value, id, what)));
  list.draw();
  return [div("card stack", report.expectations.length > 12 && div("controls", query), list.element)];
}

/** A picture that fills the window when it is chosen. @param {string} src @param {string} alt */
function thumbnail(src, alt) {
  const click = () => {
    const dialog = el("dialog", { click: () => dialog.close(), close: () => dialog.remove() }, el("img", { src, alt }));
    document.body.append(dialog);
    dialog.showModal();
  };
  return el("button", { click }, el("img", { src, alt }));
}

/** @param {Figures["effects"]} shown @param {string} things @param {string} classes */
function gallery({ pictures, omitted }, things, classes) {
  const [query, pager, grid] = [search(`Search ${things}`, draw), new Pager(24, things, draw), div(classes)];
  /** @param {Picture} picture */
  const figure = ({ name, about, image }) =>
    el("figure", { class: "card" }, image && thumbnail(image, name), el("figcaption", {}, named(name, about)));
  function draw() {
    show(grid, pager.page(pictures.filter(({ name }) => matches(query.value, name))).map(figure));
  }
  draw();
  return [pictures.length > 24 && div("controls", query), note(omitted), grid, pager.element];
}

/** @type {[title: string, size: number, contents: () => Child[], introduction: string][]} */
const SECTIONS = [
  ["Warnings", report.warnings.length, warningList, "The content builds, but these probably do not play as meant."],
  ["Time to kill", report.duels.seconds.length, timeToKill,
    "From the first shot to the kill, with every shot landing on the default zone and no crits. Reloads, falloff and statuses count. Choose a target to sort by it."],
  ["Weapons", report.weapons.length, weaponCharts, "Damage before resistance and armour. Tick up to eight to compare them."],
  ["Damage chart", report.damage.tables.length * report.damage.types.length * report.damage.classes.length, damageChart,
    "What each damage type is worth against each resistance class, before armour."],
  ["XP curves", report.curves.length, xpCurves, "What each level takes."],
  ["Drop odds", report.loot.outcomes.length, dropOdds,
    "Exact odds of one roll, with no flags set. The last column counts pity; the others are for a roll on which none is due."],
  ["Gear", report.gear.bases.length, gearRanges, "The least and the most that each stat can roll, over every maker, part and affix."],
  ["Missions", report.missions.length, missionGraph, "Each mission lies below those that open it. Choose one to trace its line and see what it gives."],
  ["Effects", report.effects.pictures.length, () => gallery(report.effects, "effects", "gallery"), "Particle counts are the most that one instance can hold."],
  ["Art packs", report.packs.pictures.length, () => gallery(report.packs, "packs", "gallery wide"), "A sample map in each pack."],
  ["Expectations", report.expectations.length, expectationList, "What the designers have pinned down. One that breaks stops the build, unless it only warns."],
];

function page() {
  const shown = SECTIONS.filter(([, size]) => size > 0);
  const sections = shown.map(([title, , contents, introduction]) => {
    const header = el("header", {}, el("h2", {}, title), el("p", {}, introduction));
    return el("section", { id: title.toLowerCase().replaceAll(" ", "-") }, header, contents());
  });
  sections.unshift(overview());
  const titles = ["Overview", ...shown.map(([title]) => title)];
  const links = sections.map(({ id }, at) => el("a", { href: `#${id}` }, titles[at]));
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  const theme = el("button", { click: () => (dataset.theme = isDark() ? "light" : "dark") }, "◐ Theme");
  const nav = el("nav", {}, links, theme);
  const footer = el("footer", {}, `Made by fwc ${report.version} from the bundle `, el("code", {}, report.fingerprint), ".");
  document.title = `${report.title}: balance report`;
  document.body.append(div("frame", nav, el("main", {}, sections, footer)), tip);

  const markPlace = () => {
    const current = links[Math.max(0, sections.findLastIndex((section) => section.getBoundingClientRect().top < 160))];
    if (!current.ariaCurrent) nav.scrollLeft = current.offsetLeft - 60;
    links.forEach((link) => (link.ariaCurrent = link === current ? "true" : null));
  };
  addEventListener("scroll", () => (hideTip(), markPlace()), { capture: true, passive: true });
  addEventListener("pointerdown", hideTip, { capture: true });
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  markPlace();
}

page();
