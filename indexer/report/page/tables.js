// A sortable table that draws a page of rows at a time, and the search box above it.

const PAGE = 100;
const collator = new Intl.Collator(undefined, { numeric: true });

/** A column has `title`, `cell(row)` and, to be sortable, `key(row)`. `state` outlives the view. */
function sortedRows(columns, rows, state) {
  const key = columns[state.column]?.key;
  if (!key) return rows;
  const order = (x, y) => (typeof x === "string" ? collator.compare(x, y) : x - y);
  return rows.toSorted((x, y) => order(key(x), key(y)) * (state.falling ? -1 : 1));
}

function table(columns, rows, state = {}, address = () => null) {
  const holder = el("div.table");

  function heading(column, place) {
    const attributes = { scope: "col", title: column.help };
    if (!column.key) return el("th", attributes, column.title);
    const sort = () => {
      state.falling = state.column === place ? !state.falling : typeof column.key(rows[0]) !== "string";
      state.column = place;
      draw();
      holder.querySelector("th[aria-sort] button").focus();
    };
    const direction = state.column === place ? (state.falling ? "descending" : "ascending") : null;
    return el("th", attributes, { "aria-sort": direction }, el("button", { onclick: sort }, column.title));
  }

  function line(row) {
    const href = address(row);
    const open = (event) => {
      if (!event.target.closest("a") && getSelection().isCollapsed) go(href);
    };
    return el("tr", href && { class: "opens", onclick: open }, columns.map((column) => el("td", { "data-title": column.title }, column.cell(row))));
  }

  function draw() {
    const sorted = sortedRows(columns, rows, state);
    const shown = sorted.slice(0, (state.shown ??= PAGE));
    const more = () => {
      state.shown *= 4;
      draw();
      holder.querySelectorAll("tbody tr")[shown.length].querySelector("a")?.focus();
    };
    const hidden = rows.length - shown.length;
    refill(
      holder,
      el("table", el("thead", el("tr", columns.map(heading))), el("tbody", shown.map(line))),
      hidden > 0 && el("button.button.more", { onclick: more }, `Show more (${number(hidden)} left)`),
    );
  }

  if (rows.length) draw();
  else fill(holder, el("p.empty", "Nothing matches."));
  return holder;
}

/**
 * `list` has `columns`, `rows`, `state`, `texts(row)`, `address(row)`, a `noun` or `tally(rows)`, and `filters`.
 * A filter has a `label`, under which `state` keeps the choice, a word for `all`, and `options`: tests by their names.
 */
function matchingRows({ rows, state, filters, texts }) {
  const matches = matcher(state.query ?? "");
  const tests = filters.map(({ label, options }) => options.get(state[label])).filter(Boolean);
  return rows.filter((row) => tests.every((test) => test(row)) && matches(() => texts(row)));
}

function searchable(list) {
  const { state } = list;
  const [results, count] = [el("div"), el("span.quiet", { role: "status" })];
  const draw = () => {
    const rows = matchingRows(list);
    refill(count, list.tally?.(rows) ?? [rows.length < list.rows.length && `${number(rows.length)} of `, counted(list.rows.length, list.noun)]);
    refill(results, table(list.columns, rows, state, list.address));
  };
  const change = (name) => (event) => {
    Object.assign(state, { [name]: event.target.value, shown: PAGE });
    draw();
  };
  const search = el("input", { type: "search", placeholder: "Search  ( / )", "aria-label": "Search", value: state.query, oninput: change("query") });
  const select = ({ label, all, options }) => el(
    "select",
    { "aria-label": label, onchange: change(label) },
    el("option", { value: "" }, all),
    [...options.keys()].map((value) => el("option", { value, selected: value === state[label] ? "" : null }, value)),
  );
  draw();
  return [el("div.controls", search, list.filters.map(select), count), results];
}
