"""A paragraph imported with `--rules`, and the directives that it gets."""

import re

from tests.support.imports import bring_in_text

REST = "\n\n2\n\nTwo.\n\n3\n\nThree.\n\n4\n\nFour.\n"
FRENCH = "Le Livre\n\nVous êtes le héros, et vous allez dans les bois.\n\n"
ELK = "ELK SKILL 6 STAMINA 9\n\n"
ELAN = "ÉLAN HABILETÉ : 6 ENDURANCE : 9\n\n"
FIGHT = '@fight "Elk" SKILL 6 STAMINA 9'
COMBAT = '@fight "Élan" SKILL 6 STAMINA 9'
KEY = (
    "1\n\nTwo ways. Turn to 2 or turn to 3.\n\n2\n\n{found} Turn to 3.\n\n"
    "3\n\nDo you have a brass key? If so, turn to 4. If not, turn to 5.\n\n4\n\nIn.\n\n5\n\nOut.\n"
)


def imported(text, folder, preface="", rules="skill-stamina"):
    return bring_in_text(f"{preface}1\n\n{text}{REST}", folder, rules=rules)


def rules_of(result):
    """The first paragraph's directives and labels."""
    text = re.sub(r"(?s)<!--.*?-->", "", result.markdown.split("## 1\n")[1].split("## 2")[0])
    return re.findall(r"(?m)@.*|(?<=^- )[^:\n.]{1,36}:", text)
