// How much of the game each locale translates.

function languageList() {
  /** @param {Language} language */
  const share = ({ translated, total }) => (total === 0 ? 1 : translated / total);
  /** @type {Column<Language>[]} */
  const columns = [
    { title: "Locale", classes: "text full", key: ({ tag }) => tag, cell: ({ tag }) => named(tag) },
    { title: "Translated", key: ({ translated }) => translated, cell: ({ translated }) => number(translated) },
    { title: "Left", key: ({ translated, total }) => total - translated, cell: ({ translated, total }) => number(total - translated) },
    { title: "Coverage", key: share, cell: (language) => percent(share(language)) },
    { title: "Progress", classes: "text bar full", cell: (language) => div("track", stretch(0, share(language))) },
  ];
  const list = listing("languages", 24, columns, () => report.languages);
  list.draw();
  return [div("card", list.element)];
}
