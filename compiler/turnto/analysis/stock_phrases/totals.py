"""The totals and comparisons that a condition names: "1, 2 or 5-6", "4 or less", "no higher than"."""

import re

from turnto.analysis.stock_phrases.findings import Vocabulary

WIDEST = range(-30, 130)
OPPOSITES = {"<=": ">", ">": "<=", "<": ">=", ">=": "<"}


def sign_in(text: str, words: Vocabulary) -> str:
    """`<`, `<=`, `==`, `>=` or `>`; empty if the words compare nothing, or say both less and more."""
    found = [*words.phrases.each("comparison", text)]
    signs = {words.phrases.meaning("comparison", it[0]) for it in found}
    if not signs or signs >= {"<", ">"}:
        return ""
    sign = "==" if signs == {"="} else "".join(it for it in "<>=" if it in signs)
    return OPPOSITES.get(sign, "") if words.phrases.find("negation", text[: found[0].start()]) else sign


def totals_in(text: str, words: Vocabulary) -> set[int]:
    phrases = words.phrases
    if parity := phrases.find("parity", text):
        return {total for total in WIDEST if total % 2 == (phrases.meaning("parity", parity[0]) == "odd")}
    text = re.sub(r"(?<![0-9] )(?<![0-9])- (?=[0-9])", "-", text)
    text = re.sub(r"(?<=[0-9])-", " - ", text if text.startswith("-") else text.replace("--", "-"))
    figures = [
        int(words.number(found[0])) * (-1 if re.search(r"(?<![0-9] )-\Z", text[: found.start()]) else 1)
        for found in phrases.each("number", text)
    ]
    sign = ">=" if text.endswith("+") else sign_in(text, words).replace("==", "")
    if sign and len(figures) == 1:
        is_inclusive = "=" in sign or phrases.find("or_beyond", text)
        lowest, highest = figures[0] + (not is_inclusive), figures[0] - (not is_inclusive)
        return {total for total in WIDEST if (total >= lowest if ">" in sign else total <= highest)}
    if sign:
        return set()
    if phrases.find("comparison", text):
        return set(figures)  # The "à" of "égal à 1 ou 2" is no span.
    if len(figures) % 2 == 0 and len([*phrases.each("span", text)]) * 2 == len(figures):
        return {
            it for low, high in zip(figures[::2], figures[1::2], strict=True) for it in range(low, high + 1)
        }
    return set() if phrases.find("span", text) else set(figures)
