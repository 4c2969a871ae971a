"""What a scan makes of a rule's words. They are mended to be recognised, and the book keeps its own."""

import re

_AS_DIGITS = str.maketrans("lLiIoOg", "1111009")
_CAPITALS = re.compile("[A-Z][A-Z]")
_BREAK = "(?: ?- ?| )?"
_SCORES = {
    "HABILETÉ": re.compile(_BREAK.join(["h", "a", "b", "[il1]", "[il1]", "[eéi]", "t", "[eéê]"]), re.I),
    "ENDURANCE": re.compile(_BREAK.join([*"enduran", "(?:c ?e|œ)"]), re.I),
}
_GLUED_TO_A_SCORE = re.compile(r"[0-9](?=[A-Z]{4})|(?:SKILL|STAMINA|HABILETÉ|ENDURANCE)(?=[a-z]{2}|END|STA)")
_SPLIT_FIGURE = re.compile(
    r"(?<=[A-ZÉ:] )1 (?=[0-9](?: [0-9]{1,2}\Z| END| STA))"
    r"|(?:(?<=ANCE: )|(?<=ance: )|(?<=ANCE : )|(?<=MINA )|(?<=[A-ZÉ] [0-9] ))1 (?=[0-9]\Z)"
)
"""A foe's score that the scan has split, as in "1 1"."""
_FIGURE = re.compile(
    r"((?:SKILL|STAMINA|HABILETÉ|ENDURANCE)[ :]{1,3})([0-9lIioOg]{1,2})(?= STAMINA| ENDURANCE|\Z)"
)
_ONE = re.compile(r"(?<![^ ])[lI](?= (?:(?:(?i:skill|stamina|luck) )?point\b|(?:ou|à) [2-6]\b|au résultat))")
_GLUED = re.compile(r"[0-9à](?:(?<=[a-zà]{2}[0-9])|(?<= a[0-9])|(?<=égalà|ieurà|uireà))")
_GLUED_TO_A_FIGURE = re.compile(r"[0-9](?=points? |ou moins)")
_KEY_WORDS = (
    *("ajoutez", "chanceux", "chance", "dés", "inférieur", "lancez", "obtenez"),
    *("perdez", "points", "résultat", "supérieur", "tentez", "testez", "vainqueur"),
)
_FRENCH = re.compile("[Vv]o|HA|END")
_IF = re.compile(
    r"(?P<en>(?:[l1TLE\[][fE]|It|IF)(?= ?(?:you|the|it)\b)|[Ii]f(?=(?:you|the|it)(?:is)?\b))"
    r"|S[;l1](?= vous\b)"
)
_IL = re.compile(r"11(?= (?:est|faut|vous|ne|y|fait|a)\b| [ns]['’])")
_ORDINAL = re.compile(r"(?<=[0-9])(?:e|[eè]me)(?= [Aa]ssaut)")


def as_digits(figure: str) -> str:
    """For "1o5" and "I2"."""
    return figure.translate(_AS_DIGITS)


def mended(sentence: str) -> str:
    if opening := _IF.match(sentence):
        sentence = f"{'If' if opening['en'] else 'Si'} {sentence[2:].lstrip()}"
    if _IL.match(sentence):
        sentence = f"Il{sentence[2:]}"
    if "ssaut" in sentence:
        sentence = _ORDINAL.sub("", sentence)
    sentence = (
        sentence.replace(" itis ", " it is ").replace(",turn", ", turn").replace("pointand", "point and")
    )
    sentence = _GLUED.sub(r" \g<0>", _joined(sentence).replace("pointsd", "points d"))
    sentence = _GLUED_TO_A_FIGURE.sub(r"\g<0> ", sentence)
    if " l " in f" {sentence}" or "I " in sentence:
        sentence = _ONE.sub("1", sentence)
    if " 1 " in sentence:
        sentence = _SPLIT_FIGURE.sub("1", sentence)
    if not _CAPITALS.search(sentence):
        return sentence
    sentence = _GLUED_TO_A_SCORE.sub(r"\g<0> ", sentence)
    return _FIGURE.sub(lambda figure: figure[1] + as_digits(figure[2]), sentence)


def _joined(sentence: str) -> str:
    """For "Ten tez" and "supé- rieur"."""
    if sentence.isascii() and not _FRENCH.search(sentence):
        return sentence  # It is no French rule.
    lowered = sentence.lower()
    letters = lowered.replace(" ", "").replace("-", "")
    for score, misreading in _SCORES.items():
        if letters.count(score[:3].lower()) > lowered.count(score.lower()):
            sentence = misreading.sub(score, sentence)
    for word in _KEY_WORDS:
        if word in letters and letters.count(word) > lowered.count(word):
            broken = rf"(?i)\b{_BREAK.join(word)}(?![\w'’])"
            sentence = re.sub(broken, lambda it: it[0].replace(" ", "").replace("-", ""), sentence)
    return sentence
