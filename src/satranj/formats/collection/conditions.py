"""The names of fairy conditions, to find them among free text. Names are folded to lower case."""

import re

# Any word that holds one of these.
_STEMS = """
    circe circé цирце mummer madrasi мадраси längstzüger laengstzueger kürzestzüger kuerzestzueger
    kamikaze камикадзе koeko isardam sentinelle monochrom bichrom hypervolage woozles heffalump
    schachzwang takeandmake makeandtake transmut rokagogo lortap facetoface backtoback cheektocheek
    antiking antiroi antikönig superguard singlebox mustcapture schlagzwang followmyleader
    ohneschach checkless nocapture ohneschlag nopromotion antiandernach lesemajest nightrider
    nachtreiter grasshopper grashüpfer patrouille equipollent degradierung retract
"""
_WORDS = """
    koko köko masand pwc maff owu bgl volage imitator backhome fuddled immobilio ultrapatrol
    bicolores quodlibet
"""
# These are also plain words. They name a condition on their own, or before `chess`.
_PLAIN_WORDS = """
    alphabetic amu andernach annan anti atomic bolero chameleon crazyhouse cylinder disparate
    duellist dynasty eiffel exclusive extinction fairy football functionary ghost gitter grid haaner
    haunted immun immune losing magic marine maxi märchen nanna oscillating patience patrol phantom
    platzwechsel progressive protean provocation reflective relay relegation republican sat shielded
    snek swapping traitor vaulting vogtlaender vogtländer wormholes
"""
# These are also people or places. They name a condition only before `chess`.
_NAMES = """
    alice april argentinian breton brunner chinese einstein frankfurt geneva glasgow haan kobul
    messigny norsk tibet
"""
_KIND = re.compile(r"(?:chess|schach|sjakk|kings?|squares?)$")
_NOT_A_GAME = ("club", "congress", "league", "magazine", "society", "association", "open", "news")

_STEM = re.compile("|".join(_STEMS.split()))
_CERTAIN, _ON_THEIR_OWN = frozenset(_WORDS.split()), frozenset(_PLAIN_WORDS.split())
_DOUBTFUL = _ON_THEIR_OWN.union(_NAMES.split())
_WORD = re.compile(r"[^\W\d_]+")
_PHRASE = re.compile(
    r"\b(?:(?:take|make) ?(?:&|and) ?(?:make|take)|(face|back|cheek)[ -]to[ -]\1"
    r"|must[ -]capture|anti[ -]kings?"
    r"|(?:conditions?|bedingung|fairy|variant|условие) ?: ?(?!none|standard|orthodox)\w+)\b",
    re.IGNORECASE,
)


def conditions_in(text: str) -> list[str]:
    """Those that can be nothing else."""
    if not (words := _WORD.findall(text)):
        return []
    found = [word for word in words if _is_condition(word.lower())]
    found += (
        f"{word} {kind}"
        for word, kind, after in zip(words, words[1:], [*words[2:], ""], strict=False)
        if word.lower() in _DOUBTFUL and _KIND.match(kind.lower())
        if after.lower() not in _NOT_A_GAME
    )
    clauses = (each.strip() for each in re.split("[,;:.()]", text))
    found += (each for each in clauses if each.lower() in _ON_THEIR_OWN)
    return list(dict.fromkeys((*found, *(match[0] for match in _PHRASE.finditer(text)))))


def _is_condition(word: str) -> bool:
    stem = _KIND.sub("", word)
    return word in _CERTAIN or (stem != word and stem in _DOUBTFUL) or bool(_STEM.search(word))


def may_be_a_condition(text: str) -> bool:
    """Is the whole text a name that a condition has too, or a kind of chess?"""
    text = text.strip(" .()").lower()
    return text in _DOUBTFUL or bool(re.fullmatch(r"\w+ chess", text))
