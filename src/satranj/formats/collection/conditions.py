"""The names of fairy conditions, to find them among free text. Names are folded to lower case."""

import re
from collections.abc import Iterator
from itertools import pairwise

# Any word that holds one of these.
_STEMS = """
    circe circé цирце mummer madrasi мадраси längstzüger laengstzueger kürzestzüger kuerzestzueger
    maximumm kamikaze камикадзе koeko isardam sentinelle monochrom bichrom hypervolage woozles
    heffalump schachzwang take&make make&take takeandmake makeandtake transmut rokagogo lortap
    facetoface backtoback cheektocheek antikings antiroi antikönig superguard singlebox
    mustcapture schlagzwang followmyleader ohneschach checkless nocapture ohneschlag nopromotion
    andernachschach andernachchess antiandernach antiandernach lesemajeste lesemajesté
    nightrider nachtreiter grasshopper grashüpfer chameleonchess patrouille
"""
_WORDS = """
    koko köko masand pwc maff owu bgl volage imitator backhome fuddled immobilio
    ultrapatrol bicolores quodlibet
"""
# These are also names or plain words. They name a condition on their own, or before `chess`.
_DOUBTFUL = """
    alice alphabetic amu andernach annan anti april argentinian atomic bolero breton brunner
    chameleon chinese crazyhouse cylinder disparate duellist dynasty eiffel einstein exclusive
    extinction fairy football frankfurt functionary geneva ghost gitter glasgow grid haan haaner
    haunted immun immune kobul losing magic marine märchen messigny nanna norsk oscillating
    patience patrol phantom platzwechsel progressive protean provocation reflective relegation
    republican sat shielded snek swapping tibet traitor vaulting vogtlaender vogtländer wormholes
"""
_KINDS = ("chess", "schach", "sjakk", "king", "kings", "square", "squares")

_STEM = re.compile("|".join(_STEMS.split()))
_PLAIN, _NEED_A_KIND = frozenset(_WORDS.split()), frozenset(_DOUBTFUL.split())
_WORD = re.compile(r"[^\W\d_]+(?:&[^\W\d_]+)?")
_SPACED = re.compile(
    r"\b(?:(?:take|make) ?(?:&|and) ?(?:make|take)|(face|back|cheek)[ -]to[ -]\1"
    r"|must[ -]capture|anti[ -]kings?)\b",
    re.IGNORECASE,
)


def conditions_in(text: str) -> list[str]:
    """Those that can be nothing else."""
    words = _WORD.findall(text)
    found = [word for word in words if _is_condition(word.lower())]
    found += (
        f"{word} {kind}"
        for word, kind in pairwise(words)
        if word.lower() in _NEED_A_KIND and kind.lower() in _KINDS
    )
    return list(dict.fromkeys((*found, *(match[0] for match in _SPACED.finditer(text)))))


def _is_condition(word: str) -> bool:
    is_joined = word.endswith(_KINDS) and any(stem in _NEED_A_KIND for stem in _stems(word))
    return is_joined or word in _PLAIN or bool(_STEM.search(word))


def _stems(word: str) -> Iterator[str]:
    return (word.removesuffix(kind) for kind in _KINDS)


def may_be_a_condition(text: str) -> bool:
    """Is the whole text a word that names a condition, among other things?"""
    return text.strip(" .()").lower() in _NEED_A_KIND
