// Finding a member by a name as a reader might type it. `polarization show --member` does the same.

const wordsOf = (text) => text.normalize("NFKD").toLowerCase().replace(/[-‐–.,/_]/g, " ").replace(/[^\p{L}\s]|[ʻʼ]/gu, "").split(/\s+/).filter(Boolean);
const untitled = (words) => (words.every((word) => data.titles.includes(word)) ? words : words.filter((word) => !data.titles.includes(word)));
const otherNames = new Map(Object.entries(data.other_names));

const rosters = Object.entries(data.members).map(([key, { rows, ...about }]) => {
  const [state, chamber] = key.split(" ");
  return { ...about, state, chamber, members: records("member", rows).map((member) => ({ ...member, state, chamber })) };
});
const everyone = rosters.flatMap((roster) => roster.members);

// The whole name, then every word, then all but initials: here, then anywhere. Last, the surname alone.
function search(query, state) {
  const typed = untitled(wordsOf(query));
  if (!typed.length) return { found: [] };
  const spelt = typed.filter((word) => word.length > 1);
  const surname = untitled(wordsOf(query.split(",")[0])).at(-1);
  const holds = (own, word) => own.some((part, i) => own.slice(i).join("").startsWith(word) || (i < own.length - 1 && otherNames.get(part)?.includes(word)));
  const tests = [
    (own) => own.join("") === typed.join(""),
    (own) => typed.every((word) => holds(own, word)),
    (own) => spelt.length > 1 && spelt.every((word) => holds(own, word)),
    (own) => own.slice(1).includes(surname),
  ];
  const here = everyone.filter((member) => member.state === state);
  const [close, bySurname] = [tests.slice(0, -1), tests.slice(-1)];
  for (const [members, own] of [[here, close], [everyone, close], [here, bySurname], [everyone, bySurname]]) {
    for (const test of own) {
      const found = members.filter((member) => test(member.words ??= untitled(wordsOf(member.name ?? ""))));
      if (found.length) return { found, isHere: members === here, isBySurname: own === bySurname };
    }
  }
  return { found: [] };
}
