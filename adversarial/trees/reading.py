"""What the brackets mean: nested lists, flat leaves, labels, definitions or JSON records."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from adversarial.game import MOST_PLAYERS, GameError, bad_odds
from adversarial.trees._syntax import CHANCES, CLOSERS, MOVERS, TOKEN, Part, Source
from adversarial.trees.nodes import DEEPEST, MOST_NODES, Chance, Max, Min

NAMES = ("name", "quoted")
NOTHING = ("null", "none")
FIELDS = {"id": "name", "label": "name", "player": "type", "turn": "type", "utility": "value"}
FIELDS |= {"p": "probability", "prob": "probability", "is_max": "ismax", "maximizing": "ismax"}


@dataclass(frozen=True)
class Read:
    tree: Any  # As TreeGame takes it.
    name: Any = None
    nodes: int = 1
    height: int = 0
    probability: Part | None = None


def read(text: str | bytes, root: str, branching: int | None) -> tuple[Any, str, int | None]:
    """The arguments for `TreeGame`."""
    if branching is not None and (type(branching) is not int or branching < 2):
        raise GameError(f"branching is a whole number from 2, not {branching!r}.")
    reader = Reader(Source(text), root)
    try:
        tree = reader.whole(branching).tree
    except RecursionError:
        raise GameError(f"The tree is over {DEEPEST} levels deep, which is the limit.") from None
    if isinstance(tree, Max | Min) and not reader.players:
        return tree.children, type(tree).__name__.lower(), None
    return tree, reader.root, reader.players


def _word(part: Part | None) -> str:
    return str(part.value).lower() if part and isinstance(part.value, str) else ""


def _is_list(part: Part) -> bool:
    return part.kind in ("[", "(") and part.value is None


def _numbers(part: Part) -> bool:
    return bool(part.items) and all(i.kind == "number" and not i.key for i in part.items)


def _is_record(part: Part) -> bool:
    keys = (_word(item.key) for item in part.items)
    return part.kind in ("{", "(") and any(key in ("children", "value", "utility") for key in keys)


def _mover(word: str) -> str:
    """Who moves at a node with a label or a type such as MIN, max2 or minimizer."""
    found = re.fullmatch(r"(max|min)(\d*|imi[sz](er|ing))", word.lower())
    return found[1] if found else "chance" * (word.lower() in CHANCES)


@dataclass
class Reader:
    source: Source
    root: str
    players: int | None = None
    literal: bool = False  # Inside TreeGame(...), where everything means what it does in Python.
    bare_labels: bool = False  # Only if the root has one. Otherwise [x, 9] lacks its x.
    defined: dict[str, Part] = field(default_factory=dict)
    done: dict[str, Read | None] = field(default_factory=dict)  # None while it is being read.
    scalar: Part | None = None

    def error(self, part: Part, cause: str) -> GameError:
        return self.source.error(part.at, cause)

    def whole(self, branching: int | None) -> Read:
        top = self.source.parts()
        if not top.items:
            raise GameError("The text is empty. A tree looks like [[3, 5], [2, 9]].")
        items = self._statements(top.items) if top.items[0].key else top.items
        if len(items) == 1 and self._names_the_tree(items[0]):
            if _word(items[0].key) in ("max", "min"):
                self.root = _word(items[0].key)
            items = items[0].items if items[0].kind == "" else [replace(items[0], key=None)]
        first = items[0]
        if first.key:
            found = self._definitions(items)
        elif len(items) > 1:
            if stray := next((i for i in items if i.kind != "number" or i.key), None):
                cause = "there is more than one tree here. Put one pair of brackets round it all."
                raise self.error(items[1] if stray is first else stray, cause)
            found = self._flat(replace(first, items=items), branching)
        elif branching and _is_list(first) and _numbers(first):
            found = self._flat(first, branching)
        elif first.value == "TreeGame" and first.items:
            found = self._python(first)
        elif first.kind == "{" and not _is_record(first) and self._is_adjacency(first):
            found = self._definitions(first.items)
        else:
            kinds = [item.kind for item in first.items]
            self.bare_labels = kinds[:1] == ["name"] and any(kind in CLOSERS for kind in kinds)
            found = self.node(first, 0)
        if self.players and self.scalar:
            raise self.error(self.scalar, f"each leaf must be a vector of {self.players} numbers.")
        return found

    def _statements(self, items: list[Part]) -> list[Part]:
        """Gather `a: b c` into one, as if it had brackets."""
        lines: list[list[Part]] = []
        for item in items:
            if item.key:
                lines.append([item])
            elif (
                item.new_line
                and item.comma != ","
                and _word(lines[-1][0].key) not in ("tree", "leaves")
            ):
                raise self.error(item, "this line has no name. Write it as name: children.")
            else:
                lines[-1].append(item)
        return [
            Part("", first.at, None, [replace(first, key=None), *rest], first.key)
            if rest
            else first
            for first, *rest in lines
        ]

    def _names_the_tree(self, only: Part) -> bool:
        """Whether this is `tree = ...`. In `a: [b, 4]`, b is a name that lacks its definition."""
        known = _word(only.key) in ("tree", "game", "leaves", "max", "min")
        labelled = _is_list(only) and bool(only.items) and only.items[0].kind == "quoted"
        whole = only.kind == "{" or only.value == "TreeGame"
        plain = only.kind != "" and not self._mentions(only)
        return bool(only.key) and (known or labelled or whole or plain)

    def _mentions(self, part: Part) -> list[Part]:
        """The names within `part`, outside any record."""
        found, todo = [], [part]
        for inner in todo:
            found += [inner] * (inner.kind in NAMES)
            todo += inner.items if not _is_record(inner) else []
        return found

    def _is_adjacency(self, part: Part) -> bool:
        """Otherwise it is one node with named moves."""
        numbered = any(item.key and item.key.kind == "number" for item in part.items)
        return len(part.items) == 1 or numbered or any(map(self._mentions, part.items))

    def _definitions(self, items: list[Part]) -> Read:
        for item in items:
            if not item.key or item.key.kind == "number":
                cause = "each definition needs a name, and a number would look like a leaf."
                raise self.error(item.key or item, cause)
            if item.key.value in self.defined:
                raise self.error(item.key, f"{item.key.value!r} is defined twice. Merge them.")
            self.defined[item.key.value] = item
        used = {name.value for item in items for name in self._mentions(item)}
        keys = [item.key for item in items if item.key]
        roots = [key for key in keys if key.value not in used]
        trees = [
            self._named(key, 0) for key in roots + keys
        ]  # A cycle may be cut off from the root.
        if len(roots) > 1:
            cause = f"nothing leads to {roots[0].value!r} or {roots[1].value!r}. Give one root."
            raise self.error(roots[1], cause)
        return trees[0]

    def _named(self, part: Part, depth: int) -> Read:
        name = part.value
        if name not in self.defined:
            if (token := TOKEN.fullmatch(name.strip())) and token["number"]:
                return self.node(self._quoted_number(part), depth)
            if name.lower() in NOTHING:
                raise self.error(part, f"{name} is an empty node. Give it a value.")
            raise self.error(part, f"the name {name!r} is undefined.")
        if name not in self.done:
            self.done[name] = None
            self.done[name] = self.node(self.defined[name], depth)
        if (found := self.done[name]) is None:
            raise self.error(part, f"there is a cycle: {name!r} leads back to itself.")
        return replace(found, name=name)

    def _quoted_number(self, part: Part) -> Part:
        try:
            return replace(part, kind="number", value=Source(part.value).parts().items[0].value)
        except GameError as error:
            raise self.error(part, str(error).partition(": ")[2]) from None

    def _flat(self, part: Part, branching: int | None) -> Read:
        if branching is None:
            cause = "these are leaves with no brackets. Add brackets, or give a branching factor."
            raise self.error(part, cause)
        self._one_separator(part, rows=True)
        level = [self.node(leaf, 0) for leaf in part.items]
        while len(level) > 1:
            if len(level) % branching:
                cause = f"{len(part.items):,} leaves do not fill a tree of branching {branching}."
                raise self.error(part, cause)
            rows = range(0, len(level), branching)
            level = [self._choice(part, level[at : at + branching], "") for at in rows]
        return level[0]

    def _python(self, call: Part) -> Read:
        """`TreeGame(tree, root=..., players=...)`, as a game prints itself."""
        tree, *settings = call.items
        for setting in settings:
            if _word(setting.key) in ("root", "") and setting.value in ("max", "min"):
                self.root = setting.value
            elif _word(setting.key) == "players" and setting.value in range(2, MOST_PLAYERS + 1):
                self.players = int(setting.value)
            else:
                raise self.error(setting, "TreeGame takes a tree, root= and players=.")
        self.literal = True
        return self.node(tree, 0)

    def node(self, part: Part, depth: int) -> Read:
        self._require_within(part, len(part.items), depth)
        if part.kind == "number":
            self.scalar = self.scalar or part
            return Read(part.value)
        if part.kind in NAMES:
            return self._named(part, depth)
        if part.kind == "<" or (
            self.literal and self.players and _is_list(part) and _numbers(part)
        ):
            return self._vector(part)
        name, mover, items, probability, odds = part.value, "", part.items, None, list[Part]()
        if _is_record(part) and not self.literal:
            fields = self._fields(part)
            name, probability = (
                getattr(fields.get("name"), "value", None),
                fields.get("probability"),
            )
            mover = {"true": "max", "false": "min"}.get(_word(fields.get("ismax")), "")
            mover = _mover(_word(fields.get("type"))) or mover
            items, odds = (fields.get(k, Part("", 0)).items for k in ("children", "probabilities"))
            if odds and len(odds) != len(items):
                raise self.error(part, "give one probability for each child.")
            if not items and (value := fields.get("value")):
                leaf = self._vector(value) if _numbers(value) else self.node(value, depth)
                return replace(leaf, name=name, probability=probability)
        else:
            self._one_separator(part)
            if name is None and items[1:] and items[0].kind in NAMES and self._is_label(items[0]):
                name, items = items[0].value, items[1:]
            if name is not None and (mover := _mover(name)):
                name = None if name.lower() in MOVERS else name
                items, odds = self._odds_form(part, items) if mover == "chance" else (items, [])
            if (name is not None or mover) and len(items) == 1 and not (items[0].key or odds):
                if not mover and items[0].kind in ("number", "<"):
                    return replace(self.node(items[0], depth), name=name)
                named = items[0].kind == "{" and (self.literal or not _is_record(items[0]))
                if named or (_is_list(items[0]) and not self._is_labelled(items[0])):
                    items = items[0].items
        children: list[Read] = []
        for item in items:  # A comprehension would use more of Python's stack.
            child = self.node(item, depth + 1)
            if odds:
                child = replace(child, probability=odds[len(children)])
            if item.key and item.key.kind == "number" and mover == "chance" and not self.literal:
                child = replace(child, probability=item.key)
            elif item.key and item.key.kind == "number" and not self.literal:
                raise self.error(item.key, "for probabilities, write chance(0.9: 2, 0.1: 30).")
            elif item.key:
                child = replace(child, name=item.key.value)
            children.append(child)
        return replace(self._choice(part, children, mover), name=name, probability=probability)

    def _is_label(self, first: Part) -> bool:
        number = (token := TOKEN.fullmatch(first.value.strip())) and token["number"]
        bare = first.kind == "name" and not self.bare_labels
        reference = (self.defined or bare) and _word(first) not in MOVERS
        return not (
            first.key
            or number
            or reference
            or first.value in self.defined
            or _word(first) in NOTHING
        )

    def _is_labelled(self, part: Part) -> bool:
        return len(part.items) > 1 and part.items[0].kind in NAMES and self._is_label(part.items[0])

    def _fields(self, record: Part) -> dict[str, Part]:
        fields = dict[str, Part]()
        for item in record.items:
            if not item.key or _word(item.key) in fields:
                raise self.error(item, "each field of a record needs a name of its own.")
            if item.kind != "name" or _word(item) not in NOTHING:
                fields[_word(item.key)] = item
        if (children := fields.get("children")) and children.kind not in CLOSERS:
            raise self.error(children, "children is a list, in brackets.")
        for name, item in fields.items():
            if item.items and name not in ("children", "probabilities", "value", "utility"):
                raise self.error(item, f"{name!r} is not understood. Put nodes in children.")
        return {new: fields[old] for old, new in FIELDS.items() if old in fields} | fields

    def _odds_form(self, part: Part, items: list[Part]) -> tuple[list[Part], list[Part]]:
        """The children and the probabilities, if this is Python's `Chance([...], [...])`."""
        paired = len(items) == 2 and not items[0].key and _numbers(items[1]) and _is_list(items[1])
        if part.value != "Chance" or not paired:
            leaves = [leaf for item in items if not item.key for leaf in item.items or [item]]
            shares = [leaf.value for leaf in leaves if leaf.kind == "number" and 0 < leaf.value < 1]
            if shares and not bad_odds(shares) and not self.literal:
                cause = "this could be probabilities or a node. Write chance(0.9: 2, 0.1: 30)."
                raise self.error(part, cause)
            return items, []
        children, odds = items[0].items, items[1].items
        if len(children) != len(odds):
            raise self.error(items[1], "Chance needs one probability for each child.")
        return children, odds

    def _vector(self, part: Part) -> Read:
        size = len(part.items)
        if not _numbers(part) or not 2 <= size <= MOST_PLAYERS:
            raise self.error(
                part, f"a vector is from 2 to {MOST_PLAYERS} numbers, as in <1, 2, 6>."
            )
        self.players = self.players or size
        if size != self.players:
            raise self.error(part, f"this vector has {size} numbers, and not {self.players}.")
        return Read(tuple(item.value for item in part.items), part.value)

    def _one_separator(self, part: Part, rows: bool = False) -> None:
        """`[3 5; 2 9]` could be rows, and `[2,5; 3]` or `[2,5 3]` could have a decimal comma."""
        pairs = [
            (a, b) for a, b in pairwise(part.items) if a.kind == b.kind == "number" and not b.key
        ]
        kinds = {
            "tight" if self.source.text[b.at - 1] == "," else b.comma
            for _, b in pairs
            if b.comma or not b.new_line
        }
        if (
            {"tight", ";"} <= kinds
            or {"tight", ""} <= kinds
            or (";" in kinds and len(kinds) > 1 and not rows)
        ):
            cause = "mixed separators. Use one kind, brackets for rows, and 2.5 for decimals."
            raise self.error(part, cause)

    def _choice(self, part: Part, children: list[Read], mover: str) -> Read:
        if not children:
            raise self.error(part, "this is an empty node. It needs a value, or a child.")
        nodes, height = 1 + sum(c.nodes for c in children), 1 + max(c.height for c in children)
        self._require_within(part, nodes, height)
        moves: dict[Any, Any] = {}
        for index, child in enumerate(children):
            move = index if child.name is None or child.name in moves else child.name
            if move in moves:
                raise self.error(part, f"two moves here are both called {move!r}.")
            moves[move] = child.tree
        tree: Any = [*moves.values()] if [*moves] == [*range(len(moves))] else moves
        odds = [child.probability for child in children if child.probability]
        if odds:
            if len(odds) < len(children) or any(p.kind != "number" for p in odds):
                raise self.error(part, "give every outcome a probability, or none of them.")
            if problem := bad_odds([p.value for p in odds]):
                raise self.error(part, f"{problem}.")
        if odds or mover == "chance":
            tree = Chance(tree, [p.value for p in odds] or None)
        elif mover in MOVERS:
            tree = Max(tree) if mover == "max" else Min(tree)
        return Read(tree, None, nodes, height)

    def _require_within(self, part: Part, nodes: int, depth: int) -> None:
        if depth > DEEPEST:
            raise self.error(part, f"the tree is over {DEEPEST} levels deep, which is the limit.")
        if nodes > MOST_NODES:
            raise self.error(part, f"the tree has over {MOST_NODES:,} nodes, which is the limit.")
