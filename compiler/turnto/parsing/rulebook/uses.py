"""Resolves a rule wherever it is used, with that use's arguments.

Each rule is first checked alone, and its own faults are reported in the rulebook. Whatever then goes wrong
in a use comes from the use, and is reported there.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from turnto.core.expressions import Constant, Expr, Slot, Stat
from turnto.messages import message
from turnto.parsing.diagnostics import BookError, book_error
from turnto.parsing.ids import slug
from turnto.parsing.rulebook import checks
from turnto.parsing.rulebook.captions import caption_of
from turnto.parsing.rulebook.directives import READERS, declare_local
from turnto.parsing.rulebook.forms import match_form
from turnto.parsing.rulebook.hook_names import CREATE, ROUND
from turnto.parsing.rulebook.scope import Local, Scope, Setting
from turnto.parsing.rulebook.scores import read_scores
from turnto.parsing.rulebook.statements import RuleStatement, RuleUse
from turnto.parsing.rulebook.terms import Terms
from turnto.parsing.rulebook.tree import Rule, Rulebook, outcomes_of
from turnto.parsing.semantics.arguments import DirectiveReader
from turnto.parsing.semantics.context import ResolveContext
from turnto.parsing.semantics.expressions import ExpressionReader, is_a_name
from turnto.parsing.semantics.names import AlreadyReportedError, name_error
from turnto.parsing.semantics.scanner import ID, NAME, folded
from turnto.parsing.source import Snippet
from turnto.parsing.statements import Figure, dice_of
from turnto.parsing.tree import Node
from turnto.systems.common.naming import name_from
from turnto.systems.rulebook.program import FIGHT, FOE, FOE_NAME, TARGET

DEEPEST = 12
MOST_DIRECTIVES = 1000
"""In one use, with all the rules that it uses."""


class RuleReader(Terms):
    def __init__(
        self,
        context: ResolveContext,
        rulebook: Rulebook,
        read_nodes: Callable[[ResolveContext, list[Node]], None],
    ) -> None:
        super().__init__(context, rulebook)
        self.setting = Setting.PARAGRAPH
        """That of the book's own text, as it is read."""
        self._read_nodes = read_nodes
        self._sound: dict[Rule, bool | None] = {}
        """None while it is being checked."""
        self._ranks = {
            rule: rank for rank, rule in enumerate([*rulebook.directives, *rulebook.hooks.values()])
        }

    def read_rulebook(self) -> None:
        rulebook, types = self.rulebook, self.context.types
        types.variables |= {FOE + name: it.kind for name, it in rulebook.foes.items()}
        types.variables |= {FOE_NAME: str, TARGET: bool}
        types.variables |= {FIGHT + name: it.kind for name, it in rulebook.modifiers.items()}
        read_scores(self.context, rulebook)
        for rule in rulebook.directives:
            self._is_sound(rule)
        for name, rule in rulebook.hooks.items():
            usual = Setting.CREATION if name == CREATE else Setting.HOOK
            setting = Setting.FIGHT if rule in rulebook.rules_of_fights() else usual
            if use := self._alone(self._scope(rule, setting, "")):
                self.context.meanings.hooks[name] = use
        hooks = self.context.meanings.hooks
        if ROUND in hooks and rulebook.health:
            self.context.faults.extend(checks.harmless_round(hooks[ROUND], rulebook))

    def read_directive(self, line: DirectiveReader) -> RuleStatement | None:
        """None for one of the usual directives."""
        scope, word = self.scope, line.directive.word
        if scope:
            scope.size += 1
        if forms := self.rulebook.forms_of(word):
            hero = "" if any("by" in rule.form for rule in forms) else line.hero()
            if matched := match_form(forms, Snippet(line.text, line.snippet.span)):
                return self._use(line, *matched, hero or self.hero())
            line.text = line.snippet.text
            line.position = 0
            if not getattr(line.setup, word, None) or word not in ("save", "rest", "spell"):
                line.last = line.snippet if line.text else line.last
                known = [f"`{rule.heading}`" for rule in forms]
                line.fail(message("rulebook.no-form", word=word), message("rulebook.forms", forms=known))
        if scope is None:
            return None
        checks.refuse_misplaced(line, scope)
        scope.throws |= word == "roll"
        into = checks.INTO.search(line.text) if word == "ask" else None
        if into and not line.names.stat(into[1]) and not self._is_declared(into[1]):
            declare_local(line, scope, into[1])
        return READERS[word](line, self, scope) if word in READERS else None

    def _is_declared(self, name: str) -> bool:
        return folded(name) in map(folded, self.context.meanings.variables)

    def _scope(self, rule: Rule, setting: Setting, hero: str) -> Scope:
        return Scope(rule, setting, f"{setting.value}{self._ranks[rule]}", hero)

    def _is_sound(self, rule: Rule) -> bool | None:
        if rule not in self._sound:
            self._sound[rule] = None
            scope = self._scope(rule, Setting.CHECK, "")
            for name in rule.parameters:
                scope.locals[name] = Local(scope.slot(name), "", unknown=True)
                self.context.types.unknown.add(scope.slot(name).name)
            self._sound[rule] = self._alone(scope) is not None
        return self._sound[rule]

    def _alone(self, scope: Scope) -> RuleUse | None:
        """None if it has a fault, which is reported in the rulebook."""
        faults = self.context.faults
        first = len(faults)
        use = self._expand(scope)
        if not scope.rule.damaged:
            faults.extend(checks.missing_result(use, self.rulebook))
        has_errors = any(it.severity == "error" for it in faults[first:])
        return None if has_errors or scope.broken or scope.rule.damaged else use

    def _expand(self, scope: Scope) -> RuleUse:
        rule, words = scope.rule, None
        arguments = {name: scope.locals[name].value for name in rule.parameters}
        with self._within(scope):
            meanings = self.context.meanings
            if rule.words:
                self._read_nodes(self.context, [rule.words])
                with self.context.recovering(""):
                    words = caption_of(rule.words, meanings.expressions)
            self._read_nodes(self.context, rule.body)
        return RuleUse(rule, meanings, scope.settings, arguments, words, scope.throws)

    @contextmanager
    def _within(self, scope: Scope) -> Iterator[None]:
        outer, names = self.context, self.context.names
        paragraph, names.paragraph = names.paragraph, None
        self.context = replace(
            outer, meanings=replace(outer.meanings, statements={}, dice={}, expressions={})
        )
        self.scopes.append(scope)
        yield
        self.scopes.pop()
        self.context, names.paragraph = outer, paragraph

    def _use(self, line: DirectiveReader, rule: Rule, typed: list[Snippet], hero: str) -> RuleUse:
        outer = self.scope
        line.rest()
        line.last = Snippet(line.text, line.directive.span)
        if self._sound.get(rule, False) is None:
            line.fail(message("rulebook.recursion", rule=rule.heading))
        if len(self.scopes) >= DEEPEST:
            line.fail(message("rulebook.deep", most=DEEPEST), message("rulebook.shorten"), "limit")
        if not self._is_sound(rule):
            if outer:
                outer.broken = True
            raise AlreadyReportedError
        line.allow_labels(*dict.fromkeys([*outcomes_of([rule]), "else"] if rule.results else []))
        scope = self._scope(rule, outer.setting if outer else self.setting, hero)
        scope.locals = {
            name: self._bind(line, scope, name, it) for name, it in zip(rule.parameters, typed, strict=True)
        }
        use = self._blaming_the_use(line, scope, typed)
        if scope.throws and rule.results:
            given = zip(rule.parameters, typed, strict=True)
            line.figures += [Figure(it) for name, it in given if not _takes_an_id(rule, name)]
        if outer:
            outer.throws |= scope.throws
            outer.size += scope.size
            if outer.size > MOST_DIRECTIVES:
                outer.size = 0
                line.fail(
                    message("rulebook.large", most=MOST_DIRECTIVES), message("rulebook.shorten"), "limit"
                )
        return use

    def _blaming_the_use(self, line: DirectiveReader, scope: Scope, typed: list[Snippet]) -> RuleUse:
        faults, constraints = self.context.faults, self.context.types.constraints
        first_fault, first_constraint = len(faults), len(constraints)
        use = self._expand(scope)
        errors = [it for it in faults[first_fault:] if it.severity == "error"]
        del faults[first_fault:]
        if errors and errors[0].span in [it.span for it in typed]:
            raise BookError(errors[0])
        if errors:
            cause = message(
                "rulebook.in-use", rule=scope.rule.heading, place=str(errors[0].span), cause=errors[0].cause
            )
            raise book_error(errors[0].code, line.directive.span, cause, errors[0].remedy)
        for rank, constraint in enumerate(constraints[first_constraint:], first_constraint):
            if set(NAME.findall(folded(constraint.snippet.text))) & set(scope.rule.parameters):
                constraints[rank] = constraint._replace(snippet=line.last, paragraph=line.names.paragraph)
        return use

    def _bind(self, line: DirectiveReader, scope: Scope, name: str, typed: Snippet) -> Local:
        names, text = line.names, typed.text
        passed = self.local(text)
        if passed and (passed.id or passed.unknown):
            return passed
        is_a_value = passed or names.stat(text) or self._is_declared(text)
        is_a_thing = ID.fullmatch(text) and (slug(text) in (*self.rulebook.traits, *names.declared_items))
        if _takes_an_id(scope.rule, name) or (is_a_thing and not is_a_value):
            words = Snippet(text.strip('"“”«» \u00a0'), typed.span)
            return Local(Constant(self._name_of(words.text)), self._name_of(words.text), words)
        needs_a_score = re.search(rf"\b{name}\.(?:label|max)\b", scope.rule.text, re.IGNORECASE)
        if needs_a_score and is_a_name(text) and not is_a_value and folded(text) != "foe":
            if not names.all_read:
                raise AlreadyReportedError
            raise name_error(
                typed.span, message("rulebook.score"), text, [it.name for it in line.setup.values]
            )
        reader = ExpressionReader(typed, names, line.dice, line.tag)
        value = reader.expression()
        reader.finish()
        is_set = re.search(rf"(?:@set|@let|@throw|into)\s+{name}\b", scope.rule.text, re.IGNORECASE)
        if isinstance(value, Stat) and folded(value.name) in names.stats:
            return Local(value, self.label_of(value.name))
        label = passed.label if passed else self._label_of_slot(value)
        if isinstance(value, Constant) and not is_set:
            return Local(value, value.value if isinstance(value.value, str) else label)
        # Uses share a slot if they agree on its type, which for a variable is not known yet.
        source = line.types.of(value).__name__
        if isinstance(value, Slot) and not dice_of(value):
            source = value.name.lstrip("#")
        slot = scope.slot(f"{source}:{name}")
        line.demand(value, typed, slot)
        scope.start(slot, value)
        return Local(slot, label)

    def _label_of_slot(self, value: Expr) -> str | None:
        if not isinstance(value, Slot):
            return None
        if field := self.foe_field(value):
            return field.label
        declared = self.context.meanings.variables.get(value.name)
        return declared.label or name_from(value.name) if declared else None

    def _name_of(self, text: str) -> str:
        trait, item = self.rulebook.traits.get(slug(text)), self.context.names.declared_items.get(slug(text))
        return trait.label if trait else (item and item.name) or name_from(text)


def _takes_an_id(rule: Rule, parameter: str) -> bool:
    functions = r"(?:has|count|knows|visited|joined|lookup)\(\s*"
    directives = r"@(?:give|take|goto|offer|shop|fight|join|leave)\s+(?:[^\n]*,\s*)?"
    return bool(re.search(rf"(?:{functions}|{directives}){parameter}\b(?![-.])", rule.text, re.IGNORECASE))
