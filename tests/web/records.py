"""Positions that the page's tests start from."""

WICKET = """
game wicket
player wicket Ada
player latara Ben
"""

RIDERS = f"""{WICKET}
at wicket e2
at latara e2
"""

KIWETIN = """
game kiwetin
player red we Ada
player blue tin Ben
player green ki Cy
hand 1 tailwind tailwind
hand 2 snare crosswind
hand 3 swap grip
at red 3
at blue 5
at green 8
"""
