"""What the text around a diagram says of its problem: the stipulation, whose move, the twins.

Text stands either beside the position, where every word must be understood, or in a caption, such
as a title, which is free. A caption counts only where it states something, and where that
contradicts the rest the problem is refused.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import groupby

from satranj.formats.collection.conditions import conditions_in, may_be_a_condition
from satranj.formats.collection.diagram import Diagram
from satranj.formats.collection.phrases import CHANGE, Kind, Phrase, genre_of, scan, tidied
from satranj.formats.collection.record import Record, branching_in
from satranj.formats.collection.twins import twins_in
from satranj.models.entry import Credits
from satranj.models.errors import InputError

_LANGUAGE_OF = {"mate": "english", "matt": "german", " en ": "french", "мат": "russian"}
_OPTIONS = {"duplex": "Duplex", "halfduplex": "HalfDuplex"}
_STATES_NOTHING = ("mark", "break", "word", "solution")
_REPORTS_A_FAULT = re.compile(r"cook|\bfound\b|\bwas\b|unsound|nebenl|побочн", re.IGNORECASE)
AS_STATED = "as stated"
"""Beside a position, it says that no caption counts."""


class _Weight(IntEnum):
    BESIDE = 0
    SET_OFF = 1
    """In a caption, with no other word between the punctuation around it."""
    IN_PASSING = 2


class Statement:
    def __init__(
        self, beside: Iterable[str] = (), captions: Iterable[str] = (), solution: str = ""
    ) -> None:
        self._solution = solution
        self._said: dict[Kind, list[tuple[_Weight, Phrase]]] = defaultdict(list)
        self._conditions: list[str] = []
        self._unknown: list[str] = []
        self._notes: list[str] = []
        self._names_black = False
        for text in filter(None, beside):
            self._add_beside(text)
        if all(phrase.value != "asstated" for phrase in self._phrases("option")):
            for text in filter(None, captions):
                self._add_caption(text)

    def _add_beside(self, text: str) -> None:
        for phrase in scan(text):
            self._said[phrase.kind].append((_Weight.BESIDE, phrase))
            if phrase.kind == "word":
                self._unknown.append(phrase.text)
        self._conditions += conditions_in(tidied(text))

    def _add_caption(self, text: str) -> None:
        phrases = scan(text)
        if _REPORTS_A_FAULT.search(text):
            phrases = tuple(each for each in phrases if each.kind != "intended")
        for _, group in groupby(phrases, lambda phrase: phrase.kind == "break"):
            clause = list(group)
            is_set_off = all(phrase.kind != "word" for phrase in clause)
            for phrase in clause:
                weight = _Weight.SET_OFF if is_set_off else _Weight.IN_PASSING
                self._said[phrase.kind].append((weight, phrase))
        if any(each.kind == "stipulation" for each in phrases):
            self._names_black |= any(each.text.lower() in ("black", "schwarz") for each in phrases)
        text = tidied(text)
        self._conditions += conditions_in(text)
        if may_be_a_condition(text):
            self._notes.append(f"{text!r} is taken for a name, and not for a fairy condition")

    def _phrases(self, kind: Kind, *weights: _Weight) -> list[Phrase]:
        return [phrase for weight, phrase in self._said[kind] if not weights or weight in weights]

    def languages(self) -> list[str]:
        """Those that its wording is in."""
        words = " ".join(phrase.text.lower() for phrase in self._phrases("stipulation"))
        return [language for word, language in _LANGUAGE_OF.items() if word in words][:1]

    def applied_to(self, record: Record) -> Record:
        """The record with all that is stated, or with the reason why that cannot be understood."""
        try:
            return self._applied_to(record)
        except InputError as fault:
            return replace(record, diagram=None, reason=str(fault))

    def _applied_to(self, record: Record) -> Record:
        assert record.diagram
        if self._conditions:
            named = " ".join(dict.fromkeys(self._conditions))
            raise InputError(f"unsupported fairy condition {named}")
        if self._unknown:
            raise InputError(
                f"{' '.join(self._unknown)[:60]!r} is not understood: if it is no condition or "
                "stipulation, move it to the title"
            )
        self._require_the_count(record.diagram)
        options = {phrase.value for phrase in self._phrases("option")}
        diagram = self._with_turn(self._with_genre(self._with_stipulation(record.diagram)))
        if named_options := {_OPTIONS[each] for each in options if each in _OPTIONS}:
            diagram = replace(diagram, options=diagram.options | named_options)
        diagram = diagram.noting(*self._notes)
        twins = twins_in(self._twins(), diagram, record.line)
        if "zeroposition" in options and not (twins or record.twins):
            raise InputError("a zero position needs twins")
        stated = [phrase.text for phrase in self._phrases("solution", _Weight.BESIDE)]
        return replace(
            record,
            diagram=diagram,
            twins=record.twins or twins,
            is_zero_position=record.is_zero_position or any(each.label == "a" for each in twins),
            intended=self.intended() or record.intended,
            branching=self._branching() if self.intended() else record.branching,
            solution=record.solution or "\n".join(filter(None, (*stated, self._solution))),
            set_play=record.set_play
            or any("*" in each.text for each in self._phrases("stipulation")),
        )

    def _branching(self) -> str | None:
        shapes = {
            branching_in(phrase.text)
            for weight, phrase in self._said["intended"]
            if int(phrase.value) == self.intended()
            and (weight == _Weight.BESIDE or not phrase.is_bare)
        } - {None}
        return shapes.pop() if len(shapes) == 1 else None

    def _require_the_count(self, diagram: Diagram) -> None:
        for phrase in self._phrases("count", _Weight.BESIDE):
            white = sum(piece.isupper() for piece in diagram.men.values())
            if phrase.value != (counted := f"{white}+{len(diagram.men) - white}"):
                raise InputError(f"it is said to have {phrase.value} men, but has {counted}")

    def _with_stipulation(self, diagram: Diagram) -> Diagram:
        own = self._phrases("stipulation", _Weight.BESIDE)
        set_off = self._phrases("stipulation", _Weight.SET_OFF)
        in_passing = self._phrases("stipulation", _Weight.IN_PASSING)
        worded = [phrase for phrase in in_passing if not phrase.is_bare]
        if own:
            # Beside a stipulation of its own, a bare #12 in a title is the problem's number.
            stated = _agreed("stipulations", own + [each for each in set_off if not each.is_bare])
            others = [each.text for each in worded if each.value != stated]
            notes = [f"its text says {text!r}, but its stipulation is {stated}" for text in others]
            return replace(diagram, stipulation=stated).noting(*notes)
        # A title may name several lengths, of which the problem's is one.
        if set_off and set_off[0].value in (each.value for each in worded):
            worded = []
        if stated := _agreed("stipulations", set_off + worded):
            notes = [] if set_off else [f"{stated} is read from {worded[0].text!r} in its title"]
            return replace(diagram, stipulation=stated).noting(*notes)
        return diagram.noting(*(f"{each.text} is taken for its number" for each in in_passing))

    def _with_genre(self, diagram: Diagram) -> Diagram:
        """A genre that stands apart completes a plain sign: `Helpmate` and `#2` make `h#2`."""
        genre = _agreed("genres", self._phrases("genre", _Weight.BESIDE, _Weight.SET_OFF))
        in_passing = self._phrases("genre", _Weight.IN_PASSING)
        if not (stipulation := diagram.stipulation):
            return replace(diagram, genre=genre or _agreed("genres", in_passing))
        stated = genre_of(stipulation)
        if genre and genre != stated:
            if stated != genre[-1]:
                raise InputError(f"its text names the genre {genre}, but also {stipulation}")
            return replace(diagram, stipulation=genre[:-1] + stipulation)
        if not genre and len(stated) == 1:
            for phrase in in_passing:
                if phrase.value != stated:
                    raise InputError(
                        f"its text names {phrase.text!r}, but its stipulation is {stipulation}: "
                        "write the whole stipulation, or `directmate`, beside the position"
                    )
        return diagram

    def _with_turn(self, diagram: Diagram) -> Diagram:
        firm = self._phrases("turn", _Weight.BESIDE, _Weight.SET_OFF)
        in_passing = self._phrases("turn", _Weight.IN_PASSING)
        if maters := self._phrases("mater", _Weight.BESIDE, _Weight.SET_OFF):
            if diagram.stipulation and not re.fullmatch("[#=][0-9]+", diagram.stipulation):
                raise InputError(
                    f"{maters[0].text!r} is ambiguous in {diagram.stipulation}: say who is to move"
                )
            firm += maters
            diagram = replace(diagram, genre=diagram.genre or "#")
        elif re.fullmatch("[#=][0-9]+", diagram.stipulation or "#1"):
            in_passing += self._phrases("mater", _Weight.IN_PASSING)
        turn = _agreed("sides to move", firm if firm or diagram.turn else in_passing)
        if turn and diagram.turn not in (None, turn):
            raise InputError("its FEN and its wording give different sides to move")
        turn = turn or diagram.turn
        if not turn and self._names_black:
            raise InputError("its stipulation names Black: say who is to move")
        if any(each.value != turn for each in in_passing):
            diagram = diagram.noting("its text also gives the move to the other side")
        return diagram if turn == diagram.turn else replace(diagram, turn=turn)

    def _twins(self) -> str:
        """In a caption, a) and b) may only number the problems, unless a change follows."""
        beside = [phrase.text for phrase in self._phrases("twins", _Weight.BESIDE)]
        captions = self._phrases("twins", _Weight.SET_OFF, _Weight.IN_PASSING)
        return " ".join(beside + [each.text for each in captions if _has_a_change(each.text)])

    def intended(self) -> int | None:
        """Captions count only if they agree, since they may tell of an earlier version."""
        if own := _agreed("numbers of solutions", self._phrases("intended", _Weight.BESIDE)):
            return int(own)
        numbers = {
            phrase.value
            for weight, phrase in self._said["intended"]
            if not phrase.is_bare
            and (weight == _Weight.SET_OFF or re.search("[^0-9.;]", phrase.text))
        }
        return int(numbers.pop()) if len(numbers) == 1 else None

    def is_silent(self) -> bool:
        """Would its text leave any problem as it is, whatever its stipulation?"""
        stated = (phrase for each in self._said.values() for _, phrase in each)
        return not self._conditions and all(each.kind in _STATES_NOTHING for each in stated)


def _agreed(what: str, phrases: Sequence[Phrase]) -> str | None:
    values = sorted({phrase.value for phrase in phrases})
    if len(values) > 1:
        raise InputError(f"its text gives different {what}: {' and '.join(values)}")
    return values[0] if values else None


def _has_a_change(twins: str) -> bool:
    return bool(re.search(rf"(?i)(?:[b-z]\)|twins? ?:){CHANGE}", twins))


def guarded(stipulation: str, credits: Credits) -> str:
    """The stipulation to write beside these credits, so that they do not read back as captions."""
    texts = (credits.id, credits.title, " & ".join(credits.authors), *credits.comments)
    others = [text for text in texts if lone_stipulation(text) != stipulation]
    return stipulation if Statement(captions=others).is_silent() else f"{stipulation} {AS_STATED}"


def kinds_stated(text: str) -> set[Kind]:
    """What a line says of a problem. A bare #12 among other words says nothing."""
    phrases = scan(text)
    is_free = any(phrase.kind == "word" for phrase in phrases)
    return {
        phrase.kind
        for index, phrase in enumerate(phrases)
        if phrase.kind not in _STATES_NOTHING
        and not (is_free and phrase.is_bare and index and phrases[index - 1].kind != "break")
    }


def is_understood(text: str) -> bool:
    return all(phrase.kind != "word" for phrase in scan(text))


def lone_stipulation(text: str) -> str | None:
    """If that is all that the text holds."""
    phrases = [phrase for phrase in scan(text) if phrase.kind not in ("mark", "break")]
    return phrases[0].value if [each.kind for each in phrases] == ["stipulation"] else None


def title_of(caption: str) -> str:
    """The caption without its stipulation."""
    stated = [phrase.text for phrase in scan(caption) if phrase.kind in ("genre", "stipulation")]
    if not stated or not kinds_stated(caption):
        return caption.strip(' \t,;:"')
    title = tidied(caption)
    for text in stated:
        title = title.replace(text, " ", 1)
    return title.strip(' ,;:"') if re.search(r"\w", title) else ""
