"""One script from the runtime, the data, and just those definitions that they can reach."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from turnto.publish.to_js.cache import translated
from turnto.publish.to_js.data import BUILDERS, Data
from turnto.publish.to_js.javascript import PARAMETERS, REFERENCE, definition_name, record, reference
from turnto.publish.to_js.modules import Definition, source_file
from turnto.publish.to_js.runtime_script import runtime_for
from turnto.publish.to_js.subset import NotPortableError

BORDER = ("toPlain", "fromPlain")
PLAIN_LITERAL = re.compile(r'\d+|"[^"]*"')


def bundle(roots: Sequence[str], data: Mapping[str, object]) -> str:
    """JavaScript that defines `turnto`: the roots' public names, the data, `toPlain` and `fromPlain`."""
    program = Program(readable=bool(os.environ.get("TURNTO_READABLE")))
    rebuilt = Data(data)
    public = {name: reference(dotted) for name, dotted in program.contents(roots) if not name.startswith("_")}
    offered = record(public | rebuilt.code | {name: name for name in BORDER})
    definitions, result = program.linked(f"{''.join(rebuilt.constants)}return {offered}")
    if program.faults:
        raise NotPortableError("\n".join(program.faults))
    runtime = runtime_for(" ".join([definitions, *BUILDERS, *BORDER]), program.readable)
    return f'const turnto=(()=>{{"use strict";let $;\n{runtime}\n{definitions}\n{result}}})();\n'


def faults_in(modules: Sequence[str]) -> list[str]:
    program = Program()
    program.linked("".join(reference(dotted) for _, dotted in program.contents(modules)))
    return program.faults


class Program:
    def __init__(self, readable: bool = False) -> None:
        self.readable = readable
        """Keeps Python's names, and starts each statement on a line of its own with its line number."""
        self.faults: list[str] = []
        self.paths: dict[str, str] = {}
        self._modules: dict[str, dict[str, Definition]] = {}
        self.reached: dict[str, Definition] = {}
        self._imports: dict[str, set[str]] = {}

    def contents(self, modules: Iterable[str]) -> list[tuple[str, str]]:
        """The short and the dotted name of all that the modules define, apart from types."""
        return [
            (name, f"{module}.{name}")
            for module in modules
            for name, definition in self._definitions(module, module).items()
            if not definition.is_type
        ]

    def linked(self, code: str) -> tuple[str, str]:
        """Every definition that the code needs, and the code with their names in it."""
        self._reach(REFERENCE.findall(code))
        plain = {} if self.readable else self._plain_constants()
        names = {
            dotted: dotted.replace(".", "$") if self.readable else definition_name(number)
            for number, dotted in enumerate(it for it in self._in_order() if it not in plain)
        }
        if self.faults:
            return "", ""
        keywords = {keyword for definition in self.reached.values() for keyword in definition.keywords}

        def opening(parameters: re.Match[str]) -> str:
            useful = " ".join(name if name in keywords else "" for name in parameters[1].split()).rstrip()
            return f'def("{useful}",' if useful else "("

        def named(text: str) -> str:
            return REFERENCE.sub(lambda found: plain.get(found[1]) or names[found[1]], text)

        lines = [f"\n{name}={self.reached[dotted].code}" for dotted, name in names.items()]
        definitions = f"const{','.join(lines)};" if lines else ""
        return named(PARAMETERS.sub(opening, definitions)), named(code)

    def _plain_constants(self) -> dict[str, str]:
        """Numbers and texts, which gzip better written out at each use than under a name."""
        return {dotted: it.code for dotted, it in self.reached.items() if PLAIN_LITERAL.fullmatch(it.code)}

    def _reach(self, names: Iterable[str]) -> None:
        waiting = [(dotted, "the data") for dotted in names]
        while waiting:
            dotted, place = waiting.pop()
            if dotted in self.reached:
                continue
            module, _, name = dotted.rpartition(".")
            definition = self._definitions(module, place).get(name)
            if definition is None or not definition.code:
                self._fault(f"{place}: `{dotted}` is no function, class or constant of a portable module")
                continue
            self.reached[dotted] = definition
            uses = REFERENCE.findall(definition.code)
            self._imports.setdefault(module, set()).update(used.rpartition(".")[0] for used in uses)
            waiting += [(used, f"{self.paths[module]}:{definition.line}") for used in uses]

    def _in_order(self) -> list[str]:
        """As Python would define them: each module after those that it imports."""
        graph = {module: sorted(imports - {module}) for module, imports in sorted(self._imports.items())}
        try:
            modules = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            cycle = error.args[1]
            self._fault(f"{self.paths[cycle[0]]}:1: imports form a cycle: {', '.join(cycle)}")
            return []
        return [
            dotted
            for module in modules
            for name in self._modules[module]
            if (dotted := f"{module}.{name}") in self.reached
        ]

    def _definitions(self, module: str, place: str) -> dict[str, Definition]:
        if module not in self._modules:
            self._modules[module] = {}
            path = source_file(module)
            if path is None:
                self._fault(f"{place}: `{module}` is no portable module (a package's __init__.py never is)")
                return {}
            translation = translated(module, path.read_text(encoding="utf-8"), self.readable)
            self.paths[module] = str(path)
            self._modules[module] = translation.definitions
            self.faults += [f"{path}:{line}: {message}" for line, message in translation.faults]
        return self._modules[module]

    def _fault(self, fault: str) -> None:
        if fault not in self.faults:
            self.faults.append(fault)
