// On a narrow screen, shrink a formula that is a little too wide. A wider one still scrolls.
const SMALLEST_FORMULA = 0.78;

function fitFormula(formula) {
  const box = formula.closest("div.math, p, li, td");
  formula.style.zoom = "";
  const share = (box.clientWidth - 8) / formula.getBoundingClientRect().width;
  if (share > 0 && share < 1) formula.style.zoom = Math.max(share, SMALLEST_FORMULA);
}

addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const formulas = document.querySelectorAll("article :is(div.math, p, li, td) mjx-math");
  const fitAll = () => formulas.forEach(fitFormula);
  fitAll();
  addEventListener("resize", fitAll);
});
