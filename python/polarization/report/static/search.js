// Finding a member by a name as a reader might type it. `polarization show --member` does the same.

const wordsOf = (text) => text.normalize("NFKD").toLowerCase().replace(/[-‐–.,/_]/g, " ").replace(/[^\p{L}\s]|[ʻʼ]/gu, "").split(/\s+/).filter(Boolean);
const untitled = (words) => (words.every((word) => data.titles.includes(word)) ? words : words.filter((word) => !data.titles.includes(word)));
const otherNames = new Map(Object.entries(data.other_names));

const rosters = Object.entries(data.members).map(([key, { rows, ...about }]) => {
  const [state, chamber] = key.split(" ");
  return { ...about, state, chamber, members: records("member", rows).map((member) => ({ ...member, state, chamber })) };
});
const everyone = rosters.flatMap((roster) => roster.members);

// The whole name, then every word, then all but initials, among this state's members past and present.
// Then names here that begin so, for someone who is still typing. Last, the whole name in other states.
function search(query, state, former = []) {
  const typed = untitled(wordsOf(query));
  if (!typed.length) return { found: [] };
  const spelt = typed.filter((word) => word.length > 1);
  const isJoined = (own, word) => own.some((_, i) => own.slice(i).some((__, n) => own.slice(i, i + n + 1).join("") === word));
  const holds = (own, word) => isJoined(own, word) || own.slice(0, -1).some((given) => given[0] === word || otherNames.get(given)?.includes(word));
  const whole = [
    (own) => own.join("") === typed.join(""),
    (own) => spelt.length > 0 && typed.every((word) => holds(own, word)),
    (own) => spelt.length > 1 && spelt.every((word) => holds(own, word)),
  ];
  const begun = (own) => typed.slice(0, -1).every((word) => holds(own, word)) && own.some((part) => part.startsWith(typed.at(-1)));
  const here = [...everyone.filter((member) => member.state === state), ...former];
  for (const [members, tests] of [[here, whole], [here, [begun]], [everyone, whole]]) {
    for (const test of tests) {
      const found = members.filter((member) => test(member.words ??= untitled(wordsOf(member.name ?? ""))));
      if (found.length) return { found, isHere: members === here };
    }
  }
  return { found: [] };
}
