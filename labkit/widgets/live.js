// Runs once a page, from the hidden output that follows each widget.
if (!window.labkitLive) {
  window.labkitLive = true;
  const advice = "The kernel has restarted, so this part is not live. Choose Run > Run All Cells to bring it back.";
  const notice = `display: block; margin: .4em 0; padding: .5em .9em; border-radius: 4px; font: inherit;
    border-left: 4px solid #c98500; background: #c9850022; color: var(--jp-content-font-color1)`;
  document.head.appendChild(document.createElement("style")).textContent = `
    .jp-OutputArea-child:has(> * > .labkit-companion) { display: none; }
    .labkit-notice { ${notice} }
    .labkit-live.jupyter-widgets-disconnected::before { content: "${advice}"; ${notice} }
    .labkit-live .jupyter-widgets-disconnected::before { content: none; }
    .jp-OutputArea-output.jupyter-widgets:not(:empty, :has(*)) { animation: labkit-lost 1ms; }
    .labkit-live .noUi-handle { animation: labkit-slider 1ms; }
    @keyframes labkit-slider { from { opacity: 0; } }
    @keyframes labkit-lost { from { opacity: 0; } }`;

  // A widget whose kernel has gone is left as a bare line of error text, which starts that animation.
  document.addEventListener("animationstart", ({ animationName, target }) => {
    // ipywidgets gives a slider's handle no name for a screen reader.
    if (animationName === "labkit-slider") target.ariaLabel = target.closest(".widget-slider").querySelector("label").textContent;
    if (animationName !== "labkit-lost") return;
    const next = target.closest(".jp-OutputArea-child").nextElementSibling;
    const still = next?.querySelector(".labkit-companion")?.dataset.static;
    if (still === undefined) return;
    target.innerHTML = `<div class="jp-RenderedHTMLCommon"><div class="labkit-notice"></div>${still}</div>`;
    target.querySelector(".labkit-notice").textContent = advice;
  });

  // JupyterLab takes these keys on the document, so they are caught one step earlier.
  window.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches?.(".labkit-button") || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const buttons = [...target.parentElement.querySelectorAll(":scope > .labkit-button:enabled")];
    const at = buttons.indexOf(target);
    const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[key];
    if (key === "Enter") event.stopPropagation();
    if (to === undefined || buttons.length < 2) return;
    event.stopPropagation();
    event.preventDefault();
    buttons.at(to % buttons.length).focus();
  }, true);
}
