"""What a scan makes of a rule's words. They are mended to be recognised, and the book keeps its own."""

import re

_AS_DIGITS = str.maketrans("lLiIoOg", "1111009")
_CAPITALS = re.compile("[A-Z][A-Z]")
_SCORES = {
    re.compile(r"HA-?B[Iil1]-?L[EI]-?T[EÉ]"): "HABILETÉ",
    re.compile(r"EN-?DU-?RAN(?:CE|Œ)"): "ENDURANCE",
    re.compile(r"([0-9](?=[A-Z]{4})|(?:SKILL|STAMINA|HABILETÉ|ENDURANCE)(?=[a-z]{2}|END|STA))"): r"\1 ",
}
_FIGURE = re.compile(
    r"((?:SKILL|STAMINA|HABILETÉ|ENDURANCE)[ :]{1,3})([0-9lIioOg]{1,2})(?= STAMINA| ENDURANCE|\Z)"
)
_ONE = re.compile(r"(?<![^ ])[lI](?= (?:(?:(?i:skill|stamina|luck) )?point\b|(?:ou|à) [2-6]\b))")
_GLUED = re.compile(r"[0-9à](?:(?<=[a-zà]{2}[0-9])|(?<=égalà|ieurà|uireà))")
_KEY_WORDS = (
    *("ajoutez", "chanceux", "chance", "dés", "endurance", "habileté", "inférieur", "lancez", "obtenez"),
    *("perdez", "points", "résultat", "supérieur", "tentez", "testez", "vainqueur"),
)
_IF = re.compile(r"(?P<en>[l1T]f|It)(?= you\b)|S[;l1](?= vous\b)")


def as_digits(figure: str) -> str:
    """For "1o5" and "I2"."""
    return figure.translate(_AS_DIGITS)


def mended(sentence: str) -> str:
    if opening := _IF.match(sentence):
        sentence = ("If" if opening["en"] else "Si") + sentence[2:]
    sentence = _GLUED.sub(r" \g<0>", _joined(sentence).replace("pointsd", "points d"))
    if " l " in f" {sentence}" or "I " in sentence:
        sentence = _ONE.sub("1", sentence)
    if not _CAPITALS.search(sentence):
        return sentence
    for misreading, score in _SCORES.items():
        sentence = misreading.sub(score, sentence)
    return _FIGURE.sub(lambda figure: figure[1] + as_digits(figure[2]), sentence)


def _joined(sentence: str) -> str:
    """For "Ten tez" and "supé- rieur"."""
    if sentence.isascii() and "vo" not in sentence:
        return sentence  # It is no French rule.
    lowered = sentence.lower()
    letters = lowered.replace(" ", "").replace("-", "")
    for word in _KEY_WORDS:
        if word in letters and letters.count(word) > lowered.count(word):
            broken = rf"(?i)\b{'(?:- ?| )?'.join(word)}(?![\w'’])"
            sentence = re.sub(broken, lambda it: it[0].replace(" ", "").replace("-", ""), sentence)
    return sentence
