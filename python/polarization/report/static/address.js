// The address is the page's only state, as in #brief?state=OH&year=2012.

const VIEWS = [...document.querySelectorAll("main > section")].map((section) => section.id);
const SORTS = ["rank", "name", "value", "change"].flatMap((column) => [column, `-${column}`]);
const DEFAULTS = { name: VIEWS[0], state: "", chamber: "house", measure: "party_gap", year: lastYear, sort: "rank", q: "", id: "", bill: "", in: "", order: "date", embed: "" };
const FREE_TEXT = ["q", "id", "bill", "in", "embed"];

// Letter case does not matter. What cannot be followed takes its default, and is listed in `unfollowed`.
function readAddress() {
  const [name, ...query] = location.hash.slice(1).split("?");
  const given = new Map([["name", name], ...[...new URLSearchParams(query.join("?"))].map(([key, value]) => [key.toLowerCase(), value])]);
  const allowed = { name: VIEWS, state: [...states.keys()], chamber: CHAMBERS, measure: Object.keys(MEASURES), year: years.filter((year) => year <= lastYear), sort: SORTS, order: ["date", "democratic", "republican", "close"] };
  const read = { ...DEFAULTS, unfollowed: [] };
  for (const [key, value] of given) {
    const isNamed = (choice) => [choice, states.get(choice)?.name].some((text) => text && String(text).toLowerCase() === value.toLowerCase());
    const choice = FREE_TEXT.includes(key) ? value : Object.hasOwn(allowed, key) && allowed[key].find(isNamed);
    if (choice) read[key] = choice;
    else if (value) read.unfollowed.push(key === "name" ? value : `${key}=${value}`);
  }
  return read;
}

let view = readAddress();

// The address of this view with some things changed.
function addressOf(change) {
  // What names one member, vote or chart does not follow the reader to another view.
  const left = change.name && change.name !== view.name ? { id: "", bill: "", in: "", order: DEFAULTS.order } : {};
  const { name, unfollowed, ...settings } = { ...view, ...left, embed: "", ...change };
  const query = String(new URLSearchParams(Object.entries(settings).filter(([key, value]) => value !== DEFAULTS[key])));
  return `#${name}${query && "?"}${query}`;
}
const briefOf = (state, q = "") => addressOf({ name: "brief", state, q });
