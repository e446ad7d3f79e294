// Shows the precomputed frame that a slider points at; lib/pictures/explorer.py writes the markup.
document.addEventListener("input", ({ target: slider }) => {
  const explorer = slider.closest(".explorer");
  if (!explorer) return;
  const frames = [...explorer.querySelectorAll("img")];
  const chosen = frames[slider.valueAsNumber];
  for (const frame of frames) frame.hidden = frame !== chosen;
  explorer.querySelector(".explorer-readout").textContent = chosen.dataset.readout;
  slider.setAttribute("aria-valuetext", chosen.dataset.readout);
});
