"""Reading numbers, dice, texts and truths: the parts of an expression that name nothing."""

import re

from turnto.core import limits
from turnto.core.expressions import Constant, Expr, Slot
from turnto.core.instructions import Throw
from turnto.core.pools import Pool
from turnto.messages import message, write
from turnto.parsing.semantics.names import Names
from turnto.parsing.semantics.scanner import LETTER, Scanner
from turnto.parsing.source import Snippet
from turnto.parsing.statements import dice_slot

_NUMBER = re.compile(r"[0-9]+")
DICE = re.compile(rf"([0-9]*)[dD]([0-9]+)(?!{LETTER})")
_FACES = r"[dD](?:(?P<sides>[0-9]+)|\(\s*(?P<first>[-−]?[0-9]+)\s*(?:\.\.+|…)\s*(?P<last>[-−]?[0-9]+)\s*\))"
POOL = re.compile(rf"(?P<count>[0-9]*){_FACES}(?:[kK](?P<end>[hHlL])(?P<keep>[0-9]*))?(?!{LETTER})")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[\s'’][0-9]{3})+(?!\w)")
_FRACTION = re.compile(r"[0-9]+\.[0-9]+|[0-9]*[¼-¾]")


class LiteralReader(Scanner):
    def __init__(self, snippet: Snippet, names: Names, dice: list[Slot] | None = None, tag: str = "") -> None:
        """Dice are refused unless there is a list to note them in. `tag` sets their slots apart."""
        super().__init__(snippet)
        self.names = names
        self.dice = dice
        self.tag = tag

    def literal(self) -> Expr | None:
        if found := self.match(DICE):
            return self._die(self._bounded(found[1] or "1"), self._bounded(found[2]))
        if found := self.match(POOL):
            return self.pool(found, None)
        if self.match(_FRACTION):
            self.fail(message("expressions.fraction"))
        if found := self.match(_GROUPED) or self.match(_NUMBER):
            return Constant(self._bounded("".join(_NUMBER.findall(found[0]))))
        if (text := self.quoted()) is not None:
            return Constant(text)
        truth = self.accept("true", "false")
        return Constant(truth == "true") if truth else None

    def pool(self, found: re.Match[str], times: Expr | None) -> Expr:
        """`4d6kh3`, `1d(0..9)`, or the dice of `(level)d6`."""
        first, last = self._signed(found["first"] or "1"), self._signed(found["last"] or found["sides"])
        count = limits.DICE if times else self._bounded(found["count"] or "1")
        dice = self._checked(count, last - first + 1)
        if abs(first) > limits.SIDES:
            self.fail(message("expressions.many-dice", dice=limits.DICE, sides=limits.SIDES), code="limit")
        keep = self._bounded(found["keep"] or "1") if found["end"] else 0
        if found["end"] and not 0 < keep <= count:
            self.fail(message("expressions.keep", keep=keep, count=count), write("4d6kh3"))
        pool = Pool(first, -keep if found["end"] in ("l", "L") else keep, times)
        slot = self.names.new_slot("dice")
        self.names.prepared[slot.name] = Throw(slot.name, count, last - first + 1, pool=pool)
        dice.append(slot)
        return slot

    def _signed(self, digits: str) -> int:
        return self._bounded(digits) if digits.isdigit() else -self._bounded(digits[1:])

    def _die(self, count: int, sides: int) -> Expr:
        dice = self._checked(count, sides)
        dice.append(dice_slot(count, sides, f"{self.tag}{len(dice)}"))
        return dice[-1]

    def _checked(self, count: int, sides: int) -> list[Slot]:
        if self.dice is None:
            self.fail(message("expressions.dice-here"))
        if count > limits.DICE or sides > limits.SIDES:
            self.fail(message("expressions.many-dice", dice=limits.DICE, sides=limits.SIDES), code="limit")
        if count < 1 or sides < 1:
            self.fail(message("expressions.no-dice"))
        return self.dice

    def _bounded(self, digits: str) -> int:
        if len(digits) > 20 or int(digits) > limits.NUMBER:
            self.fail(message("expressions.large", most=limits.NUMBER), code="limit")
        return int(digits)
