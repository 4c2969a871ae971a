"""What a rulebook adds to expressions: locals, `foe.FIELD`, `SCORE.label`, and a few functions."""

import re

from turnto.algebra import ZERO, at_least, combine, held, positive
from turnto.core import slots
from turnto.core.expressions import Binary, Constant, Expr, Slot, Stat
from turnto.core.instructions import Throw
from turnto.core.pools import Pool, Tally
from turnto.core.slots import HEROS_NAME, MAX
from turnto.messages import message, write
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.lookups import Lookup
from turnto.parsing.rulebook.scope import Local, Scope, Setting
from turnto.parsing.rulebook.sections import table_id
from turnto.parsing.rulebook.tree import Field, Rulebook
from turnto.parsing.semantics.context import ResolveContext
from turnto.parsing.semantics.expressions import ExpressionReader
from turnto.parsing.semantics.names import AlreadyReportedError, name_error
from turnto.parsing.semantics.scanner import ID, NAME, folded
from turnto.parsing.source import Span
from turnto.systems.rulebook.program import FIGHT, FOE, FOE_NAME, TARGET

_WHOLE_NAME = re.compile(rf"(?>({NAME.pattern})(?:\.({NAME.pattern}))?(?:\.({NAME.pattern}))?)(?!\()")
_FOES_FIELD = re.compile(rf"foe\.({NAME.pattern})", re.IGNORECASE)
_PACK = re.compile(rf"{ID.pattern}(?=\s*\))")


class Terms:
    functions = ("lookup", "doubles", "faces", "best", "total")

    def __init__(self, context: ResolveContext, rulebook: Rulebook) -> None:
        self.context = context
        self.rulebook = rulebook
        self.scopes: list[Scope] = []

    @property
    def scope(self) -> Scope | None:
        return self.scopes[-1] if self.scopes else None

    def local(self, name: str) -> Local | None:
        return self.scope.locals.get(folded(name)) if self.scope else None

    def meant(self, text: str, span: Span) -> tuple[str, Span]:
        local = self.local(text)
        if local and local.unknown:
            raise AlreadyReportedError
        return (local.id.text, local.id.span) if local and local.id else (text, span)

    def name(self, line: ExpressionReader, role: str) -> Expr | None:
        found = _WHOLE_NAME.match(line.text, line.position)
        if found is None:
            return None
        first, second, third = (folded(it or "") for it in found.groups())
        local, spec = self.local(first), line.names.stat(first)
        own = first in (slots.MADE_BY, slots.MISSED_BY) and self.scope
        is_a_modifier = first == "fight" and first not in line.names.setup.heroes
        is_a_modifier = is_a_modifier and second in self.rulebook.modifiers
        in_fight = is_a_modifier or (self.scope and first in ("foe", "fight"))
        is_a_label = second == "label" and spec
        if not (local or own or in_fight or is_a_label or (first, second) == ("hero", "name")):
            return None
        line.match(_WHOLE_NAME)
        if local:
            return self._of_local(line, local, first, second, role)
        if own:
            return Slot(first)
        if in_fight:
            return self._of_fight(line, first, second, third, role)
        return Constant(self.label_of(spec.name)) if spec else Stat(HEROS_NAME, self.hero())

    def label_of(self, value: str) -> str:
        return self.context.words.get(f"value.{value}", value)

    def foe_field(self, term: Expr) -> Field | None:
        if isinstance(term, Slot) and term.name.startswith(FOE):
            return self.rulebook.foes.get(term.name.removeprefix(FOE))
        return None

    def hero(self) -> str:
        return self.scope.hero if self.scope else ""

    def _of_local(self, line: ExpressionReader, local: Local, name: str, suffix: str, role: str) -> Expr:
        value = local.value
        spec = line.names.spec_of(value)
        if suffix == "label" and local.label is not None:
            return Constant(local.label)
        if suffix == "max" and (local.unknown or (spec and spec.has_max)):
            return Stat(value.name + MAX, value.hero) if isinstance(value, Stat) else value
        if suffix:
            line.fail(message("rulebook.no-suffix", name=name, suffix=suffix), code="unknown-name")
        if role != "read" and spec and not spec.settable:
            line.fail(message("expressions.derived", name=spec.name))
        return value

    def _of_fight(self, line: ExpressionReader, owner: str, typed: str, suffix: str, role: str) -> Expr:
        self.needs_a_fight(line)
        health = self.rulebook.health
        if owner == "foe" and typed in ("name", "target") and role == "read":
            return Slot(FOE_NAME if typed == "name" else TARGET)
        name, field = self._field(line, owner, typed or (health if owner == "foe" else ""))
        if suffix == "label":
            return Constant(field.label)
        if suffix and (suffix, name, owner) != ("max", health, "foe"):
            cause = message("rulebook.no-suffix", name=name, suffix=suffix)
            line.fail(cause, message("common.remove"), "unknown-name")
        if field.variants and role != "read":
            line.fail(message("rulebook.field-varies", name=name))
        if field.variants:
            return Lookup(line, self.context.types).in_field(name, field, is_a_table=False)
        return Slot((FOE if owner == "foe" else FIGHT) + name + (MAX if suffix else ""))

    def needs_a_fight(self, line: ExpressionReader) -> None:
        if self.scope is None or self.scope.setting not in (Setting.FIGHT, Setting.CHECK):
            line.fail(message("rulebook.no-foe", name=line.last.text))

    def _field(self, line: ExpressionReader, owner: str, typed: str) -> tuple[str, Field]:
        section = {"foe": "foes", "fight": "modifiers"}.get(owner, "gear")
        fields = self.rulebook.fields(section)
        for name, field in fields.items():
            if folded(name) == folded(typed):
                return name, field
        if not line.names.all_read:
            raise AlreadyReportedError
        start = max(folded(line.last.text).rfind(typed), 0)
        span = line.last.part(start, start + len(typed)).span
        raise name_error(
            span, message("kind.field"), typed, fields, message("rulebook.declare", section=section)
        )

    def call(self, line: ExpressionReader, function: str) -> Expr | None:
        """From just after its opening bracket. None if it is not the rulebook's to answer."""
        match function:
            case "lookup":
                return self._lookup(line)
            case "doubles" | "faces":
                return self._reading(line, function)
            case "best" | "total":
                name, _ = self._field(line, "gear", line.identifier(message("expected.name")))
                return self._of_gear(name, best=function == "best")
            case "count" | "has":
                count = self._count_pack(line)
                return count and (count if function == "count" else positive(count))
        return None

    def _lookup(self, line: ExpressionReader) -> Expr:
        lookup = Lookup(line, self.context.types)
        if found := line.match(_FOES_FIELD):
            self.needs_a_fight(line)
            return lookup.in_field(*self._field(line, "foe", found[1]), is_a_table=True)
        typed = line.identifier(message("rulebook.expected-table"))
        tables = self.rulebook.tables
        span = line.last.span
        if table_id(typed) not in tables:
            typed, span = self.meant(typed, span)
        if table_id(typed) not in tables:
            fix = message("rulebook.add-table", name=typed)
            raise name_error(span, message("rulebook.table"), typed, tables, fix)
        if (table := tables[table_id(typed)]) is None:
            raise AlreadyReportedError
        return lookup.in_table(table)

    def _reading(self, line: ExpressionReader, function: str) -> Expr:
        name = line.identifier(message("expected.name"))
        local = self.local(name)
        if self.scope is None or local is None or not local.throws:
            line.fail(message("rulebook.not-thrown", name=name), code="unknown-name")
        throws = [throw for throw in local.throws if throw]
        if len(throws) < len(local.throws):
            line.fail(message("rulebook.mixed-dice", name=name))
        if function == "doubles":
            slot = self._noted(self.scope, f"{folded(name)}.doubles", False)
            local.readings.doubles = slot.name
            return slot
        line.expect(",", message("expected.second-number"), write(f"faces({name}, 6)"))
        low = line.expression()
        high = line.expression() if line.sign(",") else low
        for bound in (low, high):
            self.context.types.demand(bound, line.last, None, (int,))
        if (
            isinstance(low, Constant)
            and isinstance(high, Constant)
            and type(low.value) is type(high.value) is int
        ):
            return self._tally(self.scope, name, local, low.value, high.value)
        counted = []
        for face in sorted({face for throw in throws for face in _faces_of(throw)}):
            is_within = Binary("and", Binary("<=", low, Constant(face)), at_least(high, face))
            counted.append(Binary("*", self._tally(self.scope, name, local, face, face), is_within))
        return self.context.types.trusted(combine("+", counted))

    def _tally(self, scope: Scope, name: str, local: Local, low: int, high: int) -> Slot:
        slot = self._noted(scope, f"{folded(name)}.{low}-{high}", 0)
        if (tally := Tally(slot.name, low, high)) not in local.readings.tallies:
            local.readings.tallies.append(tally)
        return slot

    def _noted(self, scope: Scope, name: str, start: bool | int) -> Slot:
        """It starts afresh at each use, in case its throw is passed by."""
        slot = scope.slot(name)
        self.context.types.variables[slot.name] = type(start)
        scope.start(slot, Constant(start))
        return slot

    def _of_gear(self, field: str, best: bool) -> Expr:
        amounts = {name: item.extra.get(field) for name, item in self.context.names.declared_items.items()}
        carried = [
            Binary("*", Binary("min", held(item), Constant(1)), Constant(int(amount)))
            for item, amount in amounts.items()
            if isinstance(amount, int) and amount
        ]
        return combine("max" if best else "+", [ZERO, *carried])

    def _count_pack(self, line: ExpressionReader) -> Expr | None:
        """Only for a pack whose items are all declared, as the usual one's need not be."""
        found = _PACK.match(line.text, line.position)
        pack, rulebook = slug(found[0]) if found else "", self.rulebook
        is_taken = pack in line.names.declared_items or pack == rulebook.pack_of(None, False)
        if is_taken or pack not in ("weapons", *rulebook.packs):
            return None
        line.match(_PACK)
        weapons = {item for item, known in line.names.setup.items.items() if known.weapon}
        items = {name: item.extra for name, item in line.names.declared_items.items()}
        weapons |= {item for item, fields in items.items() if fields.get("weapon") is True}
        packs = {
            item: rulebook.pack_of(items.get(item, {}).get("pack"), item in weapons)
            for item in {*items, *weapons}
        }
        inside = [item for item in packs if packs[item] == pack] if pack in rulebook.packs else weapons
        return combine("+", [Constant(0), *map(held, sorted(inside))])


def _faces_of(throw: Throw) -> range:
    first = (throw.pool or Pool()).first_face
    return range(first, first + throw.sides)
