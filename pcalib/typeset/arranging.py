"""Writes an expression as a person would. Each function returns something equal to what it was given."""

from functools import cache
from typing import Any


@cache
def _ordered_sum() -> Any:
    import sympy as sp

    class OrderedSum(sp.Add):
        def _latex(self, printer: Any) -> str:
            return " + ".join(printer._print(term) for term in self.args).replace("+ -", "-")

    return OrderedSum


def in_order(*terms: Any) -> Any:
    """The sum of the terms, which is typeset in this order. sympy would sort them."""
    return _ordered_sum()(*(term for term in terms if term != 0), evaluate=False)


def by_powers(expression: Any, *symbols: Any) -> Any:
    """A polynomial in the symbols, highest power first, with each coefficient in its shortest form."""
    import sympy as sp

    def term(powers: tuple[int, ...], coefficient: Any) -> Any:
        sign = -1 if coefficient.could_extract_minus_sign() else 1
        forms = sp.factor_terms(sign * coefficient), sp.factor(sign * coefficient)
        return sp.Mul(sign, min(forms, key=sp.count_ops), *map(sp.Pow, symbols, powers))

    return in_order(*(term(*pair) for pair in sp.Poly(expression, *symbols).terms()))


def in_double_angles(expression: Any, angle: Any) -> Any:
    """Squares and products of an angle's sine and cosine, as a constant and waves in twice the angle."""
    import sympy as sp

    waves = sp.expand(expression.rewrite(sp.exp).expand().rewrite(sp.cos))
    return by_powers(waves, sp.cos(2 * angle), sp.sin(2 * angle))
