"""The rules that a printed gamebook states in stock phrases, and the directives that play them.

`sentences` cuts a paragraph's Markdown up, `recognise` finds the rules in it with the patterns in `en/`
or `fr/`, and `rewrite` puts their directives among the author's words. Importing, the warning
`unplayed-rule`, its quick fix and the printed book all start here.
"""
