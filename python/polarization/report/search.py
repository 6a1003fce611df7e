"""What a search for a member forgives. `static/search.js` and `show --member` both go by it."""

from collections.abc import Iterable

from nicknames import NickNamer

from polarization.common.names import SUFFIXES, words

TITLES = (
    *("rep", "representative", "sen", "senator", "del", "delegate", "speaker", "state", "hon"),
    *("assemblyman", "assemblywoman", "assemblymember", "dr", "mr", "mrs", "ms", "rev"),
    *SUFFIXES,
)


def other_names(names: Iterable[str]) -> dict[str, list[str]]:
    """For each given name, its nicknames and the names that it is short for."""
    namer = NickNamer()
    given = sorted({word for name in names for word in words(name)[:-1]})
    known = {word: sorted(namer.nicknames_of(word) | namer.canonicals_of(word)) for word in given}
    return {word: others for word, others in known.items() if others}
