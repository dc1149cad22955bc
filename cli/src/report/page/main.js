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
  const warningCount = report.warnings.length + report.expectations.filter(({ holds, warn }) => !holds && warn).length;
  const warnings = warningCount > 0 ? counted(warningCount, "warning") : "no warnings";
  const header = el(
    "header",
    {},
    el("p", { class: "eyebrow" }, "Balance report"),
    el("h1", { tabindex: -1 }, report.title),
    el("p", {}, `${total} in ${report.folders}, with ${warnings}. Every figure comes from the code that the game runs.`),
  );
  const everyKind = el("details", {}, el("summary", {}, "Every kind"), el("dl", { class: "counts" }, kinds));
  return el("section", { id: "overview" }, header, buildVerdict(), div("tiles", tiles), everyKind);
}

/** The report is written even when an expectation stops the build, and must not hide that. */
function buildVerdict() {
  const broken = report.expectations.filter(({ holds }) => !holds);
  if (broken.length === 0) return null;
  const errors = broken.filter(({ warn }) => !warn).length;
  /** @param {number} count */
  const are = (count) => `${counted(count, "expectation")} ${count === 1 ? "is" : "are"} broken`;
  const text = errors > 0 ? `This content does not build: ${are(errors)}.` : `The content builds, but ${are(broken.length)} with a warning.`;
  return el("a", { class: errors > 0 ? "card verdict fails" : "card verdict", href: "#expectations" }, text);
}

function warningList() {
  /** @type {Column<Figures["warnings"][0]>[]} */
  const columns = [
    { title: "Warning", classes: "text full", cell: ({ message }) => message },
    { title: "Code", classes: "text half", key: ({ code }) => code, cell: ({ code }) => el("code", {}, code) },
    { title: "Where", classes: "text half", cell: ({ at }) => el("code", {}, at) },
  ];
  const list = listing("warnings", 8, columns, () => report.warnings);
  list.draw();
  return [div("card", list.element)];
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
  const query = search(`${things}.find`, `Search ${things}`, draw);
  const pager = new Pager(`${things}.from`, 24, things, draw);
  const grid = div(classes);
  /** @param {Picture} picture */
  const figure = ({ name, about, image }) =>
    el("figure", { class: "card" }, image && thumbnail(image, name), el("figcaption", {}, named(name, about)));
  function draw() {
    show(grid, pager.page(pictures.filter(({ name }) => matches(query.value, name))).map(figure));
  }
  draw();
  return [controlRow(searchIfLong(pictures, 24, query)), note(omitted), grid, pager.element];
}

/** @type {[title: string, size: number, contents: () => Child[], introduction: string][]} */
const SECTIONS = [
  ["Warnings", report.warnings.length, warningList, "A warning does not stop the build, but the content probably does not play as intended."],
  ["Time to kill", report.duels.seconds.length, timeToKill,
    "From the first pull of the trigger to the kill, aiming at the default zone, with no crits. Where spread or statuses leave it to chance, " +
    "the figure is a mean, with the range of 9 fights in 10 under it. Choose a target to sort by it."],
  ["Weapons", report.weapons.length, weaponCharts, "Damage before resistance and armour. Tick up to eight to compare them."],
  ["Damage chart", report.damage.tables.length * report.damage.types.length * report.damage.classes.length, damageChart,
    "What each damage type is worth against each resistance class, before armour."],
  ["XP curves", report.curves.length, xpCurves, "What each level takes."],
  ["Drop odds", report.loot.tables.length, dropOdds,
    "Exact odds of one roll. The last two columns count pity, and the others are for a roll on which none is due."],
  ["Gear", report.gear.bases.length, gearRanges, "The least and the most that each stat can roll, over every maker, part and affix."],
  ["Missions", report.missions.length, missionGraph, "Arrows lead from what a mission needs to the mission. Choose one to trace its line and see what it gives."],
  ["Effects", report.effects.pictures.length, () => gallery(report.effects, "effects", "gallery"), "Particle counts are the most that one instance can hold."],
  ["Art packs", report.packs.pictures.length, () => gallery(report.packs, "packs", "gallery wide"), "A sample map in each pack."],
  ["Languages", report.languages.length, languageList, "How many of the texts that players see are translated. A locale counts those that it gets by fallback."],
  ["Expectations", report.expectations.length, expectationList, "The balance rules that the build checks, and how much room each has left."],
];

function page() {
  const shown = SECTIONS.filter(([, size]) => size > 0);
  const sections = shown.map(([title, , contents, introduction]) => {
    const header = el("header", {}, el("h2", { tabindex: -1 }, title), el("p", {}, introduction));
    return el("section", { id: title.toLowerCase().replaceAll(" ", "-") }, header, contents());
  });
  sections.unshift(overview());
  const titles = ["Overview", ...shown.map(([title]) => title)];
  const links = sections.map(({ id }, at) => el("a", { href: `#${id}` }, titles[at]));
  const nav = el("nav", {}, links, themeButton());
  const footer = el("footer", {}, `Made by fwc ${report.version} from the bundle `, el("code", {}, report.fingerprint), ".");
  const main = el("main", { "aria-busy": true }, sections, footer);
  document.title = `${report.title}: balance report`;
  document.body.append(div("frame", nav, main), tip);

  const markPlace = () => {
    const current = links[Math.max(0, sections.findLastIndex((section) => section.getBoundingClientRect().top < 160))];
    if (!current.ariaCurrent && !nav.contains(document.activeElement)) nav.scrollLeft = current.offsetLeft - 60;
    links.forEach((other) => (other.ariaCurrent = other === current ? "true" : null));
  };
  addEventListener("scroll", markPlace, { passive: true });
  addEventListener("scroll", hideTip, { passive: true });
  addEventListener("pointerdown", hideTip, { capture: true });
  addEventListener("click", followSectionLink);
  // A browser leaves a focused control where it is if any part of it shows.
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible:not([tabindex='-1'])")) {
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  });
  // A reload then comes back to the section that the reader was working in.
  for (const section of sections) section.addEventListener("focusin", () => link.goTo(section.id));
  // Only a reader changes the address in this way, by pasting another link.
  addEventListener("hashchange", () => location.reload());
  // This runs after the charts and heat maps have measured their widths, when each section has its final place.
  onWidthChange(main, () => {
    if (main.ariaBusy === "true") document.getElementById(link.section)?.scrollIntoView();
    main.ariaBusy = "false";
  });
  markPlace();
}

/** The browser's own way of following it would drop the choices from the address. @param {MouseEvent} event */
function followSectionLink(event) {
  const anchor = event.target instanceof Element && event.target.closest("a");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const section = document.getElementById(anchor.hash.slice(1));
  if (!section) return;
  section.scrollIntoView();
  /** @type {HTMLElement} */ (section.querySelector("h1, h2")).focus({ preventScroll: true });
}

function themeButton() {
  const { dataset } = document.documentElement;
  dataset.theme = link.get("theme") ?? "";
  const click = () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    link.set("theme", dataset.theme);
  };
  return el("button", { click }, "◐ Theme");
}

page();
