// Gives the violations of axe-core's serious and critical rules.
async () => {
  const axe = window["axe"];

  // The empty boxes that draw a formula are hidden from assistive tools, yet they are most of axe's work.
  // So while it runs, each formula is one box of the same size. Its MathML stays.
  const formulas = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("mjx-math"))].map(
    (formula) => ({
      formula,
      boxes: [...formula.childNodes],
      style: formula.style.cssText,
      size: { width: `${formula.offsetWidth}px`, height: `${formula.offsetHeight}px` },
    }),
  );
  for (const { formula, size } of formulas) {
    Object.assign(formula.style, size);
    formula.replaceChildren();
  }

  const isGrave = ({ impact }) => impact !== "minor" && impact !== "moderate";
  const lesser = axe._audit.rules.filter((rule) => !isGrave(rule));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ["violations"] });

  for (const { formula, boxes, style } of formulas) {
    formula.style.cssText = style;
    formula.replaceChildren(...boxes);
  }
  return violations.filter(isGrave);
};
