"""Popeye's commands that set up or change a diagram. Olive's options and twins use them too."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from satranj.formats.collection.diagram import LETTERS, Diagram, man
from satranj.formats.collection.record import MAX_TWINS, Twin
from satranj.models.board import Square, parse_square, square_name
from satranj.models.errors import InputError
from satranj.models.stipulation import read_stipulation

LANGUAGES = ("english", "german", "french")

_ROWS = {
    "command": """
        BeginProblem AnfangProblem DebutProbleme; EndProblem EndeProblem FinProbleme;
        NextProblem WeiteresProblem ASuivre; Twin Zwilling Jumeau;
        ZeroPosition NullStellung ZeroPosition; Remark Bemerkung Remarque; Author Autor Auteur;
        Origin Quelle Source; Title Titel Titre; Award Auszeichnung Prix;
        Protocol Protokoll Protocol; LaTeX LaTeX LaTeX; LaTeXPieces LaTeXSteine PiecesLaTeX;
        Pieces Steine Pieces; Forsyth Forsyth Forsyth; Condition Bedingung Condition;
        Option Option Option; Stipulation Forderung Enonce; SStipulation SForderung SEnonce;
        InitialGameArray PartieAnfangsStellung PositionInitialePartie
    """,
    "twin": """
        Move Versetze Deplacement; Exchange Tausche Echange; Add Hinzufuegen Ajoute;
        Remove Entferne Ote; Continued Ferner EnPlus; Rotate Drehung Rotation;
        PolishType Farbwechsel CouleurEchange; Mirror Spiegelung Miroir;
        Shift Verschiebung Translation; Substitute Ersetze Remplace
    """,
    "colour": "White Weiss Blanc; Black Schwarz Noir; Neutral Neutral Neutre",
    "option": """
        WhiteToPlay WeissBeginnt ApparentSeul; Duplex Duplex Duplex;
        HalfDuplex HalbDuplex DemiDuplex; PostKeyPlay NachSchluessel ApresCle;
        Threat Drohung Menace; MaxFlightsquares MaxFluchtFelder MaxCasesFuites;
        EnPassant EnPassant EnPassant; NoCastling KeineRochade SansRoquer;
        NoWk OhneWk SansRB; NoBk OhneSk SansRN; Quodlibet Quodlibet Quodlibet;
        CastlingMutuallyExclusive RochadenGegenseitigAusschliessend RoquesMutuellementExclusifs;
        GoalIsEnd ZielIstEnde ButEstFin; NullMoves NullZuege CoupsVides;
        Defence Widerlegung Defense; SetPlay Satzspiel Apparent; Variations Varianten Variantes;
        MoveNumbers Zugnummern Trace; StartMoveNumber StartZugnummer Enroute;
        UpToMoveNumber BisZugnummer JusquAuCoup; NoThreat OhneDrohung SansMenace;
        Try Verfuehrung Essais; MaxSolutions MaxLoesungen MaxSolutions;
        NonTrivial NichtTrivial NonTrivial; NoBoard OhneBrett SansEchiquier;
        KeepMatingPiece HalteMattsetzendenStein RetiensPieceMatante;
        NoShortVariations OhneKurzVarianten SansVariantesCourtes;
        Intelligent Intelligent Intelligent; MaxTime MaxZeit MaxTemps; Beep Pieps Bip;
        StopOnShortSolutions StopNachKurzloesungen FinApresSolutionsCourtes;
        SuppressGrid OhneGitter SansGrille; WriteGrid ZeichneGitter AjouteGrille;
        TrivialTriesAvoid TrivialeFehlversucheUnterdruecken TrivialEssaiSupprimer;
        MatesIn1 MattsIn1 MatsEn1
    """,
}
_SPELLED_OUT = str.maketrans(
    {"ß": "ss", "ä": "ae", "ö": "oe", "ü": "ue", "é": "e", "è": "e", "à": "a"}
)
_PIECE = re.compile(r"([a-z][a-z0-9]??)((?:[a-h][1-8])+)")
_SQUARES = re.compile(r"(?:[a-h][1-8])+")
_FORSYTH_STEP = re.compile(r"([0-9]{1,2})|/|([-+=]?)(?:\.(\w\w)|([^\W\d_]))|.")
_GAME_ARRAY = "rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR"
_TURNS: dict[str, Callable[[int, int], Square]] = {
    "90": lambda file, rank: (7 - rank, file),
    "180": lambda file, rank: (7 - file, 7 - rank),
    "270": lambda file, rank: (rank, 7 - file),
}
_MIRRORS: dict[str, Callable[[int, int], Square]] = {
    "a1<-->h1": lambda file, rank: (7 - file, rank),
    "a1<-->a8": lambda file, rank: (file, 7 - rank),
    "a1<-->h8": lambda file, rank: (7 - rank, 7 - file),
    "a8<-->h1": lambda file, rank: (rank, file),
}
_NOT_IN_A_TWIN = ("Option", "Pieces", "Forsyth", "InitialGameArray")
_CHANGE_THE_TASK = ("WhiteToPlay", "Duplex", "HalfDuplex", "PostKeyPlay")
_CHANGE_THE_RULES = (
    "NoWk",
    "NoBk",
    "Quodlibet",
    "CastlingMutuallyExclusive",
    "GoalIsEnd",
    "NullMoves",
)


@lru_cache(4096)
def keyword(kind: str, word: str, language: str) -> str | None:
    """The English keyword of that kind which `word` is, or alone begins."""
    typed, column = word.lower().translate(_SPELLED_OUT).rstrip(":"), LANGUAGES.index(language)
    rows = [row.split() for row in _ROWS[kind].split(";")]
    begun = [row for row in rows if row[column].lower().startswith(typed)]
    exact = [row for row in begun if len(row[column]) == len(typed)]
    return (exact or begun)[0][0] if typed and (exact or len(begun) == 1) else None


def translated(kind: str, english: str, language: str) -> str:
    rows = (row.split() for row in _ROWS[kind].split(";"))
    return next(row[LANGUAGES.index(language)] for row in rows if row[0] == english)


def piece_letter(piece: str, language: str) -> str:
    """Of a FEN's letter. A piece that is not orthodox has a question mark."""
    return next((code for code, each in letters(language).items() if each == piece.upper()), "?")


def letters(language: str) -> Mapping[str, str]:
    """In Popeye, N is a nightrider."""
    return {code: letter for code, letter in LETTERS[language].items() if code != "N"}


def popeye_letter(piece: str) -> str:
    return piece.upper().replace("N", "S")


class Editor:
    """Applies commands to a diagram, and keeps them in English."""

    def __init__(
        self, diagram: Diagram, words: Iterable[str], language: str, is_twin: bool
    ) -> None:
        self.diagram = replace(diagram, men=dict(diagram.men))
        self.english: list[str] = []
        self.shown: list[str] = []
        """Each change as Popeye prints it, in the language of the words."""
        self._words = deque(words)
        self._language = language
        self._is_twin = is_twin

    def run(self) -> "Editor":
        while self._words:
            word = self._words.popleft()
            name = self._command(word)
            if not name or name not in _COMMANDS:
                raise InputError(f"{word[:40]!r} is not a command here")
            if self._is_twin and name in _NOT_IN_A_TWIN:
                self.diagram = self.diagram.noting(f"as in Popeye, {name} is ignored after a twin")
                break
            self.english.append(name)
            _COMMANDS[name](self)
        return self

    def _command(self, word: str) -> str | None:
        change = keyword("twin", word, self._language) if self._is_twin else None
        return change or keyword("command", word, self._language)

    def _goes_on(self) -> bool:
        return bool(self._words) and not self._command(self._words[0])

    def _take(self, what: str, pattern: str = ".+") -> str:
        if not self._words or not re.fullmatch(pattern, self._words[0], re.IGNORECASE):
            found = repr(self._words[0][:40]) if self._words else "nothing"
            raise InputError(f"{self.english[-1]} needs {what}, not {found}")
        return self._words.popleft()

    def _squares(self, *counts: int) -> list[str]:
        """As many as follow, written together or apart."""
        squares: list[str] = []
        while self._words and _SQUARES.fullmatch(self._words[0].lower()):
            squares += re.findall("..", self._words.popleft().lower())
        if not squares or (counts and len(squares) not in counts):
            wanted = " or ".join(map(str, counts)) or "some"
            raise InputError(f"{self.english[-1]} needs {wanted} squares, not {len(squares)}")
        self.english.append((" " if counts == (2,) else "").join(squares))
        return squares

    def _man(self, piece: str, square: str) -> str:
        colour = translated("colour", "White" if piece.isupper() else "Black", self._language)
        return colour[0].lower() + piece_letter(piece, self._language) + square

    def _show(self, command: str, *arguments: str) -> None:
        name = translated("twin", command, self._language)
        is_capitalised = self._language == "german" or command == "PolishType"
        self.shown.append(" ".join((name if is_capitalised else name.lower(), *arguments)))

    def _lift(self, square: str) -> str:
        if square not in self.diagram.men:
            raise InputError(f"there is no piece on {square} to move or remove")
        return self.diagram.men.pop(square)

    def _map(self, image: Callable[[int, int], Square]) -> None:
        men = {image(*parse_square(square)): piece for square, piece in self.diagram.men.items()}
        if not all(0 <= file < 8 and 0 <= rank < 8 for file, rank in men):
            raise InputError("the shift takes a piece off the board")
        self._set(men={square_name(square): piece for square, piece in men.items()})

    def _set(self, **fields: object) -> None:
        self.diagram = replace(self.diagram, **fields)  # type: ignore[arg-type]

    def _pieces(self) -> list[tuple[str, str]]:
        men = []
        colour, qualities = None, list[str]()
        while self._words:
            word = self._words[0].lower()
            if named := keyword("colour", word, self._language):
                colour, qualities = named, []
                self.english.append(named)
            elif colour and (piece := _PIECE.fullmatch(word)):
                kind = man(letters(self._language), piece[1], colour == "White")
                if odd := [*qualities, "neutral"] if colour == "Neutral" else qualities:
                    kind = f"{' '.join(odd)} piece {piece[1].upper()}"
                for square in re.findall("..", piece[2]):
                    men.append((square, kind))
                self.english.append(popeye_letter(kind) + piece[2])
            elif self._command(word):
                break
            elif colour and word.isalpha() and len(self._words) > 1:
                qualities.append(word)
            else:
                raise InputError(f"{word[:40]!r} is not a colour, or a piece on its squares")
            self._words.popleft()
        return men

    def do_pieces(self) -> None:
        for square, piece in self._pieces():
            if square in self.diagram.men:
                note = f"it has two pieces on {square}, and as in Popeye the last one stays"
                self.diagram = self.diagram.noting(note)
            self.diagram.men[square] = piece

    def do_add(self) -> None:
        for square, piece in self._pieces():
            removals = [each for each in self.shown if each[0] == "-" and each.endswith(square)]
            self.shown = [each for each in self.shown if each not in removals]
            replaces = removals or square in self.diagram.men
            self.shown.append(("" if replaces else "+") + self._man(piece, square))
            self.diagram.men[square] = piece

    def do_forsyth(self) -> None:
        self._fill(self._take("a diagram"), letters(self._language))

    def do_initialgamearray(self) -> None:
        self._fill(_GAME_ARRAY, letters("english"))

    def _fill(self, forsyth: str, alphabet: Mapping[str, str]) -> None:
        """Popeye counts squares from a8 and skips the slashes, so a number may span ranks."""
        passed, has_odd_rank = 0, False
        for step in _FORSYTH_STEP.finditer(forsyth):
            run, colour, code = step[1], step[2], step[3] or step[4]
            if run or step[0] == "/":
                has_odd_rank |= not run and passed % 8 != 0
                passed += int(run or 0)
                continue
            if not code:
                raise InputError(f"the diagram has {step[0]!r}, which is no piece")
            if passed >= 64:
                raise InputError("the diagram has a piece after its 64th square")
            kind = man(alphabet, code, colour == "+" if colour else code.isupper())
            square = square_name((passed % 8, 7 - passed // 8))
            self.diagram.men[square] = f"neutral piece {code.upper()}" if colour == "=" else kind
            passed += 1
        if has_odd_rank:
            self.diagram = self.diagram.noting(
                "a slash in its Forsyth stands inside a rank, and as in Popeye it is skipped"
            )

    def do_stipulation(self) -> None:
        stipulation = self._take("a stipulation")
        if self._words and re.fullmatch(r"[0-9]+(\.5)?", self._words[0]):
            stipulation += (" " if stipulation[-1].isdigit() else "") + self._words.popleft()
        self.english.append(stipulation)
        self.shown.append(stipulation)
        before, turn = self.diagram.stipulation, self.diagram.turn
        # A FEN's side to move was given for the diagram's stipulation.
        if before and turn and _white_begins(before) != _white_begins(stipulation):
            self._set(turn="b" if turn == "w" else "w")
        self._set(stipulation=stipulation)

    def do_sstipulation(self) -> None:
        raise InputError("unsupported structured stipulation")

    def do_condition(self) -> None:
        """A twin's conditions replace the diagram's."""
        named = [self._take("a name")]
        while self._goes_on():
            named.append(self._words.popleft())
        self._set(conditions=(*(() if self._is_twin else self.diagram.conditions), *named))

    def do_option(self) -> None:
        while self._words:
            word = self._words[0]
            if not (name := keyword("option", word, self._language)):
                if self._goes_on():
                    raise InputError(f"unknown option {word[:40]!r}")
                return
            self._words.popleft()
            self.english.append(name)
            self._option(name)

    def _option(self, name: str) -> None:
        if name in ("Threat", "MaxFlightsquares"):
            self.english.append(limit := self._take("a number", "[0-9]{1,3}"))
            self._set(**{"threat" if name == "Threat" else "flights": int(limit)})
        elif name == "NoCastling":
            self._set(no_castling=frozenset(self._squares()))
        elif name == "EnPassant":
            squares = self._squares(1, 3)
            self._set(en_passant=squares[len(squares) // 2])
        elif name in _CHANGE_THE_TASK:
            self._set(options=self.diagram.options | {name})
        else:
            words = [name]
            while self._words and re.fullmatch(r"-?[0-9:]+|([a-h][1-8])+", self._words[0].lower()):
                words.append(self._words.popleft())
            self.english += words[1:]
            if name in _CHANGE_THE_RULES:
                self._set(
                    unsupported=(*dict.fromkeys((*self.diagram.unsupported, f"option {name}")),)
                )
            else:
                self._set(other_options=(*self.diagram.other_options, " ".join(words)))

    def do_move(self) -> None:
        origin, target = self._squares(2)
        piece = self._lift(origin)
        if target in self.diagram.men:
            self.shown.append("-" + self._man(self.diagram.men[target], target))
        self.shown.append(f"{self._man(piece, origin)}-->{target}")
        self.diagram.men[target] = piece

    def do_exchange(self) -> None:
        one, other = self._squares(2)
        if one == other:
            raise InputError(f"Exchange names {one} twice")
        first, second = self._lift(one), self._lift(other)
        self.shown.append(f"{self._man(first, one)}<-->{self._man(second, other)}")
        self.diagram.men[other], self.diagram.men[one] = first, second

    def do_remove(self) -> None:
        for square in self._squares():
            self.shown.append("-" + self._man(self._lift(square), square))

    def do_rotate(self) -> None:
        self.english.append(degrees := self._take("90, 180 or 270", "|".join(_TURNS)))
        self._show("Rotate", degrees)
        self._map(_TURNS[degrees])

    def do_mirror(self) -> None:
        self.english.append(way := self._take(", ".join(_MIRRORS), "|".join(_MIRRORS)).lower())
        self._show("Mirror", way)
        self._map(_MIRRORS[way])

    def do_shift(self) -> None:
        self._show("Shift", " ==> ".join(squares := self._squares(2)))
        origin, target = map(parse_square, squares)
        self._map(lambda file, rank: (file + target[0] - origin[0], rank + target[1] - origin[1]))

    def do_polishtype(self) -> None:
        self._show("PolishType")
        men = self.diagram.men.items()
        self._set(
            men={square: piece.swapcase() if len(piece) == 1 else piece for square, piece in men}
        )

    def do_substitute(self) -> None:
        codes = [self._take("two kinds of piece", r"\w\w?") for _ in range(2)]
        self.shown.append(" ==> ".join(codes).upper())
        alphabet = letters(self._language)
        self.english += (popeye_letter(man(alphabet, code, True)) for code in codes)
        old, new = ([man(alphabet, code, white) for white in (True, False)] for code in codes)
        becomes = dict(zip(old, new, strict=True))
        self._set(
            men={square: becomes.get(piece, piece) for square, piece in self.diagram.men.items()}
        )


_COMMANDS: dict[str, Callable[[Editor], None]] = {
    "Pieces": Editor.do_pieces,
    "Add": Editor.do_add,
    "Forsyth": Editor.do_forsyth,
    "InitialGameArray": Editor.do_initialgamearray,
    "Stipulation": Editor.do_stipulation,
    "SStipulation": Editor.do_sstipulation,
    "Condition": Editor.do_condition,
    "Option": Editor.do_option,
    "Move": Editor.do_move,
    "Exchange": Editor.do_exchange,
    "Remove": Editor.do_remove,
    "Rotate": Editor.do_rotate,
    "Mirror": Editor.do_mirror,
    "Shift": Editor.do_shift,
    "PolishType": Editor.do_polishtype,
    "Substitute": Editor.do_substitute,
}


def _white_begins(stipulation: str) -> bool:
    return read_stipulation(stipulation).white_begins


def twins_of(
    diagram: Diagram,
    changes: Sequence[tuple[int, str]],
    words_of: Callable[[str, Diagram, Diagram | None], list[str]],
    language: str = "english",
) -> tuple[Twin, ...]:
    """Each begins from the diagram, or if it is continued, from the twin before.

    `words_of` is given a change with those two, and returns it in Popeye's words.
    """
    if len(changes) > MAX_TWINS:
        raise InputError(f"it has more than {MAX_TWINS:,} twins")
    twins = []
    previous: Diagram | None = diagram
    for line, change in changes:
        try:
            words = words_of(change, diagram, previous)
            continues = bool(words) and keyword("twin", words[0], language) == "Continued"
            if not (base := previous if continues else diagram):
                raise InputError("it continues a twin that has a fault")
            editor = Editor(base, words[1:] if continues else words, language, is_twin=True).run()
        except InputError as fault:
            previous = None
            twins.append(Twin(line, None, "", str(fault)))
            continue
        # A right goes with the change that undoes it, which needs no note.
        previous = replace(editor.diagram.without_impossible_rights(), notes=editor.diagram.notes)
        english = ["Continued", *editor.english] if continues else editor.english
        twins.append(Twin(line, previous, " ".join(english), shown=tuple(editor.shown)))
    return tuple(twins)
