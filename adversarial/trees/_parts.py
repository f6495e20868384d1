"""Nesting the tokens of a tree by their brackets. This step does not ask what they mean."""

from dataclasses import dataclass, field, replace
from typing import Any

from adversarial.trees._movers import is_only_a_mover
from adversarial.trees._source import Source
from adversarial.trees._tokens import (
    CLOSE,
    COLON,
    COMMA,
    NAME,
    NUMBER,
    OPEN,
    QUOTED,
    SKIP,
    BadNumber,
    Token,
    number_in,
    tokens,
    unquoted,
)
from adversarial.trees.nodes import DEEPEST, MOST_NODES

GROUP = "group"  # The kind of a part that holds several others without brackets.
DESCRIBED = "described"  # The kind of a node of an outline or a table. Its value describes it.
CLOSERS = {"[": "]", "(": ")", "{": "}", "<": ">"}

# One level of a tree may take three brackets, as in Max({"a": (...)}).
MOST_BRACKETS = 3 * DEEPEST + 10

EMPTY_WORDS = ("null", "none")


@dataclass(slots=True, eq=False)
class Part:
    """A number, a name, or a pair of brackets with the parts that are inside them.

    The text `a: min(3, 5)` is one part. Its kind is "(", its value is "min", its items are the two
    numbers, and its key is the name `a`.
    """

    kind: str  # NUMBER, NAME, QUOTED, GROUP, DESCRIBED, or the opening bracket.
    at: int  # Where it starts in the text.
    value: Any = None  # The number or the name. For brackets, the name in front of them, if any.
    items: list["Part"] = field(default_factory=list)
    key: "Part | None" = None  # What stands before its colon, equals sign or arrow.
    comma: str = ""  # The comma or semicolon between it and the part before, if there is one.
    on_new_line: bool = False
    bracket_at: int | None = None  # Where its bracket is, if a name stands in front of that.

    def is_name(self) -> bool:
        """Tell whether this is a name, with or without quotation marks."""
        return self.kind in (NAME, QUOTED)

    def has_loose_label(self) -> bool:
        """Tell whether a space parts its name from its bracket, as in `min [3, 5]`."""
        return self.bracket_at is not None and self.bracket_at > self.at + len(self.value)

    def has_brackets(self) -> bool:
        return self.kind in CLOSERS

    def is_plain_list(self) -> bool:
        """Tell whether this is round or square brackets with no name in front."""
        return self.kind in ("[", "(") and self.value is None

    def holds_only_numbers(self) -> bool:
        """Tell whether this has items, and each of them is a number with no key."""
        if not self.items:
            return False
        return all(item.kind == NUMBER and not item.key for item in self.items)


def word_of(part: Part | None) -> str:
    """Return the name of `part` in lower case, or "" if there is no part or it has no name."""
    if part and isinstance(part.value, str):
        return part.value.lower()
    return ""


def parts_of(source: Source, start: int = 0, end: int | None = None) -> list[Part]:
    """Return the outermost parts of the text, or of the piece from `start` to `end`."""
    nester = _Nester(source)
    for kind, token in tokens(source, start, len(source.text) if end is None else end):
        nester.take(kind, token)
    return nester.finish()


def _brackets_every_node(source: Source, outer: Part) -> bool:
    """Tell whether this is `[a[3][5]]`, as LaTeX writes it, or `(a(3)(5))`."""
    first, *others = outer.items
    if any(item.kind != outer.kind or item.comma or item.key for item in outer.items):
        return False
    if outer.kind == "(":  # With a space, as in `(a(3) (5))`, there are two children.
        return bool(others) and all(source.text.startswith(")(", each.at - 1) for each in others)
    if outer.kind != "[" or any(other.value is not None for other in others):
        return False
    return bool(others) or len(first.items) == 1 or _has_only_bracketed_items(first)


def _has_only_bracketed_items(part: Part) -> bool:
    return all(item.kind == "[" and not item.comma for item in part.items)


class _Nester:
    """Takes the tokens one at a time, and puts each in the innermost bracket that is open."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.whole = Part(GROUP, 0)
        self.unclosed = [self.whole]  # The innermost is last.
        self.previous = OPEN  # The kind of the last token that was not skipped.
        self.after_space = True  # Whether anything was skipped since that token.
        # These three describe what has come since the last part. The next part will take them.
        self.key: Part | None = None
        self.comma = ""
        self.on_new_line = False

    def take(self, kind: str, token: Token) -> None:
        """Deal with the next token."""
        if kind == SKIP:
            self.after_space = True
            if "\n" in token.group():
                self.on_new_line = True
            return

        if kind == COMMA:
            self._take_comma(token)
        elif kind == COLON:
            self._take_colon(token)
        elif kind == CLOSE:
            self._close_bracket(token)
        elif kind == OPEN:
            self._open_bracket(token)
        else:
            self._add(self._new_part(kind, token, self._value_of(kind, token)), token)
        self.previous = kind
        self.after_space = False

    def finish(self) -> list[Part]:
        """Make sure that nothing is left open, and return the outermost parts."""
        innermost = self.unclosed[-1]
        if innermost is not self.whole:
            cause = f"unbalanced brackets: {innermost.kind!r} is never closed."
            raise self.source.error(innermost.at, cause)
        self._refuse_waiting_key()
        return self.whole.items

    def _take_comma(self, token: Token) -> None:
        self._refuse_waiting_key()
        if self.previous in (OPEN, COMMA):
            cause = f"there is an empty node before this {token.group()!r}."
            raise self.source.error(token.start(), cause)
        self.comma = token.group()

    def _take_colon(self, token: Token) -> None:
        """Take back the last part, which turns out to be the key of the next one."""
        self._refuse_waiting_key()
        items = self.unclosed[-1].items
        if self.previous not in (NAME, QUOTED, NUMBER) or items[-1].key:
            cause = f"this {token.group()!r} needs a name of its own before it."
            key = items[-1].key if items else None
            if key and "\n" in self.source.text[key.at : items[-1].at]:
                cause = (
                    f"this is indented under {key.value!r} as in an outline or YAML, which needs "
                    "one root. Add a first line such as 'root', and indent the rest under it."
                )
            raise self.source.error(token.start(), cause)
        self.key = items.pop()
        self.comma = self.key.comma
        self.on_new_line = self.key.on_new_line

    def _open_bracket(self, token: Token) -> None:
        bracket = token.group()
        if self._last_name_owns_bracket():
            part = self.unclosed[-1].items.pop()
            part.kind = bracket  # Its value is still the name.
            part.bracket_at = token.start()
        else:
            part = self._new_part(bracket, token, None)
        if len(self.unclosed) >= MOST_BRACKETS:
            cause = f"the tree is over {DEEPEST} levels deep, the limit."
            raise self.source.error(token.start(), cause)
        self._add(part, token)
        self.unclosed.append(part)

    def _last_name_owns_bracket(self) -> bool:
        """Tell whether a new bracket belongs to the name before it, as in `b(3)` or `min [3]`."""
        if self.previous != NAME:
            return False
        return not self.after_space or is_only_a_mover(self.unclosed[-1].items[-1].value)

    def _close_bracket(self, token: Token) -> None:
        self._refuse_waiting_key()
        bracket = token.group()
        innermost = self.unclosed.pop()
        if innermost is self.whole:
            cause = f"unbalanced brackets: this {bracket!r} closes nothing."
            raise self.source.error(token.start(), cause)
        due = CLOSERS[innermost.kind]
        if bracket != due:
            cause = f"unbalanced brackets: {due!r} was due here, and not {bracket!r}."
            raise self.source.error(token.start(), cause)
        self.comma = ""
        self.on_new_line = False
        while innermost.value is None and self._first_word_labels(innermost):
            first = innermost.items[0]
            assert first.bracket_at is not None
            bracket_alone = replace(first, at=first.bracket_at, value=None, bracket_at=None)
            innermost.items[:1] = [Part(NAME, first.at, first.value), bracket_alone]
            innermost = bracket_alone  # It has lost its label, so its own first word may be one.

    def _first_word_labels(self, outer: Part) -> bool:
        """Tell whether a first word belongs to the bracket before it, and not to the one after.

        In `[max [min 3 5] 4]` and `[a[3][5]]` it does. In `[min [3, 5], min [2, 9]]` it does not.
        """
        if not outer.items or outer.items[0].bracket_at is None or outer.items[0].key:
            return False
        first, *others = outer.items
        if not first.has_loose_label():
            return _brackets_every_node(self.source, outer)
        if any(other.has_loose_label() for other in others):
            return False
        has_own_label = any(item.is_name() or item.bracket_at for item in first.items[:1])
        if outer.kind != "(" and others and others[0].comma and not has_own_label:
            cause = (
                f"{first.value} could label the bracket before it or the one after it. "
                f"Write it right by its own bracket, as in {first.value}(3, 5)."
            )
            raise self.source.error(first.at, cause)
        return True

    def _value_of(self, kind: str, token: Token) -> Any:
        """Return the number or the name that a token stands for."""
        if kind == NAME:
            return token.group()
        if kind == QUOTED:
            return unquoted(token.group())
        line_break_by_key = self.previous == COLON and self.on_new_line and not self.comma
        after_a_value = self.previous in (NUMBER, CLOSE) or line_break_by_key
        try:
            return number_in(token, after_a_value)
        except BadNumber as cause:
            raise self.source.error(token.start(), str(cause)) from None

    def _new_part(self, kind: str, token: Token, value: Any) -> Part:
        return Part(kind, token.start(), value, [], self.key, self.comma, self.on_new_line)

    def _add(self, part: Part, token: Token) -> None:
        """Put `part` in the innermost open bracket."""
        items = self.unclosed[-1].items
        items.append(part)
        if len(items) > MOST_NODES:
            cause = f"the tree has over {MOST_NODES:,} nodes, the limit."
            raise self.source.error(token.start(), cause)
        self.key = None
        self.comma = ""
        self.on_new_line = False

    def _refuse_waiting_key(self) -> None:
        """Raise an error if a key such as `b:` has been given nothing."""
        if self.key:
            cause = f"{self.key.value!r} is an empty node. Give it a value."
            raise self.source.error(self.key.at, cause)
