"""sympy's steps as typeset maths."""

import re
from typing import Any

# Past this many operations an exact number, such as a root of a cubic, fills a screen and says nothing.
UNWIELDY = 30
DIGITS = 6
PHONE_LINE = 36  # characters


def is_unwieldy_number(part: Any) -> bool:
    """Whether this is an exact number that is better shown as a decimal."""
    import sympy as sp

    if not isinstance(part, sp.Expr) or not part.is_number:
        return False
    is_cardano = part.has(sp.I) and any(
        power.base.is_Add and not power.exp.is_Integer for power in part.atoms(sp.Pow)
    )
    return bool(is_cardano or part.has(sp.CRootOf) or sp.count_ops(part) > UNWIELDY)


def decimal(number: Any) -> str:
    """The first digits of a number, as LaTeX."""
    import sympy as sp

    real, imaginary = number.evalf(30).as_real_imag()
    if abs(imaginary) < 1e-25 * abs(real):  # Cardano's formula reaches real roots by way of complex numbers.
        imaginary = sp.S.Zero
    return str(sp.latex((real + sp.I * imaginary).evalf(DIGITS)))


def _respaced(tex: str) -> str:
    """In sympy's spacing, a minus sign after a comma reads as a subtraction, and rows of fractions touch."""
    tex = tex.replace(r", \  ", r",\; ")
    return tex.replace(r"\\", r"\\[4pt]") if r"\frac" in tex else tex


def latex(part: Any) -> str:
    """A string is LaTeX already; the rest is typeset by sympy."""
    if isinstance(part, str):
        return part
    import sympy as sp

    if is_unwieldy_number(part):
        return decimal(part)
    if hasattr(part, "ndim") and part.ndim in (1, 2):
        part = sp.Matrix(part)
    return _respaced(str(sp.latex(part)).replace("^{T}", r"^{\top}").replace(r"\mathbb{I}", "I"))


def relation(side: Any) -> str:
    return r"\approx" if is_unwieldy_number(side) else "="


def show_maths(tex: str) -> None:
    from IPython.display import Math, display

    display(Math(tex))


def equation(first: Any, *sides: Any) -> None:
    """Show the sides on one line, joined by equals signs. A string is LaTeX; the rest is typeset by sympy."""
    show_maths(" ".join([latex(first), *(f"{relation(side)} {latex(side)}" for side in sides)]))


def chain(first: Any, *steps: Any, below: bool = False) -> None:
    """Like `equation`, with each step on a line of its own. With `below`, the first step is too."""
    start = rf"&{latex(first)} \\" if below else latex(first)
    lines = r" \\[4pt] ".join(f"&{relation(step)} {latex(step)}" for step in steps)
    show_maths(rf"\begin{{aligned}} {start} {lines} \end{{aligned}}")


def show_result(name: str, result: Any) -> None:
    """Show that `name` is `result`: on one line if a phone has room, and otherwise on two."""
    import sympy as sp

    name_width = len(re.sub(r"\\[a-zA-Z]+|[{}^_]", "", name))
    result_width = max(map(len, sp.pretty(result, use_unicode=True, wrap_line=False).splitlines()))
    if name_width > 4 and name_width + result_width > PHONE_LINE:
        chain(name, result, below=True)
    else:
        equation(name, result)
