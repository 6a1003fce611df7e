// A state's record, which lies beside the page as record-OH.js and is loaded when it is asked for.

const loaded = new Map();
const LOADING = "loading";

function takeRecord(state, text) {
  const { calls, texts, sittings, ...record } = JSON.parse(text);
  if (data.state_keys && record.key !== data.state_keys[state]) return loaded.set(state, "is from another build than this page");
  const seat = ([number, party, counted, score]) => ({ person: record.people[number], party, counted, score });
  const seats = new Map(Object.entries(sittings).map(([key, rows]) => [key, rows.map(seat)]));
  record.calls = records("call", calls).map((call) => ({
    ...call, ...Object.fromEntries(data.columns.shared.map((name) => [name, texts[call[name]]])), state, seats: seats.get(`${call.chamber} ${call.year}`) ?? [],
  }));
  for (const person of record.people) person.state = state;
  loaded.set(state, record);
}

// The record if it is here. If it has not been asked for yet, `then` runs once it has come or failed.
function recordOf(state, then) {
  if (!loaded.has(state)) {
    loaded.set(state, LOADING);
    const script = html("script", { src: `record-${state}.js` });
    script.onload = script.onerror = () => {
      if (loaded.get(state) === LOADING) loaded.set(state, "is not beside this page");
      then();
    };
    document.head.append(script);
  }
  return typeof loaded.get(state) === "object" ? loaded.get(state) : null;
}

// Fill a view from the chosen state's record, or say why it cannot be. `fallback` is what the page has by itself.
function withRecord(draw, fallback = []) {
  const body = $(`${view.name}-body`);
  const say = (...parts) => body.replaceChildren(...fallback, html("p", { class: "year-note", role: "status" }, ...parts));
  if (!view.state) return say("Choose a state.");
  const name = states.get(view.state).name;
  if (!rosters.some((roster) => roster.state === view.state)) return say(`This build lists no members or votes for ${name}.`);
  const record = recordOf(view.state, render);
  if (record) return body.replaceChildren(...[draw(record)].flat(Infinity).filter(Boolean));
  say(loaded.get(view.state) === LOADING ? `Loading the votes of ${name}.`
    : `The votes of ${name} are in the file record-${view.state}.js, which ${loaded.get(view.state)}. Copy it from the same export into this page's folder, and reload.`);
}

const chamberName = (state, chamber) => data.series[`${state} ${chamber} party_gap`]?.title ?? `${states.get(state).name} ${chamber}`;
const memberOf = ({ state, id }) => addressOf({ name: "member", state, id, q: "" });
const memberLink = (member) => html("a", { href: memberOf(member) }, member.name);
const votesOf = (state, chamber, bill = "") => addressOf({ name: "votes", state, chamber, bill, in: "", q: "" });
const voteLink = ({ state, roll_call_id: id }, text) => html("a", { href: addressOf({ name: "vote", state, id, q: "" }) }, text);
const trail = (state, chamber) => html("p", { class: "actions unit" },
  html("a", { href: briefOf(state) }, `${states.get(state).name}'s brief`), " · ", html("a", { href: votesOf(state, chamber) }, `All roll calls of the ${chamberName(state, chamber)}`));
